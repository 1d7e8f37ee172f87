# The static libraries have the C API too. These are shared ones, which other languages can load: Motes::c plays
# effects, and Motes::c_full is the same with all that only some games use. Each holds the whole runtime, so that no C++
# crosses between libraries.

# It rises only when a program must be rebuilt: see docs/c-api.md.
set(c_abi_version 1)

function(motes_configure_c_api target)
  motes_configure(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                             VISIBILITY_INLINES_HIDDEN ON)
  target_compile_definitions(${target} PRIVATE MOTES_C_EXPORTS)
  target_include_directories(${target} PRIVATE . src)
  target_link_libraries(${target} PRIVATE motes_runtime)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Os>)
  endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS src/c_api/*.cpp)
add_library(motes_c_objects OBJECT ${sources})
motes_configure_c_api(motes_c_objects)

function(motes_add_c_library name)
  add_library(motes_${name} SHARED $<TARGET_OBJECTS:motes_c_objects> ${ARGN})
  add_library(Motes::${name} ALIAS motes_${name})
  motes_configure_c_api(motes_${name})
  # Its headers are C, so whatever links it needs no C++. CMake refuses a program that links both libraries.
  set_target_properties(motes_${name} PROPERTIES EXPORT_NAME ${name} INTERFACE_COMPILE_FEATURES "" LINKER_LANGUAGE CXX
                                                 SOVERSION ${c_abi_version} INTERFACE_MOTES_C_LIBRARY ${name}
                                                 COMPATIBLE_INTERFACE_STRING MOTES_C_LIBRARY)
  target_include_directories(motes_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  if(LINUX)
    target_link_options(motes_${name} PRIVATE LINKER:--gc-sections LINKER:--exclude-libs,ALL)
    include(CheckLinkerFlag)
    check_linker_flag(CXX LINKER:-z,pack-relative-relocs,--fatal-warnings MOTES_PACKS_RELOCATIONS)
    if(MOTES_PACKS_RELOCATIONS)
      target_link_options(motes_${name} PRIVATE LINKER:-z,pack-relative-relocs)
    endif()
  endif()
endfunction()

motes_add_c_library(c)
motes_sources(sources src/c_api/full)
motes_add_c_library(c_full ${sources})
if(MOTES_GL)
  motes_sources(sources gl/c_api)
  target_sources(motes_c_full PRIVATE ${sources})
  target_link_libraries(motes_c_full PRIVATE motes_gl)
endif()
