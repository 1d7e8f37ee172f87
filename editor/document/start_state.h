// The painted cells that a grid starts with, unpacked so that they can be changed.
#pragma once

#include <span>

#include "authoring/model.h"
#include "document/grids.h"

namespace motes::editor {

/// Cells that were painted when the grid was larger are left out.
class StartState {
 public:
  explicit StartState(const GridDesc& grid);

  void paint(const std::string& material, const Brush& brush);
  /// Replaces every cell with those that World::readCells gave. False if they are of a grid of another size.
  bool take(std::span<const CellMaterial> cells, const GridInfo& grid);
  void writeTo(GridDesc& grid) const;

 private:
  [[nodiscard]] std::uint8_t valueFor(const std::string& material);
  void set(CellIndex cell, std::uint8_t value, bool isEmpty);

  Painting painting_;
  /// Where fills or an image put cells. Elsewhere an erased cell is simply unpainted, so that a later fill shows.
  std::vector<CellBox> filled_;
};

}  // namespace motes::editor
