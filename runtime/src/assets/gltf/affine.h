// The transforms of nodes and joints. Meshes feed spawn shapes, so these must give the same bits everywhere. They don't
// use GLM, which promises no order of arithmetic and rounds a quaternion's rotation differently.
#pragma once

#include "base/vector_math.h"

namespace motes::assets::gltf {

struct Affine {
  Axes axes{};
  Vec3 origin{};

  /// Scales, then rotates, then moves.
  static Affine of(const Transform& transform) {
    const Vec3 axis{transform.rotation.x, transform.rotation.y, transform.rotation.z}, scale = transform.scale;
    const auto turn = [&](Vec3 v) { return v + cross(axis, cross(axis, v) + v * transform.rotation.w) * 2; };
    return {{turn({scale.x, 0, 0}), turn({0, scale.y, 0}), turn({0, 0, scale.z})}, transform.position};
  }

  friend bool operator==(const Affine& a, const Affine& b) {
    return a.origin == b.origin && a.axes.x == b.axes.x && a.axes.y == b.axes.y && a.axes.z == b.axes.z;
  }

  [[nodiscard]] Vec3 point(Vec3 p) const { return axes(p) + origin; }
  [[nodiscard]] bool mirrors() const { return dot(cross(axes.x, axes.y), axes.z) < 0; }
  [[nodiscard]] Vec3 normal(Vec3 n) const {
    return Axes{cross(axes.y, axes.z), cross(axes.z, axes.x), cross(axes.x, axes.y)}(n) * (mirrors() ? -1.0F : 1.0F);
  }
  [[nodiscard]] Affine after(const Affine& inner) const {
    return {{axes(inner.axes.x), axes(inner.axes.y), axes(inner.axes.z)}, point(inner.origin)};
  }
  /// Part by part, as joints are blended.
  [[nodiscard]] Affine mixed(const Affine& other, float share) const {
    const auto mix = [share](Vec3 a, Vec3 b) { return a * (1 - share) + b * share; };
    return {{mix(axes.x, other.axes.x), mix(axes.y, other.axes.y), mix(axes.z, other.axes.z)},
            mix(origin, other.origin)};
  }
};

}  // namespace motes::assets::gltf
