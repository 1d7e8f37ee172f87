// Particles' paths against cells.
#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/grid/grid.h"

namespace motes::grid {
namespace {

// What cast-inl.h needs.
using std::clamp, std::isfinite, std::max, std::min;
using Real = double;
using Reals = std::array<double, 3>;
using Ints = std::array<int, 3>;
using GridIn = const Grid&;
constexpr RayHit kMiss;
constexpr Vec3 kUp{0, 1, 0};
RayHit hitAt(float fraction, Vec3 normal) { return {fraction, normal}; }
inline bool isBlocked(GridIn grid, Ints cell) {
  return !isGas(grid.compiled().traitsOf(grid.at({cell[0], cell[1], cell[2]})));
}

#include "sim/grid/cast-inl.h"

}  // namespace

std::optional<Bounds> boundsOfCells(const Grid& grid) {
  if (grid.used().isEmpty()) return std::nullopt;
  const GridInfo& info = grid.compiled().info;
  const Vec3 corner = cornerOf(info);
  // Wider than any rounding, however far the grid is from the effect's origin.
  const float margin = info.cellSize + 1e-5F * length(corner);
  const auto placeOf = [&](CellIndex cell, float beyond) {
    const Vec3 index{static_cast<float>(cell.x), static_cast<float>(cell.y), static_cast<float>(cell.z)};
    return corner + index * info.cellSize + Vec3{beyond, beyond, beyond};
  };
  Bounds bounds{placeOf(grid.used().low, -margin), placeOf(grid.used().high, info.cellSize + margin)};
  // A flat grid stops particles at any depth.
  if (info.size.z == 1) bounds.min.z = -(bounds.max.z = std::numeric_limits<float>::infinity());
  return bounds;
}

RayHit cast(const Grid& grid, const Segment& ray) {
  const GridInfo& info = grid.compiled().info;
  const double side = info.cellSize;
  const auto inCells = [&](Vec3 v) { return Reals{v.x / side, v.y / side, info.size.z == 1 ? 0 : v.z / side}; };
  return walkCells(grid, {info.size.x, info.size.y, info.size.z}, inCells(ray.from - cornerOf(info)),
                   inCells(ray.to - ray.from), kOnFace / side, ray.to.y < ray.from.y);
}

}  // namespace motes::grid
