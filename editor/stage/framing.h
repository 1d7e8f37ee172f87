// Choosing where to look at an effect from.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "motes/camera.h"
#include "motes/world.h"
#include "stage/vectors.h"

namespace motes::stage {

inline constexpr float kFieldOfView = 45;

/// Gathers what a world shows at one moment or several, and finds a view that its bulk fills. A few stray sparks
/// don't push the camera away, and nor does a sky of stars.
class Framing {
 public:
  void add(World& world);
  /// Keeps a box in view too, unless it is so much larger that the effect would be lost in it, as in a level.
  void include(const Bounds& box);

  /// For a perspective camera of kFieldOfView: from the front and a little above, or square on for a flat effect.
  [[nodiscard]] Viewpoint viewpoint(float aspect) const;
  /// Whether everything lies in one upright plane, as a 2D effect does.
  [[nodiscard]] bool isFlat() const;
  /// 0, unless a floor there would hide much of the effect and no decal needs it.
  [[nodiscard]] float groundHeight() const;

 private:
  struct Sample {
    glm::vec3 middle, halfSize;
    float weight;
    int material = -1;  ///< Its index in the draw list; -1 for a grid.
  };

  /// The samples without those of any renderers that only surround the rest, faintly and from far off.
  [[nodiscard]] std::vector<Sample> withoutBackdrop() const;

  /// The interval along a direction that holds nearly all of the samples' weight.
  [[nodiscard]] Vec2 bulkAlong(glm::vec3 direction) const;

  std::vector<Sample> all_;
  std::vector<Sample> samples_;  ///< Those that count.
  std::optional<Bounds> included_;
  bool marksGround_ = false;  ///< Whether a decal lies at a height of 0.
};

/// Its near and far planes suit a target `distance` away. With a height in metres, it is orthographic.
Camera cameraFor(Vec3 eye, Vec3 target, float distance, std::optional<float> orthoHeight, float aspect);

/// The point a share of the way along the Catmull-Rom spline through these points.
glm::vec3 alongPath(std::span<const Vec3> points, bool isClosed, double share);

}  // namespace motes::stage
