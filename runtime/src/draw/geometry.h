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

/// The same view, with Z reversed in both matrices if the camera is left-handed. All drawing works with such a one.
Camera lookingDownMinusZ(Camera camera);

/// How far in front a position is, for a view that looks down -Z.
inline float depthIn(const Matrix& view, Vec3 position) {
  return -(view[2] * position.x + view[6] * position.y + view[10] * position.z + view[14]);
}

/// -1 for a view that mirrors the world, as a left-handed one does once it looks down -Z. Otherwise 1.
inline float handednessOf(const Matrix& view) {
  return dot(cross(loadVector(&view[0]), loadVector(&view[4])), loadVector(&view[8])) < 0 ? -1 : 1;
}

inline Vec3 normalizeOr(Vec3 a, Vec3 fallback) {
  const float squared = dot(a, a);
  return squared > 1e-20F ? a * (1 / std::sqrt(squared)) : fallback;
}

}  // namespace motes::draw
