// A cloud in three dimensions: one lumpy body, carried by a flow that swells, rolls and stirs it as it ages.
//
// X runs to the right, y down and z away from the viewer, each from -1 to 1 across a frame. Age runs from 0 to 1.
#pragma once

#include <algorithm>
#include <vector>

#include "assets/builtin/shaping.h"
#include "motes/types.h"

namespace motes::assets {

/// A cube of numbers from -1 to 1 on each axis.
template <class Number, int Side>
class Volume {
 public:
  static constexpr int kSide = Side;
  static constexpr float kStep = 2.F / Side;

  static float positionOf(int index) { return (static_cast<float>(index) + 0.5F) * kStep - 1; }
  Number& at(int x, int y, int z) { return values_[indexOf(x, y, z)]; }
  [[nodiscard]] Number at(int x, int y, int z) const { return values_[indexOf(x, y, z)]; }

  /// Beyond the cube, its faces go on.
  [[nodiscard]] float sample(Vec3 position) const {
    const auto place = [](float at) { return std::min(std::max((at + 1) / kStep - 0.5F, 0.F), Side - 1.001F); };
    const float x = place(position.x), y = place(position.y), z = place(position.z);
    const auto i = static_cast<int>(x), j = static_cast<int>(y), k = static_cast<int>(z);
    const Number* first = &values_[indexOf(i, j, k)];
    const auto line = [&](int offset) { return mix(first[offset], first[offset + 1], z - static_cast<float>(k)); };
    const auto face = [&](int offset) { return mix(line(offset), line(offset + Side), x - static_cast<float>(i)); };
    return mix(face(0), face(Side * Side), y - static_cast<float>(j));
  }

 private:
  /// A line of sight lies together in memory.
  static std::size_t indexOf(int x, int y, int z) { return (static_cast<std::size_t>(y) * Side + x) * Side + z; }

  std::vector<Number> values_ = std::vector<Number>(std::size_t{Side} * Side * Side);
};

/// The cloud before the flow has moved it.
class CloudBody {
 public:
  /// Farther from the surface than this, on either side, `depthAt` gives this.
  static constexpr float kReach = 0.14F;

  explicit CloudBody(int seed);
  /// About how far under the surface a point is. It is negative outside.
  [[nodiscard]] float depthAt(Vec3 position) const { return (depths_.sample(position) / 127.5F - 1) * kReach; }

 private:
  void addLump(Vec3 centre, float radius);
  void addLumps(Vec3 centre, float radius, int level, int seed);

  Volume<std::uint8_t, 128> depths_;
};

/// Where the gas that is at a point started from, in the body.
class CloudFlow {
 public:
  /// One line of sight, along which only z changes.
  struct Ray {
    Vec3 start;
    float roll;
  };

  CloudFlow(float age, float turbulence);

  [[nodiscard]] Ray rayAt(float x, float y) const {
    const Vec2 ofX = eddyAt(0, x), ofY = eddyAt(1, y);
    const float roll = shrink_ * (1 + roll_ * y);
    return {{x * roll + ofY.x, shrink_ * (y + roll_ * (0.3F - x * x - y * y)) + ofX.x, ofX.y + ofY.y}, roll};
  }
  [[nodiscard]] Vec3 originOf(const Ray& ray, float z) const {
    const Vec2 ofZ = eddyAt(2, z);
    return {ray.start.x + ofZ.x, ray.start.y + ofZ.y - shrink_ * roll_ * z * z * 0.5F, ray.start.z + z * ray.roll};
  }
  [[nodiscard]] Vec3 originOf(Vec3 position) const { return originOf(rayAt(position.x, position.y), position.z); }

 private:
  static constexpr int kEddySteps = 64;

  /// Each coordinate shears the other two, which stirs the gas and doesn't squeeze it.
  [[nodiscard]] Vec2 eddyAt(int axis, float position) const {
    const float at = saturate(0.5F * position + 0.5F) * kEddySteps;
    const auto index = static_cast<int>(at);
    const Vec2 from = eddies_[axis][index], to = eddies_[axis][index + 1];
    return {mix(from.x, to.x, at - static_cast<float>(index)), mix(from.y, to.y, at - static_cast<float>(index))};
  }

  float shrink_, roll_;
  Vec2 eddies_[3][kEddySteps + 2];
};

}  // namespace motes::assets
