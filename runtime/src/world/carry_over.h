// Fits saved particles to an emitter that has changed since. The instance's clocks and uniforms must be in place.
#pragma once

#include <span>

#include "world/world_context.h"

namespace motes {

/// Gives the particles these streams, which they were saved without, as if they had been born with them.
void fillMissingStreams(WorldContext& world, Instance& instance, int emitter, std::span<const std::uint32_t> streams);

/// Keeps the particles' ages, which were counted in steps of another rate up to `savedStep`.
void recountAges(Instance& instance, int emitter, std::int64_t savedStep, int savedRate);

/// Keeps the particles where they are, when the emitter has changed from local space to world space or back.
void changeSpace(Instance& instance, int emitter);

}  // namespace motes
