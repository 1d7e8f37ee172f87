# `./run web test` builds this, and runs the tests here.
add_executable(snapshot_peer EXCLUDE_FROM_ALL snapshot_peer.cpp)
motes_configure(snapshot_peer)
target_link_libraries(snapshot_peer PRIVATE motes_runtime)

# For `./run web bench`. Its own kernels, built for SSE4 alone, stand in for the library's, as with MOTES_STATIC_SIMD.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT MSVC)
  add_executable(sse4_peer EXCLUDE_FROM_ALL sse4_peer.cpp ${PROJECT_SOURCE_DIR}/runtime/src/cpu/kernels.cpp
                                            ${PROJECT_SOURCE_DIR}/runtime/src/draw/kernels.cpp)
  motes_configure(sse4_peer)
  motes_use_highway(sse4_peer)
  target_compile_options(sse4_peer PRIVATE -O2 -fno-math-errno -msse4.2 -maes -mpclmul -DHWY_COMPILE_ONLY_STATIC)
  target_link_libraries(sse4_peer PRIVATE motes_internal)
endif()
