// What particles remember only for their renderers. None of it feeds the simulation, or its hash.
#pragma once

#include <optional>

#include "compile/step.h"

namespace motes {

/// Where the emitter's y and z pointed when the particle was born, in the emitter's space.
inline constexpr std::string_view kUpAtBirth = "drawn:up", kBackAtBirth = "drawn:back";
/// The shape's normal where it was born.
inline constexpr std::string_view kNormalAtBirth = "drawn:normal";

/// Adds the attributes that the emitter's renderers need. Call it before any builder is made.
void addDrawnState(EmitterContext& emitter);
/// One of the attributes above, for an emitter with a renderer that faces its `surface` or `shape`.
Expr drawnAttribute(ParticleBuilder& builder, std::string_view name);

/// How a step has moved a particle.
struct Stride {
  Expr from, startVelocity;  ///< The velocity includes the drift.
  Expr seconds;              ///< For which it lived.
  bool mayStop = false;      ///< Whether something other than drag could bring it to rest.
};

/// Brings the attributes up to the end of a step. The builder still has that step's forces.
void advanceDrawnState(ParticleBuilder& builder, const Stride& stride);

/// A vector in the world along which the particle moves, or last moved. It is 0 for one that never has.
Expr headingOf(ParticleBuilder& builder, const Expr& worldVelocity);

// A trail with fixed tiles counts those that each particle has passed. The events that lay its points hand the count
// on in place of a velocity: as it would be at the end of the step, and how fast it grows.

/// The attribute that holds the count and its rate, if the trail has fixed tiles.
std::optional<std::size_t> tilesOfTrail(const EmitterContext& emitter, const BlockView& trail);
/// What such an event gives as its velocity.
Expr tilesToPass(ParticleBuilder& after, std::size_t tiles, const StepResult& step);
/// Has the trail's points keep what they are handed, so that tilesOfTrail finds their count too.
void receiveTiles(EmitterContext& points, const BlockView& trail);

}  // namespace motes
