// From the world's particles to a draw list.
#pragma once

#include "world/world_state.h"

namespace motes {

/// Of all instances, or of `only` some. False, with the list empty, if there is no memory for it.
bool extractWorld(WorldState& world, const Camera& camera, std::optional<std::span<const Handle>> only,
                  DrawListData& list);
/// The box round all that the instance would draw. It may throw std::bad_alloc.
std::optional<Bounds> boundsOfInstance(WorldState& world, Instance& instance);

}  // namespace motes
