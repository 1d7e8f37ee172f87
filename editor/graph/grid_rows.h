// Copying rows from one grid to another, or to the same.
#pragma once

#include "document/blocks.h"

namespace motes::editor {

struct GridRows {
  GridDesc carrier;         ///< A grid that exists only to hold the copied rows.
  int chosenMaterials = 0;  ///< How many were selected. Those after them are there because a row names them.
};

GridRows copyGridRows(const GridDesc& grid, const std::function<bool(Tag)>& isChosen);
/// A chosen material gets a free name, and one that is only needed is added if the grid has none of that name.
void pasteGridRows(GridDesc& grid, GridRows rows);

}  // namespace motes::editor
