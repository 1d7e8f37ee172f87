// Bounds on a vector: an interval along each axis.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "base/vector_math.h"
#include "program/interval.h"

namespace motes {

/// It takes no heed of NaN, since a particle that has one dies.
struct IntervalBox {
  std::array<Interval, 3> axes{Interval::exactly(0), Interval::exactly(0), Interval::exactly(0)};

  static IntervalBox between(Vec3 low, Vec3 high) {
    return {{Interval::between(low.x, high.x), Interval::between(low.y, high.y), Interval::between(low.z, high.z)}};
  }
  static IntervalBox at(Vec3 point) { return between(point, point); }
  static IntervalBox around(Vec3 middle, Vec3 halfSize) { return between(middle - halfSize, middle + halfSize); }
  /// From the three intervals that start there.
  static IntervalBox load(std::span<const Interval> all, std::size_t first) {
    const std::span<const Interval> own = all.subspan(first, 3);
    return between({own[0].low, own[1].low, own[2].low}, {own[0].high, own[1].high, own[2].high});
  }
  void store(std::span<Interval> all, std::size_t first) const { std::ranges::copy(axes, all.subspan(first).begin()); }

  [[nodiscard]] Vec3 low() const { return {axes[0].low, axes[1].low, axes[2].low}; }
  [[nodiscard]] Vec3 high() const { return {axes[0].high, axes[1].high, axes[2].high}; }
  [[nodiscard]] Vec3 middle() const { return (low() + high()) * 0.5F; }
  [[nodiscard]] Vec3 halfSize() const { return (high() - low()) * 0.5F; }
  /// The farthest from 0 along each axis.
  [[nodiscard]] Vec3 magnitude() const { return highest(absolute(low()), absolute(high())); }

  /// Whether it is small enough to work with: sums and products of a few such boxes stay finite.
  [[nodiscard]] bool isBounded() const {
    return std::ranges::all_of(axes, [](const Interval& axis) { return axis.low > -1e12F && axis.high < 1e12F; });
  }
  [[nodiscard]] bool contains(const IntervalBox& other) const {
    return lowest(low(), other.low()) == low() && highest(high(), other.high()) == high();
  }
  [[nodiscard]] IntervalBox padded(Vec3 by) const { return between(low() - by, high() + by); }
  [[nodiscard]] IntervalBox padded(float by) const { return padded({by, by, by}); }
  [[nodiscard]] IntervalBox shifted(Vec3 by) const { return between(low() + by, high() + by); }
  [[nodiscard]] IntervalBox transformed(const Axes& by) const {
    return around(by(middle()), Axes{absolute(by.x), absolute(by.y), absolute(by.z)}(halfSize()));
  }
};

inline IntervalBox hullOf(const IntervalBox& a, const IntervalBox& b) {
  return IntervalBox::between(lowest(a.low(), b.low()), highest(a.high(), b.high()));
}
inline IntervalBox operator+(const IntervalBox& a, const IntervalBox& b) {
  return IntervalBox::between(a.low() + b.low(), a.high() + b.high());
}

}  // namespace motes
