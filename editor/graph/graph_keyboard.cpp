// GraphView's keyboard.
#include <QKeyEvent>
#include <algorithm>

#include "graph/gestures.h"
#include "graph/graph_clipboard.h"
#include "graph/graph_commands.h"
#include "graph/graph_view.h"
#include "graph/group_commands.h"
#include "widgets/block_commands.h"
#include "widgets/controls.h"

namespace motes::editor {

void GraphView::moveSelection(QPointF arrow) {
  Document& document = page_->model->document();
  const Hit from = diagram().find(document.current());
  if (!from.node) return document.select(diagram().nodes.empty() ? Item{} : diagram().nodes.front().item);
  if (arrow.y() != 0) {
    std::vector<Item> stack{from.node->item};
    for (const NodeRow& row : from.node->rows) {
      if (row.kind == NodeRow::Kind::Block && !from.node->isCollapsed) stack.push_back(row.item);
    }
    const auto next = std::ranges::find(stack, document.current()) - stack.begin() + static_cast<int>(arrow.y());
    if (next >= 0 && next < std::ssize(stack)) return document.select(Item(stack[next]));
  }
  const Node* nearest = nullptr;
  double least = 0;
  for (const Node& node : diagram().nodes) {
    const QPointF offset = node.box.topLeft() - from.node->box.topLeft();
    const double along = QPointF::dotProduct(offset, arrow),
                 cost = along + 3 * (offset - arrow * along).manhattanLength();
    if (along <= 0 || (nearest && cost >= least)) continue;
    nearest = &node;
    least = cost;
  }
  if (nearest) document.select(nearest->item);
}

void GraphView::rename() {
  if (const GroupFrame* frame = selectedGroup(*page_->model);
      frame && (frame->members.size() > 1 || hitAt(pointer_.value_or(QPointF())).group))
    return askGroupName(spotAt(toView(frame->box.topLeft())), *frame);
  Document& document = page_->model->document();
  const Item item = document.current();
  document.reveal(item, item.kind == Item::Kind::Note ? "text" : "name");
}

std::function<void()> GraphView::commandFor(const QKeyEvent& key) {
  GraphModel& model = *page_->model;
  Document& document = model.document();
  const Qt::KeyboardModifiers modifiers = key.modifiers() & ~Qt::KeypadModifier;
  const QPointF arrow = arrowOf(key);
  if (key.matches(QKeySequence::Copy)) return [&] { copy(); };
  if (key.matches(QKeySequence::Paste)) return [&] { paste(); };
  if (key.matches(QKeySequence::Cut)) return [&] { cut(); };
  if (key.matches(QKeySequence::SelectAll)) return [&] { selectAll(); };
  if (key.matches(QKeySequence::Find)) return [&] { find(); };
  if (key.key() == Qt::Key_G && modifiers == Qt::ControlModifier) return [&] { group(); };
  if (key.key() == Qt::Key_G && modifiers == (Qt::ControlModifier | Qt::ShiftModifier)) return [&] { ungroup(); };
  if (modifiers == Qt::ControlModifier && key.key() == Qt::Key_D) return [&] { duplicateSelection(model); };
  if (modifiers == Qt::ControlModifier && arrow.y() != 0) {
    return [&, arrow] { shiftBlock(document, document.current().tag, arrow.y() < 0 ? Shift::Earlier : Shift::Later); };
  }
  if (key.key() == Qt::Key_Plus || key.key() == Qt::Key_Equal || key.key() == Qt::Key_Minus) {
    return [&, factor = key.key() == Qt::Key_Minus ? 0.8 : 1.25] { zoomAbout(rect().center(), factor); };
  }
  if (modifiers != Qt::NoModifier) return {};
  if (!arrow.isNull()) return [&, arrow] { moveSelection(arrow); };
  switch (key.key()) {
    case Qt::Key_Space: return [&] { showNodePalette(freeSpot(), document.currentOwner()); };
    case Qt::Key_Delete:
    case Qt::Key_Backspace: return [&] { removeSelection(model); };
    case Qt::Key_Return:
    case Qt::Key_Enter: return [&] { model.toggleRow(document.current().tag); };
    case Qt::Key_Escape: return [&] { document.select(Item{}); };
    case Qt::Key_F2: return [&] { rename(); };
    case Qt::Key_E: return [&] { document.reveal(document.current(), kFirstField); };
    case Qt::Key_M: return [&] { switchSelection(model); };
    case Qt::Key_A: return [&] { frameAll(); };
    case Qt::Key_F: return [&] { frameSelection(); };
    case Qt::Key_C: return [&] { toggleCollapsed(); };
    case Qt::Key_Menu:
      return [&] {
        const Hit hit = diagram().find(document.current());
        showMenu(hit.node ? toView((hit.row ? hit.row->box : hit.node->box).center()) : rect().center(), hit);
      };
    default: return {};
  }
}

void GraphView::keyPressEvent(QKeyEvent* event) {
  if (gesture_) {
    if (event->key() == Qt::Key_Escape) cancelGesture();
  } else if (const std::function<void()> command = page_ ? commandFor(*event) : nullptr) {
    command();
  } else {
    QWidget::keyPressEvent(event);
  }
}

}  // namespace motes::editor
