// Where the grids of an instance lie in their one buffer, and the GLSL that tells kernels so.
#pragma once

#include <string>
#include <vector>

#include "effect/compiled_effect.h"

namespace motes::gl {

/// Where a grid's sections start, in words.
struct GridSections {
  std::size_t traits = 0;
  std::size_t lifespans = 0;  ///< For each material, a byte each: its first shades, what it becomes, whether it ages.
  std::size_t pairs = 0;
  /// Four words each: its threshold; a byte each for `first`, `second` and `isLast`; its raiser's threshold; its
  /// raiser.
  std::size_t outcomes = 0;
  std::size_t clock = 0;    ///< The number of the tick after those that are running, the grid's seed, and its key.
  std::size_t wokenAt = 0;  ///< For each chunk, what the clock said when it was last woken.
  std::size_t changed = 0;  ///< For each chunk, whether it has changed since it was last sent to the CPU.
  std::size_t cells = 0;
};

/// What a dispatch of cells_tick.comp or cells_upkeep.comp does.
enum class GridPass : std::uint32_t { React, Move, Pressure, Count };
enum class GridTask : std::uint32_t { Pour, Drain, Paint, Leave, Clock };

struct GridMemory {
  /// The buffer starts with a count of the cells that particles have left, the heads of their lists, and room for them.
  explicit GridMemory(const CompiledEffect& compiled);

  /// kGrids and the names of src/effect/grid_rules.h, and then shaders/compute/cells.glsl.
  [[nodiscard]] std::string text() const;
  /// A grid's sections up to its clock.
  [[nodiscard]] std::vector<std::uint32_t> tablesOf(std::size_t grid) const;

  const CompiledEffect& effect;
  std::uint32_t leftRoom = 0, leftBuckets = 1;
  std::vector<GridSections> grids;
  std::size_t words = 0;
};

}  // namespace motes::gl
