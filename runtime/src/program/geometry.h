// Rotations and frames, as expressions.
#pragma once

#include "motes/expr.h"

namespace motes {

inline constexpr float kPi = 3.14159265F;
inline constexpr float kRadiansPerDegree = kPi / 180;

/// Where the three axes go.
struct Basis {
  Expr x = vec({1, 0, 0}), y = vec({0, 1, 0}), z = vec({0, 0, 1});

  Expr operator()(const Expr& v) const { return x * v[0] + y * v[1] + z * v[2]; }
  /// For a rotation, this is the inverse.
  [[nodiscard]] Expr transposed(const Expr& v) const { return vec({dot(x, v), dot(y, v), dot(z, v)}); }
  Basis operator*(const Basis& inner) const { return {(*this)(inner.x), (*this)(inner.y), (*this)(inner.z)}; }
};

Expr radians(const Expr& degrees);
/// Turns about X, then Y, then Z.
Basis rotationByDegrees(const Expr& angles);
/// The shortest turn that takes +Y to a unit vector.
Basis rotationUpTo(const Expr& up);
/// The unit vector at that height, and that share of a turn about +Y from +X.
Expr directionAt(const Expr& height, const Expr& turn);
/// The vector at unit length or, if it is zero, `otherwise`.
Expr directionOr(const Expr& vector, const Expr& otherwise);
/// The curl of three noises: a field that swirls, and neither gathers nor scatters.
Expr curlNoise(const Expr& position);
/// 1 if every part is finite.
Expr allFinite(const Expr& value);
/// Each part, or 0 where it is not finite.
Expr finiteOrZero(const Expr& value);

}  // namespace motes
