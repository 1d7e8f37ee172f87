// What an instance keeps for Sleep (see sleep.h).
#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "base/ticks.h"
#include "motes/types.h"

namespace motes {

/// What playing costs for an instance that can sleep. It follows from the effect and the parameters, and not from the
/// particles, so it holds asleep or awake.
struct Routine {
  std::int64_t horizon = 0;  ///< In steps.
  double mostParticles = 0;
  /// Of one step (see effect/work.h). Instances that are stepped together share a batch's.
  float ownWork = 0, batchWork = 0;
};

/// A box along the axes.
struct ReachBox {
  Vec3 middle{}, halfSize{};
};

struct Rest {
  enum class Stage : std::uint8_t {
    Changed,    ///< The game has changed it, and nothing is known yet.
    Settling,   ///< Particles from before the change may live until `dueStep`.
    Unbounded,  ///< As it now is, it may draw anywhere.
    Bounded,    ///< It never draws outside `box`, but it can't be caught up cheaply.
    Sleepy,     ///< It is bounded, and has a `routine`.
  };

  explicit Rest(std::pmr::memory_resource* memory) : emitterBoxes(memory) {}

  [[nodiscard]] bool isBounded() const { return stage >= Stage::Bounded; }

  ReachBox box{};  ///< In the game's world.
  Stage stage = Stage::Changed;
  bool isPristine = false;  ///< Nothing has changed since its first step.
  /// Settling, when that ends. Asleep, when its spawners are next run through the steps that it has missed.
  std::int64_t dueStep = kNever;
  std::uint64_t awakeUntil = 0;  ///< A count of the world's updates.
  Routine routine{};
  std::pmr::vector<ReachBox> emitterBoxes;  ///< In the level world, from the anchor.
};

}  // namespace motes
