// Particles' paths against cells.
#include <cmath>
#include <tuple>

#include "sim/grid/grid.h"

namespace motes::grid {
namespace {

using Triple = std::array<double, 3>;

/// A path in units of cells, visited a cell at a time.
class Walk {
 public:
  Walk(const GridInfo& grid, const Ray& ray) : size_{grid.size.x, grid.size.y, grid.size.z} {
    const auto inCells = [&](Vec3 v) {
      const double side = grid.cellSize;
      return Triple{v.x / side, v.y / side, grid.size.z == 1 ? 0 : v.z / side};
    };
    from_ = inCells(ray.from - cornerOf(grid));
    path_ = inCells(ray.to - ray.from);
  }

  /// Goes to the first cell. False if the path misses the grid.
  bool enter() {
    double exit = 1;
    for (int i = 0; i < 3; ++i) {
      if (!std::isfinite(from_[i] + path_[i]) || (path_[i] == 0 && (from_[i] < 0 || from_[i] >= size_[i])))
        return false;
      if (path_[i] == 0) continue;
      const double low = -from_[i] / path_[i], high = (size_[i] - from_[i]) / path_[i];
      if (std::min(low, high) > fraction_) std::tie(axis_, fraction_) = std::pair(i, std::min(low, high));
      exit = std::min(exit, std::max(low, high));
    }
    if (fraction_ >= exit) return false;
    lean(0);
    return true;
  }

  /// Takes the cell that is this many cells along each axis from where it is.
  void lean(double offset) {
    for (int i = 0; i < 3; ++i)
      cell_[i] = static_cast<int>(std::clamp(from_[i] + path_[i] * fraction_ + offset, 0.0, size_[i] - 1.0));
  }

  /// False at the end of the path, or of the grid.
  bool advance() {
    int axis = -1;
    double nearest = 1;
    for (int i = 0; i < 3; ++i) {
      const double fraction = path_[i] == 0 ? 1 : (cell_[i] + (path_[i] > 0 ? 1 : 0) - from_[i]) / path_[i];
      if (fraction < nearest) std::tie(axis, nearest) = std::pair(i, fraction);
    }
    if (axis < 0) return false;
    std::tie(axis_, fraction_) = std::pair(axis, nearest);
    cell_[axis] += path_[axis] > 0 ? 1 : -1;
    return cell_[axis] >= 0 && cell_[axis] < size_[axis];
  }

  [[nodiscard]] CellIndex cell() const { return {cell_[0], cell_[1], cell_[2]}; }
  [[nodiscard]] bool isAtStart() const { return axis_ < 0; }
  /// Where it entered the cell.
  [[nodiscard]] RayHit hit() const {
    const auto part = [&](int i) { return i != axis_ ? 0.F : path_[i] > 0 ? -1.F : 1.F; };
    return {static_cast<float>(std::max(fraction_, 0.0)), {part(0), part(1), part(2)}};
  }

 private:
  std::array<int, 3> size_, cell_{};
  Triple from_{}, path_{};
  double fraction_ = 0;
  int axis_ = -1;
};

}  // namespace

RayHit cast(const Grid& grid, const Ray& ray) {
  Walk walk(grid.compiled().info, ray);
  if (!walk.enter()) return {};
  const auto isBlocked = [&] { return !isGas(grid.compiled().traitsOf(grid.at(walk.cell()))); };
  for (const double side : {1, -1, 0}) {
    if (!walk.isAtStart() || !isBlocked()) break;
    walk.lean(side * kOnFace / grid.compiled().info.cellSize);
  }
  if (walk.isAtStart() && isBlocked()) {
    // A buried particle sinks no deeper, and one that is thrown up from inside, as by a reaction, gets out.
    if (ray.to.y < ray.from.y) return {0, {0, 1, 0}};
    while (isBlocked()) {
      if (!walk.advance()) return {};
    }
  }
  while (!isBlocked()) {
    if (!walk.advance()) return {};
  }
  return walk.hit();
}

}  // namespace motes::grid
