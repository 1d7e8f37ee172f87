// Roughly what a step costs, in seconds of one desktop core, by the runtime's own count of work (effect/work.h). So a
// check gives the same answer on a fast machine and a busy one.
#pragma once

#include <cstdint>

#include "motes/effect.h"

namespace motes::authoring {

/// Of one event of one particle, with the admission of its children.
inline constexpr double kCostOfOccurrence = 2e-7;

double costOfStep(const Effect& effect, std::size_t emitter, double alive, double births);
/// For a step of the effect in which that share of the grid is awake.
double costOfGridStep(const Effect& effect, std::size_t grid, double awakeShare);
/// The most particles whose step surely takes no longer than that.
std::uint32_t mostParticlesWithin(double seconds, const Effect& effect, std::size_t emitter);

}  // namespace motes::authoring
