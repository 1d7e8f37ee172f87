find_package(OpenGL REQUIRED COMPONENTS EGL)

motes_sources(sources .)
add_library(motes_stage STATIC ${sources})
motes_configure(motes_stage)
target_include_directories(motes_stage PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
target_link_libraries(motes_stage PUBLIC motes_gl glm::glm PRIVATE motes_internal OpenGL::EGL)
motes_embed_shaders(motes_stage stage_shaders ${PROJECT_SOURCE_DIR}/shaders/stage)
