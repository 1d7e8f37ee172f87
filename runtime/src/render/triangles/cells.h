// Grids as plain quads: see shaders/cells_flat.glsl and cells_cube.glsl.
#pragma once

#include "render/triangles/painter.h"

namespace motes::render {

class CellPainter {
 public:
  /// A 2D grid is drawn at once. A 3D one's faces join the solids.
  void add(const GridView& grid, bool inGamma, const View& view, Painter& painter);

 private:
  /// What a cell's neighbours do to its colour.
  enum class Relief : std::uint8_t { None, Top, Underside };

  void addFlat(const GridView& grid, const View& view, Painter& painter);
  void addCube(const Cube& cube, CellIndex first, const GridView& grid, const View& view, Painter& painter) const;
  void gather(const GridView& grid);
  [[nodiscard]] Cell cellAt(int x, int y) const;
  Rgba8 colorAt(int x, int y, const GridView& grid, const Painter& painter);

  bool inGamma_ = false;
  CellIndex low_, high_;                       ///< The corners of what is in view, with the high one left out.
  std::vector<Cell> cells_;                    ///< Those.
  std::vector<std::optional<Rgba8>> palette_;  ///< By material, shade and relief, as they are needed.
};

}  // namespace motes::render
