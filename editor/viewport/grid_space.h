// Between a grid's cells and the world.
#pragma once

#include <QVector3D>

#include "document/grids.h"
#include "viewport/outline.h"

namespace motes::editor {

/// A place in cells counts from the grid's lowest corner, so the middle of the first cell is at 0.5.
struct GridSpace {
  explicit GridSpace(const GridDesc& grid);

  [[nodiscard]] bool isFlat() const { return size[2] == 1; }
  [[nodiscard]] CellBox whole() const { return {{}, {size[0] - 1, size[1] - 1, size[2] - 1}}; }
  [[nodiscard]] QVector3D toWorld(const QVector3D& cells) const { return origin + cells * cellSize; }
  [[nodiscard]] QVector3D toCells(const QVector3D& place) const { return (place - origin) / cellSize; }
  [[nodiscard]] QVector3D middleOf(const CellBox& box) const;
  /// In the world: a box's edges or, in a flat grid, a rectangle.
  [[nodiscard]] std::vector<Polyline> outlineOf(const CellBox& box) const;

  /// The box with its middle as near that place in the world as the walls allow.
  [[nodiscard]] CellBox movedTo(CellBox box, const QVector3D& place) const;
  /// Stretched about its middle, along one axis or with -1 along all, as far as the walls.
  [[nodiscard]] CellBox stretched(CellBox box, int axis, double factor) const;

  std::array<int, 3> size;
  float cellSize;
  QVector3D origin;
};

}  // namespace motes::editor
