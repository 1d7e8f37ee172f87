// Carrying the graph's groups and collapsed nodes from one effect to another.
#pragma once

#include "document/node_groups.h"

namespace motes::editor {

/// In an order that renaming them doesn't change.
std::vector<NodeName> nodeNames(const EffectDesc& effect);

/// Adds to `to` how those nodes are grouped and collapsed in `from`. Each group takes a free name.
void copyGroups(const EditorDesc& from, const std::vector<NodeName>& nodes, EditorDesc& to);
/// For an effect whose nodeNames were `oldNames` before some were renamed.
void renameInGroups(EffectDesc& effect, const std::vector<NodeName>& oldNames);

}  // namespace motes::editor
