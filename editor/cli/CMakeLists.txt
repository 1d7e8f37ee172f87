motes_sources(sources .)
add_executable(motes ${sources})
motes_configure(motes)
target_include_directories(motes PRIVATE ..)
target_compile_definitions(motes PRIVATE MOTES_VERSION="${PROJECT_VERSION}")
target_link_libraries(motes PRIVATE motes_internal motes_bake motes_check motes_files motes_import motes_stage
                                    $<LINK_ONLY:motes_share> Qt6::Core)
