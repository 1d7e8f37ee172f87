#include "paint/grid_rows.h"

namespace motes::godot {
namespace {

/// Each number is whole and below 2²⁴, so that it survives as a float.
GridRows::Layer writeCubes(const GridView& grid, std::span<const Cube> GridChunk::* layer, RowTexture& rows) {
  GridRows::Layer written{rows.end()};
  for (const GridChunk& chunk : grid.chunks) {
    const std::span<const Cube> cubes = chunk.*layer;
    std::ranges::transform(cubes, rows.allocate(cubes.size()).begin(), [&](const Cube& cube) {
      const auto withByte = [&](int first, unsigned shift, std::uint32_t byte) {
        return static_cast<float>(first + ((cube.place >> shift) & 15U) * grid.cubeSize + (byte << 16U));
      };
      return Row{withByte(chunk.first.x, 0, cube.cell.shade),
                 withByte(chunk.first.y, 4, static_cast<std::uint32_t>(cube.cell.material)),
                 withByte(chunk.first.z, 8, cube.neighbours >> 24U), static_cast<float>(cube.neighbours & 0xffffffU)};
    });
    written.instances += cubes.size();
  }
  return written;
}

GridRows::Layer writeCells(const GridView& grid, RowTexture& rows) {
  const GridRows::Layer written{rows.end(), 1};
  const std::span<Row> cells = rows.allocate((static_cast<std::size_t>(grid.size.x) * grid.size.y + 3) / 4);
  std::ranges::fill(cells, Row{});
  for (const GridChunk& chunk : grid.chunks) {
    auto cell = chunk.cells.begin();
    for (int y = 0; y < chunk.size.y; ++y) {
      const std::size_t start = static_cast<std::size_t>(chunk.first.y + y) * grid.size.x + chunk.first.x;
      for (std::size_t i = start; i < start + chunk.size.x; ++i, ++cell)
        cells[i / 4][i % 4] = static_cast<float>(cell->shade + 256 * static_cast<int>(cell->material));
    }
  }
  return written;
}

}  // namespace

GridRows writeGrid(const GridView& grid, RowTexture& rows) {
  const Vec3 size{static_cast<float>(grid.size.x), static_cast<float>(grid.size.y), static_cast<float>(grid.size.z)};
  GridRows written{.frame = rows.append({rowOf(grid.origin, static_cast<float>(grid.cubeSize)), rowOf(grid.x),
                                         rowOf(grid.y), rowOf(grid.z), rowOf(size)}),
                   .looks = rows.end()};
  for (const CellLook& look : grid.looks) {
    rows.append(std::span<const Color>(look.shades));
    rows.append({Row{look.glow, static_cast<float>(look.motion), look.isTranslucent ? 1.F : 0.F, 0}});
  }
  if (grid.size.z == 1) {
    written.opaque = written.translucent = writeCells(grid, rows);
  } else {
    written.opaque = writeCubes(grid, &GridChunk::opaque, rows);
    written.translucent = writeCubes(grid, &GridChunk::translucent, rows);
  }
  return written;
}

}  // namespace motes::godot
