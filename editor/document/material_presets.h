// Materials that the editor offers beyond the built-in ones. Each is written into the file like any other.
#pragma once

#include <span>
#include <string_view>

#include "authoring/model.h"

namespace motes::editor {

struct MaterialPreset {
  std::string_view name, help;
};

std::span<const MaterialPreset> materialPresets();
const Block& presetBlock(std::string_view name);
/// Adds it with its reactions with the materials that the grid has, and with what those reactions make.
void addPreset(GridDesc& grid, std::string_view name);

}  // namespace motes::editor
