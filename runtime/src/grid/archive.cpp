// Grids in hashes and snapshots. Both take the cells along x, then y, then z, and know nothing of walls or chunks.
#include "world/archive.h"

#include <utility>

#include "grid/grid.h"
#include "world/instance.h"

namespace motes {
namespace {

using namespace grid;

constexpr std::uint8_t kLongestGap = 255;

template <class Archive, class Clock>
void transferClock(Archive& archive, Clock& clock) {
  archive(clock.seed, clock.ticks, clock.strokes, clock.credit);
}

bool isPossible(const CompiledGrid& grid, std::uint32_t material, std::uint32_t shade) {
  if (material >= grid.looks.size()) return false;
  return (shade & kFallingBit) == 0 || (!isGas(grid.traits[material]) && !isStatic(grid.traits[material]));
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

void readGrids(ArchiveReader& in, Instance& instance) {
  for (Grid& grid : instance.grids->all) {
    transferClock(in, grid.clock);
    in.require(grid.clock.credit >= 0 && grid.clock.credit < 1);
    int gap = 0;
    grid.lattice().whole().forEach([&](CellIndex cell) {
      if (gap == 0 && !in.problem()) {
        const auto material = in.read<std::uint8_t>();
        const auto shade = in.read<std::uint8_t>();
        if (!in.require(material == 0 ? shade > 0 : isPossible(grid.compiled(), material, shade))) return;
        if (material == 0) gap = shade;
        if (material != 0) grid.cells()[grid.lattice().placeOf(cell)] = material << kMaterialShift | shade;
      }
      if (gap > 0) --gap;
    });
    if (!in.require(gap == 0)) return;
    grid.wakeAll();
  }
}

}  // namespace motes
