find_program(MOTES_PYTHON NAMES python3 python)
add_test(NAME love COMMAND ${MOTES_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/love_test.py ${PROJECT_BINARY_DIR}/love)
