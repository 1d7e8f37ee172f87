# Gathers the C++ of the integration guide into one file, which guide_test.cpp includes.
set(guide ${PROJECT_SOURCE_DIR}/docs/integration.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${guide})
file(READ ${guide} text)
string(REGEX REPLACE "```cpp\n([^`]*)```" "*/\n\\1/*" code "${text}")
file(CONFIGURE OUTPUT guide.inc CONTENT "/*@code@*/\n" @ONLY)

motes_add_tests(guide . Motes::gl)
target_include_directories(guide_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(guide_tests PRIVATE MOTES_VERSION="${PROJECT_VERSION}")
