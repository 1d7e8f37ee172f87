// The passes of a tick, each over the groups of cells that one chunk owns. Any chunks may run at once.
#pragma once

#include <memory_resource>
#include <vector>

#include "grid/compiled_grid.h"

namespace motes::grid {

/// The materials that make a chunk worth a pass of their own.
struct Contents {
  bool agents = false, liquids = false;

  void add(Traits traits) {
    agents = agents || (traits & kAgentBit) != 0;
    liquids = liquids || isLiquid(traits);
  }
};

/// What a pass found in a chunk.
struct Stir {
  Box changed{};
  Contents seen{};  ///< At least what is in `changed`.
  /// Whether other random numbers could have changed a cell. If not, the same pass is needless until one changes.
  bool couldChange = false;
};

/// A reaction that raises an event.
struct Occurrence {
  std::uint32_t tick, place;  ///< Of the lower cell.
  std::uint32_t axis, raiser;
  friend auto operator<=>(const Occurrence&, const Occurrence&) = default;
};

struct Pass {
  const CompiledGrid& grid;
  const Tick& tick;
  CellBits* cells;
};

/// Falling, rising, sliding and spreading, within blocks.
using MovePass = Stir (*)(const Pass& pass, std::uint32_t chunk);
/// All give the same cells.
MovePass movePass(bool simd);

/// Reactions within blocks at an offset of 0 or 1: any two neighbours share a block at just one of them. At 0, cells
/// also age. Stir::seen has `agents` if any of the blocks has one.
Stir react(const Pass& pass, std::uint32_t chunk, int offset, std::pmr::vector<Occurrence>& occurrences);

/// Liquid with more above it jumps several cells sideways, so that a deep body levels quickly.
Stir press(const Pass& pass, std::uint32_t chunk);

}  // namespace motes::grid
