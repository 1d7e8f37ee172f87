find_package(Threads REQUIRED)

motes_sources(sources include src)
add_library(motes_runtime STATIC ${sources})
add_library(Motes::runtime ALIAS motes_runtime)
motes_configure(motes_runtime)
set_target_properties(motes_runtime PROPERTIES EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON
                                               CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(motes_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(motes_runtime PRIVATE Threads::Threads)
motes_use_highway(motes_runtime)
motes_use_json(motes_runtime)
if(NOT MSVC)
  target_compile_options(motes_runtime PRIVATE $<$<CONFIG:Release>:-O2> -fno-math-errno -ffunction-sections -fdata-sections)
endif()

include(cmake/Assets.cmake)
include(cmake/CLibrary.cmake)

# The runtime with its private headers, for the editor and the tests.
add_library(motes_internal INTERFACE)
target_include_directories(motes_internal INTERFACE src)
target_link_libraries(motes_internal INTERFACE motes_runtime)

if(MOTES_GL AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/gl/CMakeLists.txt)
  add_subdirectory(gl)
endif()
if(MOTES_GL AND MOTES_EXAMPLES)
  add_subdirectory(examples/game)
endif()
if(MOTES_EXAMPLES)
  add_subdirectory(examples/c)
endif()
