// Collapsed nodes, and the frames of groups.
#pragma once

#include "graph/diagram.h"

namespace motes::editor {

/// Before the layout: shrinks the collapsed nodes to their headers, and tells each node its group.
void applyFolds(Diagram& diagram, const EditorDesc& editor);
/// After it: hides the members of each collapsed group within one card, which takes their wires.
void closeGroups(Diagram& diagram);
/// Last: fits each frame round its members.
void fitFrames(Diagram& diagram);

}  // namespace motes::editor
