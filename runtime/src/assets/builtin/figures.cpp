// Textures with an outline, drawn from distances.
#include <algorithm>

#include "assets/builtin/painters.h"

namespace motes::assets::painters {
namespace {

/// The coverage of a shape whose edge is `distance` away (negative inside), in an image of `size` pixels a side.
float cover(float distance, float size) { return ease(2 / size, -2 / size, distance); }

/// A made-up letter: a stem and a few strokes between the points of a grid, within a square from -1 to 1.
float distanceToGlyph(float x, float y, int glyph) {
  const auto level = [&](int salt) { return static_cast<float>(floorToInt(5 * chance(glyph, salt))) / 2 - 1; };
  const float stem = static_cast<float>(glyph % 3 - 1) * 0.5F;
  float distance = distanceToSegment(x, y, {stem, -1}, {stem, 1});
  for (int stroke = 0; stroke < 2; ++stroke) {
    const Vec2 tip{stem == 0 ? (stroke == 0 ? 0.65F : -0.65F) : -stem, level(10 + stroke)};
    distance = std::min(distance, distanceToSegment(x, y, {stem, level(20 + stroke)}, tip));
    if (stroke == glyph % 2) distance = std::min(distance, distanceToSegment(x, y, tip, {stem, level(30)}));
  }
  return distance;
}

float distanceToLettering(float radius, float angle, float middle, float height, int count) {
  const float glyph = angle * static_cast<float>(count), pitch = 6.283F * radius / static_cast<float>(count);
  if (std::abs(radius - middle) > 2 * height) return 1;
  return height *
         distanceToGlyph((0.5F - fract(glyph)) * pitch / height, (radius - middle) / height, floorToInt(glyph) + count);
}

/// A star of seven points with a seal on each, round a rosette.
float distanceToSigil(float x, float y, float radius) {
  const Vec2 p = foldArms(y, x, 7);
  const float seal = length(p.x - 0.58F, p.y);
  if (seal < 0.065F) return std::min(seal - 0.016F, 0.065F - seal);  // The seals lie over the lines.
  if (radius < 0.22F) return std::min({std::abs(length(p.x - 0.13F, p.y) - 0.056F), 0.22F - radius, radius - 0.02F});
  return std::min({seal - 0.065F, std::abs(radius - 0.58F), radius - 0.22F,
                   distanceToSegment(p.x, p.y, {0.58F, 0}, {0.362F, 0.174F}),
                   distanceToSegment(p.x, p.y, {0.402F, 0}, {0.362F, 0.174F}),
                   distanceToSegment(p.x, p.y, {0.402F, 0}, {0.198F, 0.095F})});
}

float distanceToBorder(float x, float y, float radius) {
  const float angle = angleOf(x, y);
  const float tick =
      length((fract(84 * angle) - 0.5F) * radius * 6.283F / 84, std::max(std::abs(radius - 0.725F) - 0.015F, 0.F));
  return std::min({std::abs(radius - 0.95F) - 0.004F, std::abs(radius - 0.91F), std::abs(radius - 0.74F) - 0.002F, tick,
                   distanceToLettering(radius, angle, 0.825F, 0.05F, 35) - 0.002F});
}

}  // namespace

Texel disc(float x, float y) { return grey(1, cover(length(x, y) - 0.96F, 128)); }

Texel leaf(float x, float y) {
  const float along = saturate((y + 0.68F) / 1.64F), side = x - 0.09F * sine(0.3F * y + 0.25F) + 0.05F;
  const float across = std::abs(side), rib = 6 * (along - 0.55F * across) + (side > 0 ? 0.4F : 0);
  const float outline = 1.3F * std::sqrt(along) * (1 - along) * (1 + 0.5F * along) * (0.92F + 0.08F * fract(2 * rib));
  const float blade = cover(across - outline + 0.016F, 128);
  const float stalk = cover(std::max({across - 0.022F, -0.96F - y, y}), 128);
  const float vein = std::max(bell(across, 0.03F - 0.018F * along), 0.55F * bell(fract(rib) - 0.5F, 0.07F));
  const float shade = (side > 0 ? 0.74F : 0.88F) + 0.1F * fractal(3 * x, 3 * y, 3, 2) + 0.04F * sine(rib + 0.1F) -
                      0.1F * ease(0.6F, 1, across / (outline + 0.01F));
  return grey(mix(0.6F, mix(shade, 1, vein), blade), std::max(blade, stalk));
}

Texel snowflake(float x, float y) {
  const Vec2 p = foldArms(y, x, 6);
  float distance = distanceToSegment(p.x, p.y, {0.2F, 0}, {0.9F, 0}) - 0.008F;
  distance = std::min(distance, distanceToSegment(p.x, p.y, {0.2F, 0}, {0.1F, 0.173F}));
  for (const Vec2 branch : {Vec2{0.36F, 0.2F}, Vec2{0.54F, 0.25F}, Vec2{0.72F, 0.14F}}) {
    distance =
        std::min(distance, distanceToSegment(p.x, p.y, {branch.x, 0}, {branch.x + branch.y / 2, 0.87F * branch.y}));
  }
  return grey(1, std::max(cover(distance - 0.026F, 128), 0.22F * bell(distance, 0.08F) * ease(1, 0.9F, length(x, y))));
}

Texel runes(float x, float y) {
  const float radius = length(x, y);
  if (radius > 1) return light(0);
  const float distance = radius < 0.69F ? distanceToSigil(x, y, radius) : distanceToBorder(x, y, radius);
  return light(std::max(cover(distance - 0.003F, 512), 0.07F * bell(distance, 0.014F) * ease(1, 0.97F, radius)));
}

Texel bubble(float x, float y) {
  const float radius = length(x, y) / 0.95F, angle = angleOf(x, y);
  const float film = 0.03F + 0.6F * square(square(square(std::min(radius, 1.F))));
  const float window = bell(radius - 0.68F, 0.09F) * bell(angle - 0.37F, 0.055F);
  const float bounce = 0.3F * bell(radius - 0.8F, 0.05F) * bell(angle - 0.87F, 0.08F);
  const float hue = 1.5F * radius + 0.7F * noise(1.5F * x, 1.5F * y, 4), sheen = 0.13F * (1 - window);
  const auto channel = [&](float phase) { return 1 - sheen * (1 + sine(hue + phase)); };
  return {channel(0), channel(0.33F), channel(0.67F), (film + 1.3F * window + bounce) * cover(radius - 1, 128)};
}

Texel badge(float x, float y) {
  const Vec2 p = foldArms(y, x, 5), tip{0.84F, 0}, notch{0.33F, 0.24F};
  const bool inside = (notch.x - tip.x) * p.y - notch.y * (p.x - tip.x) > 0;
  const float distance = distanceToSegment(p.x, p.y, tip, notch) * (inside ? -1.F : 1.F) - 0.12F;
  return grey(mix(0.78F, 1, cover(distance + 0.1F, 128)), cover(distance, 128));
}

Texel plus(float x, float y) {
  const float along = std::max(std::abs(x), std::abs(y)), across = std::min(std::abs(x), std::abs(y));
  const float distance = length(std::max(along - 0.52F, 0.F), std::max(across - 0.1F, 0.F)) - 0.09F;
  return light(std::max(cover(distance, 128), 0.16F * bell(distance, 0.16F) * ease(0.98F, 0.7F, length(x, y))));
}

Texel puff(float x, float y) {
  constexpr int kLobes = 8;
  float outline = 1, shade = 0.76F;
  for (int lobe = 0; lobe < kLobes; ++lobe) {
    const float angle = 0.1F + (static_cast<float>(lobe) + 0.3F * chance(lobe, 1)) / (kLobes - 1);
    const bool middle = lobe == kLobes - 1;
    const float radius = middle ? 0.5F : mix(0.3F, 0.44F, chance(lobe, 2)), out = middle ? 0.05F : 0.52F;
    const float dx = x - out * cosine(angle), dy = y - out * sine(angle), distance = length(dx, dy) - radius;
    const float lit = cover(length(dx + 0.14F * radius, dy - 0.24F * radius) - 1.02F * radius, 256);
    shade = mix(shade, mix(0.76F, 1, lit), distance < outline && outline > 0 ? 1 : cover(distance, 256));
    outline = std::min(outline, distance);
  }
  return grey(shade, cover(outline, 256));
}

}  // namespace motes::assets::painters
