// Properties that several modules share: which way a vector points, and a centre with an axis.
#pragma once

#include "compile/orientation.h"
#include "compile/particle_builder.h"

namespace motes {

/// The first is the default.
inline PropertyDecl spaceChoice(std::string_view first, std::string_view second) {
  return declare::choice("space", {first, second},
                         "Whether it keeps its direction in the world, or turns and mirrors with the instance.");
}

/// A vector property that is given in the block's `space`, in the emitter's.
inline Expr inChosenSpace(ParticleBuilder& builder, const BlockView& block, std::string_view name) {
  if (block.text("space") == "aligned")
    return builder.vectorFromEffect(alignmentOf(builder)(builder.value(block, name)));
  if (block.text("space") != "world") return builder.vectorFromEffect(builder.value(block, name));
  return builder.vectorFromLevel(builder.valueAlongWorldAxes(block, name));
}

inline PropertyDecl centre() {
  return declare::vec3("position", {0, 0, 0}, "Its centre, within the effect.").unit("m");
}

inline PropertyDecl axis() {
  return declare::vec3("axis", {0, 1, 0}, "What it turns about: anticlockwise, seen from the axis's tip.")
      .slider(-1, 1);
}

/// From the block's `position` to the particle, in the effect's space.
inline Expr fromCentre(ParticleBuilder& builder, const BlockView& block) {
  return builder.pointToEffect(builder.position()) - builder.value(block, "position");
}

/// The unit vector along an offset from a centre, or 0 at the centre. Rounding leaves a particle that belongs there a
/// little way off, in a direction that depends on where the instance stands.
inline Expr awayFromCentre(const Expr& offset, const Expr& rounding = 1e-5F) {
  const Expr distance = length(offset);
  return offset * select(distance > rounding, 1 / distance, 0);
}

/// The same for the part of an offset that is across an axis. Rounding grows with the way travelled along it.
inline Expr awayFromAxis(const Expr& across, const Expr& offset, const Expr& axis) {
  return awayFromCentre(across, abs(dot(offset, axis)) * 3e-5F + 1e-5F);
}

inline Expr axisOf(ParticleBuilder& builder, const BlockView& block) {
  return directionOr(builder.value(block, "axis"), vec({0, 1, 0}));
}

}  // namespace motes
