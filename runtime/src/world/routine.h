// Which instances could be caught up from any length of sleep, exactly and at a bounded cost.
#pragma once

#include <optional>

#include "effect/population.h"
#include "world/instance.h"

namespace motes {

/// Whether it is endless and stands still on the CPU, the game has neither stopped it nor spawned into it, and nothing
/// but its own particles shows that it plays: it has no signals, ray casts, solvers, grids or supplies.
bool isLeftAlone(const Instance& instance);

/// None unless it is left alone, and a jump over any stretch would be exact and cheap. `forecast` is scratch.
std::optional<Routine> findRoutine(const Instance& instance, PopulationForecast& forecast);

/// False while it has more particles, or longer-lived ones, from before a change of its parameters.
bool keepsTo(const Routine& routine, const Instance& instance);

}  // namespace motes
