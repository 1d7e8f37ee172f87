// A hash table through which one emitter's program reads what another's has posted: see Op::Find.
#pragma once

#include <cstdint>

#include "base/hashing.h"

namespace motes {

/// Open addressing over rows of words: a key of two, and then the columns. It doesn't own its memory.
struct KeyedTable {
  static constexpr std::uint32_t kKeyWords = 2;
  /// The high word of an empty row's key. No key has it.
  static constexpr std::uint32_t kEmpty = ~0U;

  std::uint32_t* words = nullptr;
  std::uint32_t capacity = 0;  ///< A power of two, and at least twice `count`.
  std::uint32_t count = 0;
  std::uint32_t stride = kKeyWords;

  [[nodiscard]] std::uint32_t* row(std::uint32_t index) const { return words + std::size_t{index} * stride; }
  [[nodiscard]] bool isEmpty(std::uint32_t index) const { return row(index)[1] == kEmpty; }

  /// The row that has the key or, failing that, the empty one where it belongs. The capacity can't be 0.
  [[nodiscard]] std::uint32_t probe(std::uint32_t low, std::uint32_t high) const {
    for (std::uint32_t index = mix32(low + high);; ++index) {
      const std::uint32_t* key = row(index & (capacity - 1));
      if (key[1] == kEmpty || (key[0] == low && key[1] == high)) return index & (capacity - 1);
    }
  }
};

}  // namespace motes
