// Conversions from and to GLM's types. It is all in this header, and the game brings its own GLM.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include "motes/camera.h"
#include "motes/types.h"

namespace motes {

inline Vec2 fromGlm(const glm::vec2& vector) { return {vector.x, vector.y}; }
inline Vec3 fromGlm(const glm::vec3& vector) { return {vector.x, vector.y, vector.z}; }
inline Color fromGlm(const glm::vec4& color) { return {color.x, color.y, color.z, color.w}; }
inline Quat fromGlm(const glm::quat& rotation) { return {rotation.x, rotation.y, rotation.z, rotation.w}; }
inline Matrix fromGlm(const glm::mat4& matrix) {
  Matrix result{};
  for (int i = 0; i < 16; ++i) result[static_cast<std::size_t>(i)] = matrix[i / 4][i % 4];
  return result;
}

/// Takes a model matrix apart. Shear is lost, and a mirror becomes a negative scale along X.
inline Transform transformFromGlm(const glm::mat4& model) {
  glm::mat3 axes(model);
  glm::vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (glm::determinant(axes) < 0) scale.x = -scale.x;
  for (int i = 0; i < 3; ++i) {
    if (scale[i] != 0) axes[i] /= scale[i];
  }
  // An axis that is scaled to nothing has no direction of its own.
  for (int i = 0; i < 3; ++i) {
    if (scale[i] == 0) axes[i] = glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
  }
  return {fromGlm(glm::vec3(model[3])), fromGlm(glm::normalize(glm::quat_cast(axes))), fromGlm(scale)};
}

inline glm::vec2 toGlm(Vec2 vector) { return {vector.x, vector.y}; }
inline glm::vec3 toGlm(Vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline glm::vec4 toGlm(Color color) { return {color.r, color.g, color.b, color.a}; }
inline glm::quat toGlm(Quat rotation) {
  // By name, since the order of the constructor's arguments depends on how GLM is configured.
  glm::quat result{};
  result.x = rotation.x;
  result.y = rotation.y;
  result.z = rotation.z;
  result.w = rotation.w;
  return result;
}
/// The model matrix.
inline glm::mat4 toGlm(const Transform& transform) {
  glm::mat4 model = glm::mat4_cast(glm::normalize(toGlm(transform.rotation)));
  for (int i = 0; i < 3; ++i) model[i] *= toGlm(transform.scale)[i];
  model[3] = glm::vec4(toGlm(transform.position), 1);
  return model;
}

}  // namespace motes
