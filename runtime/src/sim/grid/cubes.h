// The cells of a chunk of a 3D grid that have a face to show.
#pragma once

#include <span>

#include "sim/grid/grid.h"

namespace motes::grid {

inline constexpr std::size_t kMostCubesInChunk = std::size_t{16} * 16 * 16;

struct CubeCounts {
  std::uint32_t opaque = 0, translucent = 0;
};

/// Writes the opaque ones from the front of `cubes`, and the translucent ones from its back. `cubeSize` is 1, 2 or 4.
CubeCounts findCubes(const Grid& grid, std::uint32_t chunk, int cubeSize, std::span<Cube, kMostCubesInChunk> cubes);

}  // namespace motes::grid
