// What births and ribbons need to know of the `beam` module.
#pragma once

#include <optional>

#include "compile/particle_builder.h"

namespace motes {

/// Which beam a particle belongs to, and which of its points it is.
struct BeamPoint {
  Expr beam;
  Expr along;  ///< From 0 at the start to 1 at the end.
};

BeamPoint beamPointOf(ParticleBuilder& builder, const BlockView& module);
/// None unless the emitter has a beam.
std::optional<BeamPoint> findBeamPoint(ParticleBuilder& builder);
/// An id that all of a beam's points share. With it in place of their own, they draw the same from a range.
Expr idOfBeam(ParticleBuilder& builder, const BeamPoint& point);

}  // namespace motes
