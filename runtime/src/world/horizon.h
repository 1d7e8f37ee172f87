// Whether a long catch-up can be skipped, and how much of it must still be stepped.
#pragma once

#include <optional>

#include "world/instance.h"

namespace motes {

class HorizonFinder {
 public:
  explicit HorizonFinder(std::pmr::memory_resource* memory);

  /// The longest chain of lifetimes, in steps: whatever is born that long before a moment has left no trace by then.
  /// None if there is no such bound, or if starting afresh that long before might give other bits than stepping.
  std::optional<std::int64_t> find(const Instance& instance);

 private:
  /// What one emitter gets at one depth.
  struct Generation {
    bool exists = false;
    double latestBirth = 0;            ///< Seconds after its first ancestor's.
    double atOnce = 0, perSecond = 0;  ///< In any w seconds there are at most atOnce + perSecond · w births.
  };

  [[nodiscard]] Interval bound(const Estimate& estimate, const Instance& instance);
  Generation fromSpawners(const CompiledEmitter& emitter, const Instance& instance);
  void addChildren(const CompiledEmitter& emitter, const Generation& parents, Interval lifetime, int depth,
                   const Instance& instance);

  std::pmr::vector<Interval> scratch_, lifetimes_;
  std::pmr::vector<Generation> generation_, children_;
  std::pmr::vector<double> mostAlive_;
};

/// The longest lifetime among the particles alive, in steps.
std::int64_t longestLifetime(const Instance& instance);

}  // namespace motes
