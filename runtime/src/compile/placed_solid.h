// Solids in the emitter's space, and how they move through a step.
//
// A moving solid is met as a still one, standing where the step leaves it: the start of a path is first carried along
// as if it were a part of the solid. The programs skip that work for an instance in which nothing moves.
#pragma once

#include "compile/particle_builder.h"

namespace motes {

/// Adds the uniforms of `sweep` (see inputs.h) to an effect that has solids or homing.
void reserveSweepUniforms(EffectContext& effect);

/// The block's `shape` at its `position` and `rotation`. `margin` is as for Solid, and `radius` as for PlacedSolid.
/// The result refers to the builder.
PlacedSolid placeSolid(ParticleBuilder& builder, const BlockView& block, float margin, const Expr& radius = 0);

/// The same for the game's world, whatever a block says.
PlacedSolid placeGameWorld(ParticleBuilder& builder, const Expr& radius, int layer);

/// False only if the path surely meets no solid within those bounds, other than an animated one.
Expr mayReach(const ParticleBuilder& builder, const Corners& bounds, const Expr& from, const Expr& to,
              const Expr& seconds);

/// How a point that is fixed in the effect moves through the emitter's space.
Expr velocityOfPointInEffect(const ParticleBuilder& builder, const Expr& inEffect);

/// Whether the instance, or anything that the game sets for its solids, has moved in this step.
Expr anythingMoves(const ParticleBuilder& builder);

/// Seen from within a moving effect, the world moves the other way.
Expr velocityOfWorldAt(const ParticleBuilder& builder, const Expr& point);

/// Asks the game what a path meets. The instance's colliders move through its `seconds`, and only they heed the
/// `radius` of a ball, which is in the effect's metres. Only the game's world heeds the `layer`.
Hit castRay(ParticleBuilder& builder, CastTarget target, const Expr& from, const Expr& to, const Expr& seconds = 0,
            const Expr& radius = 0, int layer = 0);

}  // namespace motes
