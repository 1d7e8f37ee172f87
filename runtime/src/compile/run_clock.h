// The clocks of runs and links, and the delays that they count from.
#pragma once

#include "compile/particle_builder.h"

namespace motes {

/// Rounding must not put what happens at the very start of a loop, or at the very end of a step, on the other side.
inline constexpr float kClockMargin = 1e-5F;

/// The clock of an emitter in a run, that long before the moment that the uniforms hold. All in its file's seconds.
Expr timeInRun(const ParticleBuilder& builder, const Expr& seconds);
/// From the start of the run to that of the emitter's spawners, in its file's seconds.
Expr delayInRun(const ParticleBuilder& builder);
/// The same for the instance, if the emitter is in no run. Its delays are then constants.
Ticks fixedDelay(const EffectContext& file, const BlockView& settings);

/// Since the link to the builder's file began, in the seconds of the file that has the link.
Expr timeOfLink(const ParticleBuilder& builder);
/// A word from which the values of that link draw their random numbers: once for each time that it plays.
Expr seedOfLink(const ParticleBuilder& builder);

}  // namespace motes
