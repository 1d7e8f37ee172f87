# The libraries that decode assets are compiled into the runtime from their headers, so a game needn't link them.
motes_find_headers(MOTES_STB_DIR stb_image.h stb nothings/stb 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55)
motes_find_headers(MOTES_TINYOBJ_DIR tiny_obj_loader.h tinyobjloader tinyobjloader/tinyobjloader v2.0.0rc10)
target_include_directories(motes_runtime SYSTEM PRIVATE ${MOTES_STB_DIR} ${MOTES_TINYOBJ_DIR})
