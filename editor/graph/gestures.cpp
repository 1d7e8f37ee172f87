#include "graph/gestures.h"

#include <QPainter>
#include <algorithm>
#include <cmath>
#include <limits>

#include "document/operations.h"
#include "document/peers.h"
#include "graph/diagram_layout.h"
#include "graph/diagram_painter.h"
#include "graph/graph_clipboard.h"
#include "graph/group_commands.h"
#include "graph/sockets.h"
#include "graph/wiring.h"
#include "theme/theme.h"

namespace motes::editor {
namespace {

constexpr double kSnap = 4;

double snapped(double number) { return std::round(number / kSnap) * kSnap + 0.0; }

class BoxSelection : public Gesture {
 public:
  BoxSelection(GraphModel& model, QPointF start, bool isAdding)
      : model_(model), start_(start), kept_(isAdding ? model.document().selection() : std::vector<Item>()) {}

  void move(QPointF position, const Hit& /*hit*/) override { box_ = QRectF(start_, position).normalized(); }

  void finish(const Spot& /*spot*/) override {
    for (const Node& node : model_.diagram().nodes) {
      if (isCaught(node) && std::ranges::count(kept_, node.item) == 0) kept_.push_back(node.item);
    }
    model_.document().select(kept_);
  }

  void paint(QPainter& painter) const override {
    painter.setPen(QPen(theme::kAccent, 0));
    painter.setBrush(theme::faded(theme::kAccent, 0.1));
    painter.drawRect(box_);
    painter.setPen(QPen(theme::kAccent, 2));
    painter.setBrush(Qt::NoBrush);
    for (const Node& node : model_.diagram().nodes) {
      if (isCaught(node)) painter.drawRoundedRect(node.box, 6, 6);
    }
  }

 private:
  [[nodiscard]] bool isCaught(const Node& node) const { return box_.intersects(node.box); }

  GraphModel& model_;
  QPointF start_;
  QRectF box_;
  std::vector<Item> kept_;
};

/// Moves the selected nodes, or resizes a note.
class NodeDrag : public Gesture {
 public:
  NodeDrag(GraphModel& model, QPointF start, std::vector<Node> nodes, bool isResizing)
      : model_(model),
        start_(start),
        nodes_(std::move(nodes)),
        before_(model.document().effect().editor),
        isResizing_(isResizing) {
    model.setDragging(true);
  }

  void move(QPointF position, const Hit& /*hit*/) override {
    const QPointF shift = position - start_;
    const auto change = [&](EffectDesc& effect) {
      for (const Node& node : nodes_) {
        if (!model_.diagram().find(node.item).node) continue;  // A reload may have taken it away.
        if (isResizing_) {
          Note& note = effect.editor.notes[node.item.index];
          note.width = std::max(snapped(node.box.width() + shift.x()), 80.0);
          note.height = std::max(snapped(node.box.height() + shift.y()), 36.0);
        } else {
          savePosition(effect.editor, node, node.corner() + QPointF(snapped(shift.x()), snapped(shift.y())));
        }
      }
    };
    model_.edit(isResizing_ ? QObject::tr("Resize note") : QObject::tr("Move nodes"), change, kMergeKey);
  }

  void finish(const Spot& /*spot*/) override {
    model_.document().edit(QObject::tr("Move nodes"), kMergeKey,
                           [&](EffectDesc& effect) { joinGroupsUnder(model_.diagram(), nodes_, effect.editor); });
    end();
  }

  void cancel() override {
    model_.document().edit({}, kMergeKey, [&](EffectDesc& effect) { effect.editor = before_; });
    end();
  }

 private:
  static constexpr const char* kMergeKey = "drag nodes";

  void end() {
    model_.document().endGesture();
    model_.setDragging(false);
  }

  GraphModel& model_;
  QPointF start_;
  std::vector<Node> nodes_;
  EditorDesc before_;
  bool isResizing_;
};

/// Shows outlines of the selected nodes, and duplicates them where they are let go.
class CopyDrag : public Gesture {
 public:
  CopyDrag(GraphModel& model, QPointF start) : model_(model), start_(start), nodes_(model.selectedNodes()) {}

  void move(QPointF position, const Hit& /*hit*/) override {
    shift_ = {snapped(position.x() - start_.x()), snapped(position.y() - start_.y())};
  }

  void finish(const Spot& /*spot*/) override {
    QRectF all;
    for (const Node& node : nodes_) all |= node.box;
    duplicateSelection(model_, all.topLeft() + shift_);
  }

  void paint(QPainter& painter) const override {
    painter.setPen(QPen(theme::kAccent, 0, Qt::DashLine));
    painter.setBrush(theme::faded(theme::kAccent, 0.15));
    for (const Node& node : nodes_) painter.drawRoundedRect(node.box.translated(shift_), 6, 6);
  }

 private:
  GraphModel& model_;
  QPointF start_, shift_;
  std::vector<Node> nodes_;
};

/// Moves or copies a row, and those selected with it, within its list or to the same list of another emitter.
class RowDrag : public Gesture {
 public:
  RowDrag(GraphModel& model, QPointF start, NodeRow row, bool isCopying)
      : model_(model), start_(start), row_(std::move(row)), isCopying_(isCopying) {}

  void move(QPointF position, const Hit& hit) override {
    shift_ = position - start_;
    const Node* home = model_.diagram().find(row_.item).node;
    const bool canTake =
        home && hit.node && (hit.node == home || (home->kind == Node::Kind::Emitter && hit.node->kind == home->kind));
    owner_ = canTake ? hit.node->item.tag : 0;
    if (owner_ == 0) return;
    // Rows come in the order of their families, so the gap is before the first row that should follow it.
    index_ = 0;
    for (const NodeRow& row : hit.node->rows) {
      gap_ = {row.box.topLeft(), row.box.topRight()};
      if (row.kind != NodeRow::Kind::Block) continue;
      if (row.family > row_.family || (row.family == row_.family && position.y() < row.box.center().y())) break;
      if (row.family == row_.family) ++index_;
    }
  }

  void finish(const Spot& /*spot*/) override {
    if (owner_ == 0) return;
    Document& document = model_.document();
    std::vector<Tag> rows, carried;
    forEachBlock(document.effect(), [&](const Block& block, const BlockLocation& location) {
      const Item item = Item::block(block.tag);
      const bool isChosen = item == row_.item || (model_.isSelected(row_.item) && model_.isSelected(item));
      if (isChosen && listAt(document.effect(), location)) rows.push_back(block.tag);
    });
    document.edit(isCopying_ ? QObject::tr("Copy row") : QObject::tr("Move row"), [&](EffectDesc& effect) {
      int gap = index_;
      for (const Tag row : rows) carried.push_back(carry(effect, row, gap));
    });
    if (isCopying_ && !carried.empty()) selectBlocks(document, carried, carried.back());
  }

  void paint(QPainter& painter) const override {
    const QRectF ghost = row_.box.translated(shift_).adjusted(3, 1, -3, -1);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::faded(theme::kSelection, 0.8));
    painter.drawRoundedRect(ghost, 4, 4);
    painter.setPen(theme::kText);
    painter.drawText(ghost.adjusted(37, 0, 0, 0), Qt::AlignVCenter, isCopying_ ? "+ " + row_.title : row_.title);
    if (owner_ == 0) return;
    painter.setPen(QPen(theme::kAccent, 2.5, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(gap_);
  }

 private:
  /// A row of the dragged one's family goes into the gap, which then moves on, and any other goes last. Gives the tag
  /// of what has arrived.
  Tag carry(EffectDesc& effect, Tag row, int& gap) const {
    const BlockLocation from = locationOf(effect, row), to = locationOf(effect, owner_);
    const bool isHome = from.emitter == to.emitter && from.grid == to.grid, isLikeDragged = from.family == row_.family;
    if ((!isHome && (from.grid >= 0 || to.grid >= 0)) || (isHome && !isLikeDragged && !isCopying_)) return row;
    if (isCopying_) {
      duplicateBlock(effect, row);
      row = (*listAt(effect, from))[from.index + 1].tag = model_.document().newTag();
      if (isHome && isLikeDragged && from.index < gap) ++gap;
    }
    moveBlock(effect, row, owner_, isLikeDragged ? gap : std::numeric_limits<int>::max());
    if (isLikeDragged) gap = locationOf(effect, row).index + 1;
    return row;
  }

  GraphModel& model_;
  QPointF start_, shift_;
  NodeRow row_;
  bool isCopying_;
  Tag owner_ = 0;
  int index_ = 0;
  QLineF gap_;
};

class WireDrag : public Gesture {
 public:
  WireDrag(GraphModel& model, const Port& port) : model_(model), start_(port), end_(port.position) {
    // Pulling on a wired input takes its wire along.
    const Diagram& diagram = model.diagram();
    for (const Wire& wire : diagram.wires) {
      if (port.socket.kind != Socket::Kind::ValueIn || !wire.isDirect || &diagram.port(wire.to) != &port) continue;
      taken_ = port.socket;
      start_ = diagram.port(wire.from);
    }
  }

  void move(QPointF position, const Hit& hit) override {
    target_ = targetAt(hit);
    if (target_ == start_.socket) target_.reset();
    isOverNode_ = hit.node && hit.node->kind != Node::Kind::Note;
    refusal_ = target_ ? whyNotConnect(model_.document(), start_.socket, *target_) : QString();
    const Port* port = target_ && refusal_.isEmpty() ? model_.diagram().find(*target_) : nullptr;
    end_ = port ? port->position : position;
  }

  void finish(const Spot& spot) override {
    if (target_) {
      if (target_ != taken_) dropWire(spot, start_.socket, *target_, taken_);
    } else if (taken_) {
      model_.disconnectWire(*taken_);
    } else if (!isOverNode_) {
      dropWireOnNothing(spot, start_.socket);
    }
  }

  void paint(QPainter& painter) const override {
    const QColor color = refusal_.isEmpty() ? portColor(start_) : theme::kError;
    paintWire(painter, start_.socket.isOutput() ? wirePath(start_.position, end_) : wirePath(end_, start_.position),
              color, true, true);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawEllipse(end_, 4.5, 4.5);
  }

  [[nodiscard]] QString validationError() const override { return refusal_; }

 private:
  /// Anywhere on a row or a node counts as its port of the kind that this wire needs.
  [[nodiscard]] std::optional<Socket> targetAt(const Hit& hit) const {
    if (!hit.node || hit.node->kind == Node::Kind::Note) return std::nullopt;
    const Socket& from = start_.socket;
    const bool isStack = hit.node->isStack();
    if (hit.port && hit.port->socket == from) return from;
    if (from.kind == Socket::Kind::EventOut && hit.node->takesEvents())
      return Socket{Socket::Kind::EmitterIn, hit.node->item};
    if (hit.port) return hit.port->socket;
    for (const Port& port : hit.node->ports) {
      const bool isBeside = hit.row && port.position.y() == hit.row->box.center().y();
      if (isBeside && port.socket.isOutput() != from.isOutput()) return port.socket;
    }
    if (isStack && from.isEvent()) return Socket{Socket::Kind::EventOut, hit.node->item};
    if (hit.node->takesEvents() && !from.isOutput()) return std::nullopt;
    if (hit.node->takesEvents()) return Socket{Socket::Kind::BlockIn, hit.row ? hit.row->item : hit.node->item};
    const auto port = std::ranges::find_if(hit.node->ports,
                                           [&](const Port& each) { return each.socket.isOutput() != from.isOutput(); });
    return (port == hit.node->ports.end() ? hit.node->ports.front() : *port).socket;
  }

  GraphModel& model_;
  Port start_;
  QPointF end_;
  std::optional<Socket> taken_, target_;
  bool isOverNode_ = false;
  QString refusal_;
};

}  // namespace

std::unique_ptr<Gesture> beginGesture(GraphModel& model, QPointF position, const Hit& hit,
                                      Qt::KeyboardModifiers modifiers) {
  const bool isCopying = modifiers.testFlag(Qt::ControlModifier);
  if (hit.port) return std::make_unique<WireDrag>(model, *hit.port);
  if (hit.group && isCopying) return std::make_unique<CopyDrag>(model, position);
  if (hit.group) return std::make_unique<NodeDrag>(model, position, model.selectedNodes(), false);
  if (!hit.node)
    return std::make_unique<BoxSelection>(model, position, isCopying || modifiers.testFlag(Qt::ShiftModifier));
  // Only rows in lists can be reordered: those of an emitter that have a switch, and all of a grid's.
  if (hit.row && (hit.row->isOn || hit.row->family > Family::Grid))
    return std::make_unique<RowDrag>(model, position, *hit.row, isCopying);
  if (isCopying) {
    if (!model.isSelected(hit.node->item)) model.document().select(hit.node->item);
    return std::make_unique<CopyDrag>(model, position);
  }
  const bool isResizing = hit.node->kind == Node::Kind::Note && hit.node->gripBox().contains(position);
  const bool isAlone = isResizing || !model.isSelected(hit.node->item);
  return std::make_unique<NodeDrag>(model, position, isAlone ? std::vector{*hit.node} : model.selectedNodes(),
                                    isResizing);
}

}  // namespace motes::editor
