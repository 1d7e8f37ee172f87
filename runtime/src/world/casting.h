// Collision with what the game provides: its own world, and the colliders of each instance.
#pragma once

#include "cpu/interpreter.h"
#include "motes/world.h"

namespace motes {

struct WorldState;

class WorldCaster final : public Caster {
 public:
  WorldCaster(const WorldState& world, RayCaster game) : world_(world), game_(std::move(game)) {}

  void cast(CastTarget target, std::span<const Ray> rays, std::span<const Context> contexts,
            std::span<RayHit> hits) const override;

 private:
  const WorldState& world_;
  RayCaster game_;
};

/// With its normal and rotation at unit length; none for one that is refused.
std::optional<Collider> normalized(const Collider& collider);

}  // namespace motes
