// Particles linked in their order of birth.
#pragma once

#include "sim/solvers/implicit_chain.h"

namespace motes::solvers {

class Chains {
 public:
  explicit Chains(std::pmr::memory_resource* memory)
      : order_(memory), starts_(memory), along_(memory), tables_(memory), nodes_(memory) {}

  void solve(std::span<const LinkRecord> records, const Task& task, std::span<Response> responses);
  /// After `solve`: from 0 for a root to 1 for a tip.
  [[nodiscard]] float along(std::size_t record) const { return along_[record]; }

 private:
  std::pmr::vector<std::uint32_t> order_;   ///< Records, chain by chain from the root.
  std::pmr::vector<std::uint32_t> starts_;  ///< Of each chain in that order, and the end of the last.
  std::pmr::vector<float> along_;
  // A stretch of each for each worker.
  std::pmr::vector<float> tables_;
  std::pmr::vector<ChainNode> nodes_;
};

}  // namespace motes::solvers
