#include "assets/builtin/canvas.h"

#include <algorithm>

namespace motes::assets {

Texel light(float amount) {
  const float wanted = saturate(amount) * 255;
  if (wanted < 0.004F) return grey(0, 0);
  if (wanted > 32) return grey(1, amount);
  const auto stored = static_cast<float>(-floorToInt(-wanted));
  // Roots multiply up to the 1/2.4 power of sRGB.
  const float quarter = std::sqrt(std::sqrt(wanted / stored)), eighth = std::sqrt(quarter);
  const float small = std::sqrt(std::sqrt(eighth));
  return grey(1.055F * quarter * eighth * small * std::sqrt(std::sqrt(small)) - 0.055F, stored / 255);
}

Texel leaning(float x, float y, float alpha) {
  return {0.5F + x / 2, 0.5F + y / 2, 0.5F + std::sqrt(saturate(1 - x * x - y * y)) / 2, alpha};
}

Image blankImage(int width, int height) {
  return {width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
}

Image paint(int size, Painter* painter) {
  Image image = blankImage(size, size);
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      store(image, column, row, painter(pixelCentre(column, size), -pixelCentre(row, size)));
    }
  }
  return image;
}

float distanceToSegment(float x, float y, Vec2 from, Vec2 to) {
  const float dx = to.x - from.x, dy = to.y - from.y;
  const float along = saturate(((x - from.x) * dx + (y - from.y) * dy) / std::max(dx * dx + dy * dy, 1e-12F));
  return length(x - from.x - along * dx, y - from.y - along * dy);
}

Vec2 foldArms(float x, float y, int count) {
  const auto arms = static_cast<float>(count);
  const float angle = std::abs(fract(angleOf(x, y) * arms + 0.5F) - 0.5F) / arms, radius = length(x, y);
  return {radius * cosine(angle), radius * sine(angle)};
}

}  // namespace motes::assets
