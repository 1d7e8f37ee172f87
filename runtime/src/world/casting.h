// Collision with what the game provides: its own world, and the colliders of each instance.
#pragma once

#include <array>

#include "cpu/caster.h"
#include "motes/world.h"

namespace motes {

class InstanceTable;
struct WorldContext;

class WorldCaster final : public Caster {
 public:
  WorldCaster(const WorldContext& world, InstanceTable& instances, RayCaster game)
      : world_(world), instances_(instances), game_(std::move(game)) {}

  void cast(CastTarget target, std::span<const Segment> rays, std::span<const Context> contexts,
            std::span<RayHit> hits) const override;
  [[nodiscard]] std::optional<Bounds> boundsOf(CastTarget target, std::uint32_t instance) const override;
  [[nodiscard]] const KeyedTable& table(std::uint32_t instance, std::uint32_t index) const override;

 private:
  void askGame(std::span<const Segment> paths, std::span<const Context> contexts, std::span<RayHit> hits) const;

  const WorldContext& world_;
  InstanceTable& instances_;
  RayCaster game_;
  mutable std::array<Ray, kBatchLanes> rays_{};  ///< Scratch. Only the thread that called into the world asks the game.
};

/// With its normal and rotation at unit length; none for one that is refused.
std::optional<Collider> normalized(const Collider& collider);

}  // namespace motes
