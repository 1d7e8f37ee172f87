#include "widgets/curve_sampler.h"

#include <algorithm>
#include <cmath>

#include "widgets/curve_axis.h"

namespace motes::editor {

CurveSampler::CurveSampler(const Curve& curve, ValueType type, const Estimator& estimator)
    : keys_(curve.keys), width_(std::max(widthOf(type), 1)), repeats_(hasPeriod(curve)) {
  for (Key& key : keys_) {
    const auto* given = std::get_if<Constant>(&key.y.form);
    Constant constant = given ? *given : Constant{};
    if (!given && estimator) constant = estimator(key.y);
    key.y = {Constant{widen(constant, type), width_}};
  }
}

std::array<double, 4> CurveSampler::at(double x) const {
  const double first = keys_.front().x, last = keys_.back().x;
  if (repeats_ && (x < first || x > last)) x -= std::floor((x - first) / (last - first)) * (last - first);
  std::array<double, 4> parts{};
  for (int axis = 0; axis < width_; ++axis) parts[axis] = evaluateCurve(keys_, x, axis);
  return parts;
}

std::array<double, 4> CurveSampler::keyParts(int key) const { return std::get<Constant>(keys_[key].y.form).parts; }

double CurveSampler::slope(int key, int side, int axis) const {
  const Tangents tangents = tangentsAt(keys_, key, axis);
  return side < 0 ? tangents.in : tangents.out;
}

std::pair<double, double> CurveSampler::extent() const {
  double low = 0, high = 0;
  const auto include = [&](const std::array<double, 4>& parts) {
    low = std::min(low, *std::min_element(parts.begin(), parts.begin() + width_));
    high = std::max(high, *std::max_element(parts.begin(), parts.begin() + width_));
  };
  for (int key = 0; key < std::ssize(keys_); ++key) {
    include(keyParts(key));
    // Only tangents and speeds can carry a curve beyond its keys.
    const Ease ease = keys_[key].ease;
    if ((ease != Ease::Smooth && ease != Ease::Cubic) || key + 1 == std::ssize(keys_)) continue;
    for (int eighth = 1; eighth < 8; ++eighth)
      include(at(keys_[key].x + (keys_[key + 1].x - keys_[key].x) * eighth / 8));
  }
  return {low, high - low < 1e-12 ? 1 : high};
}

}  // namespace motes::editor
