// Changes to grids that keep their references right. Call them within Document::edit.
#pragma once

#include "document/blocks.h"
#include "motes/grid.h"

namespace motes::editor {

/// The cells from one corner to the other, both included. `low` is nowhere above `high`.
struct CellBox {
  std::array<int, 3> low{}, high{};
  friend bool operator==(const CellBox&, const CellBox&) = default;
};

/// Within the limits of a grid, whatever a broken file says.
std::array<int, 3> sizeOf(const GridDesc& grid);
/// Whether the family is Fill, Source or Drain, whose blocks each have a box of cells.
bool isRegion(Family family);
CellBox boxOf(const Block& region, Family family);
void setBox(Block& region, const CellBox& box);
/// "empty", then the built-in materials, then the grid's own.
std::vector<std::string> materialNames(const GridDesc& grid);
bool isBuiltinMaterial(std::string_view name);
/// Whether any property of the block names that material.
bool namesMaterial(const Block& block, Family family, std::string_view name);
/// The grid whose materials a block names: its own, or that in which an event leaves cells. Null if there is none.
const GridDesc* gridOfMaterials(const EffectDesc& effect, Tag block);

/// The material, plus the properties that it inherits from a built-in material of the same name.
Block wholeMaterial(const Block& material);
/// A copy of wholeMaterial, under a name that is free in the grid.
Block copyOfMaterial(const GridDesc& grid, const Block& material);

/// A grid that shows something at once: sand pouring over a ledge into water.
GridDesc makeGrid(bool isFlat);
/// A material, reaction, fill, source or drain that suits the grid.
Block makeGridBlock(const GridDesc& grid, Family family);
std::string uniqueGridName(const EffectDesc& effect, std::string_view wanted);
std::string uniqueMaterialName(const GridDesc& grid, std::string_view wanted);
/// For a grid or a material: why it can't have that name, or nothing.
std::string whyNotGridName(const EffectDesc& effect, Tag tag, std::string_view name);

/// Adds it under a free name, as a copy with tags of its own. Returns its index in the list.
int addGrid(EffectDesc& effect, GridDesc grid);
/// Moves a grid along x until it no longer covers one of the effect's.
void moveClear(GridDesc& grid, const EffectDesc& effect);
/// Also stops events from leaving cells in that grid.
void removeGrid(EffectDesc& effect, int index);
/// A grid keeps its random numbers, and a material its uses. A built-in material stays, and the block becomes a copy.
bool renameInGrid(EffectDesc& effect, Tag tag, const std::string& name);
/// Makes the grid's blocks that name one material name another.
void respellMaterial(GridDesc& grid, const std::string& from, const std::string& to);
/// Painted cells, fills, sources, drains and reactions that need it go too. A built-in material is only reset.
void removeMaterial(EffectDesc& effect, int grid, int index);
/// A box that reached from wall to wall still does, and the others stay within the grid.
void resizeGrid(GridDesc& grid, const Value& size);
/// Shrinks each box that reaches outside the grid.
void keepWithin(GridDesc& grid);

/// The grid that the event names, or else the first. Null if there is none.
const GridDesc* gridOfEvent(const EffectDesc& effect, const Block& event);

}  // namespace motes::editor
