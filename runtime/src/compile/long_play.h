// What grows as an effect plays on: clocks, ages, indices and sums, as values in two parts (see program/growth.h).
#pragma once

#include "compile/particle_builder.h"

namespace motes {

/// The emitter's clock, from a spawn program's rows.
Expr timeAtBirth(const ParticleBuilder& builder);
/// The emitter's clock, at most a step before the moment that the uniforms hold.
Expr timeBeforeEnd(const ParticleBuilder& builder, const Expr& seconds);

/// Whole steps from a stored particle's birth to uniforms::kStep.
Expr stepsLived(ParticleBuilder& builder);
/// What stepsLived gave one step earlier.
Expr stepsLivedBefore(ParticleBuilder& builder);
Expr ageAfter(ParticleBuilder& builder, const Expr& steps);

/// Positive, and higher for later births. It is exact among particles born within 2^23 births of one another.
Expr birthOrder(ParticleBuilder& builder, CompiledRenderer& renderer);
/// The index, with a coarse part that all of the instance's particles share.
Expr indexFromBase(ParticleBuilder& builder, CompiledRenderer& renderer);

/// A count that only names or tells apart. One that grows starts over before a float would lose its last digit.
Expr wrappedCount(const Expr& count);

/// For a shader, which gets one float and does with it what it likes. A number that grows goes back by a fixed stride
/// before it turns coarse, but never as far as its beginning.
Expr rolledOver(const Expr& number);

/// Chooses the attributes that are stored in two parts because of their first values.
void noteGrowthAtBirth(ParticleBuilder& born);
/// Likewise chooses one part of an attribute that a step takes from `before` to `after`. True if it is newly chosen.
bool noteGrowthInStep(EmitterContext& emitter, std::size_t attribute, int part, const Expr& before, const Expr& after);

}  // namespace motes
