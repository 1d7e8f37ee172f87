find_package(Threads REQUIRED)
include(cmake/Layers.cmake)

# The folders of src/. Each may include only those before it.
set(MOTES_LAYERS base model assets ir cpu program effect compile modules sim device world draw render api c_api
                 authoring left_out)

motes_sources(sources include src)
# An optional feature has a folder of one name in several layers, and one file in left_out/ that stands in for them all.
foreach(feature IN ITEMS "GRIDS;grid;grids" "SOLVERS;solvers;solvers" "MACHINE_CODE;x86;machine_code")
  list(POP_FRONT feature option folder stand_in)
  if(MOTES_${option})
    list(FILTER sources EXCLUDE REGEX "/src/left_out/${stand_in}\\.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "/src/[^/]*/${folder}/[^/]*\\.cpp$")
  endif()
endforeach()
add_library(motes_runtime STATIC ${sources})
add_library(Motes::runtime ALIAS motes_runtime)
motes_configure(motes_runtime)
motes_enforce_layers(motes_runtime ${CMAKE_CURRENT_SOURCE_DIR}/src LAYERS ${MOTES_LAYERS})
set_target_properties(motes_runtime PROPERTIES EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON
                                               CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(motes_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(motes_runtime PRIVATE Threads::Threads)
motes_use_fast_float(motes_runtime)
motes_use_glm(motes_runtime)
motes_use_highway(motes_runtime)
motes_use_json(motes_runtime)
if(MOTES_MACHINE_CODE)
  motes_use_xbyak(motes_runtime)
endif()

if(NOT MSVC)
  include(cmake/Optimisation.cmake)
endif()
include(cmake/Assets.cmake)
include(cmake/CLibrary.cmake)

# The runtime with its private headers, for the editor and the tests.
add_library(motes_internal INTERFACE)
target_include_directories(motes_internal INTERFACE src)
target_link_libraries(motes_internal INTERFACE motes_runtime)

if(MOTES_GL)
  add_subdirectory(gl)
endif()
if(MOTES_GL AND MOTES_EXAMPLES)
  add_subdirectory(examples/game)
endif()
if(MOTES_EXAMPLES)
  add_subdirectory(examples/c)
endif()
