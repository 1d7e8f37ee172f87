// What the graph does with links. Each change is one undo step.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "graph/graph_model.h"
#include "widgets/search_palette.h"

namespace motes::editor {

/// Called within the edit that adds a link, with its name.
using OnLinked = std::function<void(EffectDesc&, const std::string& name)>;

void addLinkAt(const Spot& spot, const QString& file, const OnLinked& onLinked = {});
/// An entry that asks which effect to link at the spot.
PaletteEntry linkEntry(const Spot& spot, const OnLinked& onLinked = {});

/// Asks for a file's name, moves the selected emitters and links there, and links it.
void extractSelection(GraphModel& model, QWidget& parent);
/// Puts what the link's file holds in its place. The file stays.
void unlinkNode(GraphModel& model, Tag link);

}  // namespace motes::editor
