// Sorting runs of keys, most of which are short.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "draw/kernels.h"

namespace motes::draw {

/// Below 2^63. Its low bits are an index, so that no two of a run are equal.
using SortKey = std::uint64_t;

/// Maps floats to whole numbers that sort in the same order.
inline std::uint32_t rankOf(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  return bits ^ (-(bits >> 31U) | 1U << 31U);
}

inline SortKey sortKey(std::uint32_t rank, std::uint32_t index) { return SortKey{rank} << 31U | index; }
inline std::uint32_t indexOf(SortKey key) { return static_cast<std::uint32_t>(key) & ~0U >> 1U; }

/// Overwrites the keys on the way. They must be followed by kOverread more that can be read.
void sortKeys(std::span<SortKey> keys, SortKey* sorted, const Kernels& kernels);

}  // namespace motes::draw
