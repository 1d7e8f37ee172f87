// Makes an emitter's ReachPlan.
#pragma once

#include <optional>

#include "compile/particle_builder.h"

namespace motes {

/// Call it once the emitter's programs are compiled. None if its particles move in a way that has no known bound.
std::optional<ReachPlan> planReach(ParticleBuilder& born);

}  // namespace motes
