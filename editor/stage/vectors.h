// Cameras and the viewport work in GLM's types.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "motes/types.h"

namespace motes {

inline const glm::quat kNoRotation(1, 0, 0, 0);

inline glm::vec3 toGlm(Vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline glm::mat4 toGlm(const std::array<float, 16>& matrix) { return glm::make_mat4(matrix.data()); }
inline Vec3 toMotes(const glm::vec3& vector) { return {vector.x, vector.y, vector.z}; }

/// The point a share `t` along a cubic that spans `chord`, leaves with the tangent `out` and arrives with `in`.
inline glm::vec3 hermite(glm::vec3 start, glm::vec3 chord, glm::vec3 out, glm::vec3 in, float t) {
  return start + t * (out + t * (3.0F * chord - 2.0F * out - in + t * (out + in - 2.0F * chord)));
}

/// The normal of the plane that holds both. Zero if they are parallel, where glm::normalize would give NaN.
inline glm::vec3 normalOf(const glm::vec3& a, const glm::vec3& b) {
  const glm::vec3 normal = glm::cross(a, b);
  return glm::length(normal) > 0 ? glm::normalize(normal) : normal;
}

}  // namespace motes
