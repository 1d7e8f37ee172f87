set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR i686)
set(CMAKE_C_COMPILER i686-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER i686-linux-gnu-g++)
# Without these, arithmetic goes through the x87, which rounds differently.
set(CMAKE_CXX_FLAGS_INIT "-msse2 -mfpmath=sse")
