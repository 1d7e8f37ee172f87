// What the compiler leaves, so that a world can bound where an emitter's particles go. See reach.h.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "program/interval_program.h"

namespace motes {

/// The first outputs of ReachPlan::motion, in the emitter's space.
namespace motion_outputs {
enum : std::uint32_t {
  kAcceleration,
  kPushes = kAcceleration + 3,  ///< The sum of each module's acceleration, without its sign.
  kDrift = kPushes + 3,         ///< Without an orbit's.
  kDrag = kDrift + 3,
  kSpeedLimit,
  kCount,
};
}  // namespace motion_outputs

/// Those of an `orbit` module follow, if there is one.
namespace orbit_outputs {
enum : std::uint32_t { kCentre, kAxis = kCentre + 3, kRadiansPerSecond = kAxis + 3, kRadialSpeed, kCount };
}

/// Then come those of each solid: the planes that can touch it, how fast they advance, and its bounce.
namespace solid_outputs {
enum : std::uint32_t { kPoint, kNormal = kPoint + 3, kAdvance = kNormal + 3, kBounce, kCount };
}

/// The outputs of ReachPlan::presented.
namespace presented_outputs {
enum : std::uint32_t { kPosition, kVelocity = kPosition + 3, kSize = kVelocity + 3 };
}

/// The programs' streams are a particle's first attributes, four slots for each. Only `birth` reads `births::`.
struct ReachPlan {
  static constexpr std::uint32_t kSlotsOfAttribute = 4;
  static constexpr std::uint32_t kPosition = 0, kVelocity = kSlotsOfAttribute, kLifetime = 2 * kSlotsOfAttribute;

  IntervalProgram birth;  ///< Each slot's value.
  IntervalProgram motion;
  IntervalProgram changes;                  ///< What a step leaves in each of `changedSlots`.
  std::vector<std::uint32_t> changedSlots;  ///< Apart from the position and the velocity.
  IntervalProgram presented;                ///< What events hand to their children.
  IntervalProgram axes;                     ///< The effect's three, in the world, over their mean scale.
  /// For each stream of the particle's storage, its slot. One that is half of a number has none.
  std::vector<std::optional<std::uint32_t>> slotOfStream;
  bool orbits = false;
  std::vector<bool> solidIsPlane;
};

}  // namespace motes
