find_program(MOTES_PYTHON NAMES python3 python)
foreach(way installed fetched)
  add_test(NAME package_${way} COMMAND ${MOTES_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/package_test.py Package.test_${way})
  set_tests_properties(package_${way} PROPERTIES ENVIRONMENT MOTES_BUILD=${PROJECT_BINARY_DIR})
endforeach()
# It compiles the whole runtime, so it starts first.
set_tests_properties(package_fetched PROPERTIES COST 200)
