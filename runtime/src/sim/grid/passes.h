// The passes of a tick, each over the groups of cells that one chunk owns. Any chunks may run at once.
#pragma once

#include <cstring>

#include "base/out_of_memory.h"
#include "effect/compiled_grid.h"

namespace motes::grid {

/// The materials that make a chunk worth a pass of their own.
struct Contents {
  bool agents = false, loads = false;  ///< See kAgentBit and bearsDown.

  /// With a cell's own bits among its traits, or without them for one that may be at rest.
  void add(Traits traits) {
    agents = agents || (traits & kAgentBit) != 0;
    loads = loads || bearsDown(traits);
  }
};

/// A bit for every second layer of a chunk, from the lowest.
using Layers = std::uint64_t;

/// What a pass found in a chunk.
struct DirtyRegion {
  Box changed{};
  Contents seen{};  ///< At least what is in `changed`.
  /// Whether other random numbers could have changed a cell. If not, the same pass is needless until one changes.
  bool couldChange = false;
  /// Of the pressure pass. With none, it is needless wherever the runs lie.
  Layers uneven = ~Layers{0};
};

/// A reaction that raises an event.
struct Occurrence {
  std::uint32_t tick, index;  ///< The Lattice::indexOf the lower cell.
  std::uint32_t axis, raiser;
  friend auto operator<=>(const Occurrence&, const Occurrence&) = default;
};

struct Pass {
  const CompiledGrid& grid;
  const Tick& tick;
  CellBits* cells;
};

/// Whether a row of cells is all of the first one's material.
inline bool isUniform(const CellBits* cells, int count) {
  constexpr std::uint64_t kEach = 0x0001000100010001;
  const std::uint64_t first = cells[0] * kEach;
  std::uint64_t differences = 0;
  int i = 0;
  for (std::uint64_t four = 0; i + 4 <= count; i += 4) {
    std::memcpy(&four, cells + i, sizeof(four));
    differences |= four ^ first;
  }
  for (; i < count; ++i) differences |= cells[i] ^ cells[0];
  return (differences & kWallCell * kEach) == 0;
}

/// Falling, rising, sliding and spreading, within blocks.
using MovePass = DirtyRegion (*)(const Pass& pass, std::uint32_t chunk);
/// All give the same cells.
MovePass movePass(bool simd);

/// Reactions within blocks at an offset of 0 or 1: any two neighbours share a block at just one of them. At 0, cells
/// also age. DirtyRegion::seen has `agents` if any of the blocks has one.
DirtyRegion react(const Pass& pass, std::uint32_t chunk, int offset, FallibleList<Occurrence>& occurrences);

/// The layers in which the pressure pass could reach more than one material. It reads cells that other chunks own, so
/// all chunks finish it before any is pressed.
Layers unevenLayers(const Pass& pass, std::uint32_t chunk);
/// A liquid or a powder with more above it jumps several cells sideways, so that a deep body settles quickly.
DirtyRegion runPressurePass(const Pass& pass, std::uint32_t chunk, Layers uneven);

}  // namespace motes::grid
