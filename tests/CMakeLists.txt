find_package(GTest REQUIRED)

# One GoogleTest program for one folder, so that work on a folder builds only its own tests.
function(motes_add_tests name folder)
  motes_sources(sources ${folder})
  add_executable(${name}_tests ${sources})
  motes_configure(${name}_tests)
  motes_compile_quickly(${name}_tests)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_tests PRIVATE motes_internal GTest::gmock GTest::gtest_main ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

if(TARGET motes_editor)
  add_subdirectory(editor)
endif()

motes_add_tests(assets runtime/assets)
target_include_directories(assets_tests SYSTEM PRIVATE ${MOTES_STB_DIR})
motes_add_tests(model runtime/model)

if(TARGET motes_stage)
  motes_add_tests(gl gl motes_stage)
  target_include_directories(gl_tests PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
endif()
