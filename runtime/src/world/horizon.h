// Whether a long catch-up can be skipped, and how much of it must still be stepped.
#pragma once

#include <optional>

#include "world/instance.h"

namespace motes {

struct Horizon {
  /// The longest chain of lifetimes: whatever is born that long before a moment has left no trace by then.
  std::int64_t steps = 0;
  /// Whether a capacity may be reached. A birth dropped for want of room depends on all that went before.
  bool mayFill = false;
};

class HorizonFinder {
 public:
  explicit HorizonFinder(std::pmr::memory_resource* memory);

  /// None if lifetimes have no bound, or if more than room ties a particle to those that have gone.
  std::optional<Horizon> find(const Instance& instance);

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
