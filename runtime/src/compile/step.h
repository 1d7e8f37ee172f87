// One step of one particle, and its appearance afterwards.
#pragma once

#include <vector>

#include "compile/motion.h"
#include "compile/particle_builder.h"

namespace motes {

struct StepResult {
  Span span;
  Expr from;    ///< Where the particle started.
  Expr lived;   ///< Seconds of the span before it died.
  Expr endAge;  ///< When it died, or else at the end of the span.
  Expr dead, arrived;
  Expr drift;
  Contact contact;
  /// Whether the forces are such that a finite state can't stop being so.
  bool staysFinite = true;
};

/// A builder over the emitter's streams, at the last whole step.
ParticleBuilder storedParticle(EmitterContext& emitter, Graph& graph);
/// The step that ends at uniforms::kStep.
Span wholeStep(ParticleBuilder& builder);
/// From that step to the moment being drawn.
Span aheadOfStep(ParticleBuilder& builder);

/// The particle as it is, with its clocks and parameters as they were that long before the end of its span.
ParticleBuilder beforeEndOfSpan(const ParticleBuilder& builder, const Expr& seconds);

/// Takes the builder to the middle of the span's first `seconds`, and finds the forces and obstacles there.
ParticleBuilder::Forces findForces(ParticleBuilder& builder, ParticleBuilder::Moment moment, const Span& span,
                                   const Expr& seconds);

/// Runs the modules, and leaves the builder at the end of the span or, where that matters, at the particle's death.
StepResult advance(ParticleBuilder& builder, ParticleBuilder::Moment moment, const Span& span);

/// The particle as it is drawn, before the instance's scale: its appearance modules applied, its drift part of its
/// velocity, and nothing left that is not finite.
ParticleBuilder presented(const ParticleBuilder& particle);

/// The outputs of a program that advances particles (see `outcome` in inputs.h). `born` is given for a spawn program.
std::vector<Expr> outcomes(ParticleBuilder& after, const StepResult& step, const Expr& nonFinite,
                           const ParticleBuilder* born);

}  // namespace motes
