// Choosing where to look at an effect from.
#pragma once

#include <vector>

#include "motes/camera.h"
#include "motes/world.h"

namespace motes::stage {

inline constexpr float kFieldOfView = 45;

/// Gathers what a world shows at one moment or several, and finds a view that its bulk fills. A few stray sparks
/// don't push the camera away.
class Framing {
 public:
  void add(World& world);

  /// For a perspective camera of kFieldOfView: from the front and a little above, or square on for a flat effect.
  [[nodiscard]] Viewpoint viewpoint(float aspect) const;
  /// Whether everything lies in one upright plane, as a 2D effect does.
  [[nodiscard]] bool isFlat() const;
  /// 0, unless a floor there would hide much of the effect.
  [[nodiscard]] float groundHeight() const;

 private:
  struct Sample {
    Vec3 middle, halfSize;
    float weight;
  };

  /// The interval along a direction that holds nearly all of the samples' weight.
  [[nodiscard]] Vec2 bulkAlong(Vec3 direction) const;

  std::vector<Sample> samples_;
};

}  // namespace motes::stage
