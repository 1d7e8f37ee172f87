#include "assets/builtin/shaping.h"

#include <algorithm>

namespace motes::assets {
namespace {

constexpr float kTurn = 6.2831853F;

std::uint32_t scramble(int x, int y, int seed) {
  std::uint32_t bits = static_cast<std::uint32_t>(x) * 0x8DA6B343U + static_cast<std::uint32_t>(y) * 0xD8163841U +
                       static_cast<std::uint32_t>(seed) * 0xCB1AB31FU + 0x9E3779B9U;
  bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
  bits = (bits ^ bits >> 13) * 0x297A2D39U;
  return bits ^ bits >> 16;
}

}  // namespace

float sine(float turns) {
  // Folded into a quarter turn on each side of zero, where six terms of the series are enough.
  const float x = (0.25F - std::abs(fract(turns + 0.25F) - 0.5F)) * kTurn, xx = x * x;
  return x * (1 - xx / 6 * (1 - xx / 20 * (1 - xx / 42 * (1 - xx / 72 * (1 - xx / 110)))));
}

float angleOf(float x, float y) {
  const float radius = length(x, y);
  if (radius == 0) return 0;
  // The tangent of half the angle to the nearest axis is small enough for the series.
  const float t = std::min(std::abs(x), std::abs(y)) / (std::max(std::abs(x), std::abs(y)) + radius), tt = t * t;
  float turns = 2 * t * (1 - tt * (1.F / 3 - tt * (1.F / 5 - tt * (1.F / 7 - tt / 9)))) / kTurn;
  if (std::abs(y) > std::abs(x)) turns = 0.25F - turns;
  if (x < 0) turns = 0.5F - turns;
  return y < 0 ? 1 - turns : turns;
}

float chance(int index, int seed) { return static_cast<float>(scramble(index, 77, seed) >> 8) / (1 << 24); }

float noise(float x, float y, int seed, int periodX, int periodY) {
  const int left = floorToInt(x), bottom = floorToInt(y);
  const float u = x - static_cast<float>(left), v = y - static_cast<float>(bottom);
  const auto slope = [&](int column, int row, float dx, float dy) {
    const std::uint32_t bits = scramble((left + column) & (periodX - 1), (bottom + row) & (periodY - 1), seed);
    return (static_cast<float>(bits & 255) - 127.5F) * dx + (static_cast<float>(bits >> 8 & 255) - 127.5F) * dy;
  };
  const auto fade = [](float t) { return t * t * t * (t * (t * 6 - 15) + 10); };
  const float across = fade(u);
  return mix(mix(slope(0, 0, u, v), slope(1, 0, u - 1, v), across),
             mix(slope(0, 1, u, v - 1), slope(1, 1, u - 1, v - 1), across), fade(v)) *
         (1.F / 75);
}

float fractal(float x, float y, int octaves, int seed, int periodX, int periodY) {
  float sum = 0, weight = 0.7F;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += weight * noise(x, y, seed + 101 * octave, periodX << octave, periodY << octave);
    // The shift keeps the layers' zeros from lining up in a grid.
    x = 2 * x + 0.37F;
    y = 2 * y + 0.61F;
    weight /= 2;
  }
  return sum;
}

}  // namespace motes::assets
