// Between a grid's cells and the world.
#pragma once

#include "document/grids.h"
#include "viewport/outline.h"

namespace motes::editor {

/// A position in cells counts from the grid's lowest corner, so the middle of the first cell is at 0.5.
struct GridSpace {
  explicit GridSpace(const GridDesc& grid);

  [[nodiscard]] bool isFlat() const { return size[2] == 1; }
  [[nodiscard]] CellBox whole() const { return {{}, {size[0] - 1, size[1] - 1, size[2] - 1}}; }
  [[nodiscard]] glm::vec3 toWorld(const glm::vec3& cells) const { return origin + cells * cellSize; }
  [[nodiscard]] glm::vec3 toCells(const glm::vec3& position) const { return (position - origin) / cellSize; }
  [[nodiscard]] glm::vec3 middleOf(const CellBox& box) const;
  /// In the world: a box's edges or, in a flat grid, a rectangle.
  [[nodiscard]] std::vector<Polyline> outlineOf(const CellBox& box) const;

  /// The box with its middle as near that position in the world as the walls allow.
  [[nodiscard]] CellBox movedTo(CellBox box, const glm::vec3& position) const;
  /// Stretched about its middle, along one axis or with -1 along all, as far as the walls.
  [[nodiscard]] CellBox stretched(CellBox box, int axis, double factor) const;

  std::array<int, 3> size;
  float cellSize;
  glm::vec3 origin;
};

}  // namespace motes::editor
