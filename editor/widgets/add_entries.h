// What can be added to an emitter, as entries for a SearchPalette.
#pragma once

#include "document/document.h"
#include "widgets/search_palette.h"

namespace motes::editor {

/// Every type of block that `owner`, an emitter or a grid, can have. Running an entry adds the block and passes it to
/// `onAdded`. An event first asks, in a palette at `position` on the screen, what it should spawn.
std::vector<PaletteEntry> blockEntries(Document& document, Tag owner, QWidget* parent, QPoint position,
                                       const std::function<void(Tag)>& onAdded);

/// One entry for each thing that can raise an event.
std::vector<PaletteEntry> triggerEntries(const Catalog& catalog,
                                         const std::function<void(const std::string& trigger)>& run);

}  // namespace motes::editor
