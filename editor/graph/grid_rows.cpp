#include "graph/grid_rows.h"

#include <algorithm>

#include "document/grids.h"

namespace motes::editor {
namespace {

bool isNamedIn(const GridDesc& grid, std::string_view material) {
  return std::ranges::any_of(kGridLists, [&](const GridList& list) {
    return std::ranges::any_of(grid.*list.blocks,
                               [&](const Block& block) { return namesMaterial(block, list.family, material); });
  });
}

}  // namespace

GridRows copyGridRows(const GridDesc& grid, const std::function<bool(Tag)>& isChosen) {
  GridDesc carrier;
  if (const Property* size = grid.settings.find("size")) carrier.settings.set(*size);
  for (const GridList& list : kGridLists) {
    std::ranges::copy_if(grid.*list.blocks, std::back_inserter(carrier.*list.blocks), isChosen, &Block::tag);
  }
  const int chosen = static_cast<int>(carrier.materials.size());
  // Until a pass finds no more, since materials become others.
  for (std::size_t before = SIZE_MAX; std::exchange(before, carrier.materials.size()) != carrier.materials.size();) {
    for (const Block& material : grid.materials) {
      const std::string_view name = givenText(material, "name");
      if (isNamedIn(carrier, name) && !findMaterial(carrier.materials, name)) carrier.materials.push_back(material);
    }
  }
  return {std::move(carrier), chosen};
}

void pasteGridRows(GridDesc& grid, GridRows rows) {
  GridDesc& carrier = rows.carrier;
  for (int i = 0; i < std::ssize(carrier.materials); ++i) {
    const Block material = carrier.materials[i];
    const std::string name(givenText(material, "name"));
    const bool isChosen = i < rows.chosenMaterials;
    if (!findMaterial(grid.materials, name)) {
      if (isChosen || !isBuiltinMaterial(name)) grid.materials.push_back(material);
    } else if (isChosen) {
      const Block& copy = grid.materials.emplace_back(copyOfMaterial(grid, material));
      respellMaterial(carrier, name, std::string(givenText(copy, "name")));
    }
  }
  if (const Property* size = grid.settings.find("size")) resizeGrid(carrier, std::get<Value>(size->data));
  for (const auto& [family, key, list] : kGridLists) {
    if (family != Family::Material) std::ranges::copy(carrier.*list, std::back_inserter(grid.*list));
  }
}

}  // namespace motes::editor
