// The viewport works in GLM's types.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include "motes/types.h"

namespace motes::editor {

inline const glm::quat kNoRotation(1, 0, 0, 0);

inline glm::vec3 toGlm(Vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline Vec3 toMotes(const glm::vec3& vector) { return {vector.x, vector.y, vector.z}; }

/// The normal of the plane that holds both. Zero if they are parallel, where glm::normalize would give NaN.
inline glm::vec3 normalOf(const glm::vec3& a, const glm::vec3& b) {
  const glm::vec3 normal = glm::cross(a, b);
  return glm::length(normal) > 0 ? glm::normalize(normal) : normal;
}

}  // namespace motes::editor
