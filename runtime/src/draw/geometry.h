// Vector arithmetic for drawing. None of it feeds back into the simulation.
#pragma once

#include <cmath>

#include "base/vector_math.h"
#include "motes/camera.h"

namespace motes::draw {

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
