motes_sources(sources .)
add_library(motes_check STATIC ${sources})
motes_configure(motes_check)
target_include_directories(motes_check PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
target_link_libraries(motes_check PUBLIC motes_internal PRIVATE motes_blocks motes_stage)
# Not -O0, for the reason in cli/CMakeLists.txt.
if(NOT MSVC)
  target_compile_options(motes_check PRIVATE $<$<CONFIG:Release>:-O1>)
endif()
