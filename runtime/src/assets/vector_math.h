// The little geometry that building meshes takes.
#pragma once

#include <cmath>

#include "motes/types.h"

namespace motes::assets {

inline Vec3 add(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 subtract(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 scaled(Vec3 v, float factor) { return {v.x * factor, v.y * factor, v.z * factor}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

/// The vector at unit length or, if it has no direction, `fallback`.
inline Vec3 normalized(Vec3 v, Vec3 fallback = {}) {
  const double x = v.x, y = v.y, z = v.z;
  const double length = std::sqrt(x * x + y * y + z * z);
  if (!(length > 0) || !std::isfinite(length)) return fallback;
  return {static_cast<float>(x / length), static_cast<float>(y / length), static_cast<float>(z / length)};
}

/// Points out of the front of a triangle, and is twice its area long.
inline Vec3 faceNormal(Vec3 a, Vec3 b, Vec3 c) { return cross(subtract(b, a), subtract(c, a)); }

}  // namespace motes::assets
