// What the runtime tells the cache, and assumes of it.
#pragma once

#include <cstddef>

#if defined(_MSC_VER) && defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace motes {

/// More than a game can count on keeping in the last level of cache.
inline constexpr std::size_t kLargestCached = std::size_t{12} << 20U;

/// A hint that the cache line will soon be used.
template <class T>
inline void prefetch([[maybe_unused]] const T* address) {
#if defined(__GNUC__)
  __builtin_prefetch(reinterpret_cast<const char*>(address));
  // GCC takes a function that only prefetches for one with no effect, and drops the calls to it.
  __asm__ volatile("");
#elif defined(_MSC_VER) && defined(_M_X64)
  _mm_prefetch(reinterpret_cast<const char*>(address), _MM_HINT_T0);
#endif
}

}  // namespace motes
