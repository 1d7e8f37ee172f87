// An effect as nodes and wires: plain data, made afresh after each change. Positions are in the graph's own space.
#pragma once

#include <QColor>
#include <QPainterPath>
#include <QRectF>
#include <set>

#include "document/document.h"
#include "document/node_groups.h"

namespace motes::editor {

/// What a port stands for.
struct Socket {
  enum class Kind {
    ValueOut,   ///< Of a parameter or a named value.
    ValueIn,    ///< A block's `property`, or a named value's `operand` (-1 is the whole of it).
    BlockIn,    ///< Any property of a block or a whole emitter. The user is asked which.
    EventOut,   ///< A block's `property` that names an emitter or a link or, on the emitter itself, a new event.
    EmitterIn,  ///< Of an emitter or a link, or of a grid that events leave cells in.
  };

  Kind kind = Kind::ValueOut;
  Item item{};
  std::string property{};
  int operand = -1;

  [[nodiscard]] bool isOutput() const { return kind == Kind::ValueOut || kind == Kind::EventOut; }
  [[nodiscard]] bool isEvent() const { return kind == Kind::EventOut || kind == Kind::EmitterIn; }
  /// Whether it is the port of an event that plays its target.
  [[nodiscard]] bool plays() const { return kind == Kind::EventOut && property == "play"; }
  friend bool operator==(const Socket&, const Socket&) = default;
};

struct Port {
  Socket socket;
  QPointF position;
  ValueType type = ValueType::Any;
  bool isWired = false;
  bool isTucked = false;  ///< Its row is out of sight, so it only marks where a wire ends.
};

/// The problems of a node or a row.
struct ProblemSummary {
  QString text{};
  bool isError = false;
};

struct NodeRow {
  enum class Kind { Block, Input, Picture, Thumbnail, Text, Add };

  Kind kind = Kind::Block;
  QRectF box{};
  Item item{};
  Family family = Family::Module;
  std::string property{};  ///< Of an input.
  QString title{}, summary{}, help{};
  std::optional<Value> picture{};  ///< A colour, or a curve of constants, drawn in place of the summary.
  ValueType type = ValueType::Float;
  std::optional<bool> isOn{};    ///< None if it has no switch.
  std::optional<bool> isOpen{};  ///< None if it has no inputs to show.
  bool startsGroup = false;
  ProblemSummary problems{};

  [[nodiscard]] QRectF openerBox() const { return {box.left() + 6, box.top(), 14, box.height()}; }
  [[nodiscard]] QRectF switchBox() const { return {box.right() - 28, box.top(), 20, box.height()}; }
  [[nodiscard]] QRectF removerBox() const { return switchBox().translated(family >= Family::Grid ? 0 : -20, 0); }
};

struct Node {
  /// In the order of NodeName::Kind.
  enum class Kind { Emitter, Link, Grid, Parameter, Value, Note };
  static constexpr double kHeaderHeight = 28, kEmitterWidth = 224, kValueWidth = 164;

  Kind kind = Kind::Emitter;
  Item item{};
  std::string name{};
  QString text{};  ///< A note's; or the path of a link's file.
  std::string_view icon{};
  QColor color{};
  QRectF box{};
  std::optional<bool> isOn{};
  std::vector<NodeRow> rows{};
  std::vector<Port> ports{};
  ProblemSummary problems{};
  QString aside{};           ///< For its header, while it is selected.
  bool isCollapsed = false;  ///< Its rows are out of sight.
  int group = -1;            ///< Its index among the diagram's.
  bool isHidden = false;     ///< Its group is collapsed, and its box is that group's card.
  QPointF offsetInGroup{};   ///< From the card to where it will be once the group is open.

  /// The position that the file keeps.
  [[nodiscard]] QPointF corner() const { return box.topLeft() + offsetInGroup; }
  /// Not for a note.
  [[nodiscard]] NodeName key() const { return {static_cast<NodeName::Kind>(kind), name}; }
  [[nodiscard]] QRectF openerBox() const { return {box.left() + 10, box.top(), 20, kHeaderHeight}; }
  /// Whether the node's rows are blocks, as an emitter's and a grid's are.
  [[nodiscard]] bool isStack() const { return kind == Kind::Emitter || kind == Kind::Grid; }
  [[nodiscard]] bool takesEvents() const { return isStack() || kind == Kind::Link; }
  [[nodiscard]] QRectF switchBox() const { return {box.right() - 28, box.top(), 20, kHeaderHeight}; }
  /// The corner that resizes a note.
  [[nodiscard]] QRectF gripBox() const { return {box.right() - 16, box.bottom() - 16, 16, 16}; }
  void moveTo(QPointF corner);
};

struct Wire {
  struct End {
    int node = 0, port = 0;
  };

  End from, to;
  /// False for a name used within a formula or another form, which only the inspector can take out.
  bool isDirect = true;
};

/// A named group: a frame round its members or, collapsed, one card in their place.
struct GroupFrame {
  static constexpr QMarginsF kMargins{14, Node::kHeaderHeight + 4, 14, 12};
  static constexpr QSizeF kCardSize{Node::kEmitterWidth, 96};

  int index = 0;  ///< Among the file's groups.
  QString name{};
  bool isCollapsed = false;
  std::vector<int> members{};  ///< Indices of nodes.
  QRectF box{};

  [[nodiscard]] QRectF headerBox() const { return {box.topLeft(), QSizeF(box.width(), Node::kHeaderHeight)}; }
  [[nodiscard]] QRectF openerBox() const { return {box.left() + 8, box.top(), 18, Node::kHeaderHeight}; }
};

/// What is at a position. Any of these may be null.
struct Hit {
  const Node* node = nullptr;
  const NodeRow* row = nullptr;
  const Port* port = nullptr;
  const Wire* wire = nullptr;
  const GroupFrame* group = nullptr;  ///< On its header or its card.
  friend bool operator==(const Hit&, const Hit&) = default;
};

struct Diagram {
  std::vector<Node> nodes;  ///< From back to front.
  std::vector<Wire> wires;
  std::vector<GroupFrame> groups;

  /// A position within `reach` of a port or a wire counts as on it.
  [[nodiscard]] Hit at(QPointF position, double reach) const;
  /// The node that is the item, or has it as a row.
  [[nodiscard]] Hit find(const Item& item) const;
  [[nodiscard]] const Port* find(const Socket& socket) const;
  [[nodiscard]] const Port& port(Wire::End end) const { return nodes[end.node].ports[end.port]; }
  [[nodiscard]] QPainterPath pathOf(const Wire& wire) const;
  [[nodiscard]] QRectF bounds() const;
};

/// The colour of the ports and wires that carry the type.
QColor typeColor(ValueType type);
QPainterPath wirePath(QPointF from, QPointF to);

/// Every node is at the origin but the notes. A row in `openRows` shows all its inputs, and others only the wired.
Diagram buildDiagram(const Document& document, const std::set<Tag>& openRows);

}  // namespace motes::editor
