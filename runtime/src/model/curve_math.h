// The shape of a curve between two keys. The compiler and the editor's curve views share it.
#pragma once

#include <cstddef>
#include <span>

#include "model/value.h"

namespace motes {

/// How far a value has travelled from one key to the next when x has travelled `t` of the way. `Number` is a
/// double or an Expr, and `sine` is the sine for it. Smooth and cubic segments also add `tangentOffset`.
template <class Number, class Sine>
Number eased(Ease ease, const Number& t, Sine sine) {
  constexpr float kQuarterTurn = 1.57079633F;
  switch (ease) {
    case Ease::Step: return Number(t >= 1);
    case Ease::In: return t * t;
    case Ease::Out: return t * (2 - t);
    case Ease::Smooth:
    case Ease::Cubic:
    case Ease::InOut: return t * t * (3 - 2 * t);
    case Ease::SineIn: return 1 - sine((1 - t) * kQuarterTurn);
    case Ease::SineOut: return sine(t * kQuarterTurn);
    case Ease::SineInOut: return 0.5F + 0.5F * sine((2 * t - 1) * kQuarterTurn);
    default: return t;
  }
}

/// What the tangents add to a smooth segment. Each rise is a slope times the segment's width.
template <class Number>
Number tangentOffset(const Number& t, const Number& riseOut, const Number& riseIn) {
  return t * (1 - t) * ((1 - t) * riseOut - t * riseIn);
}

/// How fast a cubic segment leaves its key, and then how fast it arrives at the next.
inline Tangents speedsOfCubic(const Key& key) { return key.tangents.value_or(Tangents{0.5, 2}); }

/// A key's slopes: its own or, with none, those that follow its neighbours without overshooting. They are flat at
/// the ends, and beside a key that is not a constant. `part` picks one part of a vector or colour.
Tangents tangentsAt(std::span<const Key> keys, std::size_t key, int part = 0);

/// One part of a curve at x, as the runtime computes it. A key that is not a constant counts as 0.
double evaluateCurve(std::span<const Key> keys, double x, int part = 0);

}  // namespace motes
