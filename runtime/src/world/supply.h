// The world's copy of one thing that the game has supplied.
#pragma once

#include <span>

#include "assets/sampled_field.h"
#include "base/ticks.h"
#include "effect/compiled_supply.h"
#include "world/pose.h"

namespace motes {

/// A mesh or, with no indices, points.
struct SuppliedSurface {
  explicit SuppliedSurface(std::pmr::memory_resource* memory)
      : positions(memory),
        lastPositions(memory),
        normals(memory),
        velocities(memory),
        colors(memory),
        indices(memory),
        areas(memory) {}

  /// The pose is there at once, and so is the next, if it is given before an update.
  void settle() {
    travels = false;
    jumps = true;
  }

  std::pmr::vector<Vec3> positions;
  std::pmr::vector<Vec3> lastPositions;  ///< Empty unless the velocities follow from them.
  std::pmr::vector<Vec3> normals, velocities;
  std::pmr::vector<Color> colors;
  std::pmr::vector<std::uint32_t> indices;
  std::pmr::vector<double> areas;  ///< Of the triangles up to and including each.
  /// If it `travels`, it does so between these times, and reaches `positions`. The end is kNever until the next update.
  Ticks departure = 0, arrival = kNever;
  bool travels = false, jumps = true;
};

/// In the world it has the game's axes, and otherwise the effect's.
struct Supply {
  Supply(std::uint64_t nameHash, SupplyKind what, std::pmr::memory_resource* memory)
      : name(nameHash), kind(what), surface(memory), field(memory) {}

  /// How far the game's shifts of origin have moved it since it was given.
  [[nodiscard]] Vec3 shiftSinceGiven(const WorldSpace& space) const {
    return isInWorld ? space.vectorOut(space.shift - shift) : Vec3{};
  }

  std::uint64_t name;
  SupplyKind kind;
  bool isInWorld = false;
  WorldPosition shift{};
  SuppliedSurface surface;
  SampledField field;
};

using Supplies = std::pmr::vector<Supply>;

struct Instance;
struct WorldContext;

/// The instance's own or, failing that, the one that all share. Null if there is neither.
const Supply* findSupply(const WorldContext& world, const Instance& instance, const CompiledSupply& wanted);
/// Tells the instance's programs what they have been given.
void writeSupplyFlags(const WorldContext& world, const Instance& instance);
/// Hands what an instance was given to the one that replaces it, as far as that one's effect asks for it.
void passSuppliesOn(const WorldContext& world, Instance& from, Instance& to);
void settleSupplies(Instance& instance);
/// Once an update has moved the clock on, it is known when the latest poses are reached.
void timeSupplies(Instance& instance, bool isClockStopped);

}  // namespace motes
