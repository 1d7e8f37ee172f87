// The point lights that a shader has room for.
#pragma once

#include <array>
#include <span>

#include "gl/core/objects.h"

namespace motes::gl {

class LightSet {
 public:
  static constexpr int kMaxLights = 16;

  /// Keeps those that matter most to the camera.
  LightSet(std::span<const Light> lights, const Camera& camera);

  /// Sets uLightCount, uLightPositions and uLightColors, with the positions carried into the space of `view`.
  void apply(const Program& program, const Matrix& view) const;

 private:
  std::array<Light, kMaxLights> lights_{};
  int count_ = 0;
};

}  // namespace motes::gl
