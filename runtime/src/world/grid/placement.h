// Where a grid is: in its effect, in the world, and from the viewers.
#pragma once

#include <optional>

#include "effect/compiled_grid.h"
#include "world/world_context.h"

namespace motes::grid {

/// The cell at a position in the effect; none outside the grid. A 2D grid reaches any distance along z.
std::optional<CellIndex> cellAt(const GridInfo& grid, Vec3 position);

/// A view with only its size and its position in the game's world.
GridView placedView(const WorldContext& world, const Instance& instance, const GridInfo& grid);
/// A box along the world's axes round some of a view's cells.
Bounds boundsOf(const GridView& view, const Box& cells);

/// From 1 at full detail to 0 where its LOD, or the game's quality tier, leaves it out.
float detailOf(const WorldContext& world, const Instance& instance, const CompiledGrid& grid);

}  // namespace motes::grid
