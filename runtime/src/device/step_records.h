// The plain records in which a world hands a device its particles and its steps.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "base/ticks.h"
#include "base/vector_math.h"
#include "motes/world.h"

namespace motes {

/// Which parts of an effect are on the device.
struct Placement {
  std::vector<bool> emitters{};  ///< Hidden ones included.
  bool grids = false;            ///< All of an effect's go together, since a particle collides with them all.

  [[nodiscard]] bool isEmpty() const { return !grids && std::ranges::count(emitters, true) == 0; }
  friend bool operator==(const Placement&, const Placement&) = default;
};

/// Of one emitter's births. Aligned for std::atomic_ref, on 32-bit targets too.
struct alignas(8) Counters {
  std::uint64_t scheduled = 0;  ///< The next birth's `index`.
  std::uint64_t spawned = 0, dropped = 0, nonFinite = 0;
};

/// One emitter's particles in the CPU's memory.
struct HostParticles {
  std::uint32_t count = 0;
  Counters counters{};
  /// The kChunkLanes values that one chunk has of one stream.
  std::function<float*(std::uint32_t chunk, std::uint32_t stream)> lanes{};
};

/// A collider through one step, or the part of one that is drawn.
struct SweptCollider {
  Collider end{};
  Vec3 velocity{};
  Vec3 growth{};  ///< Of its radius, or of half its sides, in a second.
  /// From an offset from its position to the velocity that turning adds there.
  Axes turning{{}, {}, {}};
  bool moves = false;
};

/// One step of one instance or, for a preview or a drawing, the time since its last step. Positions are measured from
/// the instance's anchor, but for the colliders', which are in the game's world.
struct DeviceStep {
  struct Emitter {
    float share;            ///< Of its births that the quality tier and the level of detail keep.
    float longestLife;      ///< In seconds, with the present parameters.
    std::uint64_t skipped;  ///< Births that were scheduled and never sent, as in a catch-up. They count for `index`.
  };
  /// Births into one emitter with consecutive ids, evenly spaced in time. They have been thinned by its `share`.
  struct Births {
    int emitter;
    std::uint64_t firstId, count;
    std::uint64_t shortLived;        ///< How many, from the first on, are sure to die before `end`.
    double firstRemaining, spacing;  ///< Seconds from the first to `end`, and from each to the next.
    Vec3 origin, sourceVelocity, addedVelocity;
    bool followsPath;  ///< Each starts where the moving emitter is at its own moment, and not at `origin`.
    bool atEmitter;    ///< See births::kAtEmitter.
  };

  Ticks end = 0;
  Transform from{}, to{};
  Transform spawnerTo{};  ///< Differs from `to` if the game stopped the instance during the step.
  float seconds = 0, spawnerSeconds = 0;
  std::uint32_t seed = 0;
  bool isPreview = false;  ///< Nothing moves on, and the births are provisional.
  bool raisesSignals = false;
  std::span<const float> uniforms{};
  std::vector<Emitter> emitters{};
  std::vector<Births> births{};
  std::vector<SweptCollider> colliders{};
};

}  // namespace motes
