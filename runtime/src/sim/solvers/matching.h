// Deals a shape's points out to particles, so that their paths are short and don't cross.
#pragma once

#include "sim/solvers/workspace.h"

namespace motes::solvers {

/// Halves the particles and the points alike, again and again, and pairs the halves. Then it swaps the points of any
/// two that it finds crossing. That costs n log n, where the best matching costs n³.
class Matching {
 public:
  explicit Matching(std::pmr::memory_resource* memory) : particles_(memory), points_(memory), table_(memory) {}

  /// Matches the records that are wanted, and returns how many are.
  std::size_t solve(std::span<const MatchRecord> records, const Task& task);
  /// The ith pair: a particle's record, and the record whose point it gets.
  [[nodiscard]] std::uint32_t taker(std::size_t i) const { return particles_[i].record; }
  [[nodiscard]] std::uint32_t donor(std::size_t i) const {
    return static_cast<std::uint32_t>(matches_[match::kDonor][i]);
  }

  struct Item {
    Vec3 position;
    std::uint32_t record;
    std::uint64_t id;
  };

 private:
  void halve(std::size_t first, std::size_t end);
  void halveAll(std::size_t first, std::size_t end);
  void uncross(std::size_t count, const Task& task);

  std::pmr::vector<Item> particles_, points_;
  std::pmr::vector<float> table_;
  Columns matches_;
};

}  // namespace motes::solvers
