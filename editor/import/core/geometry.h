// The little geometry that converting takes, in doubles so that round numbers stay round.
#pragma once

#include <cmath>
#include <numbers>

namespace motes::foreign {

inline double toRadians(double degrees) { return degrees * std::numbers::pi / 180; }
inline double toDegrees(double radians) { return radians * 180 / std::numbers::pi; }

struct Vector {
  double x = 0, y = 0, z = 0;

  friend bool operator==(const Vector&, const Vector&) = default;
  friend Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vector operator-(Vector a, Vector b) { return a + b * -1; }
  friend Vector operator*(Vector a, double factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
  /// Part by part.
  friend Vector operator*(Vector a, Vector b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

  [[nodiscard]] double dot(Vector b) const { return x * b.x + y * b.y + z * b.z; }
  [[nodiscard]] Vector cross(Vector b) const { return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x}; }
  [[nodiscard]] double length() const { return std::sqrt(dot(*this)); }
  [[nodiscard]] bool isNear(Vector b) const { return (*this - b).length() <= 1e-4 * b.length(); }
  /// At unit length or, if it has no direction, `fallback`.
  [[nodiscard]] Vector unitOr(Vector fallback) const { return length() > 1e-9 ? *this * (1 / length()) : fallback; }
};

inline constexpr Vector kAxisX{1, 0, 0}, kAxisY{0, 1, 0}, kAxisZ{0, 0, 1}, kOnes{1, 1, 1};

/// Where the axes go, and then the origin.
struct Affine {
  Vector x = kAxisX, y = kAxisY, z = kAxisZ, origin{};

  [[nodiscard]] Vector direction(Vector v) const { return x * v.x + y * v.y + z * v.z; }
  [[nodiscard]] Vector place(Vector v) const { return direction(v) + origin; }
  friend Affine operator*(const Affine& outer, const Affine& inner) {
    return {outer.direction(inner.x), outer.direction(inner.y), outer.direction(inner.z), outer.place(inner.origin)};
  }

  /// The nearest axes that only turn. A mirror image is left to `stretch`.
  [[nodiscard]] Affine turn() const {
    const Vector up = y.unitOr(kAxisY), anyAcross = up.cross(kAxisZ).unitOr(kAxisX);
    const Vector right = up.cross(z).unitOr((x - up * x.dot(up)).unitOr(anyAcross));
    return {right, up, right.cross(up)};
  }
  /// The scale along each axis of `turn`.
  [[nodiscard]] Vector stretch() const {
    const Affine axes = turn();
    return {x.dot(axes.x), y.dot(axes.y), z.dot(axes.z)};
  }
  /// `turn` as degrees about X, then Y, then Z.
  [[nodiscard]] Vector angles() const {
    const Affine axes = turn();
    const double level = std::hypot(axes.x.x, axes.x.y), aboutY = toDegrees(std::atan2(-axes.x.z, level));
    if (level < 1e-5) return {toDegrees(std::atan2(-axes.z.y, axes.y.y)), aboutY, 0};
    return {toDegrees(std::atan2(axes.y.z, axes.z.z)), aboutY, toDegrees(std::atan2(axes.x.y, axes.x.x))};
  }
};

}  // namespace motes::foreign
