// The short smoke and fireball flipbooks. A cloud is lumps on lumps on lumps, each rolling outward over its parent.
// They are drawn into a height map, which is lit, distorted by noise and thinned away.
#include "assets/builtin/billows.h"

#include <algorithm>

#include "assets/builtin/field.h"
#include "assets/builtin/painters.h"
#include "assets/normals.h"

namespace motes::assets::painters {
namespace {

constexpr int kFrameSize = 256;
constexpr int kMapSize = 128;  // The distortion brings in the finer detail.
constexpr float kMapPixel = 2.F / kMapSize;

/// Y runs down the image and z toward the viewer.
struct Lump {
  Vec3 centre;
  float radius;
};

void drawLump(const Lump& lump, Field& height) {
  const auto cell = [](float position) { return std::clamp(floorToInt((position + 1) / kMapPixel), 0, kMapSize - 1); };
  const int left = cell(lump.centre.x - lump.radius), right = cell(lump.centre.x + lump.radius);
  const int top = cell(lump.centre.y - lump.radius), bottom = cell(lump.centre.y + lump.radius);
  for (int row = top; row <= bottom; ++row) {
    const float chord = square(lump.radius) - square(pixelCentre(row, kMapSize) - lump.centre.y);
    for (int column = left; column <= right; ++column) {
      const float inside = chord - square(pixelCentre(column, kMapSize) - lump.centre.x);
      if (inside <= 0) continue;
      const float rise = std::sqrt(inside);
      height.at(column, row) = std::max(height.at(column, row), rise + std::max(lump.centre.z, 0.F) + 0.1F);
    }
  }
}

void drawCloud(const Lump& lump, int level, int seed, float age, Field& height) {
  constexpr int kChildren[] = {20, 12, 7};
  drawLump(lump, height);
  if (level == std::ssize(kChildren)) return;
  for (int i = 0; i < kChildren[level]; ++i) {
    const Vec3 direction = rolledDirection(i, kChildren[level], seed, (level == 0 ? 0.2F : 0.8F) * (age - 0.5F));
    if (direction.z < -0.45F) continue;
    const float swell = 1 + 0.16F * sine(chance(i, seed + 3) + 0.7F * age);
    const Lump child{
        lump.centre + direction * (lump.radius * (level == 0 ? mix(0.8F, 1.0F, chance(i, seed + 5)) : 0.8F)),
        lump.radius * mix(0.34F, 0.6F, chance(i, seed + 4)) * swell};
    drawCloud(child, level + 1, seed * 23 + 7 * i, age, height);
  }
}

struct CloudMaps {
  Field thickness{kMapSize}, sun{kMapSize}, crease{kMapSize};

  CloudMaps(int seed, float age) {
    Field height(kMapSize);
    drawCloud({{}, mix(0.45F, 0.52F, 1 - square(1 - age))}, 0, seed, age, height);
    const Field fine = height.blurred(1), medium = fine.blurred(3), broad = medium.blurred(7);
    for (int row = 0; row < kMapSize; ++row) {
      for (int column = 0; column < kMapSize; ++column) {
        // Light soaks into a cloud, so the broad form counts for as much as the detail. It comes from the upper left.
        const auto facing = [&](const Field& map) {
          const float dx = map.at(column + 1, row) - map.at(column - 1, row);
          const float dy = map.at(column, row + 1) - map.at(column, row - 1);
          return (0.45F * dx + 0.89F * dy) / std::sqrt(dx * dx + dy * dy + square(2.4F * kMapPixel));
        };
        const float here = fine.at(column, row);
        const float hollow = 6 * (medium.at(column, row) - here) + 4 * (broad.at(column, row) - here);
        crease.at(column, row) = hollow;
        sun.at(column, row) = 0.5F + 0.17F * facing(fine) + 0.18F * facing(medium) + 0.15F * facing(broad) -
                              0.25F * hollow * ease(0.1F, 0.4F, here);
        thickness.at(column, row) = 0.55F * here + 0.65F * medium.at(column, row);
      }
    }
  }
};

template <class Shader>
Image paintCloud(int seed, float turbulence, Shader shade) {
  constexpr int kFrames = kFlipbookSide * kFlipbookSide;
  const Field eddies = Field::ofNoise(256, 8, 4, seed);
  Image image = blankImage(kFlipbookSide * kFrameSize, kFlipbookSide * kFrameSize);
  for (int frame = 0; frame < kFrames; ++frame) {
    const float age = static_cast<float>(frame) / (kFrames - 1), drift = turbulence * (0.5F + age);
    const CloudMaps maps(seed, age);
    const int left = frame % kFlipbookSide * kFrameSize, top = frame / kFlipbookSide * kFrameSize;
    // Clear pixels take the colour of the edge, so that filtering brings in no fringe.
    const Pixel clear = toPixel(shade(Spot{age, 0, 0.5F, 0, 0}));
    for (int row = 0; row < kFrameSize; ++row) {
      for (int column = 0; column < kFrameSize; ++column) {
        const float x = pixelCentre(column, kFrameSize), y = pixelCentre(row, kFrameSize), out = x * x + y * y;
        Pixel pixel = clear;
        if (out < 0.96F && maps.thickness.at(column * kMapSize / kFrameSize, row * kMapSize / kFrameSize) > 0.002F) {
          const float du = eddies.at(column + frame, row + 2 * frame),
                      dv = eddies.at(column + 97 - frame, row + 151 + frame);
          const Field::Position position = maps.sun.locate(0.5F + x / 2 + drift * du, 0.5F + y / 2 + drift * dv);
          const float thickness = maps.thickness.sample(position) * saturate(5 * (0.96F - out));
          pixel =
              toPixel(shade(Spot{age, thickness, maps.sun.sample(position), maps.crease.sample(position), du - dv}));
        }
        store(image, left + column, top + row, pixel);
      }
    }
  }
  return image;
}

Texel shadeSmoke(const Spot& spot) {
  const float density = spot.thickness * (1 + (0.15F + 0.35F * spot.age) * spot.grain - 0.4F * spot.age * spot.crease);
  const float alpha =
      ease(0, 0.36F + 0.5F * spot.age, density) * mix(0.62F, 1, saturate(density)) * (1 - 0.2F * spot.age);
  return smokeOf(spot.age, spot.sun, alpha);
}

/// The upper side and the crowns of the lumps cool first, and the fire lingers between them.
float heatOf(const Spot& spot) {
  const float inner = ease(0, 0.85F, spot.thickness);
  return saturate(0.48F + 0.42F * inner - 0.7F * spot.age + 0.3F * inner * (spot.crease + 0.1F) + 0.1F * spot.grain -
                  (0.15F + 0.4F * spot.age) * (spot.sun - 0.5F));
}

float fireAlpha(const Spot& spot) {
  return ease(0.01F, 0.22F + 0.25F * spot.age, spot.thickness) *
         saturate(0.6F + 0.42F * spot.thickness - 0.15F * spot.crease + 0.1F * spot.grain);
}

}  // namespace

Vec3 rolledDirection(int index, int count, int seed, float roll) {
  const float z =
      1 - 2 * (static_cast<float>(index) + mix(0.2F, 0.8F, chance(index, seed))) / static_cast<float>(count);
  const float around = 0.382F * static_cast<float>(index) + chance(0, seed + 1) + 0.1F * chance(index, seed + 2);
  const float out = std::sqrt(1 - z * z);
  return normalized({out * cosine(around), out * sine(around), z - roll * out});
}

Texel smokeOf(float age, float sun, float alpha) {
  return grey(mix(0.38F + 0.8F * sun, 0.82F, 0.2F * age + 0.4F * (1 - alpha)), alpha);
}

Texel shadeFire(const Spot& spot) {
  const float heat = heatOf(spot), soot = (0.08F + 0.24F * spot.sun) * (1 - ease(0.05F, 0.5F, heat));
  return {soot + ease(0.05F, 0.68F, heat), soot + 0.95F * ease(0.08F, 1.08F, heat),
          soot + 0.1F * heat + 0.7F * square(ease(0.5F, 1.1F, heat)), fireAlpha(spot)};
}

Image smoke() {
  return paintCloud(4, 0.028F, [](const Spot& spot) { return shadeSmoke(spot); });
}

Image fire() {
  return paintCloud(9, 0.02F, [](const Spot& spot) { return shadeFire(spot); });
}

Image blast() {
  return paintCloud(
      9, 0.02F, [](const Spot& spot) { return grey(mix(0.1F + 0.2F * spot.sun, 1, heatOf(spot)), fireAlpha(spot)); });
}

}  // namespace motes::assets::painters
