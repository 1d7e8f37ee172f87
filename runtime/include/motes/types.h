// Plain values, right-handed. Lengths are in metres, or in the units of WorldOptions::unitsPerMetre.
#pragma once

#include "motes/language.h"

namespace motes {

struct Vec2 {
  float x = 0, y = 0;
  friend bool operator==(const Vec2&, const Vec2&) = default;
};

struct Vec3 {
  float x = 0, y = 0, z = 0;
  friend bool operator==(const Vec3&, const Vec3&) = default;
};

/// Linear light, not premultiplied. Red, green and blue may exceed 1.
struct Color {
  float r = 1, g = 1, b = 1, a = 1;
  friend bool operator==(const Color&, const Color&) = default;
};

/// A rotation. It need not have unit length, but it can't be all zeros.
struct Quat {
  float x = 0, y = 0, z = 0, w = 1;
  friend bool operator==(const Quat&, const Quat&) = default;
};

/// Scales, then rotates, then moves. A negative scale mirrors.
struct Transform {
  Vec3 position{};
  Quat rotation{};
  Vec3 scale{1, 1, 1};
  friend bool operator==(const Transform&, const Transform&) = default;
};

/// A box along the axes.
struct Bounds {
  Vec3 min{}, max{};
};

/// What simulates an emitter or a grid. docs/gpu.md says what can run where.
enum class Backend { Cpu, Gpu };

/// An emitter plays only in a world of at least its `quality`.
enum class Quality { Low, Medium, High };

}  // namespace motes
