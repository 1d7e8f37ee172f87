// Textures of light: white, with their form in alpha.
#include <algorithm>

#include "assets/builtin/painters.h"

namespace motes::assets::painters {
namespace {

/// Brings a halo smoothly to nothing just inside the edge.
float rim(float radius) { return square(saturate(1 - square(radius / 0.98F))); }

/// A ray along `along` that narrows to a point at `reach`.
float needle(float along, float across, float reach, float width) {
  const float left = saturate(1 - std::abs(along) / reach);
  return left * bell(across, 0.006F + width * left * left * left);
}

/// Bright thin lines where noise crosses zero.
float veins(float value) { return square(square(saturate(1 - 1.6F * std::abs(value)))); }

}  // namespace

Texel dot(float x, float y) { return grey(1, ease(0.98F, 0.15F, length(x, y))); }

Texel glow(float x, float y) {
  const float radius = length(x, y), core = 1 / (1 + square(radius / 0.24F));
  return light(core * std::sqrt(core) * rim(radius));
}

Texel spark(float x, float y) {
  const float along = ease(-1, 0.55F, y), cap = ease(0.98F, 0.55F, y);
  const float width = 0.12F + 0.34F * along * std::sqrt(cap);
  return light(along * cap * (0.9F * bell(x, width) + 0.12F * bell(x, 2.2F * width)) * rim(x));
}

Texel streak(float x, float y) { return light(rim(y) * bell(x, 0.22F + 0.26F * rim(y)) * rim(x)); }

Texel star(float x, float y) {
  const float radius = length(x, y), u = (x + y) * 0.7071F, v = (x - y) * 0.7071F;
  const float points = std::max(needle(x, y, 0.98F, 0.11F), needle(y, x, 0.98F, 0.11F));
  const float minor = std::max(needle(u, v, 0.45F, 0.07F), needle(v, u, 0.45F, 0.07F));
  return light(points + 0.35F * minor + (0.5F * bell(radius, 0.13F) + 0.06F * bell(radius, 0.38F)) * rim(radius));
}

Texel flare(float x, float y) {
  constexpr int kRays = 13;
  const float radius = length(x, y), angle = angleOf(x, y);
  const int nearest = floorToInt(angle * kRays);
  float spikes = 0;
  for (int step = -2; step <= 2; ++step) {
    const int i = (nearest + step + kRays) % kRays;
    const float off = fract(angle - (static_cast<float>(i) + 0.7F * chance(i, 5)) / kRays + 0.5F) - 0.5F;
    const float reach = i % 3 == 0 ? mix(0.85F, 0.98F, chance(i, 6)) : mix(0.45F, 0.75F, chance(i, 6));
    spikes += 0.6F * needle(radius, 6.28F * off * radius, reach, 0.07F) * saturate(1.2F - radius);
  }
  const float fine = square(saturate(0.5F + fractal(64 * angle, radius, 2, 9, 64)));
  return light(spikes + (bell(radius, 0.15F) + (0.05F + 0.3F * fine) * bell(radius, 0.36F)) * rim(radius));
}

Texel ring(float x, float y) {
  const float radius = length(x, y), off = radius - 0.86F;
  return light((0.9F * bell(off, 0.028F) + 0.1F * bell(off, off < 0 ? 0.12F : 0.06F)) * ease(0.99F, 0.92F, radius));
}

Texel shockwave(float x, float y) {
  const float radius = length(x, y), angle = angleOf(x, y);
  const float behind = 0.93F + 0.012F * fractal(16 * angle, 0.5F, 2, 3, 16) - radius;
  const float combed = saturate(0.5F + 0.8F * fractal(32 * angle, 3 * radius, 3, 21, 32));
  const float wake = decay(std::max(behind, 0.F) / (0.025F + 0.13F * combed * combed));
  return light(ease(-0.035F, 0.005F, behind) * wake * mix(0.65F, 1, combed) * ease(0.25F, 0.65F, radius));
}

Texel swirl(float x, float y) {
  const float radius = length(x, y), wound = angleOf(x, y) + 1.1F * std::sqrt(radius);
  const float strands = fractal(16 * wound, 2.5F * radius, 3, 14, 16);
  const float arms = square(0.5F + 0.5F * sine(3 * wound + 0.25F * strands));
  return light((arms * (0.3F + 0.9F * veins(strands)) + 0.06F * veins(strands)) * ease(0.05F, 0.5F, radius) *
               ease(0.98F, 0.6F, radius));
}

Texel slash(float x, float y) {
  const float radius = length(x, y), along = (0.62F - fract(angleOf(x, y) + 0.1F)) / 0.56F + 0.05F;
  if (along <= 0 || along >= 1) return light(0);
  const float body = ease(0, 0.8F, along) * (1 - square(saturate((along - 0.68F) / 0.32F)));
  const float depth = (0.93F - radius) / (0.012F + 0.5F * body);
  const float combed = saturate(0.55F + 0.9F * fractal(26 * radius, 1.6F * along, 3, 8));
  const float blade =
      ease(0.95F, 0.925F, radius) * square(saturate(1 - depth)) * mix(1, combed, ease(0.05F, 0.3F, depth));
  return light((blade + 0.05F * bell(radius - 0.93F, 0.03F)) * ease(0, 0.45F, along) * ease(1, 0.97F, along));
}

Texel muzzle(float x, float y) {
  const float along = (y + 0.98F) / 1.96F;
  if (along <= 0 || along >= 1) return light(0);
  const float feather = fractal(4.5F * x / (along + 0.3F), 4 * along - 3 * std::abs(x), 4, 31);
  const float width = 0.03F + 1.75F * std::sqrt(along) * (1 - along) * std::sqrt(1 - along);
  const float inside = 1 - std::abs(x) / width - 0.35F * along + feather * (0.25F + 0.5F * along);
  return light(square(saturate(inside)) * ease(0, 0.05F, along) * ease(1, 0.8F, along) *
               ease(0.98F, 0.8F, std::abs(x)));
}

Texel rays(float x, float y) {
  const float height = (y + 1) / 2, shaft = saturate(0.5F + 0.85F * fractal(8 * x, 0.5F * y, 3, 17, 16));
  const float left = saturate(1 - height / mix(0.25F, 0.99F, shaft));
  return light((left * left * mix(0.25F, 0.8F, shaft) + 0.3F * bell(height, 0.1F)) * ease(0.002F, 0.04F, height));
}

Texel beam(float /*x*/, float y) { return light((0.8F * bell(y, 0.25F) + 0.2F * bell(y, 0.6F)) * rim(y)); }

Texel wisps(float x, float y) {
  const float bent = y + 0.22F * fractal(2 * x, 1.5F * y, 2, 40, 4);
  const float strands = veins(fractal(x, 2.6F * bent, 3, 44, 2));
  return light((0.8F * strands + 0.25F * bell(bent, 0.35F)) * rim(y));
}

}  // namespace motes::assets::painters
