#include "document/material_presets.h"

#include <algorithm>

namespace motes::editor {
namespace {

constexpr MaterialPreset kPresets[] = {
    {"wood", "Stays where it is, and burns slowly."},
    {"oil", "Floats on water, and burns quickly."},
    {"lava", "Glows, sets things alight, and turns to stone in water."},
    {"acid", "Eats sand, wood and plants, and is used up by it."},
    {"ice", "Freezes the water that touches it, and melts in fire."},
    {"plant", "Grows into water, and burns."},
    {"gunpowder", "Piles up like sand, and goes off at a spark."},
};

constexpr std::string_view kTable = R"({"motes": 1, "grids": [{"size": [1, 1, 1],
  "materials": [
    {"name": "wood", "motion": "static", "color": {"min": "#6e4524", "max": "#93623a"}},
    {"name": "ember", "motion": "static", "color": {"gradient": [[0, "#ffb040"], [0.5, "#d8400c"], [1, "#38201a"]]},
     "variation": 0.3, "glow": 1.5, "lifetime": {"min": 1, "max": 2.5}, "becomes": "smoke"},
    {"name": "oil", "motion": "liquid", "density": 800, "flow": 0.95, "color": "#6a5426", "variation": 0.05},
    {"name": "lava", "motion": "liquid", "density": 2400, "flow": 0.85,
     "color": {"min": "#e8380a", "max": "#ff8a1c"}, "glow": 1.5},
    {"name": "acid", "motion": "liquid", "density": 1200, "flow": 1, "color": "#86e82cd0", "glow": 0.3},
    {"name": "ice", "motion": "static", "color": {"min": "#a4d4f0e0", "max": "#d4eefae0"}, "variation": 0.05},
    {"name": "plant", "motion": "static", "color": {"min": "#2c7a30", "max": "#5cb040"}},
    {"name": "gunpowder", "density": 1700, "color": {"min": "#44424e", "max": "#605c6c"}, "variation": 0.25}],
  "reactions": [
    {"material": "wood", "touching": "fire", "becomes": "ember", "chance": 0.05},
    {"material": "wood", "touching": "ember", "becomes": "ember", "chance": 0.02},
    {"material": "wood", "touching": "lava", "becomes": "ember", "chance": 0.1},
    {"material": "ember", "touching": "empty", "otherBecomes": "fire", "chance": 0.15},
    {"material": "ember", "touching": "water", "becomes": "smoke", "otherBecomes": "steam", "chance": 0.5},
    {"material": "oil", "touching": "fire", "becomes": "fire", "chance": 0.3},
    {"material": "oil", "touching": "lava", "becomes": "fire", "chance": 0.3},
    {"material": "lava", "touching": "water", "becomes": "stone", "otherBecomes": "steam", "chance": 0.5},
    {"material": "acid", "touching": "sand", "becomes": "smoke", "otherBecomes": "empty", "chance": 0.05},
    {"material": "acid", "touching": "wood", "becomes": "smoke", "otherBecomes": "empty", "chance": 0.05},
    {"material": "acid", "touching": "plant", "becomes": "smoke", "otherBecomes": "empty", "chance": 0.1},
    {"material": "ice", "touching": "water", "otherBecomes": "ice", "chance": 0.005},
    {"material": "ice", "touching": "fire", "becomes": "water", "chance": 0.3},
    {"material": "ice", "touching": "lava", "becomes": "water", "chance": 0.3},
    {"material": "plant", "touching": "water", "otherBecomes": "plant", "chance": 0.02},
    {"material": "plant", "touching": "fire", "becomes": "fire", "chance": 0.25},
    {"material": "plant", "touching": "lava", "becomes": "fire", "chance": 0.25},
    {"material": "gunpowder", "touching": "fire", "becomes": "fire"},
    {"material": "gunpowder", "touching": "lava", "becomes": "fire"}]}]})";

const GridDesc& table() {
  static const GridDesc grid = readEffect(kTable, {}, builtinCatalog()).effect.value().grids.at(0);
  return grid;
}

}  // namespace

std::span<const MaterialPreset> materialPresets() { return kPresets; }

const Block& presetBlock(std::string_view name) {
  return table().materials.at(static_cast<std::size_t>(findMaterial(table().materials, name).value()));
}

void addPreset(GridDesc& grid, std::string_view name) {
  const auto has = [&](std::string_view material) { return findMaterial(materialsOf(grid), material).has_value(); };
  if (name.empty() || has(name)) return;
  grid.materials.push_back(presetBlock(name));
  for (const Block& reaction : table().reactions) {
    const std::string_view first = givenText(reaction, "material"), second = givenText(reaction, "touching");
    if ((first != name && second != name) || !has(first) || !has(second)) continue;
    if (std::ranges::count(grid.reactions, reaction) > 0) continue;
    grid.reactions.push_back(reaction);
    for (const char* product : {"becomes", "otherBecomes"}) addPreset(grid, givenText(reaction, product));
  }
}

}  // namespace motes::editor
