# The runtime and the renderer as one WebAssembly module, with no JavaScript of Emscripten's. `./run web` builds this,
# and tools/finish_wasm.ts takes it from there.
cmake_minimum_required(VERSION 3.25)
project(MotesWeb C CXX)
set(CMAKE_BUILD_TYPE Release)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)

find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
include(${root}/runtime/cmake/HostHeaders.cmake)
add_compile_options(-msimd128 -fwasm-exceptions)

# The C API's shared libraries are not built, so CMake needn't warn that this platform has none.
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS ON)
# The browser decodes WebP.
set(MOTES_WEBP OFF)
set(CMAKE_HAVE_LIBC_PTHREAD ON)
add_subdirectory(${root} motes EXCLUDE_FROM_ALL)
# Emscripten links its own C library in. The licence of its C++ library asks for no notice in a compiled program.
motes_add_license(emscripten ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
motes_add_license(musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)

# Nothing here links these, so they needn't be compiled.
foreach(target motes_runtime motes_gl)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "/runtime/(src/(c_api|authoring|render/triangles)|gl/(\\./)?(c_api|compute))/")
  set_target_properties(${target} PROPERTIES SOURCES "${sources}")
endforeach()
target_sources(motes_gl PRIVATE ../gl/compute/compute_api.cpp)

# Reading and compiling throw only when memory runs out. The code that would tidy up then is a large part of theirs.
get_target_property(sources motes_runtime SOURCES)
set(compiler_sources ${sources})
list(FILTER compiler_sources INCLUDE REGEX "/runtime/src/(model|program|compile|modules)/")
list(FILTER compiler_sources EXCLUDE REGEX "/unicode\\.cpp$")
list(REMOVE_ITEM sources ${compiler_sources})
add_library(motes_compiler OBJECT ${compiler_sources})
foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES CXX_EXTENSIONS)
  get_target_property(value motes_runtime ${property})
  set_target_properties(motes_compiler PROPERTIES ${property} "${value}")
endforeach()
target_include_directories(motes_compiler SYSTEM PRIVATE ${headers})
target_compile_options(motes_compiler PRIVATE -fignore-exceptions)
set_target_properties(motes_runtime PROPERTIES SOURCES "${sources};$<TARGET_OBJECTS:motes_compiler>")

motes_sources(sources native)
add_executable(motes_web ${sources} ${root}/editor/stage/view.cpp)
motes_configure(motes_web)
motes_use_glm(motes_web)
motes_embed_shaders(motes_web stage_shaders ${root}/shaders/stage)
target_include_directories(motes_web PRIVATE .. ${root}/editor)
target_link_libraries(motes_web PRIVATE motes_internal motes_gl)

foreach(target motes_runtime motes_compiler motes_gl motes_web)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${target} PRIVATE -Oz "SHELL:-Xclang -fno-pch-timestamp")
  # Parsing these is most of the time that a file takes to compile.
  target_precompile_headers(${target} PRIVATE <algorithm> <cmath> <functional> <map> <memory_resource> <optional> <span>
                                              <string> <variant> <vector>)
endforeach()
# A precompiled header serves one level of optimisation, and the files built for speed have another.
get_target_property(sources motes_runtime SOURCES)
list(FILTER sources INCLUDE REGEX "\\.cpp$")
foreach(source IN LISTS sources)
  get_source_file_property(options ${source} TARGET_DIRECTORY motes_runtime COMPILE_OPTIONS)
  if(options)
    set_source_files_properties(${source} TARGET_DIRECTORY motes_runtime PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  endif()
endforeach()

set_target_properties(motes_web PROPERTIES OUTPUT_NAME linked SUFFIX .wasm)
# At -O1 Emscripten links its optimised libraries, and leaves Binaryen to finish_wasm.ts, which needs the names.
target_link_options(motes_web PRIVATE -O1 --profiling-funcs -msimd128 -fwasm-exceptions --no-entry -sFILESYSTEM=0
                                      -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sINITIAL_HEAP=8MB -sSTACK_SIZE=2MB
                                      LINKER:--stack-first,--export=__stack_pointer
                                      LINKER:--wrap=_ZNSt3__28to_charsEPcS0_dNS_12chars_formatE)
