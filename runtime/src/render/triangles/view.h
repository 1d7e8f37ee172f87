// The camera and the lights, as triangles need them.
#pragma once

#include <bit>

#include "motes/glm.h"
#include "motes/lighting.h"
#include "render/light_set.h"

namespace motes::render {

inline glm::vec3 normalizeOr(glm::vec3 vector, glm::vec3 fallback) {
  const float squared = glm::dot(vector, vector);
  return squared > 1e-24F ? vector * (1 / std::sqrt(squared)) : fallback;
}

/// Unless they say otherwise, positions and directions are in the camera's space.
class View {
 public:
  View(const DrawList& list, Vec2 viewport, const Lighting& lighting);

  [[nodiscard]] glm::vec3 direction(Vec3 inWorld) const { return rotation_ * toGlm(inWorld); }
  /// Subtracting the eye first keeps the precision of positions far from the origin.
  [[nodiscard]] glm::vec3 position(Vec3 inWorld) const { return rotation_ * (toGlm(inWorld) - eye_); }
  [[nodiscard]] Vec3 worldDirection(glm::vec3 direction) const { return fromGlm(direction * rotation_); }
  [[nodiscard]] Vec3 worldPosition(glm::vec3 position) const { return fromGlm(position * rotation_ + eye_); }

  [[nodiscard]] glm::vec3 towardsEye(glm::vec3 position) const {
    return isOrthographic_ ? glm::vec3(0, 0, 1) : normalizeOr(-position, {0, 0, 1});
  }
  [[nodiscard]] float distanceOf(glm::vec3 position) const {
    return isOrthographic_ ? -position.z : glm::length(position);
  }
  /// For a position that is beyond `nearest`.
  [[nodiscard]] glm::vec2 pixelOf(glm::vec3 position) const {
    const glm::vec3 scaled = toPixels_ * position + pixelsOfEye_;
    return glm::vec2(scaled) * (1 / scaled.z);
  }
  [[nodiscard]] float pixelsInMetre(glm::vec3 position) const {
    return pixelsInMetre_ / (isOrthographic_ ? pixelsOfEye_.z : std::max(-position.z, nearest_));
  }
  /// The depth of the near plane.
  [[nodiscard]] float nearest() const { return nearest_; }
  [[nodiscard]] bool isOrthographic() const { return isOrthographic_; }
  [[nodiscard]] glm::vec2 viewport() const { return viewport_; }

  struct Reflection {
    float wrap = 0;  ///< From 0, for a solid, to ½ for smoke, which scatters light round to its far side.
    float highlight = 0, roughness = 1;
  };
  /// The light that leaves a surface, as in shaders/lighting.glsl.
  [[nodiscard]] glm::vec3 lit(glm::vec3 albedo, glm::vec3 position, glm::vec3 normal,
                              const Reflection& reflection) const;

 private:
  glm::mat3 rotation_, toPixels_;
  glm::vec3 eye_, pixelsOfEye_;
  glm::vec2 viewport_;
  float pixelsInMetre_, nearest_;
  bool isOrthographic_;
  glm::vec3 toSun_, sun_, ambient_;
  LightSet lights_;
};

}  // namespace motes::render
