#include "world/grid/placement.h"

namespace motes::grid {

std::optional<CellIndex> cellAt(const GridInfo& grid, Vec3 position) {
  const Vec3 offset = position - cornerOf(grid);
  const auto along = [&](float metres, int cells) {
    const double cell = static_cast<double>(metres) / grid.cellSize;
    return cell >= 0 && cell < cells ? static_cast<int>(cell) : -1;
  };
  const CellIndex cell{along(offset.x, grid.size.x), along(offset.y, grid.size.y),
                       grid.size.z == 1 ? 0 : along(offset.z, grid.size.z)};
  return std::min({cell.x, cell.y, cell.z}) < 0 ? std::nullopt : std::optional(cell);
}

GridView placedView(const WorldContext& world, const Instance& instance, const GridInfo& grid) {
  const Pose& pose = instance.path.target;
  const Axes axes = pose.axes();
  const auto step = [&](Vec3 axis) { return world.space.vectorOut(axis * grid.cellSize); };
  return {.size = grid.size,
          .origin = world.space.positionOut(pose.positionOf(cornerOf(grid))),
          .x = step(axes.x),
          .y = step(axes.y),
          .z = step(axes.z)};
}

Bounds boundsOf(const GridView& view, const Box& cells) {
  const auto times = [](Vec3 axis, int count) { return axis * static_cast<float>(count); };
  const CellIndex size = cells.size();
  const Vec3 x = times(view.x, size.x), y = times(view.y, size.y), z = times(view.z, size.z);
  const Vec3 middle = view.origin + times(view.x, cells.low.x) + times(view.y, cells.low.y) +
                      times(view.z, cells.low.z) + (x + y + z) * 0.5F;
  const Vec3 half = (absolute(x) + absolute(y) + absolute(z)) * 0.5F;
  return {middle - half, middle + half};
}

float detailOf(const WorldContext& world, const Instance& instance, const CompiledGrid& grid) {
  if (grid.quality > world.budget.quality) return 0;
  const Pose& pose = instance.path.target;
  return grid.lod ? lodShare(*grid.lod, world.viewers, pose.positionOf(grid.info.position), pose.meanScale()) : 1;
}

}  // namespace motes::grid
