#include "graph/diagram_layout.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace motes::editor {
namespace {

constexpr double kColumnGap = 44, kRowGap = 20;
/// About the shape of the graph's panel.
constexpr double kWantedAspect = 1.4;
constexpr double kPitch = Node::kEmitterWidth + kColumnGap;
/// Two emitters are better side by side than one above the other, whatever the aspect.
constexpr int kLeastColumns = 2;

template <class Editor>
auto& positionsFor(Editor& editor, Node::Kind kind) {
  if (kind == Node::Kind::Emitter) return editor.emitters;
  if (kind == Node::Kind::Link) return editor.links;
  if (kind == Node::Kind::Grid) return editor.grids;
  return kind == Node::Kind::Parameter ? editor.parameters : editor.values;
}

using Group = std::vector<Node*>;

QRectF boundsOf(const Group& group) {
  QRectF all;
  for (const Node* node : group) all |= node->box;
  return all;
}

void moveGroup(const Group& group, QPointF corner) {
  const QPointF shift = corner - boundsOf(group).topLeft();
  for (Node* node : group) node->moveTo(node->box.topLeft() + shift);
}

/// Stacks each column, and sets the columns side by side.
Group stack(const std::vector<Group>& columns) {
  Group all;
  double x = 0;
  for (const Group& column : columns) {
    double y = 0;
    for (Node* node : column) {
      node->moveTo({x, y});
      y += node->box.height() + kRowGap;
      all.push_back(node);
    }
    if (!column.empty()) x += boundsOf(column).width() + kColumnGap;
  }
  return all;
}

/// Lays out an emitter and all that it spawns into, a column for each generation, and takes them out of `loose`.
Group takeTree(Diagram& diagram, int root, std::set<int>& loose) {
  std::vector<Group> columns;
  loose.erase(root);
  for (std::vector<int> generation{root}; !generation.empty();) {
    std::vector<int> next;
    columns.emplace_back();
    for (const int parent : generation) {
      columns.back().push_back(&diagram.nodes[parent]);
      for (const Wire& wire : diagram.wires) {
        if (wire.from.node == parent && loose.erase(wire.to.node) > 0) next.push_back(wire.to.node);
      }
    }
    generation = next;
  }
  return stack(columns);
}

Group arrangeEmitters(Diagram& diagram, std::set<int> loose) {
  std::vector<Group> trees;
  double area = 0;
  while (!loose.empty()) {
    const auto root = std::ranges::find_if(loose, [&](int node) {
      return std::ranges::none_of(diagram.wires, [&](const Wire& wire) {
        return wire.to.node == node && wire.from.node != node && loose.contains(wire.from.node);
      });
    });
    // Emitters that spawn one another in a ring have no root.
    trees.push_back(takeTree(diagram, root == loose.end() ? *loose.begin() : *root, loose));
    const QSizeF size = boundsOf(trees.back()).size();
    area += (size.width() + kColumnGap) * (size.height() + kRowGap);
  }
  const auto spanOf = [](const Group& tree) { return static_cast<int>(std::ceil(boundsOf(tree).width() / kPitch)); };
  int columns = std::max(static_cast<int>(std::lround(std::sqrt(area * kWantedAspect) / kPitch)), kLeastColumns);
  for (const Group& tree : trees) columns = std::max(columns, spanOf(tree));
  // Each tree goes wherever it can be highest, as in a dry stone wall.
  std::vector<double> depths(columns);
  Group all;
  for (const Group& tree : trees) {
    const int span = spanOf(tree);
    const auto depthAt = [&](int column) { return std::ranges::max(std::span(depths).subspan(column, span)); };
    int best = 0;
    for (int column = 1; column + span <= columns; ++column) {
      if (depthAt(column) < depthAt(best)) best = column;
    }
    moveGroup(tree, {best * kPitch, depthAt(best)});
    std::fill_n(depths.begin() + best, span, boundsOf(tree).bottom() + kRowGap);
    all.insert(all.end(), tree.begin(), tree.end());
  }
  return all;
}

Group arrangeValues(Diagram& diagram, const std::set<int>& loose) {
  // Each value goes one column left of its leftmost user. The rounds are counted, since values may form a cycle.
  constexpr int kMostColumns = 12;
  std::vector<int> distance(diagram.nodes.size());
  for (int round = 1; round < kMostColumns; ++round) {
    for (const Wire& wire : diagram.wires) {
      if (!loose.contains(wire.from.node) || !loose.contains(wire.to.node)) continue;
      distance[wire.from.node] = std::clamp(distance[wire.to.node] + 1, distance[wire.from.node], kMostColumns - 1);
    }
  }
  std::vector<Group> columns(kMostColumns);
  for (const int node : loose) columns[kMostColumns - 1 - distance[node]].push_back(&diagram.nodes[node]);
  return stack(columns);
}

}  // namespace

void positionNodes(Diagram& diagram, const EditorDesc& editor) {
  Group fixedStacks, fixedValues, notes;
  std::set<int> emitters, values;
  for (int index = 0; index < std::ssize(diagram.nodes); ++index) {
    Node& node = diagram.nodes[index];
    const bool isStack = node.takesEvents();
    const std::vector<NodePosition>& list = positionsFor(editor, node.kind);
    const auto found = std::ranges::find(list, node.name, &NodePosition::name);
    if (node.kind == Node::Kind::Note) {
      notes.push_back(&node);
    } else if (found == list.end()) {
      (isStack ? emitters : values).insert(index);
    } else {
      node.moveTo({found->x, found->y});
      (isStack ? fixedStacks : fixedValues).push_back(&node);
    }
  }
  const QRectF taken = boundsOf(fixedStacks) | boundsOf(fixedValues) | boundsOf(notes);
  const Group newEmitters = arrangeEmitters(diagram, emitters);
  const QRectF anchor = fixedStacks.empty() ? taken : boundsOf(fixedStacks);
  if (!taken.isNull()) moveGroup(newEmitters, {taken.right() + kColumnGap, anchor.top()});

  const Group newValues = arrangeValues(diagram, values);
  const QRectF users = boundsOf(fixedStacks) | boundsOf(newEmitters);
  QRectF room = boundsOf(newValues);
  room.moveTopRight(users.topLeft() - QPointF(kColumnGap, 0));
  fixedValues.insert(fixedValues.end(), notes.begin(), notes.end());
  std::ranges::sort(fixedValues, {}, [](const Node* node) { return node->box.top(); });
  for (const Node* node : fixedValues) {
    if (node->box.intersects(room)) room.moveTop(node->box.bottom() + kRowGap);
  }
  moveGroup(newValues, room.topLeft());
}

void makeRoom(Diagram& diagram) {
  Group order;
  for (Node& node : diagram.nodes) {
    if (node.kind != Node::Kind::Note) order.push_back(&node);
  }
  std::ranges::stable_sort(order, {}, [](const Node* node) { return node->box.top(); });
  for (std::size_t lower = 1; lower < order.size(); ++lower) {
    for (std::size_t upper = 0; upper < lower; ++upper) {
      const QRectF above = order[upper]->box, below = order[lower]->box;
      // Nodes that merely touch at the side were put there on purpose.
      const bool isBeneath =
          (above & below).width() > below.width() / 2 && below.top() > above.top() + 2 * Node::kHeaderHeight;
      if (isBeneath) order[lower]->moveTo({below.left(), above.bottom() + kRowGap});
    }
  }
}

QPointF freePosition(const Diagram& diagram, QRectF box) {
  const auto covers = [&](const Node& node) { return node.box.intersects(box.adjusted(-kRowGap, 0, kRowGap, 0)); };
  for (std::size_t round = 0; round < diagram.nodes.size(); ++round) {
    const auto node = std::ranges::find_if(diagram.nodes, covers);
    if (node == diagram.nodes.end()) break;
    box.moveLeft(node->box.right() + kColumnGap);
  }
  return box.topLeft();
}

void savePosition(std::vector<NodePosition>& positions, const std::string& name, QPointF corner) {
  auto found = std::ranges::find(positions, name, &NodePosition::name);
  if (found == positions.end()) found = positions.insert(found, {name});
  found->x = std::round(corner.x()) + 0.0;
  found->y = std::round(corner.y()) + 0.0;
}

void savePosition(EditorDesc& editor, const Node& node, QPointF corner) {
  if (node.kind != Node::Kind::Note) return savePosition(positionsFor(editor, node.kind), node.name, corner);
  editor.notes[node.item.index].x = corner.x();
  editor.notes[node.item.index].y = corner.y();
}

}  // namespace motes::editor
