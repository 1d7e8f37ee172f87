// Quick forms of the curves between light and the screen's numbers.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/vec3.hpp>

namespace motes::render {

/// A table of a function from 0 to `most`, which is flat beyond. Its steps are finest near 0, where sRGB is steep.
class TransferCurve {
 public:
  TransferCurve(double (*function)(double), float most);

  float operator()(float x) const {
    const float at = std::sqrt(x > 0 ? std::min(x, most_) : 0) * stepsInRoot_;
    const auto below = static_cast<int>(at);
    return values_[below] + (values_[below + 1] - values_[below]) * (at - static_cast<float>(below));
  }
  glm::vec3 operator()(glm::vec3 x) const { return {(*this)(x.x), (*this)(x.y), (*this)(x.z)}; }

 private:
  static constexpr int kSteps = 512;

  std::array<float, kSteps + 2> values_{};
  float most_, stepsInRoot_;
};

/// The tone mapping never quite reaches white, so a screen that is brighter than this counts as this.
inline constexpr float kBrightestScreen = 0.9987F;

struct TransferCurves {
  static const TransferCurves& get();

  TransferCurve srgb;     ///< From linear light.
  TransferCurve shown;    ///< One channel of `toneMap` in shaders/post.glsl, and then sRGB.
  TransferCurve lightOf;  ///< The inverse of that, as far as 8 bits tell.
  std::array<float, 256> linearOfByte, shareOfByte;
};

/// The part of the tone mapping that mixes channels, so that even a pure colour ends in white.
inline glm::vec3 withSpill(glm::vec3 light) {
  return light + 0.035F * (std::max({light.r, light.g, light.b, 1.F}) - 1);
}

/// From 0 to 1, and NaN gives 0.
inline float saturate(float x) { return x > 0 ? std::min(x, 1.F) : 0; }

inline std::uint8_t byteOf(float share) {
  return static_cast<std::uint8_t>(static_cast<int>(saturate(share) * 510 + 1) / 2);
}

}  // namespace motes::render
