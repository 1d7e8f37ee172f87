// All that drawing asks of grids. In a build without them, left_out/grids.cpp answers.
#pragma once

#include "world/instance_table.h"
#include "world/world_context.h"

namespace motes {

/// What a draw list keeps of grids from one frame to the next.
struct GridDrawing;

struct DeleteGridDrawing {
  void operator()(GridDrawing* drawing) const;
};

/// The box round all the instance's grids, in the game's world.
[[nodiscard]] std::optional<Bounds> boundsOfGrids(const WorldContext& world, const Instance& instance);
/// Gives the list the grids that its camera sees, of all instances or of `only` some.
void extractGrids(WorldContext& world, InstanceTable& instances, std::optional<std::span<const Handle>> only,
                  DrawListData& list);

}  // namespace motes
