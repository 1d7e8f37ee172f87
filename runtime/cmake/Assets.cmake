# Most libraries that decode assets and text are compiled into the runtime from their headers, so a game needn't link
# them.
motes_find_headers(MOTES_STB_DIR stb_image.h stb nothings/stb 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55)
motes_find_headers(MOTES_UTFCPP_DIR utf8.h utf8cpp nemtrif/utfcpp v3.2.3)
target_include_directories(motes_runtime SYSTEM PRIVATE ${MOTES_STB_DIR})
set_property(SOURCE src/model/unicode.cpp APPEND PROPERTY INCLUDE_DIRECTORIES ${MOTES_UTFCPP_DIR})

if(MOTES_MESH_FILES)
  motes_find_headers(MOTES_TINYOBJ_DIR tiny_obj_loader.h tinyobjloader tinyobjloader/tinyobjloader v2.0.0rc10)
  motes_find_headers(MOTES_TINYGLTF_DIR tiny_gltf.h tinygltf syoyo/tinygltf v2.7.0)
  target_include_directories(motes_runtime SYSTEM PRIVATE ${MOTES_TINYOBJ_DIR} ${MOTES_TINYGLTF_DIR})
endif()

set_property(SOURCE src/assets/webp.cpp APPEND PROPERTY COMPILE_DEFINITIONS MOTES_WEBP=$<BOOL:${MOTES_WEBP}>)
if(MOTES_WEBP)
  motes_use_webp(motes_runtime)
endif()
