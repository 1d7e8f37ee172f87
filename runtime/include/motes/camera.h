// A view of the world, for culling, sorting and drawing.
#pragma once

#include <array>

#include "motes/types.h"

namespace motes {

/// Column-major, as OpenGL and GLM store it.
using Matrix = std::array<float, 16>;

inline constexpr Matrix kIdentity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/// What a projection makes of the near and far planes.
enum class DepthRange {
  MinusOneToOne,  ///< OpenGL's own.
  ZeroToOne,      ///< With glClipControl, and in other graphics APIs.
  OneToMinusOne,  ///< Reversed.
  OneToZero,      ///< Reversed, with glClipControl.
};

/// Where a camera stands. With Z up, say so in `up`.
struct Viewpoint {
  Vec3 eye{0, 0, 5};
  Vec3 target{};
  Vec3 up{0, 1, 0};
  float nearPlane = 0.05F, farPlane = 2000;  ///< Metres.
  DepthRange depthRange = DepthRange::MinusOneToOne;
};

/// Copy the game's own matrices in, right-handed or left-handed, or use one of the two helpers.
struct Camera {
  Matrix view = kIdentity;  ///< From the world to a space in which the camera looks along Z. It may zoom.
  Matrix projection = kIdentity;
  DepthRange depthRange = DepthRange::MinusOneToOne;
  /// False keeps what is out of view in the draw list.
  bool culling = true;

  /// `degrees` is the vertical field of view, and `aspect` is width over height.
  static Camera perspective(const Viewpoint& viewpoint, float degrees, float aspect);
  /// `height` is how many metres the view spans from bottom to top.
  static Camera orthographic(const Viewpoint& viewpoint, float height, float aspect);

  [[nodiscard]] Vec3 position() const;
  [[nodiscard]] Vec3 forward() const;
  /// How many metres in front of the camera a position is. Particles are sorted by this.
  [[nodiscard]] float depthOf(Vec3 position) const;
  /// Whether it looks down +Z. The projection tells and, for an orthographic one, `depthRange` must be right too.
  /// One whose projection is left as the identity looks down -Z.
  [[nodiscard]] bool isLeftHanded() const;
  [[nodiscard]] bool isOrthographic() const { return projection[11] == 0; }
  [[nodiscard]] bool hasReversedDepth() const {
    return depthRange == DepthRange::OneToMinusOne || depthRange == DepthRange::OneToZero;
  }
};

}  // namespace motes
