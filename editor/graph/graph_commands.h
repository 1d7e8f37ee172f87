// What the graph does to its nodes and rows. Each is one undo step.
#pragma once

#include "graph/graph_model.h"
#include "widgets/search_palette.h"

namespace motes::editor {

/// Called within the edit that adds a node, with a reference to it.
using Feed = std::function<void(EffectDesc&, const Value& reference)>;

/// Entries that add a node at the spot. With no `wanted` name, a value is named after its form.
PaletteEntry valueEntry(const Spot& spot, const std::string& wanted, const Value& value, const Feed& feed = {});
PaletteEntry parameterEntry(const Spot& spot, const std::string& wanted, const Constant& defaultValue,
                            const Feed& feed = {});

/// Nodes and, unless `owner` is 0, the blocks that can be added to that emitter or grid.
std::vector<PaletteEntry> nodeEntries(const Spot& spot, Tag owner);
/// Offers those.
void showNodePalette(const Spot& spot, Tag owner);
/// Offers only the blocks.
void showBlockPalette(const Spot& spot, Tag owner);

void showPalette(const Spot& spot, const QString& prompt, std::vector<PaletteEntry> entries);

void removeSelection(GraphModel& model);
void switchSelection(GraphModel& model);

}  // namespace motes::editor
