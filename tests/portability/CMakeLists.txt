# The golden hashes under another compiler, CPU or system. `./run portability` builds this with each toolchain here.
cmake_minimum_required(VERSION 3.25)
project(MotesPortability C CXX)
set(CMAKE_BUILD_TYPE Release)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)

find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache REQUIRED)

if(CMAKE_CROSSCOMPILING)
  include(${root}/runtime/cmake/HostHeaders.cmake)
  add_link_options(-static)
endif()

set(MOTES_GL OFF)
# The host's libwebp is of no use to another target.
set(MOTES_WEBP OFF)
add_subdirectory(${root} motes EXCLUDE_FROM_ALL)

motes_sources(sources ${root}/tests/runtime/golden)
add_executable(golden ${sources})
motes_configure(golden)
target_include_directories(golden PRIVATE ${root}/tests)
target_link_libraries(golden PRIVATE motes_internal)

enable_testing()
add_test(NAME golden COMMAND golden WORKING_DIRECTORY ${root})
set_tests_properties(golden PROPERTIES ENVIRONMENT "WINEPREFIX=${CMAKE_BINARY_DIR}/wine;WINEDEBUG=-all")
