#include "program/interval.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

namespace motes {
namespace {

// Rounding never reorders results, so bounds worked in floats hold for the rounded results too.
Interval hull(std::initializer_list<float> corners) { return Interval::between(std::min(corners), std::max(corners)); }

Interval ofFinite(Op op, const Interval& a, const Interval& b) {
  switch (op) {
    case Op::Add: return Interval::between(a.low + b.low, a.high + b.high);
    case Op::Subtract: return Interval::between(a.low - b.high, a.high - b.low);
    case Op::Multiply: return hull({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    case Op::Divide:
      if (b.low <= 0 && b.high >= 0) return {};
      return hull({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
    case Op::Floor: return Interval::between(std::floor(a.low), std::floor(a.high));
    case Op::Sqrt: return a.low < 0 ? Interval{} : Interval::between(std::sqrt(a.low), std::sqrt(a.high));
    case Op::Exp: return Interval::between(0, a.high <= 0 ? 1 : Interval::kInfinity);
    case Op::Log: return a.low > 0 ? Interval::between(-90, a.high <= 1 ? 0 : 90) : Interval{};
    case Op::Atan2: return Interval::between(-3.1416F, 3.1416F);
    default: return {};
  }
}

/// Min and Max give their second argument when either is NaN.
Interval ofExtreme(Op op, const Interval& a, const Interval& b) {
  if (op == Op::Min) return {std::min(a.low, b.low), a.maybeNan ? b.high : std::min(a.high, b.high), b.maybeNan};
  return {a.maybeNan ? b.low : std::max(a.low, b.low), std::max(a.high, b.high), b.maybeNan};
}

Interval ofComparison(bool always, bool never) { return Interval::between(always ? 1 : 0, never ? 0 : 1); }

}  // namespace

Interval intervalOf(Op op, std::span<const Interval> arguments) {
  const Interval& a = arguments[0];
  const Interval& b = arguments[arguments.size() > 1 ? 1 : 0];
  const bool ordered = !a.maybeNan && !b.maybeNan;
  switch (op) {
    case Op::Copy:
    case Op::Coarse:
    case Op::Result: return a;
    case Op::Min:
    case Op::Max: return ofExtreme(op, a, b);
    case Op::Saturate:
      return Interval::between(a.maybeNan ? 0 : std::clamp(a.low, 0.F, 1.F), std::clamp(a.high, 0.F, 1.F));
    case Op::Abs: return {std::max({a.low, -a.high, 0.F}), std::max(a.high, -a.low), a.maybeNan};
    case Op::Less: return ofComparison(ordered && a.high < b.low, a.low >= b.high);
    case Op::LessEqual: return ofComparison(ordered && a.high <= b.low, a.low > b.high);
    case Op::Equal: return ofComparison(false, a.low > b.high || a.high < b.low);
    case Op::Select: {
      const Interval& c = arguments[2];
      if (a.isExact()) return a.low != 0 ? b : c;
      return hullOf(b, c);
    }
    case Op::SinCos:
    case Op::Noise: return Interval::between(-1, 1);
    // Each part is 0.82 times the difference of two slopes of a noise, which are at most 4.625.
    case Op::Curl: return Interval::between(-7.6F, 7.6F);
    case Op::Random: return Interval::between(0, 1 - 0x1p-24F);
    case Op::Find: return Interval::between(-1, 0x1p24F);
    case Op::Fetch: return Interval::anyFinite();
    case Op::Difference: return Interval::between(-0x1p31F, 0x1p31F);
    default: return a.isFinite() && b.isFinite() ? ofFinite(op, a, b) : Interval{};
  }
}

}  // namespace motes
