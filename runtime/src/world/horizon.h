// Whether a long catch-up can be skipped, and how much of it must still be stepped.
#pragma once

#include <optional>

#include "effect/population.h"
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
  explicit HorizonFinder(std::pmr::memory_resource* memory) : forecast_(memory) {}

  /// None if lifetimes have no bound, or if more than room ties a particle to those that have gone, or for want
  /// of memory.
  std::optional<Horizon> find(const Instance& instance);

 private:
  PopulationForecast forecast_;
};

/// The longest lifetime among the particles alive, in steps.
std::int64_t longestLifetime(const Instance& instance);

}  // namespace motes
