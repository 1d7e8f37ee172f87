// Blocks alone move a surface by a cell at a time, so a deep pool would level like syrup, and a tower of sand stand.
// This pass cuts every second row into runs, and mirrors each about its middle as far as there is only fluid.
#include "sim/grid/passes.h"

namespace motes::grid {
namespace {

/// Whether a cell that is at rest under more of its kind may swap with a lighter fluid.
/// `inward` is the step from it towards the other.
bool isPressed(const Pass& pass, std::uint32_t from, std::uint32_t to, std::uint32_t inward) {
  const std::uint32_t up = pass.grid.lattice.strideY();
  const auto traitsAt = [&](std::uint32_t index) { return pass.grid.traitsOf(pass.cells[index]); };
  const Traits own = traitsAt(from);
  if (!bearsDown(own | pass.cells[from]) || motionOf(own) != motionOf(traitsAt(from + up))) return false;
  // A powder jumps only where the grain above it could slide, so a heap comes to the same rest.
  if (!isLiquid(own)) return isFluid(traitsAt(from + inward + up)) && isHeavier(own, traitsAt(from + inward + up));
  // A bubble under the same liquid is left to rise.
  return !isLiquid(traitsAt(to + up)) || isHeavier(own, traitsAt(to + up));
}

/// Returns how many cells to either side it may have changed.
int mirrorRun(const Pass& pass, std::uint32_t middle, std::uint32_t step, std::uint32_t key, DirtyRegion& dirty) {
  const int reach = pressureReach(pass.grid.lattice.isFlat());
  int changed = 0;
  bool isOpen = true;
  for (int i = 0; isOpen && i < reach; ++i) {
    const std::uint32_t low = middle - (i + 1) * step, high = middle + i * step;
    const Traits left = pass.grid.traitsOf(pass.cells[low]), right = pass.grid.traitsOf(pass.cells[high]);
    isOpen = isFluid(left | right);
    if (((left ^ right) & kWeightBits) == 0) continue;
    const bool back = isHeavier(right, left);
    const std::uint32_t from = back ? high : low, to = back ? low : high;
    const Traits heavy = back ? right : left;
    // A material with little flow jumps less far and less often, and a powder only half as far.
    const std::uint32_t flow = (heavy & kFlowBits) >> kFlowShift;
    if (!isFluid(back ? left : right) || flow * reach <= (isOpen ? 32U : 64U) * i) continue;
    if (!isPressed(pass, from, to, back ? 0 - step : step)) continue;
    dirty.couldChange = true;
    if ((mix32(from + key) & 31U) >= flow) continue;
    std::swap(pass.cells[from], pass.cells[to]);
    dirty.seen.add(left);
    dirty.seen.add(right);
    changed = i + 1;
  }
  return changed;
}

int lowestLayer(const Box& box) { return box.low.y < 0 ? 1 : box.low.y; }

/// Whether a box that is one cell high is all of one material.
bool isLevel(const Pass& pass, const Box& layer) {
  const auto firstOf = [&](int z) { return pass.cells + pass.grid.lattice.indexOf({layer.low.x, layer.low.y, z}); };
  for (int z = layer.low.z; z <= layer.high.z; ++z) {
    if (materialOf(*firstOf(z)) != materialOf(*firstOf(layer.low.z)) || !isUniform(firstOf(z), layer.size().x))
      return false;
  }
  return true;
}

}  // namespace

Layers unevenLayers(const Pass& pass, std::uint32_t chunk) {
  const Lattice& lattice = pass.grid.lattice;
  const int reach = pressureReach(lattice.isFlat());
  const Box box = lattice.blocksOf(chunk, 0, pass.tick.upOffset());
  if (box.isEmpty()) return 0;
  const Box reached = box.grown({reach, 0, reach}).within(lattice.whole());
  Layers uneven = 0, layer = 1;
  for (int y = lowestLayer(box); y <= box.high.y; y += 2, layer <<= 1U) {
    if (!isLevel(pass, {{reached.low.x, y, reached.low.z}, {reached.high.x, y, reached.high.z}})) uneven |= layer;
  }
  return uneven;
}

DirtyRegion runPressurePass(const Pass& pass, std::uint32_t chunk, Layers uneven) {
  const Lattice& lattice = pass.grid.lattice;
  const int reach = pressureReach(lattice.isFlat());
  const bool alongZ = !lattice.isFlat() && (pass.tick.number & 4U) != 0;
  const std::uint32_t key = pass.tick.key(Draw::Pressure), step = alongZ ? lattice.strideZ() : 1;
  // A chunk owns the runs whose middle is at the lower side of one of its cells.
  const Box box = lattice.blocksOf(chunk, 0, pass.tick.upOffset());
  const auto along = alongZ ? &CellIndex::z : &CellIndex::x, across = alongZ ? &CellIndex::x : &CellIndex::z;
  // In a cycle of phases a row's middles visit every cell, so that they make no seam. Each turn moves them by half a
  // run.
  const std::uint32_t number = pass.tick.number;
  const std::uint32_t travel =
      reach * pass.tick.sideOffset() + (lattice.isFlat() ? number & 4U : 0) + (number >> 2U & 2U) + (number >> 4U & 1U);
  DirtyRegion dirty{.uneven = uneven};
  for (int y = lowestLayer(box); uneven != 0; y += 2, uneven >>= 1U) {
    if ((uneven & 1U) == 0) continue;
    for (int row = box.low.*across; row <= box.high.*across; ++row) {
      const auto shift =
          static_cast<int>((mix32(y + (static_cast<std::uint32_t>(row) << 16U)) + travel) & (2 * reach - 1));
      CellIndex middle{.y = y};
      middle.*across = row;
      for (middle.*along = box.low.*along + shift; middle.*along <= box.high.*along; middle.*along += 2 * reach) {
        const int changed = mirrorRun(pass, lattice.indexOf(middle), step, key, dirty);
        if (changed == 0) continue;
        for (const int end : {-changed, changed - 1}) {
          CellIndex cell = middle;
          cell.*along += end;
          dirty.changed.add(cell);
        }
      }
    }
  }
  return dirty;
}

}  // namespace motes::grid
