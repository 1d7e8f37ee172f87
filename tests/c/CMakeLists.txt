# Programs in C99, built as a game's would be.
function(motes_add_c_test name)
  add_executable(c_${name}_test ${name}_test.c)
  motes_configure(c_${name}_test)
  set_target_properties(c_${name}_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_link_libraries(c_${name}_test PRIVATE ${ARGN})
  add_test(NAME c_${name} COMMAND c_${name}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

motes_add_c_test(loading Motes::c)
motes_add_c_test(world Motes::c)
motes_add_c_test(instances Motes::c)
motes_add_c_test(watcher Motes::c_full)
motes_add_c_test(triangles Motes::c_full)
motes_add_c_test(module Motes::c_full)

find_package(OpenGL COMPONENTS OpenGL EGL)
if(MOTES_GL AND TARGET OpenGL::EGL)
  motes_add_c_test(gl Motes::c_full OpenGL::EGL OpenGL::OpenGL)
  # This one shows that the static libraries have the C API too.
  motes_gather_code(c-api.md manual.inc)
  motes_add_c_test(manual Motes::gl OpenGL::EGL OpenGL::OpenGL)
  target_include_directories(c_manual_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  set_tests_properties(c_gl c_manual PROPERTIES ENVIRONMENT GALLIVM_PERF=nopt)
endif()

if(MOTES_GL AND LINUX AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT MOTES_SANITIZE)
  find_program(MOTES_PYTHON NAMES python3 python)
  add_test(NAME c_interface COMMAND ${MOTES_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/interface_test.py ${CMAKE_C_COMPILER}
                                    $<TARGET_FILE:motes_c> $<TARGET_FILE:motes_c_full>)
endif()
