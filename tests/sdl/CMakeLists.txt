motes_gather_code(2d.md guide.inc)
motes_add_tests(sdl . SDL2::SDL2)
target_include_directories(sdl_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

find_program(MOTES_PYTHON NAMES python3 python)
add_test(NAME sdl_example COMMAND ${MOTES_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/example_test.py
                                  $<TARGET_FILE:motes-sdl-game> ${PROJECT_SOURCE_DIR}/effects)
