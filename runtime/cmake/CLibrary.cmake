# Motes::runtime has the C API too. This is the same as a shared library, which other languages can load.
motes_sources(sources src/c_api)
add_library(motes_c SHARED ${sources})
add_library(Motes::c ALIAS motes_c)
motes_configure(motes_c)
# Its header is C, so whatever links it needs no C++.
set_target_properties(motes_c PROPERTIES EXPORT_NAME c INTERFACE_COMPILE_FEATURES "" CXX_VISIBILITY_PRESET hidden
                                         VISIBILITY_INLINES_HIDDEN ON SOVERSION ${PROJECT_VERSION_MAJOR})
target_compile_definitions(motes_c PRIVATE MOTES_C_EXPORTS)
target_include_directories(motes_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(motes_c PRIVATE motes_runtime)
if(NOT MSVC)
  target_compile_options(motes_c PRIVATE $<$<CONFIG:Release>:-Os>)
endif()
if(LINUX)
  target_link_options(motes_c PRIVATE LINKER:--gc-sections LINKER:--exclude-libs,ALL)
endif()
