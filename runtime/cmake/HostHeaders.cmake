# For a cross build. The host's header-only libraries serve any platform, but its C library, beside them, must stay out
# of sight.
set(headers ${CMAKE_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(name fast_float glm hwy nlohmann stb tiny_gltf.h tiny_obj_loader.h utf8cpp xbyak)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
set(CMAKE_INCLUDE_PATH ${headers})
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE BOTH)
set(CMAKE_DISABLE_FIND_PACKAGE_nlohmann_json ON)
set(CMAKE_DISABLE_FIND_PACKAGE_glm ON)
set(MOTES_STATIC_SIMD ON)
