// Solids in the emitter's space, and how they move through a step.
//
// A moving solid is met as a still one, standing where the step leaves it: the start of a path is first carried along
// as if it were a part of the solid. The programs skip that work for an instance in which nothing moves.
#pragma once

#include "compile/particle_builder.h"

namespace motes {

/// Adds the uniforms of `sweep` (see inputs.h) to an effect that has solids.
void reserveSweepUniforms(EffectContext& effect);

/// The block's `shape` at its `position` and `rotation`. `margin` is as for Solid. The result refers to the builder.
PlacedSolid placeSolid(ParticleBuilder& builder, const BlockView& block, float margin);

/// Whether the instance, or anything that the game sets for its solids, has moved in this step.
Expr anythingMoves(const ParticleBuilder& builder);

/// Seen from within a moving effect, the world moves the other way.
Expr velocityOfWorldAt(const ParticleBuilder& builder, const Expr& point);

/// Asks the game what a path meets. The instance's colliders move through its `seconds`.
Hit castRay(ParticleBuilder& builder, CastTarget target, const Expr& from, const Expr& to, const Expr& seconds = 0);

}  // namespace motes
