// A grid as rows, for shaders/godot/cells.gdshaderinc.
#pragma once

#include "motes/grid_view.h"
#include "paint/row_texture.h"

namespace motes::godot {

/// Where the parts are among the rows.
struct GridRows {
  /// A 3D grid has a row and an instance for each cube. A 2D one has a number for each cell, and one instance.
  struct Layer {
    float first = 0;
    std::uint32_t instances = 0;
  };

  float frame = 0;  ///< Its origin and the size of a cube, its three axes, and its size.
  float looks = 0;  ///< For each material, its shades and then its glow, its motion and whether it is translucent.
  Layer opaque{}, translucent{};
};

GridRows writeGrid(const GridView& grid, RowTexture& rows);

}  // namespace motes::godot
