// Where, when and in what order a particle is born: what its spawn program makes of the rows that it is given.
#pragma once

#include "compile/particle_builder.h"

namespace motes {

/// In the emitter's space, and its file's seconds.
struct BirthSite {
  Expr origin;
  Basis axes;  ///< The emitter's, along which its shape and its starting velocities are given.
  Expr sourceVelocity, addedVelocity;
};

BirthSite birthSite(const ParticleBuilder& born);

/// Seconds of the emitter's file, from the birth to the end of the step.
Expr secondsAfterBirth(const ParticleBuilder& born);
/// The order of birth: among the instance's particles or, for what a run's spawners give, among the run's.
Expr indexAtBirth(const ParticleBuilder& born);
/// The same, modulo a period.
Expr turnAtBirth(const ParticleBuilder& born, std::uint32_t period);

/// The emitter's `position` in its file's effect, at the builder's time.
Expr positionOfEmitter(const ParticleBuilder& builder);
/// That in the outermost effect, if it never changes. The world then follows the emitter, and programs needn't.
std::optional<Vec3> fixedPosition(EmitterContext& emitter);
/// How fast the emitter travels through the world, in its effect's own metres.
Expr speedOfEmitter(const ParticleBuilder& builder);

}  // namespace motes
