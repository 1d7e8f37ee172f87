motes_sources(sources .)
add_executable(motes ${sources})
motes_configure(motes)
# Not -O0: the linker could pick these files' copies of shared templates for the runtime that `bench` times.
if(NOT MSVC)
  target_compile_options(motes PRIVATE $<$<CONFIG:Release>:-O1>)
endif()
target_include_directories(motes PRIVATE ..)
target_compile_definitions(motes PRIVATE MOTES_VERSION="${PROJECT_VERSION}")
target_link_libraries(motes PRIVATE motes_internal motes_bake motes_check motes_files motes_import motes_stage
                                    Qt6::Core)
target_include_directories(motes SYSTEM PRIVATE ${MOTES_STB_DIR})
