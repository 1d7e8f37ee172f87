// Answers what programs ask of the things that the game has supplied, and of the stand-ins for fields.
#pragma once

#include "cpu/interpreter.h"
#include "world/world_context.h"

namespace motes {

/// For CastTarget::Field, and the targets that follow it.
void castAtSupplies(const WorldContext& world, std::span<const Instance> instances, CastTarget target,
                    std::span<const Segment> rays, std::span<const Caster::Context> contexts, std::span<RayHit> hits);

}  // namespace motes
