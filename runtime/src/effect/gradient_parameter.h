// How an instance holds a gradient parameter among its uniforms.
#pragma once

#include <cstdint>

#include "motes/effect.h"

namespace motes {

struct CompiledEffect;

/// A key's x and its colour. There are always kMaxGradientKeys: the last one is repeated.
inline constexpr std::uint32_t kGradientKeySlots = 5, kGradientSlots = kGradientKeySlots * kMaxGradientKeys;

/// False, with nothing written, unless it has 1 to kMaxGradientKeys finite keys in order.
bool writeGradient(const Gradient& gradient, float* slots);
Gradient readGradient(const float* slots);

/// Writes every parameter, gradients included, among an instance's uniforms.
void writeDefaultParameters(const CompiledEffect& effect, float* uniforms);

}  // namespace motes
