// What is known about a value before it is computed. It removes needless clamps and bounds an effect's horizon.
#pragma once

#include <limits>
#include <span>

#include "ir/op.h"

namespace motes {

struct Interval {
  static constexpr float kInfinity = std::numeric_limits<float>::infinity();
  static constexpr float kLargest = std::numeric_limits<float>::max();

  float low = -kInfinity, high = kInfinity;
  bool maybeNan = true;

  static Interval between(float low, float high) { return {low, high, false}; }
  static Interval exactly(float value) { return value == value ? between(value, value) : Interval{}; }
  static Interval anyFinite() { return between(-kLargest, kLargest); }

  [[nodiscard]] bool isFinite() const { return !maybeNan && low > -kInfinity && high < kInfinity; }
  [[nodiscard]] bool isExact() const { return !maybeNan && low == high; }
  /// The farthest that it reaches from 0.
  [[nodiscard]] float magnitude() const { return -low > high ? -low : high; }
};

/// The least interval that holds both.
inline Interval hullOf(const Interval& a, const Interval& b) {
  return {a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high, a.maybeNan || b.maybeNan};
}

/// Holds every result of the operation on arguments within these intervals.
Interval intervalOf(Op op, std::span<const Interval> arguments);

}  // namespace motes
