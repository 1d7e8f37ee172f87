// Particles along a Morton curve: an order that follows from their positions and ids alone.
#pragma once

#include "sim/solvers/workspace.h"

namespace motes::solvers {

/// Particles that share a key are sorted again within their own bounds, so a far outlier costs no resolution.
class MortonOrder {
 public:
  /// The prefix length of two particles at the very same position.
  static constexpr std::uint16_t kSamePosition = 0xffff;

  explicit MortonOrder(std::pmr::memory_resource* memory) : entries_(memory), spare_(memory), prefixLengths_(memory) {}

  void sort(std::span<const NBodyRecord> records);
  [[nodiscard]] std::uint32_t record(std::size_t index) const { return entries_[index].record; }
  /// For each particle, how many leading bits its Morton key shares with the one before: the times that space can be
  /// halved without parting the two.
  [[nodiscard]] const std::uint16_t* prefixLengths() const { return prefixLengths_.data(); }

 private:
  struct Entry {
    std::uint32_t key, record;
  };

  void sortRange(std::span<const NBodyRecord> records, std::size_t first, std::size_t end, int depth);
  void sortByKey(std::span<Entry> entries);

  std::pmr::vector<Entry> entries_, spare_;
  std::pmr::vector<std::uint16_t> prefixLengths_;
};

}  // namespace motes::solvers
