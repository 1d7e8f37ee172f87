#include "document/grids.h"

#include <algorithm>
#include <cmath>

#include "document/operations.h"

namespace motes::editor {
namespace {

constexpr std::size_t kLongestMaterialName = 64;

std::array<int, 3> cellsOf(const Block& block, Family family, std::string_view property, double least) {
  const auto parts = constantOf(builtinCatalog(), block, family, property).value_or(std::array<double, 4>{});
  const auto whole = [&](int axis) { return static_cast<int>(std::clamp<double>(parts[axis], least, kMaxGridCells)); };
  return {whole(0), whole(1), whole(2)};
}

Value valueOf(const std::array<int, 3>& cells) { return vectorValue({1.0 * cells[0], 1.0 * cells[1], 1.0 * cells[2]}); }

/// A box given as shares of the grid's sides.
Block makeRegion(const GridDesc& grid, const char* material, const Coordinates& from, const Coordinates& to) {
  const std::array size = sizeOf(grid);
  CellBox box;
  for (int axis = 0; axis < 3; ++axis) {
    box.low[axis] = std::min(static_cast<int>(from[axis] * size[axis]), size[axis] - 1);
    box.high[axis] = std::max(static_cast<int>(to[axis] * size[axis]) - 1, box.low[axis]);
  }
  Block region;
  if (material) region.set({"material", std::string(material)});
  setBox(region, box);
  return region;
}

void forEachRegion(GridDesc& grid, const std::function<void(CellBox&)>& change) {
  for (const auto& [family, key, list] : kGridLists) {
    if (!isRegion(family)) continue;
    for (Block& region : grid.*list) {
      const CellBox old = boxOf(region, family);
      CellBox box = old;
      change(box);
      if (box != old) setBox(region, box);
    }
  }
}

/// Stops the events that leave cells in the grid, and that `matches`, from doing so.
void stopLeavingCells(EffectDesc& effect, const GridDesc& grid, const std::function<bool(const Block&)>& matches) {
  for (EmitterDesc& emitter : effect.emitters) {
    for (auto event = emitter.events.begin(); event != emitter.events.end();) {
      const bool isStopped = gridOfEvent(effect, *event) == &grid && matches(*event);
      if (isStopped) {
        event->erase("material");
        event->erase("grid");
      }
      event = isStopped && isIdleEvent(*event) ? emitter.events.erase(event) : event + 1;
    }
  }
}

/// With an empty `to`, those cells are no longer painted.
void renamePainted(GridDesc& grid, std::string_view from, const std::string& to) {
  std::optional<Painting> painting = decodePainting(givenText(grid.settings, "painted"));
  if (!painting) return;
  const auto found =
      std::ranges::find_if(painting->materials, [&](const std::string& name) { return equalIgnoringCase(name, from); });
  if (found == painting->materials.end()) return;
  *found = to;
  if (to.empty()) std::ranges::replace(painting->cells, found - painting->materials.begin() + 1, std::uint8_t{0});
  const std::string text = encodePainting(*painting);
  text.empty() ? grid.settings.erase("painted") : grid.settings.set({"painted", text});
}

void renameMaterial(EffectDesc& effect, GridDesc& grid, Block& material, const std::string& name) {
  const std::string old(givenText(material, "name"));
  if (isBuiltinMaterial(old)) {
    material = wholeMaterial(material);
    return material.set({"name", name});
  }
  material.set({"name", name});
  renamePainted(grid, old, name);
  respellMaterial(grid, old, name);
  for (EmitterDesc& emitter : effect.emitters) {
    for (Block& event : emitter.events) {
      if (gridOfEvent(effect, event) == &grid && namesMaterial(event, Family::Event, old))
        event.set({"material", name});
    }
  }
}

}  // namespace

std::array<int, 3> sizeOf(const GridDesc& grid) {
  std::array size = cellsOf(grid.settings, Family::Grid, "size", 1);
  while (1.0 * size[0] * size[1] * size[2] > kMaxGridCells) *std::ranges::max_element(size) /= 2;
  return size;
}

bool isRegion(Family family) { return family == Family::Fill || family == Family::Source || family == Family::Drain; }

CellBox boxOf(const Block& region, Family family) {
  CellBox box{cellsOf(region, family, "from", 0), cellsOf(region, family, "to", 0)};
  for (int axis = 0; axis < 3; ++axis) {
    if (box.low[axis] > box.high[axis]) std::swap(box.low[axis], box.high[axis]);
  }
  return box;
}

void setBox(Block& region, const CellBox& box) {
  region.set({"from", valueOf(box.low)});
  region.set({"to", valueOf(box.high)});
}

std::vector<std::string> materialNames(const GridDesc& grid) {
  std::vector<std::string> names;
  for (const Block& material : materialsOf(grid)) names.emplace_back(givenText(material, "name"));
  return names;
}

bool isBuiltinMaterial(std::string_view name) { return findMaterial(builtinMaterials(), name).has_value(); }

bool namesMaterial(const Block& block, Family family, std::string_view name) {
  return std::ranges::any_of(builtinDeclaration(family)->properties, [&](const PropertyDecl& property) {
    return property.kind == PropertyKind::Material && block.find(property.name) &&
           equalIgnoringCase(givenText(block, property.name), name);
  });
}

const GridDesc* gridOfMaterials(const EffectDesc& effect, Tag block) {
  BlockLocation location;
  const Block* found = findBlock(effect, block, &location);
  if (!found) return nullptr;
  return location.grid >= 0 ? &effect.grids[location.grid] : gridOfEvent(effect, *found);
}

Block wholeMaterial(const Block& material) {
  Block whole = material;
  const std::string_view name = givenText(material, "name");
  if (!isBuiltinMaterial(name)) return whole;
  const Block& builtin = builtinMaterials()[static_cast<std::size_t>(*findMaterial(builtinMaterials(), name))];
  for (const Property& property : builtin.properties) {
    if (!whole.find(property.name)) whole.set(property);
  }
  return whole;
}

Block copyOfMaterial(const GridDesc& grid, const Block& material) {
  Block copy = wholeMaterial(material);
  copy.set({"name", uniqueMaterialName(grid, givenText(material, "name"))});
  return copy;
}

GridDesc makeGrid(bool isFlat) {
  GridDesc grid;
  grid.settings.set({"name", std::string("grid")});
  grid.settings.set({"size", isFlat ? valueOf({200, 150, 1}) : valueOf({64, 48, 64})});
  grid.settings.set({"cellSize", numberValue(isFlat ? 0.02 : 0.05)});
  if (isFlat) grid.settings.set({"tickRate", std::int64_t{120}});
  grid.fills = {makeRegion(grid, "water", {0, 0, 0}, {1, 0.12, 1}),
                makeRegion(grid, "stone", {0.4, 0.45, 0.4}, {0.6, 0.48, 0.6})};
  grid.sources = {makeGridBlock(grid, Family::Source)};
  return grid;
}

Block makeGridBlock(const GridDesc& grid, Family family) {
  if (family == Family::Fill) return makeRegion(grid, "sand", {0.35, 0.6, 0.35}, {0.65, 0.8, 0.65});
  if (family == Family::Drain) return makeRegion(grid, nullptr, {0.45, 0, 0.45}, {0.55, 0.02, 0.55});
  Block block = makeBlock(builtinCatalog(), family);
  if (family == Family::Source) {
    block = makeRegion(grid, "sand", {0.48, 0.94, 0.48}, {0.52, 0.96, 0.52});
    block.set({"rate", numberValue(300)});
  } else if (family == Family::Material) {
    constexpr const char* kColors[] = {"#c85a8c", "#5ab89a", "#9a7ad8", "#d8d8c8", "#b8583c"};
    block.set({"name", uniqueMaterialName(grid, "material")});
    block.set({"density", numberValue(1400)});
    block.set({"color", Value{Constant{*colorFromHex(kColors[grid.materials.size() % std::size(kColors)]), 4, true}}});
  } else {
    block.set({"material", grid.materials.empty() ? "sand" : std::string(givenText(grid.materials.back(), "name"))});
    block.set({"touching", std::string("fire")});
    block.set({"becomes", std::string(givenText(block, "material") == "stone" ? "stone" : "fire")});
    block.set({"chance", numberValue(0.1)});
  }
  return block;
}

std::string uniqueGridName(const EffectDesc& effect, std::string_view wanted) {
  return firstFree(wanted.empty() ? "grid" : wanted, [&](const std::string& name) {
    return std::ranges::any_of(effect.grids, [&](const GridDesc& grid) {
      return grid.name() == name || givenText(grid.settings, "id") == name;
    });
  });
}

std::string uniqueMaterialName(const GridDesc& grid, std::string_view wanted) {
  const std::vector<Block> all = materialsOf(grid);
  return firstFree(wanted, [&](const std::string& name) { return findMaterial(all, name).has_value(); });
}

std::string whyNotGridName(const EffectDesc& effect, Tag tag, std::string_view name) {
  BlockLocation location;
  const Block* block = findBlock(effect, tag, &location);
  if (name.empty()) return "It needs a name.";
  if (location.family == Family::Grid) {
    return std::ranges::count(effect.grids, name, &GridDesc::name) > 0 ? "Another grid has that name." : "";
  }
  if (name.size() > kLongestMaterialName || name.find_first_of(",;") != std::string_view::npos) {
    return "A material's name has at most 64 characters, and no comma or semicolon.";
  }
  const bool isRespelled = block && equalIgnoringCase(givenText(*block, "name"), name) && !isBuiltinMaterial(name);
  const bool isTaken = block && findMaterial(materialsOf(effect.grids[location.grid]), name) && !isRespelled;
  return isTaken ? "Another material has that name." : "";
}

int addGrid(EffectDesc& effect, GridDesc grid) {
  const std::string id(givenText(grid.settings, "id"));
  if (uniqueGridName(effect, id) != id) grid.settings.erase("id");
  grid.settings.set({"name", uniqueGridName(effect, grid.name())});
  grid.settings.tag = 0;
  for (const GridList& list : kGridLists) {
    for (Block& block : grid.*list.blocks) block.tag = 0;
  }
  effect.grids.push_back(std::move(grid));
  return static_cast<int>(effect.grids.size()) - 1;
}

void moveClear(GridDesc& grid, const EffectDesc& effect) {
  const auto positionOf = [](const GridDesc& each) { return *constantOf(each.settings, Family::Grid, "position"); };
  const auto halfWidthOf = [](const GridDesc& each) {
    return sizeOf(each)[0] * (*constantOf(each.settings, Family::Grid, "cellSize"))[0] / 2;
  };
  const auto position = positionOf(grid);
  double right = -HUGE_VAL;
  bool isCovering = false;
  for (const GridDesc& other : effect.grids) {
    right = std::max(right, positionOf(other)[0] + halfWidthOf(other));
    isCovering = isCovering || std::abs(positionOf(other)[0] - position[0]) < halfWidthOf(other) + halfWidthOf(grid);
  }
  if (!isCovering) return;
  grid.settings.set(
      {"position", vectorValue({std::ceil((right + halfWidthOf(grid) * 1.1) * 10) / 10, position[1], position[2]})});
}

void removeGrid(EffectDesc& effect, int index) {
  const GridDesc& grid = effect.grids[index];
  stopLeavingCells(effect, grid, [](const Block& event) { return event.find("material") || event.find("grid"); });
  std::erase_if(effect.editor.grids, [&](const NodePosition& position) { return position.name == grid.name(); });
  effect.grids.erase(effect.grids.begin() + index);
}

bool renameInGrid(EffectDesc& effect, Tag tag, const std::string& name) {
  BlockLocation location;
  Block* block = findBlock(effect, tag, &location);
  if (!block || (location.family != Family::Grid && location.family != Family::Material) ||
      !whyNotGridName(effect, tag, name).empty())
    return false;
  GridDesc& grid = effect.grids[location.grid];
  if (location.family == Family::Material) {
    renameMaterial(effect, grid, *block, name);
    return true;
  }
  const std::string old(grid.name());
  renameKeepingId(*block, old, name);
  renamePosition(effect.editor.grids, old, name);
  for (EmitterDesc& emitter : effect.emitters) {
    for (Block& event : emitter.events) {
      if (event.find("grid") && givenText(event, "grid") == old) event.set({"grid", name});
    }
  }
  return true;
}

void respellMaterial(GridDesc& grid, const std::string& from, const std::string& to) {
  for (const auto& [family, key, list] : kGridLists) {
    for (const PropertyDecl& property : builtinDeclaration(family)->properties) {
      for (Block& block : grid.*list) {
        if (property.kind == PropertyKind::Material && block.find(property.name) &&
            equalIgnoringCase(givenText(block, property.name), from))
          block.set({property.name, to});
      }
    }
  }
}

void removeMaterial(EffectDesc& effect, int gridIndex, int index) {
  GridDesc& grid = effect.grids[gridIndex];
  const std::string name(givenText(grid.materials[index], "name"));
  grid.materials.erase(grid.materials.begin() + index);
  if (findMaterial(materialsOf(grid), name)) return;
  renamePainted(grid, name, {});
  stopLeavingCells(effect, grid, [&](const Block& event) { return namesMaterial(event, Family::Event, name); });
  for (Block& material : grid.materials) {
    if (namesMaterial(material, Family::Material, name)) material.erase("becomes");
  }
  for (const GridList& list : kGridLists) {
    std::erase_if(grid.*list.blocks, [&](const Block& block) { return namesMaterial(block, list.family, name); });
  }
}

void resizeGrid(GridDesc& grid, const Value& size) {
  const std::array before = sizeOf(grid);
  grid.settings.set({"size", size});
  const std::array after = sizeOf(grid);
  // A size beyond the limit is an error that will be taken back, so the boxes wait for a good one.
  if (after != cellsOf(grid.settings, Family::Grid, "size", 1)) return;
  forEachRegion(grid, [&](CellBox& box) {
    for (int axis = 0; axis < 3; ++axis) {
      if (box.low[axis] == 0 && box.high[axis] == before[axis] - 1) box.high[axis] = after[axis] - 1;
    }
  });
  keepWithin(grid);
}

void keepWithin(GridDesc& grid) {
  forEachRegion(grid, [size = sizeOf(grid)](CellBox& box) {
    for (int axis = 0; axis < 3; ++axis) {
      box.low[axis] = std::min(box.low[axis], size[axis] - 1);
      box.high[axis] = std::min(box.high[axis], size[axis] - 1);
    }
  });
}

const GridDesc* gridOfEvent(const EffectDesc& effect, const Block& event) {
  const auto found = event.find("grid") ? std::ranges::find(effect.grids, givenText(event, "grid"), &GridDesc::name)
                                        : effect.grids.begin();
  return found == effect.grids.end() ? nullptr : &*found;
}

}  // namespace motes::editor
