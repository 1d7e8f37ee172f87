set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
# Highway's SSE4 target. GCC for Windows doesn't align the stack for wider vectors.
set(CMAKE_CXX_FLAGS_INIT "-msse4.2 -maes -mpclmul")
set(CMAKE_CROSSCOMPILING_EMULATOR /usr/lib/wine/wine64)
