// Where an emitter's effect stands: the instance's pose, through any runs and links that lie between.
#pragma once

#include "program/geometry.h"

namespace motes {

class ParticleBuilder;

struct Frame {
  Expr origin = vec({0, 0, 0});
  Expr velocity = vec({0, 0, 0});  ///< Of the origin, in the instance's seconds.
  Basis basis{}, inverse{};
  Expr scale = 1;       ///< The mean size of the scale.
  Expr handedness = 1;  ///< -1 if it is mirrored.

  [[nodiscard]] Expr point(const Expr& inside) const { return basis(inside) + origin; }
  [[nodiscard]] Expr pointInside(const Expr& outside) const { return inverse(outside - origin); }
  /// `inner` is given within this one.
  Frame operator*(const Frame& inner) const;
};

/// The pose in the instance's uniforms, from its anchor.
Frame instanceFrame(const ParticleBuilder& builder);

/// What a frame is measured in.
enum class FrameBase : std::uint8_t {
  World,     ///< The level world, from the instance's anchor.
  Instance,  ///< The outermost effect's own space. A run that stays in the world has no frame there.
};

/// The frame of the builder's file.
Frame frameOf(const ParticleBuilder& builder, FrameBase base);

}  // namespace motes
