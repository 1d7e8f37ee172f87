#include "graph/diagram.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "theme/theme.h"

namespace motes::editor {

void Node::moveTo(QPointF corner) {
  const QPointF shift = corner - box.topLeft();
  box.translate(shift);
  for (NodeRow& row : rows) row.box.translate(shift);
  for (Port& port : ports) port.position += shift;
}

Hit Diagram::at(QPointF position, double reach) const {
  const Node* note = nullptr;
  for (const Node& node : std::views::reverse(nodes)) {
    if (node.isHidden) continue;
    const bool isInside = node.box.contains(position);
    if (node.kind == Node::Kind::Note) {
      if (isInside && !note) note = &node;
      continue;
    }
    Hit hit{&node};
    // Within the node a port gives way sooner, to the row's own buttons.
    double nearest = isInside ? 7 : reach;
    for (const Port& port : node.ports) {
      const double distance = QLineF(port.position, position).length();
      if (distance >= nearest || port.isTucked) continue;
      nearest = distance;
      hit.port = &port;
    }
    if (!hit.port && !isInside) continue;
    for (const NodeRow& row : node.rows) {
      if (!node.isCollapsed && row.box.contains(position)) hit.row = &row;
    }
    return hit;
  }
  for (const GroupFrame& group : groups) {
    // From far away an open group's title stands above its frame.
    const QRectF handle =
        group.isCollapsed ? group.box : group.headerBox().adjusted(0, std::min(0.0, 20 - reach), 0, 0);
    if (handle.contains(position)) return {.group = &group};
  }
  QPainterPathStroker stroker;
  stroker.setWidth(reach);
  for (const Wire& wire : wires) {
    const QPainterPath path = pathOf(wire);
    if (!path.controlPointRect().adjusted(-reach, -reach, reach, reach).contains(position)) continue;
    if (stroker.createStroke(path).contains(position)) return {.wire = &wire};
  }
  return {note};
}

Hit Diagram::find(const Item& item) const {
  for (const Node& node : nodes) {
    if (node.item == item) return {&node};
    for (const NodeRow& row : node.rows) {
      if (row.kind == NodeRow::Kind::Block && row.item == item) return {&node, &row};
    }
  }
  return {};
}

const Port* Diagram::find(const Socket& socket) const {
  for (const Node& node : nodes) {
    const auto found = std::ranges::find(node.ports, socket, &Port::socket);
    if (found != node.ports.end()) return &*found;
  }
  return nullptr;
}

QPainterPath Diagram::pathOf(const Wire& wire) const {
  const QPointF from = port(wire.from).position, to = port(wire.to).position;
  if (wire.from.node != wire.to.node) return wirePath(from, to);
  // An emitter that spawns into itself: over the top, since the node would hide a plain wire.
  constexpr double kRoom = 18, kBend = 9;
  const QRectF around = nodes[wire.from.node].box.adjusted(-kRoom, -kRoom, kRoom, 0);
  QPainterPath path(from);
  const auto corner = [&](QPointF point, QPointF before, QPointF after) {
    path.lineTo(point + before * kBend);
    path.quadTo(point, point + after * kBend);
  };
  corner({around.right(), from.y()}, {-1, 0}, {0, -1});
  corner(around.topRight(), {0, 1}, {-1, 0});
  corner(around.topLeft(), {1, 0}, {0, 1});
  corner({around.left(), to.y()}, {0, -1}, {1, 0});
  path.lineTo(to);
  return path;
}

QRectF Diagram::bounds() const {
  QRectF all;
  for (const Node& node : nodes) all |= node.box;
  for (const GroupFrame& group : groups) all |= group.box;
  return all;
}

QColor typeColor(ValueType type) {
  switch (type) {
    case ValueType::Float: return {0x6c, 0xd4, 0xb0};
    case ValueType::Vec2: return {0x6c, 0xbc, 0xf5};
    case ValueType::Vec3: return {0xb4, 0x96, 0xff};
    case ValueType::Color: return {0xf5, 0xd0, 0x62};
    default: return theme::kDimText;
  }
}

QPainterPath wirePath(QPointF from, QPointF to) {
  const QPointF pull(std::clamp(std::abs(to.x() - from.x()) * 0.5 + std::abs(to.y() - from.y()) * 0.1, 24.0, 160.0), 0);
  QPainterPath path(from);
  path.cubicTo(from + pull, to - pull, to);
  return path;
}

}  // namespace motes::editor
