// Where the camera is for each frame, and how much of its view the frame keeps.
#pragma once

#include <optional>
#include <vector>

#include "motes/camera.h"

namespace motes::bake {

/// A rectangle in a view, in halves of that view's height from its middle, with y up.
struct Window {
  Vec2 middle{}, halfSize{1, 1};
};

struct Shot {
  /// At least one of each. Several are passed at even times, on a Catmull-Rom spline.
  std::vector<Vec3> eyes{}, targets{};
  bool isClosed = false;  ///< Whether the paths lead back to their starts.
  float orbit = 0;        ///< Degrees.
  std::optional<float> orthoHeight{};
  Window window{};

  /// `share` runs from 0 to 1 along the way.
  [[nodiscard]] Camera cameraAt(double share) const;
  /// How many metres the window spans at the start, at the target's distance.
  [[nodiscard]] Vec2 span() const;
  /// Where the effect's origin is at the start, in frames from the top left corner.
  [[nodiscard]] Vec2 pivot() const;
};

}  // namespace motes::bake
