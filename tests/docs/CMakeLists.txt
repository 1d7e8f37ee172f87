motes_gather_code(integration.md guide.inc)
motes_add_tests(guide . Motes::gl)
target_include_directories(guide_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(guide_tests PRIVATE MOTES_VERSION="${PROJECT_VERSION}")
