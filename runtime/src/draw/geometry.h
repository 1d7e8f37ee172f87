// Vector arithmetic for drawing. None of it feeds back into the simulation.
#pragma once

#include <algorithm>
#include <cmath>

#include "motes/camera.h"
#include "world/vector_math.h"

namespace motes::draw {

inline Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline Vec3 absolute(Vec3 a) { return {std::abs(a.x), std::abs(a.y), std::abs(a.z)}; }
inline Vec3 lowest(Vec3 a, Vec3 b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
inline Vec3 highest(Vec3 a, Vec3 b) { return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}; }

/// Turns a direction by a matrix, leaving out its translation.
inline Vec3 rotate(const Matrix& m, Vec3 a) {
  return Vec3{m[0], m[1], m[2]} * a.x + Vec3{m[4], m[5], m[6]} * a.y + Vec3{m[8], m[9], m[10]} * a.z;
}

/// Undoes `rotate`, for a matrix that doesn't scale.
inline Vec3 unrotate(const Matrix& m, Vec3 a) {
  return {dot({m[0], m[1], m[2]}, a), dot({m[4], m[5], m[6]}, a), dot({m[8], m[9], m[10]}, a)};
}

inline Vec3 normalizeOr(Vec3 a, Vec3 fallback) {
  const float squared = dot(a, a);
  return squared > 1e-20F ? a * (1 / std::sqrt(squared)) : fallback;
}

}  // namespace motes::draw
