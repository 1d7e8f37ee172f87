// What a game does with cells.
#include "model/painting.h"
#include "world/grid/grid_set.h"
#include "world/grid/placement.h"
#include "world/world_state.h"

namespace motes {
namespace {

using namespace grid;

Grid* findGrid(WorldState& world, Handle handle, int grid) {
  const Instance* instance = world.instances.find(handle);
  return instance && instance->grids && grid >= 0 && grid < std::ssize(instance->grids->all)
             ? &instance->grids->all[grid]
             : nullptr;
}

CellMaterial materialAt(const Grid& grid, CellIndex cell) {
  return static_cast<CellMaterial>(materialOf(grid.at(cell)));
}

}  // namespace

bool World::paint(Handle instance, int grid, CellMaterial material, const Brush& brush) {
  Grid* found = findGrid(*state_, instance, grid);
  if (!found || !isValid(brush) || static_cast<std::size_t>(material) >= found->compiled().looks.size()) return false;
  const FloatMode mode;
  if (!fitsInMemory([&] { found->paint(brush, material); })) return false;
  if (material != CellMaterial::Empty) state_->instances.findToChange(instance)->life.revive();
  return true;
}

bool World::erase(Handle instance, int grid, const Brush& brush) {
  return paint(instance, grid, CellMaterial::Empty, brush);
}

bool World::readCells(Handle instance, int grid, CellIndex from, CellIndex to, std::vector<CellMaterial>& cells) {
  Grid* found = findGrid(*state_, instance, grid);
  const Box box{from, to};
  if (!found || box.isEmpty() || !found->lattice().whole().contains(from) || !found->lattice().whole().contains(to))
    return false;
  return fitsInMemory([&] {
    found->fetch(true);
    cells.reserve(static_cast<std::size_t>(box.size().x) * box.size().y * box.size().z);
    cells.clear();
    box.forEach([&](CellIndex cell) { cells.push_back(materialAt(*found, cell)); });
  });
}

bool World::countCells(Handle instance, int grid, std::vector<std::size_t>& counts) {
  Grid* found = findGrid(*state_, instance, grid);
  if (!found) return false;
  return fitsInMemory([&] {
    found->fetch(true);
    std::array<std::size_t, kMaterialSlots> all{};
    for (const CellBits cell : found->cells()) ++all[materialOf(cell)];
    counts.assign(all.begin(), all.begin() + std::ssize(found->compiled().looks));
  });
}

std::optional<CellMaterial> World::cell(Handle instance, int grid, CellIndex index) {
  Grid* found = findGrid(*state_, instance, grid);
  if (found) fitsInMemory([&] { found->fetch(false); });
  return found && found->lattice().whole().contains(index) ? std::optional(materialAt(*found, index)) : std::nullopt;
}

std::optional<CellIndex> World::cellAt(Handle instance, int grid, Vec3 position) const {
  const Grid* found = findGrid(*state_, instance, grid);
  if (!found || !isFinite(position)) return std::nullopt;
  const Pose& pose = state_->instances.find(instance)->path.target;
  return grid::cellAt(found->compiled().info, pose.inverseAxes()(state_->space.positionIn(position) - pose.position));
}

GridStats World::gridStats(Handle instance, int grid) const {
  const Grid* found = findGrid(*state_, instance, grid);
  return found ? found->stats() : GridStats{};
}

}  // namespace motes
