// Which way a particle is turned within its effect.
#pragma once

#include "compile/particle_builder.h"

namespace motes {

/// The attributes that hold the first two axes of alignmentOf. They take memory only once something reads them.
inline constexpr std::string_view kAlignedX = "align:x", kAlignedY = "align:y";

/// Adds those, if the emitter's `initial` has an `align`. Call it before any builder is made.
void addAlignment(EmitterContext& emitter);
/// The axes that the emitter's `align` takes from one place of its shape.
Basis alignmentAt(const EmitterContext& emitter, const ShapeSample& sample);
/// The axes that its shape gave the particle at birth.
Basis alignmentOf(ParticleBuilder& builder);

/// Its `orientation`, then any turn about an axis, and then its alignment. It leaves out `rotation`.
Basis orientationOf(ParticleBuilder& builder);
/// The same as degrees about X, then Y, then Z.
Expr anglesOfOrientation(ParticleBuilder& builder);

}  // namespace motes
