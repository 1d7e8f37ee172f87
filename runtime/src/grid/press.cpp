// Blocks alone move a liquid's surface by a cell at a time, so a deep pool would level like syrup. This pass cuts
// every second row into runs, and mirrors each about its middle as far as there is only fluid.
#include "grid/passes.h"

namespace motes::grid {
namespace {

/// Returns how many cells to either side it may have changed.
int mirrorRun(const Pass& pass, std::uint32_t middle, std::uint32_t step, std::uint32_t key, Stir& stir) {
  const CompiledGrid& grid = pass.grid;
  const std::uint32_t up = grid.lattice.strideY();
  const auto traitsAt = [&](std::uint32_t place) { return grid.traits[pass.cells[place] >> kMaterialShift]; };
  const int reach = pressureReach(grid.lattice.isFlat());
  int changed = 0;
  for (int i = 0; i < reach; ++i) {
    std::uint32_t from = middle - (i + 1) * step, to = middle + i * step;
    const Traits left = traitsAt(from), right = traitsAt(to);
    if (!isFluid(left | right)) break;
    if (((left ^ right) & kWeightBits) == 0) continue;
    if (isHeavier(right, left)) std::swap(from, to);
    const Traits liquid = traitsAt(from), above = traitsAt(from + up), aboveOther = traitsAt(to + up);
    const bool isPressed = isLiquid(liquid) && isLiquid(above) && (pass.cells[from] & kFallingBit) == 0;
    // A bubble under the same liquid is left to rise.
    if (!isPressed || (isLiquid(aboveOther) && !isHeavier(liquid, aboveOther))) continue;
    // A thick liquid jumps less far, and less often.
    const std::uint32_t flow = (liquid & kFlowBits) >> kFlowShift;
    if (flow * reach <= 32U * i) continue;
    stir.couldChange = true;
    if ((mix32(from + key) & 31U) >= flow) continue;
    std::swap(pass.cells[from], pass.cells[to]);
    stir.seen.add(left);
    stir.seen.add(right);
    changed = i + 1;
  }
  return changed;
}

}  // namespace

Stir press(const Pass& pass, std::uint32_t chunk) {
  const Lattice& lattice = pass.grid.lattice;
  const int reach = pressureReach(lattice.isFlat());
  const bool alongZ = !lattice.isFlat() && (pass.tick.number & 4U) != 0;
  const std::uint32_t key = pass.tick.key(Draw::Press), step = alongZ ? lattice.strideZ() : 1;
  // A chunk owns the runs whose middle is at the lower side of one of its cells.
  const Box box = lattice.blocksOf(chunk, 0, pass.tick.upOffset());
  const auto along = alongZ ? &CellIndex::z : &CellIndex::x, across = alongZ ? &CellIndex::x : &CellIndex::z;
  Stir stir;
  for (int y = box.low.y < 0 ? 1 : box.low.y; y <= box.high.y; y += 2) {
    for (int row = box.low.*across; row <= box.high.*across; ++row) {
      // Each row has its own middles, so that they make no seam. They move by half a run on each of its turns.
      const auto shift = static_cast<int>(
          (mix32(y + (static_cast<std::uint32_t>(row) << 16U)) + reach * pass.tick.sideOffset()) & (2 * reach - 1));
      CellIndex middle{.y = y};
      middle.*across = row;
      for (middle.*along = box.low.*along + shift; middle.*along <= box.high.*along; middle.*along += 2 * reach) {
        const int changed = mirrorRun(pass, lattice.placeOf(middle), step, key, stir);
        if (changed == 0) continue;
        for (const int end : {-changed, changed - 1}) {
          CellIndex cell = middle;
          cell.*along += end;
          stir.changed.add(cell);
        }
      }
    }
  }
  return stir;
}

}  // namespace motes::grid
