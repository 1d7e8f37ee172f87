// The colour of a light, as Godot takes it.
#pragma once

#include <algorithm>

#include "engine/values.h"
#include "model/color.h"

namespace motes::godot {

struct LampColor {
  /// From linear light, which is not black.
  explicit LampColor(const Vector4& light) : energy(std::max({light[0], light[1], light[2]})) {
    const auto encoded = [&](int channel) { return static_cast<float>(srgbFromLinear(light[channel] / energy)); };
    hue = {encoded(0), encoded(1), encoded(2), 1};
  }

  float energy;
  SrgbColor hue;
};

}  // namespace motes::godot
