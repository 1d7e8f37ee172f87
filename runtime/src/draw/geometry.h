// Vector arithmetic for drawing. None of it feeds back into the simulation.
#pragma once

#include <cmath>

#include "motes/types.h"

namespace motes::draw {

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, float b) { return {a.x * b, a.y * b, a.z * b}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }

inline Vec3 normalizeOr(Vec3 a, Vec3 fallback) {
  const float squared = dot(a, a);
  return squared > 1e-20F ? a * (1 / std::sqrt(squared)) : fallback;
}

}  // namespace motes::draw
