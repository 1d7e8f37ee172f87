# The libraries that decode assets are compiled into the runtime from their headers, so a game needn't link them.
find_path(MOTES_STB_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(MOTES_TINYGLTF_DIR tiny_gltf.h REQUIRED)
find_path(MOTES_TINYOBJ_DIR tiny_obj_loader.h REQUIRED)
target_include_directories(motes_runtime SYSTEM PRIVATE ${MOTES_STB_DIR} ${MOTES_TINYGLTF_DIR} ${MOTES_TINYOBJ_DIR})

# Reading files is rare, so its size matters more than its speed.
if(NOT MSVC)
  file(GLOB loaders CONFIGURE_DEPENDS src/assets/*.cpp src/assets/libraries/*.cpp)
  set_source_files_properties(${loaders} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
endif()
