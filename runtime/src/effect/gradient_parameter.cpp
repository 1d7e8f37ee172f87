#include "effect/gradient_parameter.h"

#include <algorithm>
#include <cmath>

#include "effect/compiled_effect.h"

namespace motes {

bool writeGradient(const Gradient& gradient, float* slots) {
  const auto isFinite = [](const Gradient::Key& key) {
    return std::isfinite(key.x + key.color.r + key.color.g + key.color.b + key.color.a);
  };
  const std::vector<Gradient::Key>& keys = gradient.keys;
  if (keys.empty() || keys.size() > kMaxGradientKeys || !std::ranges::all_of(keys, isFinite) ||
      !std::ranges::is_sorted(keys, {}, &Gradient::Key::x)) {
    return false;
  }
  for (std::size_t i = 0; i < kMaxGradientKeys; ++i) {
    const auto [x, color] = keys[std::min(i, keys.size() - 1)];
    *slots++ = std::clamp(x, -kMaxParameter, kMaxParameter);
    for (const float part : {color.r, color.g, color.b, color.a}) *slots++ = std::clamp(part, 0.F, kMaxParameter);
  }
  return true;
}

Gradient readGradient(const float* slots) {
  Gradient gradient;
  for (std::size_t i = 0; i < kMaxGradientKeys; ++i, slots += kGradientKeySlots)
    gradient.keys.push_back({slots[0], {slots[1], slots[2], slots[3], slots[4]}});
  return gradient;
}

void writeDefaultParameters(const CompiledEffect& effect, float* uniforms) {
  for (std::size_t i = 0; i < effect.parameters.size(); ++i) {
    const ParameterValue& value = effect.parameters[i].fallback;
    std::copy_n(value.values, 4, uniforms + uniforms::kParameters + 4 * i);
    if (value.type == ParameterValue::Type::Gradient) writeGradient(value.gradient, uniforms + effect.gradientSlots[i]);
  }
}

}  // namespace motes
