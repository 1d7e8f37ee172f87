// A grid's table of materials and reactions: the built-in rows, and the file's own after them.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "model/effect_desc.h"
#include "motes/grid.h"

namespace motes {

/// Stands for no material, wherever one is named.
inline constexpr std::string_view kEmptyMaterial = "empty";

/// Blocks of Family::Material, in the order of CellMaterial from Sand.
std::span<const Block> builtinMaterials();
/// Blocks of Family::Reaction. A file's own reactions between the same two materials replace them.
std::span<const Block> builtinReactions();

/// For each CellMaterial, from "empty". A file's material that has a built-in one's name changes the properties that
/// it gives, and keeps the others.
std::vector<Block> materialsOf(const GridDesc& grid);
/// Ignores letter case.
std::optional<CellMaterial> findMaterial(std::span<const Block> materials, std::string_view name);

/// The colour of a valid material, from 0 to 1 along its life or among its shades, before its `variation`.
Color materialColor(const Block& material, double along);

}  // namespace motes
