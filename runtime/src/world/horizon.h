// Whether a long catch-up can be skipped, and how much of it must still be stepped.
#pragma once

#include <optional>

#include "effect/population.h"
#include "world/instance.h"

namespace motes {

struct Horizon {
  /// The longest chain of lifetimes, parent to child: a birth that long before a moment has left no trace by then.
  std::int64_t steps = 0;
  /// Whether a capacity may be reached. A birth dropped for want of room depends on all that went before.
  bool mayFill = false;
};

/// None if lifetimes have no bound, if a particle depends on earlier ones through more than the capacity, or if
/// memory runs out. `forecast` is scratch.
std::optional<Horizon> findHorizon(const Instance& instance, PopulationForecast& forecast);

/// The longest lifetime among the particles alive, in steps.
std::int64_t longestLifetime(const Instance& instance);

}  // namespace motes
