motes_sources(sources .)
add_library(motes_gl STATIC ${sources})
add_library(Motes::gl ALIAS motes_gl)
motes_configure(motes_gl)
set(MOTES_GL_LAYERS core compute renderer c_api authoring)
motes_enforce_layers(motes_gl ${CMAKE_CURRENT_SOURCE_DIR} PREFIX gl/ LAYERS ${MOTES_GL_LAYERS})
set_target_properties(motes_gl PROPERTIES EXPORT_NAME gl POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                          VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(motes_gl PRIVATE .. ../src)
target_link_libraries(motes_gl PUBLIC motes_runtime)
motes_embed_shaders(motes_gl shader_sources ${PROJECT_SOURCE_DIR}/shaders)
motes_embed_shaders(motes_gl compute_shaders ${PROJECT_SOURCE_DIR}/shaders/compute
                    ${PROJECT_SOURCE_DIR}/runtime/src/world/sweeps-inl.h
                    ${PROJECT_SOURCE_DIR}/runtime/src/sim/grid/cast-inl.h)
if(NOT MSVC)
  target_compile_options(motes_gl PRIVATE $<$<CONFIG:Release>:-O2>)
endif()
