// Where nodes go.
#pragma once

#include "graph/diagram.h"

namespace motes::editor {

inline constexpr std::array kPositionLists{&EditorDesc::emitters, &EditorDesc::values, &EditorDesc::parameters,
                                           &EditorDesc::grids, &EditorDesc::links};

/// Puts each node where the file says, and the rest beside them: values on the left, and each emitter before those
/// that it spawns into. The members of a group stay together.
void positionNodes(Diagram& diagram, const EditorDesc& editor);

/// Moves other nodes aside, out of the frame of the group at that index. With `mayGather`, members that lie among
/// others are first laid out together.
void clearFrame(Diagram& diagram, int group, bool mayGather);

/// Moves nodes down, out from under one above them that has grown.
void makeRoom(Diagram& diagram);

/// The first position, from that of `box` rightwards, where it would cover no node.
QPointF freePosition(const Diagram& diagram, QRectF box);

/// Records the position of a node or a note.
void savePosition(EditorDesc& editor, const Node& node, QPointF corner);
[[nodiscard]] bool hasPosition(const EditorDesc& editor, const Node& node);
void savePosition(std::vector<NodePosition>& positions, const std::string& name, QPointF corner);

}  // namespace motes::editor
