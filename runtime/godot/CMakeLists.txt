# The target motes-godot puts the add-on together in godot/addons/motes of the build folder, and zips it.
set(addon ${PROJECT_BINARY_DIR}/godot/addons/motes)

motes_sources(sources .)
add_library(motes_godot MODULE ${sources})
motes_configure(motes_godot)
motes_enforce_layers(motes_godot ${CMAKE_CURRENT_SOURCE_DIR} LAYERS engine paint play nodes)
set_target_properties(motes_godot PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
                                             LIBRARY_OUTPUT_DIRECTORY $<1:${addon}/bin> SUFFIX ${CMAKE_SHARED_LIBRARY_SUFFIX})
target_include_directories(motes_godot PRIVATE .)
target_include_directories(motes_godot SYSTEM PRIVATE ${MOTES_GODOT_INTERFACE})
motes_use_glm(motes_godot)
if(NOT MSVC)
  target_compile_options(motes_godot PRIVATE $<$<CONFIG:Release>:-Os>)
endif()

# The two nodes share one document.
foreach(node IN ITEMS "3;VisualInstance3D" "2;Node2D")
  list(POP_FRONT node D PARENT)
  file(READ doc/only_${D}d.xml own)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS doc/only_${D}d.xml)
  string(REGEX MATCH "<method .*</method>" OWN_METHODS "${own}")
  string(REGEX MATCH "<member .*</member>" OWN_MEMBERS "${own}")
  configure_file(doc/node.xml node_${D}d.xml @ONLY)
endforeach()
# The pieces that the OpenGL renderer has too.
set(shared_shaders cell.glsl cells_cube.glsl cells_flat.glsl common.glsl geometry.glsl sheets.glsl)
list(TRANSFORM shared_shaders PREPEND ${PROJECT_SOURCE_DIR}/shaders/)
motes_embed_shaders(motes_godot godot_texts ${PROJECT_SOURCE_DIR}/shaders/godot ${PROJECT_SOURCE_DIR}/shaders/godot/*
                    ${shared_shaders} ${CMAKE_CURRENT_SOURCE_DIR}/doc/effect.xml ${CMAKE_CURRENT_BINARY_DIR}/node_?d.xml)

# A player's machine may have neither libwebp nor Highway. The first is linked in. Debian has the second only as a
# shared library, so that goes in the add-on, and in exported games.
set(DEPENDENCIES "")
set(copies "")
if(LINUX)
  find_library(MOTES_STATIC_WEBP libwebp.a)
  if(MOTES_WEBP AND MOTES_STATIC_WEBP)
    target_link_libraries(motes_godot PRIVATE -Wl,--whole-archive ${MOTES_STATIC_WEBP} -Wl,--no-whole-archive)
  endif()
  target_link_options(motes_godot PRIVATE LINKER:--gc-sections,--as-needed,--exclude-libs,ALL,-z,defs,--disable-new-dtags
                                          $<$<CONFIG:Release>:-s>)
  set_target_properties(motes_godot PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
  find_package(hwy QUIET)
  if(hwy_FOUND AND NOT MOTES_STATIC_SIMD)
    set(DEPENDENCIES "\"bin/libhwy.so.1\": \"\"")
    set(copies COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:hwy::hwy> ${addon}/bin/libhwy.so.1)
  endif()
endif()
target_link_libraries(motes_godot PRIVATE motes_internal)

string(TOLOWER ${CMAKE_SYSTEM_NAME}.${CMAKE_SYSTEM_PROCESSOR} PLATFORM)
foreach(rename "darwin;macos" "amd64;x86_64" "aarch64;arm64")
  string(REPLACE ${rename} PLATFORM ${PLATFORM})
endforeach()
set(LIBRARY ${CMAKE_SHARED_MODULE_PREFIX}motes_godot${CMAKE_SHARED_LIBRARY_SUFFIX})
configure_file(motes.gdextension.in ${addon}/motes.gdextension @ONLY)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${addon}/LICENSE COPYONLY)

add_custom_target(
  motes-godot ${copies}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/addon ${addon}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${MOTES_LICENSES} ${addon}/licenses
  COMMAND ${CMAKE_COMMAND} -E tar cf motes-godot-${PROJECT_VERSION}.zip --format=zip addons
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/godot
  DEPENDS motes_godot
  VERBATIM)
