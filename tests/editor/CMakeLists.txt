find_package(Qt6 REQUIRED COMPONENTS Test)

# GoogleTest runs the tests, and Qt Test sends the widgets their events.
motes_sources(sources .)
add_executable(editor_tests ${sources})
motes_configure(editor_tests)
motes_compile_quickly(editor_tests)
target_include_directories(editor_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(editor_tests PRIVATE motes_editor Qt6::Test GTest::gmock)
target_precompile_headers(editor_tests PRIVATE <QApplication> <QMenu> <QTest> <gtest/gtest.h>)

# Under Xvfb even where there is a display, so that no window manager or mouse takes the focus away.
find_program(MOTES_XVFB_RUN xvfb-run)
if(MOTES_XVFB_RUN)
  set(display ${PROJECT_SOURCE_DIR}/tests/under-xvfb env QT_QPA_PLATFORM=xcb)
endif()
motes_add_shards(editor 4 ${display} $<TARGET_FILE:editor_tests>)

# The preview is compared with what the command prints.
add_dependencies(editor_tests motes)
