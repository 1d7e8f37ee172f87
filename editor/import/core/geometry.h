// The geometry that converting takes, in doubles so that round numbers stay round.
#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x3.hpp>
#include <glm/trigonometric.hpp>

namespace motes::foreign {

using Vector = glm::dvec3;
/// Its columns are the three axes, and then the origin. The identity is `Affine(1)`; `Affine{}` is all zeros.
using Affine = glm::dmat4x3;

inline constexpr int kOrigin = 3;
inline const Vector kAxisX{1, 0, 0}, kAxisY{0, 1, 0}, kAxisZ{0, 0, 1}, kOnes{1, 1, 1};

inline bool isNear(Vector a, Vector b) { return distance(a, b) <= 1e-4 * length(b); }

/// The vector at unit length or, if it has no direction, `defaultDirection`.
inline Vector unitOr(Vector v, Vector defaultDirection) { return length(v) > 1e-9 ? normalize(v) : defaultDirection; }

inline Vector transformPoint(const Affine& transform, Vector point) { return transform * glm::dvec4(point, 1); }

/// The nearest axes that only turn. A mirror image is left to `scaleOf`.
inline glm::dmat3 rotationOf(const Affine& transform) {
  const Vector x = transform[0], up = unitOr(transform[1], kAxisY), anyAcross = unitOr(cross(up, kAxisZ), kAxisX);
  const Vector right = unitOr(cross(up, transform[2]), unitOr(x - up * dot(x, up), anyAcross));
  return {right, up, cross(right, up)};
}

/// The scale along each axis of `rotationOf`.
inline Vector scaleOf(const Affine& transform) {
  const glm::dmat3 axes = rotationOf(transform);
  return {dot(transform[0], axes[0]), dot(transform[1], axes[1]), dot(transform[2], axes[2])};
}

/// `rotationOf` as degrees about X, then Y, then Z.
inline Vector anglesOf(const Affine& transform) {
  const glm::dmat3 axes = rotationOf(transform);
  const double level = std::hypot(axes[0].x, axes[0].y), aboutY = std::atan2(-axes[0].z, level);
  // With X turned onto Z, the first and last turns share an axis, so the first takes both.
  if (level < 1e-5) return degrees(Vector{std::atan2(-axes[2].y, axes[1].y), aboutY, 0});
  return degrees(Vector{std::atan2(axes[1].z, axes[2].z), aboutY, std::atan2(axes[0].y, axes[0].x)});
}

}  // namespace motes::foreign
