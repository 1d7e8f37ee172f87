#include "graph/diagram_layout.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace motes::editor {
namespace {

constexpr double kColumnGap = 44, kRowGap = 20;
/// About the shape of the graph's panel.
constexpr double kWantedAspect = 1.05;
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

using Nodes = std::vector<Node*>;

QRectF boundsOf(const Nodes& nodes) {
  QRectF all;
  for (const Node* node : nodes) all |= node->box;
  return all;
}

void moveAll(const Nodes& nodes, QPointF corner) {
  const QPointF shift = corner - boundsOf(nodes).topLeft();
  for (Node* node : nodes) node->moveTo(node->box.topLeft() + shift);
}

/// Stacks each column, and sets the columns side by side.
Nodes stack(const std::vector<Nodes>& columns) {
  Nodes all;
  double x = 0;
  for (const Nodes& column : columns) {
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
Nodes takeTree(Diagram& diagram, int root, std::set<int>& loose) {
  std::vector<Nodes> columns;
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

/// Nodes that are placed as one: a tree of emitters, or a group.
struct Cluster {
  Nodes nodes;
  QSizeF size;
  QPointF inset{};  ///< From its corner to that of its nodes.
};

/// How far the panel must zoom out for something of that size. All that fits at once counts the same.
double extentOf(QSizeF size) {
  constexpr double kInSight = 560;
  return std::max({size.width() / kWantedAspect, size.height(), kInSight});
}

int spanOf(const Cluster& cluster) { return static_cast<int>(std::ceil(cluster.size.width() / kPitch)); }

/// Each cluster goes wherever it can be highest, as in a dry stone wall. Gives the wall's height.
/// It goes on to the left of 0, under `beside`, for as many whole columns as that is wide.
double buildWall(const std::vector<Cluster>& clusters, int columns, QSizeF beside) {
  const int under = static_cast<int>((beside.width() + kColumnGap) / kPitch + 0.25);
  columns += under;
  std::vector<double> depths(columns);
  std::fill_n(depths.begin(), under, beside.height() + kRowGap);
  for (const Cluster& cluster : clusters) {
    const int span = spanOf(cluster);
    const auto depthAt = [&](int column) { return std::ranges::max(std::span(depths).subspan(column, span)); };
    int best = 0;
    for (int column = 1; column + span <= columns; ++column) {
      if (depthAt(column) < depthAt(best)) best = column;
    }
    const double top = depthAt(best);
    moveAll(cluster.nodes, QPointF((best - under) * kPitch, top) + cluster.inset);
    std::fill_n(depths.begin() + best, span, top + cluster.size.height() + kRowGap);
  }
  return std::ranges::max(depths);
}

/// In as many columns as make the whole fit the panel best, with values of that size on the left.
Nodes arrangeEmitters(Diagram& diagram, std::set<int> loose, QSizeF values, std::vector<Cluster> clusters = {}) {
  while (!loose.empty()) {
    const auto root = std::ranges::find_if(loose, [&](int node) {
      return std::ranges::none_of(diagram.wires, [&](const Wire& wire) {
        return wire.to.node == node && wire.from.node != node && loose.contains(wire.from.node);
      });
    });
    // Emitters that spawn one another in a ring have no root.
    const Nodes tree = takeTree(diagram, root == loose.end() ? *loose.begin() : *root, loose);
    clusters.push_back({tree, boundsOf(tree).size()});
  }
  // A few emitters are easier to follow if they are all on one side of the values.
  constexpr std::size_t kFewClusters = 8;
  const QSizeF beside = clusters.size() > kFewClusters ? values : QSizeF(0, 0);
  int columns = kLeastColumns;
  for (const Cluster& cluster : clusters) columns = std::max(columns, spanOf(cluster));
  const auto extentWith = [&](int count) {
    return extentOf({values.width() + count * kPitch, buildWall(clusters, count, beside)});
  };
  int best = columns;
  for (double least = extentWith(best); ++columns * kPitch < least * kWantedAspect;) {
    const double extent = extentWith(columns);
    if (extent < least) std::tie(least, best) = std::pair(extent, columns);
  }
  buildWall(clusters, best, beside);
  Nodes all;
  for (const Cluster& cluster : clusters) all.insert(all.end(), cluster.nodes.begin(), cluster.nodes.end());
  return all;
}

Nodes arrangeValues(Diagram& diagram, const std::set<int>& loose) {
  // Each value goes one column left of its leftmost user. The rounds are counted, since values may form a cycle.
  constexpr int kMostColumns = 12;
  std::vector<int> distance(diagram.nodes.size());
  for (int round = 1; round < kMostColumns; ++round) {
    for (const Wire& wire : diagram.wires) {
      if (!loose.contains(wire.from.node) || !loose.contains(wire.to.node)) continue;
      distance[wire.from.node] = std::clamp(distance[wire.to.node] + 1, distance[wire.from.node], kMostColumns - 1);
    }
  }
  std::vector<Nodes> columns(kMostColumns);
  for (const int node : loose) columns[kMostColumns - 1 - distance[node]].push_back(&diagram.nodes[node]);
  return stack(columns);
}

/// Lays the nodes of a group out together, with its values on the left.
Nodes arrangeMembers(Diagram& diagram, const std::set<int>& members) {
  std::set<int> emitters, values;
  for (const int member : members) (diagram.nodes[member].takesEvents() ? emitters : values).insert(member);
  Nodes all = arrangeValues(diagram, values);
  const Nodes stacks = arrangeEmitters(diagram, emitters, boundsOf(all).size());
  moveAll(all, {-boundsOf(all).width() - kColumnGap, 0});
  all.insert(all.end(), stacks.begin(), stacks.end());
  return all;
}

/// Lays out each group that has no member in place yet, and takes those out of the two sets.
std::vector<Cluster> takeGroups(Diagram& diagram, std::set<int>& emitters, std::set<int>& values) {
  std::vector<Cluster> clusters;
  for (const GroupFrame& group : diagram.groups) {
    if (!std::ranges::all_of(group.members, [&](int i) { return emitters.contains(i) || values.contains(i); }))
      continue;
    for (const int member : group.members) (emitters.contains(member) ? emitters : values).erase(member);
    const Nodes nodes = arrangeMembers(diagram, {group.members.begin(), group.members.end()});
    const QRectF frame = boundsOf(nodes) + GroupFrame::kMargins;
    const QPointF inset(GroupFrame::kMargins.left(), GroupFrame::kMargins.top());
    clusters.push_back(group.isCollapsed ? Cluster{nodes, GroupFrame::kCardSize} : Cluster{nodes, frame.size(), inset});
  }
  return clusters;
}

/// The place beside or below one of the `stacks` that keeps the graph most compact, and new nodes near what leads to
/// them.
QPointF cornerFor(const Diagram& diagram, const Nodes& added, const Nodes& stacks, const Nodes& placed) {
  const QRectF taken = boundsOf(placed);
  std::vector<QRectF> obstacles;
  std::vector<QRectF> frames(diagram.groups.size());
  for (const Node* node : placed) {
    obstacles.push_back(node->box);
    if (node->group >= 0) frames[node->group] |= node->box + GroupFrame::kMargins;
  }
  obstacles.insert(obstacles.end(), frames.begin(), frames.end());
  std::optional<QPointF> parent;
  for (const Wire& wire : diagram.wires) {
    const Node* from = &diagram.nodes[wire.from.node];
    if (std::ranges::count(added, &diagram.nodes[wire.to.node]) > 0 && std::ranges::count(stacks, from) > 0)
      parent = from->box.topRight();
  }
  std::vector<QPointF> corners{{taken.right() + kColumnGap, (stacks.empty() ? taken : boundsOf(stacks)).top()}};
  for (const Node* node : stacks) {
    corners.push_back(node->box.topRight() + QPointF(kColumnGap, 0));
    corners.push_back(node->box.bottomLeft() + QPointF(0, kRowGap));
  }
  const QSizeF size = boundsOf(added).size();
  return std::ranges::min(corners, {}, [&](QPointF corner) {
    const QRectF box(corner, size), roomy = box + QMarginsF(kRowGap - 1, kRowGap - 1, kRowGap - 1, kRowGap - 1);
    if (std::ranges::any_of(obstacles, [&](const QRectF& each) { return each.intersects(roomy); }))
      return std::numeric_limits<double>::infinity();
    return extentOf((taken | box).size()) + (parent ? 2 * QLineF(*parent, corner).length() : corner.y() / 100);
  });
}

}  // namespace

void positionNodes(Diagram& diagram, const EditorDesc& editor) {
  Nodes fixedStacks, fixedValues, notes;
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
  const std::vector<Cluster> groups = takeGroups(diagram, emitters, values);
  const Nodes newValues = arrangeValues(diagram, values);
  Nodes placed = fixedStacks;
  for (const Nodes* more : {&fixedValues, &notes}) placed.insert(placed.end(), more->begin(), more->end());
  const QSizeF beside = placed.empty() ? boundsOf(newValues).size() : QSizeF(0, 0);
  const Nodes newEmitters = arrangeEmitters(diagram, emitters, beside, groups);
  if (placed.empty()) return moveAll(newValues, {-beside.width() - kColumnGap, 0});
  if (!newEmitters.empty()) moveAll(newEmitters, cornerFor(diagram, newEmitters, fixedStacks, placed));

  const QRectF users = boundsOf(fixedStacks) | boundsOf(newEmitters);
  QRectF room = boundsOf(newValues);
  room.moveTopRight(users.topLeft() - QPointF(kColumnGap, 0));
  fixedValues.insert(fixedValues.end(), notes.begin(), notes.end());
  std::ranges::sort(fixedValues, {}, [](const Node* node) { return node->box.top(); });
  for (const Node* node : fixedValues) {
    if (node->box.intersects(room.adjusted(0, -kRowGap + 1, 0, 0))) room.moveTop(node->box.bottom() + kRowGap);
  }
  moveAll(newValues, room.topLeft());
}

void clearFrame(Diagram& diagram, int group, bool mayGather) {
  Nodes members;
  for (const int member : diagram.groups[group].members) members.push_back(&diagram.nodes[member]);
  // Another group moves as a whole.
  const auto outlineOf = [&](const Node& node) { return node.group < 0 ? node.box : diagram.groups[node.group].box; };
  const auto frame = [&] { return boundsOf(members) + GroupFrame::kMargins; };
  const auto isStranger = [&](const Node& node) { return node.group != group && node.kind != Node::Kind::Note; };
  const auto isCovered = [&](const Node& node) { return isStranger(node) && outlineOf(node).intersects(frame()); };
  if (std::ranges::none_of(diagram.nodes, isCovered)) return;
  const auto isAmong = [&](const Node& node) { return isStranger(node) && frame().contains(node.box.center()); };
  if (mayGather && std::ranges::any_of(diagram.nodes, isAmong)) {
    const QPointF corner = boundsOf(members).topLeft();
    const std::vector<int>& indices = diagram.groups[group].members;
    moveAll(arrangeMembers(diagram, {indices.begin(), indices.end()}), corner);
  }
  // What only reaches into the header from above goes up, and the rest goes down, with all that lies beyond it.
  const QRectF room = frame();
  double up = 0, down = 0;
  const auto isAbove = [&](const Node& node) {
    return outlineOf(node).bottom() <= room.top() + GroupFrame::kMargins.top();
  };
  for (const Node& node : diagram.nodes) {
    if (!isCovered(node)) continue;
    if (isAbove(node)) up = std::max(up, outlineOf(node).bottom() + kRowGap - room.top());
    if (!isAbove(node)) down = std::max(down, room.bottom() + kRowGap - outlineOf(node).top());
  }
  std::vector<double> shifts(diagram.nodes.size());
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    const Node& node = diagram.nodes[i];
    const bool isInLine = outlineOf(node).right() > room.left() && outlineOf(node).left() < room.right();
    if (isStranger(node) && isInLine) shifts[i] = isAbove(node) ? -up : down;
  }
  for (std::size_t i = 0; i < shifts.size(); ++i)
    diagram.nodes[i].moveTo(diagram.nodes[i].box.topLeft() + QPointF(0, shifts[i]));
}

void makeRoom(Diagram& diagram) {
  Nodes order;
  for (Node& node : diagram.nodes) {
    if (node.kind != Node::Kind::Note) order.push_back(&node);
  }
  std::ranges::stable_sort(order, {}, [](const Node* node) { return node->box.top(); });
  for (std::size_t lower = 1; lower < order.size(); ++lower) {
    for (std::size_t upper = 0; upper < lower; ++upper) {
      const QRectF above = order[upper]->box, below = order[lower]->box;
      // Nodes that merely touch at the side were put there on purpose.
      const bool isBeneath =
          (above & below).width() > below.width() / 2 && below.top() > above.top() + Node::kHeaderHeight;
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

bool hasPosition(const EditorDesc& editor, const Node& node) {
  return node.kind == Node::Kind::Note ||
         std::ranges::count(positionsFor(editor, node.kind), node.name, &NodePosition::name) > 0;
}

void savePosition(EditorDesc& editor, const Node& node, QPointF corner) {
  if (node.kind != Node::Kind::Note) return savePosition(positionsFor(editor, node.kind), node.name, corner);
  editor.notes[node.item.index].x = corner.x();
  editor.notes[node.item.index].y = corner.y();
}

}  // namespace motes::editor
