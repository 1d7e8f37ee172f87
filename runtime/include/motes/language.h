// Every C++ header of Motes includes this before it declares anything.
#pragma once

#include "motes/version.h"

// After an #error a compiler goes on, and buries it in dozens more. A missing file stops it.
#if __cplusplus <= 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG > 201703L)
#include "Motes needs C++20. Compile with -std=c++20 or later, or use the C API in motes_c.h"
#endif
