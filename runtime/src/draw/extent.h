// The room that a record takes up, and whether a camera sees it.
#pragma once

#include <array>
#include <limits>

#include "draw/geometry.h"
#include "motes/draw_list.h"

namespace motes::draw {

/// A box along the axes.
struct Extent {
  Vec3 middle, halfSize;
};

/// The smallest box round some others.
struct Hull {
  static constexpr float kFar = std::numeric_limits<float>::max();

  void add(const Extent& extent) {
    bounds = {lowest(bounds.min, extent.middle - extent.halfSize),
              highest(bounds.max, extent.middle + extent.halfSize)};
  }
  [[nodiscard]] bool isEmpty() const { return bounds.min.x > bounds.max.x; }
  [[nodiscard]] Extent extent() const { return {(bounds.min + bounds.max) * 0.5F, (bounds.max - bounds.min) * 0.5F}; }

  Bounds bounds{{kFar, kFar, kFar}, {-kFar, -kFar, -kFar}};
};

/// For one that turns to the camera, a box that holds it from any side. `detail` is null if the material has none.
Extent extentOf(const Sprite& sprite, const SpriteDetail* detail, const Material& material);
Extent extentOf(const MeshInstance& mesh, const Material& material);
/// Of a record of a list, which may be a piece of a ribbon.
Extent extentOfSprite(const DrawList& list, std::size_t index);

class Frustum {
 public:
  /// If the camera doesn't cull, it sees everything.
  explicit Frustum(const Camera& camera);

  [[nodiscard]] bool contains(Vec3 point) const {
    return std::ranges::none_of(planes_,
                                [point](const Plane& plane) { return dot(plane.normal, point) + plane.offset < 0; });
  }
  /// It errs towards true, near the frustum's edges.
  [[nodiscard]] bool sees(const Extent& extent) const {
    for (const Plane& plane : planes_) {
      if (dot(plane.normal, extent.middle) + plane.offset + dot(absolute(plane.normal), extent.halfSize) < 0)
        return false;
    }
    return true;
  }

  struct Plane {
    Vec3 normal{};  ///< Points inwards.
    float offset = 0;
  };
  [[nodiscard]] const std::array<Plane, 6>& planes() const { return planes_; }

 private:
  std::array<Plane, 6> planes_{};
};

}  // namespace motes::draw
