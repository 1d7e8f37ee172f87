// The curves and noise that built-in assets are made from. Shapes spawn from those assets, so all of it is plain
// IEEE arithmetic, which gives the same bits everywhere. Angles are in turns.
#pragma once

#include <cmath>
#include <cstdint>

namespace motes::assets {

inline float saturate(float x) { return x < 0 ? 0 : x > 1 ? 1 : x; }
inline float mix(float a, float b, float t) { return a + (b - a) * t; }
inline float square(float x) { return x * x; }
inline float length(float x, float y) { return std::sqrt(x * x + y * y); }

/// For numbers within the range of an int.
inline int floorToInt(float x) {
  const int whole = static_cast<int>(x);
  return whole - (x < static_cast<float>(whole));
}
inline float fract(float x) { return x - static_cast<float>(floorToInt(x)); }

/// Eases from 0 at `from` to 1 at `to`, which may be the smaller.
inline float ease(float from, float to, float x) {
  const float t = saturate((x - from) * (1 / (to - from)));
  return t * t * (3 - 2 * t);
}

/// Close to exp(-x), for x from 0 up.
inline float decay(float x) { return square(square(square(square(1 / (1 + x / 16))))); }

/// A bell that is 1 at zero and about 0.38 at `width`.
inline float bell(float x, float width) { return decay(square(x / width)); }

float sine(float turns);
inline float cosine(float turns) { return sine(turns + 0.25F); }

/// Anticlockwise from +X, from 0 to 1.
float angleOf(float x, float y);

/// From 0 to 1, and unrelated for each pair.
float chance(int index, int seed);

/// Gradient noise from about -1 to 1, which repeats after `periodX` and `periodY`. Both are powers of two.
float noise(float x, float y, int seed, int periodX = 256, int periodY = 256);

/// The sum of `octaves` layers of noise, each twice as fine and half as strong.
float fractal(float x, float y, int octaves, int seed, int periodX = 256, int periodY = 256);

}  // namespace motes::assets
