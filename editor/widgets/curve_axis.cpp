#include "widgets/curve_axis.h"

#include <algorithm>

namespace motes::editor {

bool isNormalized(Over over) { return over == Over::Life || over == Over::Random; }

QString unitOf(Over over) {
  switch (over) {
    case Over::Age:
    case Over::Time: return "s";
    case Over::Speed: return "m/s";
    case Over::Height: return "m";
    default: return {};
  }
}

bool hasPeriod(const Curve& curve) { return curve.repeats && curve.keys.back().x > curve.keys.front().x; }

AxisRange shapeRange(const Curve& curve) {
  const double first = curve.keys.front().x, last = curve.keys.back().x;
  if (hasPeriod(curve)) return {first, last};
  if (isNormalized(curve.over)) return {};
  const double from = std::min(first, 0.0);
  return {from, last > from ? last : 1};
}

AxisRange shownRange(const Curve& curve) {
  const double first = curve.keys.front().x, last = curve.keys.back().x, from = std::min(first, 0.0);
  if (isNormalized(curve.over)) return {from, std::max(last, 1.0)};
  return {from, hasPeriod(curve) ? last + (last - first) : shapeRange(curve).to};
}

}  // namespace motes::editor
