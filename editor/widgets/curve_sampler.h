// A curve's values, for drawing it.
#pragma once

#include <array>
#include <functional>
#include <utility>
#include <vector>

#include "authoring/model.h"

namespace motes::editor {

/// Typical numbers for a value that isn't a constant, such as a parameter's default.
using Estimator = std::function<Constant(const Value&)>;

class CurveSampler {
 public:
  /// The curve needs a key.
  CurveSampler(const Curve& curve, ValueType type, const Estimator& estimator);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] std::array<double, 4> at(double x) const;
  [[nodiscard]] std::array<double, 4> keyParts(int key) const;
  /// The tangent before (`side` is -1) or after (1) a key.
  [[nodiscard]] double slope(int key, int side, int axis) const;
  /// The least and greatest y on any axis. They differ, and zero is between them.
  [[nodiscard]] std::pair<double, double> extent() const;

 private:
  std::vector<Key> keys_;  ///< All constants, of the full width.
  int width_;
  bool repeats_;
};

}  // namespace motes::editor
