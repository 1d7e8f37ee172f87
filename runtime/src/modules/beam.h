// What a ribbon needs to know of the `beam` module.
#pragma once

#include <optional>

#include "compile/particle_builder.h"

namespace motes {

/// Which beam a particle belongs to, and which of its points it is.
struct BeamPoint {
  Expr beam;
  Expr along;  ///< From 0 at the start to 1 at the end.
};

/// None unless the emitter has a beam.
std::optional<BeamPoint> findBeamPoint(ParticleBuilder& builder);

}  // namespace motes
