// What can be added to an effect or a grid for falling sand, as entries for a SearchPalette.
#pragma once

#include "document/document.h"
#include "widgets/search_palette.h"

namespace motes::editor {

/// A patch of a material's cells, for a button or a list.
QIcon materialIcon(const Block& material);

/// Adds a grid to the effect and selects it. `setPosition` may give it a position in the graph, within the same edit.
void addNewGrid(Document& document, bool isFlat, const std::function<void(EffectDesc&)>& setPosition = {});
/// A blank material, and the presets that the grid lacks. Running one passes the new block to `onAdded`.
std::vector<PaletteEntry> materialEntries(Document& document, Tag grid, const std::function<void(Tag)>& onAdded);
/// The material entries, and a fill, a source, a drain and a reaction.
std::vector<PaletteEntry> gridEntries(Document& document, Tag grid, const std::function<void(Tag)>& onAdded);
/// Adds a reaction of that material, or with 0 of any, and gives its tag.
Tag addReaction(Document& document, Tag grid, Tag material = 0);
/// Shows a material in the inspector. A built-in one first gets a block, which changes nothing until it is edited.
void revealMaterial(Document& document, Tag grid, const std::string& name);

}  // namespace motes::editor
