// Grids in hashes and snapshots. Both take the cells along x, then y, then z, and know nothing of walls or chunks.
#include <algorithm>
#include <utility>

#include "world/grid/grid_set.h"
#include "world/instance.h"
#include "world/saved_effect.h"

namespace motes {
namespace {

using namespace grid;

constexpr std::uint8_t kLongestGap = 255;

template <class Archive, class Clock>
void transferClock(Archive& archive, Clock& clock) {
  archive(clock.seed, clock.ticks, clock.strokes, clock.credit);
}

/// Puts a saved cell into a grid that may have changed. The old and new grids share the middle of their floors.
void putCell(Grid& grid, CellIndex savedSize, CellIndex cell, CellMaterial material, std::uint32_t shade) {
  const CellIndex size = grid.lattice().size;
  cell = {cell.x + (size.x - savedSize.x) / 2, cell.y, cell.z + (size.z - savedSize.z) / 2};
  if (material == CellMaterial::Empty || (size != savedSize && !grid.lattice().whole().contains(cell))) return;
  const auto number = static_cast<std::uint32_t>(material);
  const Traits traits = grid.compiled().traits[number];
  if (isGas(traits) || isStatic(traits)) shade &= ~kFallingBit;
  grid.cells()[grid.lattice().indexOf(cell)] = number << kMaterialShift | shade;
}

/// With no grid, it only skips the saved cells.
void readCells(ArchiveReader& in, CellIndex size, const EffectMapping::Grid& mapping, Grid* grid) {
  const int count = size.x * size.y * size.z;
  CellIndex cell;
  int index = 0;
  while (index < count) {
    const auto material = in.read<std::uint8_t>(), shade = in.read<std::uint8_t>();
    if (!in.require(material == 0 ? shade > 0 : material < mapping.materials.size())) return;
    if (material != 0 && grid)
      putCell(*grid, size, cell, mapping.materials[material].value_or(CellMaterial::Empty), shade);
    const int passed = material == 0 ? shade : 1;
    index += passed;
    cell.x += passed;
    if (cell.x >= size.x) cell = {index % size.x, index / size.x % size.y, index / size.x / size.y};
  }
  in.require(index == count);
}

}  // namespace

std::uint64_t digestOfGrids(const Instance& instance) {
  std::uint64_t all = 0;
  for (const Grid& grid : instance.grids->all) {
    std::uint64_t sum = 0, index = 0;
    grid.lattice().whole().forEach([&](CellIndex cell) {
      if (const CellBits bits = grid.at(cell); bits != 0) sum += mix64(index << 16U | bits);
      ++index;
    });
    all += combine(grid.compiled().key, sum);
  }
  return all;
}

// Two bytes: a material and its shade, or 0 and a count of empty cells.
void writeGrids(ArchiveWriter& out, const Instance& instance) {
  for (const Grid& grid : instance.grids->all) {
    transferClock(out, grid.clock);
    std::uint8_t gap = 0;
    const auto endGap = [&] {
      if (gap > 0) out(std::uint8_t{0}, std::exchange(gap, 0));
    };
    grid.lattice().whole().forEach([&](CellIndex cell) {
      const CellBits bits = grid.at(cell);
      if (bits != 0 || ++gap == kLongestGap) endGap();
      if (bits != 0) out(static_cast<std::uint8_t>(materialOf(bits)), static_cast<std::uint8_t>(bits));
    });
    endGap();
  }
}

void readGrids(ArchiveReader& in, Instance& instance, const EffectMapping& mapping) {
  std::pmr::vector<Grid>& grids = instance.grids->all;
  for (std::size_t saved = 0; saved < mapping.grids.size(); ++saved) {
    const EffectMapping::Index index = mapping.grids[saved].index;
    Grid::Clock clock;
    transferClock(in, clock);
    in.require(clock.credit >= 0 && clock.credit < 1);
    readCells(in, mapping.saved.grids[saved].size, mapping.grids[saved], index ? &grids[*index] : nullptr);
    if (!index) continue;
    grids[*index].clock = clock;
    grids[*index].wakeAll();
  }
  for (std::uint32_t index = 0; index < grids.size(); ++index) {
    if (std::ranges::find(mapping.grids, index, &EffectMapping::Grid::index) == mapping.grids.end())
      grids[index].start(instance.seed);
  }
}

}  // namespace motes
