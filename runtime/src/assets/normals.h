// The normals of meshes, which may be of any size.
#pragma once

#include <cmath>

#include "base/vector_math.h"

namespace motes::assets {

/// The vector at unit length or, if it has no direction, `otherwise`.
inline Vec3 normalized(Vec3 v, Vec3 otherwise = {}) {
  const double x = v.x, y = v.y, z = v.z;
  const double length = std::sqrt(x * x + y * y + z * z);
  if (!(length > 0) || !std::isfinite(length)) return otherwise;
  return {static_cast<float>(x / length), static_cast<float>(y / length), static_cast<float>(z / length)};
}

/// Points out of the front of a triangle, and is twice its area long.
inline Vec3 faceNormal(Vec3 a, Vec3 b, Vec3 c) { return cross(b - a, c - a); }

}  // namespace motes::assets
