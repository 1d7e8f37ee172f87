// Vectors and matrices in double precision, for systems that are too stiff for floats.
#pragma once

#include <cmath>

#include "base/vector_math.h"

namespace motes::solvers {

// So that those below don't hide the ones for Vec3.
using motes::dot;
using motes::operator+;
using motes::operator-;
using motes::operator*;

struct Double3 {
  double x = 0, y = 0, z = 0;
};

inline Double3 widened(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vec3 narrowed(const Double3& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
inline Double3 operator+(const Double3& a, const Double3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Double3 operator-(const Double3& a, const Double3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Double3 operator*(const Double3& a, double s) { return {a.x * s, a.y * s, a.z * s}; }
inline double dot(const Double3& a, const Double3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

struct Symmetric3 {
  double xx = 0, yy = 0, zz = 0, yz = 0, zx = 0, xy = 0;

  /// Times `scale`, plus `diagonal` times the identity.
  [[nodiscard]] Symmetric3 scaled(double scale, double diagonal = 0) const {
    return {xx * scale + diagonal, yy * scale + diagonal, zz * scale + diagonal, yz * scale, zx * scale, xy * scale};
  }
  /// Adds `weight` times the outer product of a vector with itself.
  void addOuter(const Double3& v, double weight) {
    const Double3 w = v * weight;
    *this = {xx + w.x * v.x, yy + w.y * v.y, zz + w.z * v.z, yz + w.y * v.z, zx + w.z * v.x, xy + w.x * v.y};
  }
  [[nodiscard]] Symmetric3 inverse() const {
    const Symmetric3 cofactors{yy * zz - yz * yz, zz * xx - zx * zx, xx * yy - xy * xy,
                               zx * xy - xx * yz, xy * yz - yy * zx, yz * zx - zz * xy};
    return cofactors.scaled(1 / (xx * cofactors.xx + xy * cofactors.xy + zx * cofactors.zx));
  }
  Double3 operator*(const Double3& v) const {
    return {xx * v.x + xy * v.y + zx * v.z, xy * v.x + yy * v.y + yz * v.z, zx * v.x + yz * v.y + zz * v.z};
  }
};

}  // namespace motes::solvers
