// The palette's ready-made pixel nodes, and the value nodes that the user has saved.
#pragma once

#include "graph/graph_commands.h"

namespace motes::editor {

/// Every pixel node. With a `feed`, only those that can stand for the type.
std::vector<PaletteEntry> pixelEntries(const Spot& spot, ValueType wanted = ValueType::Any, const Feed& feed = {});
/// Those whose chief input takes the reference, which they start with.
std::vector<PaletteEntry> pixelEntriesReading(const Spot& spot, const Value& reference);

std::vector<PaletteEntry> savedValueEntries(const Spot& spot);
/// Asks for a name, and keeps the selected nodes in the user's library, with what they read and copies of its pictures.
void saveSelectedValues(GraphModel& model, QWidget& parent);

}  // namespace motes::editor
