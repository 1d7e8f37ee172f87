motes_gather_code(integration.md guide.inc)
motes_add_tests(guide . Motes::gl)
target_include_directories(guide_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(guide_tests PRIVATE MOTES_VERSION="${PROJECT_VERSION}")
motes_use_glm(guide_tests)

# An older standard must give this one error and no other.
if(NOT MSVC)
  foreach(header motes gl module assets triangles)
    add_test(NAME cxx17_${header} COMMAND ${CMAKE_CXX_COMPILER} -std=c++17 -fsyntax-only -I. -x c++ motes/${header}.h
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/runtime/include)
    set_tests_properties(cxx17_${header} PROPERTIES PASS_REGULAR_EXPRESSION "Motes needs C\\+\\+20"
                                                    FAIL_REGULAR_EXPRESSION "error:.*error:")
  endforeach()
endif()
