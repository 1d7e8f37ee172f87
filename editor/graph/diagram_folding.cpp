#include "graph/diagram_folding.h"

#include <algorithm>

namespace motes::editor {
namespace {

/// The rows stay, so that one can still be found, and the ports gather beside the header.
void shrink(Node& node, const QRectF& box) {
  const double headerMiddle = node.box.top() + Node::kHeaderHeight / 2;
  for (Port& port : node.ports) {
    port.isTucked = node.isHidden || port.position.y() != headerMiddle;
    port.position = {port.socket.isOutput() ? box.right() : box.left(), box.top() + Node::kHeaderHeight / 2};
  }
  for (NodeRow& row : node.rows) row.box = box;
  node.box = box;
  node.isCollapsed = true;
}

QRectF boundsOfMembers(const Diagram& diagram, const GroupFrame& group) {
  QRectF all;
  for (const int member : group.members) all |= diagram.nodes[member].box;
  return all;
}

}  // namespace

void applyFolds(Diagram& diagram, const EditorDesc& editor) {
  const std::set<NodeName> collapsed = collapsedNodes(editor);
  const std::vector<NodeGroup> groups = groupsOf(editor);
  for (Node& node : diagram.nodes) {
    if (node.kind != Node::Kind::Note && collapsed.contains(node.key()))
      shrink(node, {node.box.topLeft(), QSizeF(node.box.width(), Node::kHeaderHeight)});
  }
  for (int index = 0; index < std::ssize(groups); ++index) {
    GroupFrame frame{.index = index, .name = groups[index].name, .isCollapsed = groups[index].isCollapsed};
    for (int member = 0; member < std::ssize(diagram.nodes); ++member) {
      Node& node = diagram.nodes[member];
      if (node.kind == Node::Kind::Note || node.group >= 0 || !groups[index].members.contains(node.key())) continue;
      node.group = static_cast<int>(diagram.groups.size());
      frame.members.push_back(member);
    }
    if (!frame.members.empty()) diagram.groups.push_back(std::move(frame));
  }
}

void closeGroups(Diagram& diagram) {
  for (const GroupFrame& group : diagram.groups) {
    if (!group.isCollapsed) continue;
    const QRectF card(boundsOfMembers(diagram, group).topLeft(), GroupFrame::kCardSize);
    for (const int member : group.members) {
      Node& node = diagram.nodes[member];
      node.isHidden = true;
      node.offsetInGroup = node.box.topLeft() - card.topLeft();
      shrink(node, card);
    }
  }
  std::erase_if(diagram.wires, [&](const Wire& wire) {
    const Node &from = diagram.nodes[wire.from.node], &to = diagram.nodes[wire.to.node];
    return from.isHidden && from.group == to.group;
  });
}

void fitFrames(Diagram& diagram) {
  for (GroupFrame& group : diagram.groups)
    group.box = boundsOfMembers(diagram, group) + (group.isCollapsed ? QMarginsF() : GroupFrame::kMargins);
}

}  // namespace motes::editor
