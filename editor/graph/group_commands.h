// Grouping and collapsing nodes. Each change is one undo step.
#pragma once

#include "graph/graph_model.h"

namespace motes::editor {

/// The group whose members are just the selected nodes, or null.
const GroupFrame* selectedGroup(const GraphModel& model);
std::vector<Item> itemsOf(const Diagram& diagram, const GroupFrame& group);

/// False if no node is selected.
bool groupSelection(GraphModel& model);
void ungroupSelection(GraphModel& model);
/// Collapses the selected group or nodes or, if they are collapsed, expands them.
void toggleSelection(GraphModel& model);
void toggleNode(GraphModel& model, const Node& node);
void toggleGroup(GraphModel& model, const GroupFrame& group);
/// Asks in a popup at the spot.
void askGroupName(const Spot& spot, const GroupFrame& group);
/// Within the edit of a drag: a node that is dropped within a group's frame joins it.
void joinGroupsUnder(const Diagram& diagram, const std::vector<Node>& dragged, EditorDesc& editor);

}  // namespace motes::editor
