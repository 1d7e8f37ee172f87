# The first Python on the path may not be the one that the system's jsonschema belongs to.
function(motes_has_jsonschema result python)
  execute_process(COMMAND ${python} -c "import jsonschema" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(MOTES_PYTHON_WITH_JSONSCHEMA NAMES python3 python VALIDATOR motes_has_jsonschema)

add_test(NAME cli COMMAND ${MOTES_PYTHON_WITH_JSONSCHEMA} ${CMAKE_CURRENT_SOURCE_DIR}/cli_test.py)
set_tests_properties(cli PROPERTIES ENVIRONMENT MOTES=$<TARGET_FILE:motes>)

add_test(NAME render COMMAND ${MOTES_PYTHON_WITH_JSONSCHEMA} -B ${CMAKE_CURRENT_SOURCE_DIR}/render_test.py)
set_tests_properties(render PROPERTIES ENVIRONMENT MOTES=$<TARGET_FILE:motes>)

add_test(NAME bake_command COMMAND ${MOTES_PYTHON_WITH_JSONSCHEMA} -B ${CMAKE_CURRENT_SOURCE_DIR}/bake_test.py)
set_tests_properties(bake_command PROPERTIES ENVIRONMENT MOTES=$<TARGET_FILE:motes>)

add_test(NAME outputs COMMAND ${MOTES_PYTHON_WITH_JSONSCHEMA} -B ${CMAKE_CURRENT_SOURCE_DIR}/outputs_test.py)
set_tests_properties(outputs PROPERTIES ENVIRONMENT MOTES=$<TARGET_FILE:motes>)

add_test(NAME share_command COMMAND ${MOTES_PYTHON_WITH_JSONSCHEMA} -B ${CMAKE_CURRENT_SOURCE_DIR}/share_test.py)
set_tests_properties(share_command PROPERTIES ENVIRONMENT MOTES=$<TARGET_FILE:motes>)
