// A hash table through which one emitter's program reads what another's has posted: see Op::Find.
#pragma once

#include <cstddef>
#include <cstdint>

namespace motes {

/// Rows in the order of their posting, and an index of them by open addressing. It doesn't own its memory.
struct KeyedTable {
  /// A row is a Posting's outputs as they come: whether to post, a key of two words, and then the columns.
  static constexpr std::uint32_t kKey = 1, kFirstColumn = 3;
  static constexpr std::uint32_t kLongestRow = 28;
  static constexpr std::uint32_t kSlotsForRow = 4;

  static constexpr std::uint32_t strideFor(std::uint32_t columns) { return (kFirstColumn + columns + 3) / 4 * 4; }

  /// kSlotsForRow times `capacity`, which the rows follow. Each is 0, or the offset of a row from here.
  std::uint32_t* slots = nullptr;
  std::uint32_t capacity = 0;  ///< A power of two, or 0.
  std::uint32_t count = 0;
  std::uint32_t stride = 0;  ///< A multiple of four words.

  [[nodiscard]] std::uint32_t slotCount() const { return kSlotsForRow * capacity; }
  [[nodiscard]] std::uint32_t offsetOfRow(std::uint32_t index) const { return slotCount() + index * stride; }
  /// With room for a read of four words that starts at the last.
  [[nodiscard]] std::size_t bytes() const { return sizeof(std::uint32_t) * (std::size_t{offsetOfRow(capacity)} + 3); }

  /// The slot of the row that has the key or, failing that, the empty one where it belongs. The capacity can't be 0.
  [[nodiscard]] std::uint32_t& probe(std::uint32_t low, std::uint32_t high) const {
    // Keys count up through a burst, and multiplying by the golden ratio spreads such evenly.
    const auto first = static_cast<std::uint32_t>(std::uint64_t{(low + high) * 0x9e3779b1U} * slotCount() >> 32U);
    for (std::uint32_t index = first;; index = (index + 1) & (slotCount() - 1)) {
      const std::uint32_t row = slots[index];
      if (row == 0 || (slots[row + kKey] == low && slots[row + kKey + 1] == high)) return slots[index];
    }
  }
};

}  // namespace motes
