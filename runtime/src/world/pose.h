// Where an instance is. "Level" space is the world with Y up, whatever the game's up axis is, and in which
// the game's shifts of origin are left out.
#pragma once

#include <optional>
#include <span>

#include "base/vector_math.h"
#include "motes/world.h"

namespace motes {

/// In doubles, so that an offset between two positions is as precise far from the origin as near it.
struct WorldPosition {
  double x = 0, y = 0, z = 0;
  friend bool operator==(const WorldPosition&, const WorldPosition&) = default;
};

inline WorldPosition operator+(const WorldPosition& a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(const WorldPosition& a, const WorldPosition& b) {
  return {static_cast<float>(a.x - b.x), static_cast<float>(a.y - b.y), static_cast<float>(a.z - b.z)};
}

/// For a position read from a snapshot. False for NaN too.
inline bool isWithinWorld(const WorldPosition& position) {
  return std::abs(position.x) + std::abs(position.y) + std::abs(position.z) < 1e17;
}

struct Pose {
  WorldPosition position{};
  Quat rotation{};  ///< Of unit length.
  Vec3 scale{1, 1, 1};

  [[nodiscard]] Axes axes() const;
  /// An axis that is scaled to nothing gives 0.
  [[nodiscard]] Axes inverseAxes() const;
  /// What multiplies sizes, and other lengths that have no direction.
  [[nodiscard]] float meanScale() const { return (std::abs(scale.x) + std::abs(scale.y) + std::abs(scale.z)) / 3; }
  [[nodiscard]] WorldPosition positionOf(Vec3 inEffect) const { return position + axes()(inEffect); }
  friend bool operator==(const Pose&, const Pose&) = default;
};

/// With its scale multiplied, and kept within what an instance may have.
Pose scaled(Pose pose, float factor);
/// Where something is that stands at `offset` within the parent. A shear that this would need is left out.
Pose compose(const Pose& parent, const Pose& offset);
/// Exactly `from` at 0 and `to` at 1.
Pose interpolate(const Pose& from, const Pose& to, double fraction);
/// None if the rotation is all zeros, or not finite.
std::optional<Quat> normalized(Quat rotation);
Axes axesOf(Quat unit);
/// Axes turned the shortest way so that their y points along a unit vector.
Axes turnedUpTo(const Axes& axes, Vec3 up);
/// The share of detail to keep: 1 within `lod.x` of the nearest viewer, falling to 0 at `lod.y`, both times `scale`.
float lodShare(Vec2 lod, std::span<const WorldPosition> viewers, const WorldPosition& position, float scale);

/// Converts between the game's world and the level one.
struct WorldSpace {
  UpAxis up = UpAxis::Y;
  WorldPosition shift{};
  float unitsPerMetre = 1;  ///< It scales instances, and no position.

  [[nodiscard]] Vec3 vectorIn(Vec3 v) const {
    return up == UpAxis::Y ? v : up == UpAxis::Z ? Vec3{v.x, v.z, -v.y} : Vec3{v.x, -v.y, -v.z};
  }
  [[nodiscard]] Vec3 vectorOut(Vec3 v) const { return up == UpAxis::Z ? Vec3{v.x, -v.z, v.y} : vectorIn(v); }
  [[nodiscard]] WorldPosition positionIn(Vec3 point) const {
    return WorldPosition{-shift.x, -shift.y, -shift.z} + vectorIn(point);
  }
  /// With the game's shifts of origin added, but still with Y up.
  [[nodiscard]] Vec3 shifted(const WorldPosition& position) const {
    return position - WorldPosition{-shift.x, -shift.y, -shift.z};
  }
  [[nodiscard]] Vec3 positionOut(const WorldPosition& position) const { return vectorOut(shifted(position)); }
  /// None for a transform that is refused.
  [[nodiscard]] std::optional<Pose> poseIn(const Transform& transform) const;
  [[nodiscard]] Transform transformOut(const Pose& pose) const;
};

}  // namespace motes
