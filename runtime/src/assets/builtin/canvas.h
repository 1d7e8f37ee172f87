// Painting an image from a function of position.
#pragma once

#include <array>
#include <cstring>

#include "assets/builtin/shaping.h"
#include "motes/assets.h"

namespace motes::assets {

/// A pixel as it is stored, each channel from 0 to 1.
struct Texel {
  float r = 1, g = 1, b = 1, a = 0;
};

inline Texel grey(float value, float alpha) { return {value, value, value, alpha}; }

/// White with an alpha of `amount`. The colour makes up for the rounding of faint alphas, or bright glows would band.
Texel light(float amount);

/// A tangent-space normal that leans by `x` to the right and `y` upward.
Texel leaning(float x, float y, float alpha);

Image blankImage(int width, int height);

using Pixel = std::array<std::uint8_t, 4>;

inline Pixel toPixel(Texel texel) {
  const auto byte = [](float value) { return static_cast<std::uint8_t>(saturate(value) * 255.99F); };
  return {byte(texel.r), byte(texel.g), byte(texel.b), byte(texel.a)};
}

inline void store(Image& image, int column, int row, Pixel pixel) {
  std::memcpy(&image.pixels[4 * (static_cast<std::size_t>(row) * image.width + column)], pixel.data(), pixel.size());
}
inline void store(Image& image, int column, int row, Texel texel) { store(image, column, row, toPixel(texel)); }

/// The middle of a pixel, from -1 to 1 across `size` of them.
inline float pixelCentre(int index, int size) {
  return static_cast<float>(2 * index + 1) / static_cast<float>(size) - 1;
}

/// X runs to the right and y upward, both from -1 to 1.
using Painter = Texel(float x, float y);

Image paint(int size, Painter* painter);

float distanceToSegment(float x, float y, Vec2 from, Vec2 to);

/// Turns and mirrors a position into the half wedge just above +X, for a figure with `count` equal arms.
Vec2 foldArms(float x, float y, int count);

}  // namespace motes::assets
