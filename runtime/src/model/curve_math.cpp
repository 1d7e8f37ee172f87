#include "model/curve_math.h"

#include <algorithm>
#include <cmath>

namespace motes {
namespace {

std::optional<double> partOf(const Key& key, int part) {
  const auto* constant = std::get_if<Constant>(&key.y.form);
  if (!constant) return std::nullopt;
  if (part == 3 && constant->width < 4) return 1;
  return constant->parts[constant->width == 1 ? 0 : part];
}

}  // namespace

Tangents tangentsAt(std::span<const Key> keys, std::size_t key, int part) {
  if (keys[key].tangents && keys[key].ease != Ease::Cubic) return *keys[key].tangents;
  if (key == 0 || key + 1 == keys.size()) return {};
  const auto before = partOf(keys[key - 1], part), here = partOf(keys[key], part), after = partOf(keys[key + 1], part);
  const double widthBefore = keys[key].x - keys[key - 1].x, widthAfter = keys[key + 1].x - keys[key].x;
  if (!before || !here || !after || widthBefore <= 0 || widthAfter <= 0) return {};
  const double slopeBefore = (*here - *before) / widthBefore, slopeAfter = (*after - *here) / widthAfter;
  if (slopeBefore * slopeAfter <= 0) return {};
  // The harmonic mean is at most twice either slope, which keeps a cubic monotonic.
  const double slope = 2 * slopeBefore * slopeAfter / (slopeBefore + slopeAfter);
  return {slope, slope};
}

double evaluateCurve(std::span<const Key> keys, double x, int part) {
  if (keys.empty()) return 0;
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(keys, x, {}, &Key::x) - keys.begin());
  if (next == 0 || next == keys.size()) return partOf(next == 0 ? keys.front() : keys.back(), part).value_or(0);
  const Key& from = keys[next - 1];
  const double width = keys[next].x - from.x, t = (x - from.x) / width;
  const double start = partOf(from, part).value_or(0), end = partOf(keys[next], part).value_or(0);
  const double value = start + (end - start) * eased(from.ease, t, [](double angle) { return std::sin(angle); });
  if (from.ease == Ease::Cubic)
    return value + (end - start) * tangentOffset(t, speedsOfCubic(from).in, speedsOfCubic(from).out);
  if (from.ease != Ease::Smooth) return value;
  return value +
         tangentOffset(t, tangentsAt(keys, next - 1, part).out * width, tangentsAt(keys, next, part).in * width);
}

}  // namespace motes
