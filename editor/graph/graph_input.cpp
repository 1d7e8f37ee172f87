// GraphView's mouse, with its menus and tooltips.
#include <QDropEvent>
#include <QMenu>
#include <QMimeData>
#include <QMouseEvent>
#include <QToolTip>
#include <QUrl>
#include <algorithm>
#include <cmath>

#include "document/custom_modules.h"
#include "document/events.h"
#include "graph/gestures.h"
#include "graph/graph_clipboard.h"
#include "graph/graph_commands.h"
#include "graph/graph_view.h"
#include "graph/group_commands.h"
#include "graph/link_commands.h"
#include "graph/module_dialog.h"
#include "graph/overview_painter.h"
#include "graph/pixel_entries.h"
#include "theme/theme.h"
#include "widgets/block_commands.h"
#include "widgets/controls.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

constexpr double kDragThreshold = 4;

bool isAdding(const QInputEvent& event) {
  return event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
}

Item itemOf(const Hit& hit) { return hit.row ? hit.row->item : (hit.node ? hit.node->item : Item{}); }

std::size_t eraseAll(std::vector<Item>& items, const std::vector<Item>& unwanted) {
  return std::erase_if(items, [&](const Item& item) { return std::ranges::count(unwanted, item) > 0; });
}

/// What a click there selects.
std::vector<Item> itemsOf(const Diagram& diagram, const Hit& hit) {
  return hit.group ? itemsOf(diagram, *hit.group) : std::vector{itemOf(hit)};
}

/// The file of the custom module that the row is, or else nothing.
QString moduleFileOf(const Document& document, const NodeRow* row) {
  const Block* block = row && row->kind == NodeRow::Kind::Block ? document.find(row->item.tag) : nullptr;
  return block && isCustomModule(*block) ? document.assetFile(std::string(givenText(*block, "file"))) : QString();
}

/// Empty unless all that is dragged is effects.
QStringList droppedEffects(const QMimeData& data) {
  QStringList files;
  for (const QUrl& url : data.urls()) {
    if (!url.toLocalFile().endsWith(".json", Qt::CaseInsensitive)) return {};
    files.append(url.toLocalFile());
  }
  return files;
}

/// Lets an event's wire to an emitter change between playing it and spawning into it.
void addTargetAction(QMenu& menu, Document& document, const Socket& event, const Node& target) {
  if (target.kind != Node::Kind::Emitter || locationOf(document.effect(), event.item.tag).family != Family::Event)
    return;
  menu.addAction(event.plays() ? GraphView::tr("Spawn into it instead") : GraphView::tr("Play it instead"), &document,
                 [&document, event, name = target.name] {
                   document.setProperty(event.item.tag, event.plays() ? "emitter" : "play", name);
                 });
}

QString helpFor(const Port& port) {
  switch (port.socket.kind) {
    case Socket::Kind::ValueOut:
      return GraphView::tr("%1. Drag it to a row of an emitter, or to another value.").arg(wordFor(port.type));
    case Socket::Kind::EventOut:
      return GraphView::tr("Drag to the emitter or link to spawn into or play, or to empty space for a new one.");
    case Socket::Kind::EmitterIn:
      return GraphView::tr("Events wired here play this, spawn its particles, or leave cells in it.");
    default: break;
  }
  if (port.isWired) return GraphView::tr("%1. Drag the wire away to disconnect it.").arg(wordFor(port.type));
  return GraphView::tr("Drop a value node here, or drag to empty space for a new one.");
}

}  // namespace

bool GraphView::event(QEvent* event) {
  if (page_ && event->type() == QEvent::ToolTip) {
    showToolTip(static_cast<QHelpEvent*>(event)->pos());
    return true;
  }
  // The window's shortcuts give way to the graph's own keys, and none may change the effect under a drag.
  if (page_ && event->type() == QEvent::ShortcutOverride && (gesture_ || commandFor(*static_cast<QKeyEvent*>(event)))) {
    event->accept();
    return true;
  }
  return QWidget::event(event);
}

void GraphView::mousePressEvent(QMouseEvent* event) {
  if (!page_ || press_) return;
  showRefusal({});
  page_->isFramed = true;
  const bool isPanning = event->button() != Qt::LeftButton || event->modifiers().testFlag(Qt::AltModifier);
  const Hit hit = hitAt(event->position());
  if (!isPanning && !hit.port && pressButtons(hit, event->position())) return;
  press_ = Press{event->button(), event->position(), isPanning};
  if (!isPanning && !hit.port) pressToSelect(hit, isAdding(*event));
}

bool GraphView::pressButtons(const Hit& hit, QPointF point) {
  GraphModel& model = *page_->model;
  const QPointF position = toGraph(point);
  const Tag tag = itemOf(hit).tag;
  if (page_->zoom < kOverviewZoom) return false;
  if (hit.group && hit.group->openerBox().contains(position)) {
    toggleGroup(model, *hit.group);
  } else if (hit.node && hit.node->kind != Node::Kind::Note && hit.node->openerBox().contains(position)) {
    toggleNode(model, *hit.node);
  } else if (!hit.row) {
    if (!hit.node || !hit.node->isOn || !hit.node->switchBox().contains(position)) return false;
    switchBlock(model.document(), tag, !*hit.node->isOn);
  } else if (hit.row->kind == NodeRow::Kind::Add) {
    showBlockPalette(spotAt(toView(hit.row->box.bottomLeft())), tag);
  } else if (hit.row->isOn && hit.row->switchBox().contains(position)) {
    switchBlock(model.document(), tag, !*hit.row->isOn);
  } else if (hit.row->isOpen && hit.row->openerBox().contains(position)) {
    model.toggleRow(tag);
  } else if (hit.row->kind == NodeRow::Kind::Block && hit.row->family != Family::Initial &&
             model.isSelected(hit.row->item) && hit.row->removerBox().contains(position)) {
    model.document().select(Item::block(tag));
    removeSelection(model);
  } else {
    return false;
  }
  return true;
}

void GraphView::pressToSelect(const Hit& hit, bool isAdding) {
  Document& document = page_->model->document();
  const std::vector<Item> pressed = itemsOf(diagram(), hit);
  std::vector<Item> items = document.selection();
  const bool wasSelected = eraseAll(items, pressed) == pressed.size();
  press_->deselects = isAdding && wasSelected;
  // A press on a selected node keeps the others, so that they can be dragged together.
  if (!isAdding && !wasSelected) items.clear();
  items.insert(items.end(), pressed.begin(), pressed.end());
  document.select(items);
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
  if (!page_) return;
  const QPointF point = event->position();
  const std::optional<QPointF> before = std::exchange(pointer_, point);
  if (!press_) {
    const Hit hit = hitAt(point);
    if (!before || hitAt(*before) != hit) update();
    const bool isOnGrip =
        hit.node && hit.node->kind == Node::Kind::Note && hit.node->gripBox().contains(toGraph(point));
    return setCursor(hit.port ? Qt::CrossCursor : (isOnGrip ? Qt::SizeFDiagCursor : Qt::ArrowCursor));
  }
  if (!press_->isDragging && (point - press_->point).manhattanLength() < kDragThreshold) return;
  press_->isDragging = true;
  update();
  if (press_->isPanning) {
    setCursor(Qt::ClosedHandCursor);
    page_->origin += point - std::exchange(press_->point, point);
    return;
  }
  if (!gesture_)
    gesture_ = beginGesture(*page_->model, toGraph(press_->point), hitAt(press_->point), event->modifiers());
  // Past an edge the view follows, so that a wire can reach what is out of sight.
  const QPointF inside(std::clamp<double>(point.x(), 0, width()), std::clamp<double>(point.y(), 0, height()));
  page_->origin += ((inside - point) / 6).toPoint();
  gesture_->move(toGraph(inside), hitAt(inside));
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
  if (!press_ || event->button() != press_->button) return;
  const Press press = *std::exchange(press_, std::nullopt);
  const QPointF point = event->position();
  setCursor(Qt::ArrowCursor);
  update();
  if (const std::unique_ptr<Gesture> gesture = std::move(gesture_)) return gesture->finish(spotAt(point));
  if (press.isDragging) return;
  if (press.button == Qt::RightButton) return showMenu(point, hitAt(point));
  const Hit hit = hitAt(point);
  Document& document = page_->model->document();
  if (press.deselects) {
    std::vector<Item> rest = document.selection();
    eraseAll(rest, itemsOf(diagram(), hit));
    document.select(rest);
  } else if (!press.isPanning && !hit.port && !isAdding(*event)) {
    document.select(itemsOf(diagram(), hit));
  }
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
  if (!page_ || event->button() != Qt::LeftButton) return mousePressEvent(event);
  const Hit hit = hitAt(event->position());
  const QPointF position = toGraph(event->position());
  if ((hit.node || hit.group) && page_->zoom < kOverviewZoom) return frameSelection();
  if (hit.group && hit.group->openerBox().contains(position)) return mousePressEvent(event);
  if (hit.group && !hit.group->headerBox().contains(position)) return toggleGroup(*page_->model, *hit.group);
  if (hit.group) return rename();
  if (!hit.node) return showNodePalette(spotAt(event->position()), 0);
  if (!hit.row && hit.node->kind != Node::Kind::Note && hit.node->openerBox().contains(position))
    return mousePressEvent(event);
  const bool isOnButton = hit.row ? hit.node->kind != Node::Kind::Link && (hit.row->switchBox().contains(position) ||
                                                                           hit.row->openerBox().contains(position))
                                  : hit.node->isOn && hit.node->switchBox().contains(position);
  if (hit.port || isOnButton || isAdding(*event)) return mousePressEvent(event);
  if (hit.node->kind == Node::Kind::Link && (!hit.row || hit.row->kind == NodeRow::Kind::Thumbnail))
    return emit page_->model->document().openRequested(hit.node->text);
  if (const QString file = moduleFileOf(page_->model->document(), hit.row); !file.isEmpty())
    return emit page_->model->document().openRequested(file);
  if (!hit.row) return rename();
  if (hit.row->isOpen) return page_->model->toggleRow(hit.row->item.tag);
  page_->model->document().reveal(Item(hit.row->item),
                                  hit.row->property.empty() ? kFirstField : std::string(hit.row->property));
}

void GraphView::wheelEvent(QWheelEvent* event) {
  if (!page_) return;
  page_->origin.rx() += event->angleDelta().x() / 2.0;
  zoomAbout(event->position(), std::pow(1.12, event->angleDelta().y() / 120.0));
}

void GraphView::leaveEvent(QEvent* /*event*/) {
  pointer_.reset();
  update();
}

void GraphView::dragEnterEvent(QDragEnterEvent* event) {
  // Anything else is left to the window.
  if (!page_ || droppedEffects(*event->mimeData()).isEmpty()) return event->ignore();
  // Never a move, after which a file manager would delete its file.
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

void GraphView::dropEvent(QDropEvent* event) {
  if (!page_) return;
  event->setDropAction(Qt::CopyAction);
  event->accept();
  showRefusal({});
  page_->isFramed = true;
  // Dropped on an event, it becomes what that plays.
  const Hit hit = hitAt(event->position());
  const Tag player = hit.row && hit.row->family == Family::Event ? hit.row->item.tag : 0;
  const Spot spot = spotAt(event->position());
  for (const QString& file : droppedEffects(*event->mimeData())) {
    addLinkAt(spot, file, [player](EffectDesc& effect, const std::string& name) {
      if (Block* block = findBlock(effect, player)) setEventProperty(*block, "play", name);
    });
  }
}

void GraphView::cancelGesture() {
  press_.reset();
  if (const std::unique_ptr<Gesture> gesture = std::move(gesture_)) gesture->cancel();
  update();
}

void GraphView::showMenu(QPointF point, const Hit& hit) {
  GraphModel& model = *page_->model;
  const Spot spot = spotAt(point);
  if (hit.group) {
    model.document().select(itemsOf(diagram(), hit));
    return showGroupMenu(point);
  }
  if (!hit.node && !hit.wire) return showNodePalette(spot, 0);
  QMenu* menu = makeMenu(this);
  if (hit.wire) {
    Socket from = diagram().port(hit.wire->from).socket;
    const Socket to = diagram().port(hit.wire->to).socket;
    if (diagram().nodes[hit.wire->to.node].kind == Node::Kind::Grid) from.property = "material";
    if (!hit.wire->isDirect) {
      menu->addAction(tr("Show where it is used"), this,
                      [&model, to] { model.document().reveal(to.item, to.property); });
    } else {
      menu->addAction(theme::icon("close"), tr("Disconnect"), this,
                      [&model, end = from.isEvent() ? from : to] { model.disconnectWire(end); });
    }
    if (from.isEvent()) addTargetAction(*menu, model.document(), from, diagram().nodes[hit.wire->to.node]);
    return menu->popup(spot.screen);
  }

  const Item item = itemOf(hit);
  const bool isNode = item == hit.node->item;
  const Tag owner = hit.node->isStack() ? hit.node->item.tag : 0;
  if (!model.isSelected(item)) model.document().select(item);
  const auto add = [&](const char* icon, const QString& text, const QKeySequence& keys,
                       const std::function<void()>& run) {
    QAction* action = menu->addAction(theme::icon(icon), text, this, run);
    action->setShortcut(keys);
    action->setShortcutVisibleInContextMenu(true);
    return action;
  };
  if (owner != 0) add("add", tr("Add a row…"), Qt::Key_Space, [=] { showBlockPalette(spot, owner); });
  if (isNode)
    add("", item.kind == Item::Kind::Note ? tr("Edit the text") : tr("Rename"), Qt::Key_F2, [this] { rename(); });
  if (hit.row && hit.row->isOpen) {
    add("", *hit.row->isOpen ? tr("Hide its inputs") : tr("Show its inputs"), Qt::Key_Return,
        [&model, item] { model.toggleRow(item.tag); });
  }
  if (hit.node->kind == Node::Kind::Link) {
    add("open", tr("Open its file"), {},
        [&model, file = hit.node->text] { emit model.document().openRequested(file); });
    add("", tr("Show or hide its other inputs"), Qt::Key_Return, [&model, item] { model.toggleRow(item.tag); });
    add("", tr("Unlink"), {}, [&model, item] { unlinkNode(model, item.tag); });
  }
  if (isNode && (hit.node->kind == Node::Kind::Emitter || hit.node->kind == Node::Kind::Link))
    add("link", tr("Extract to a file…"), {}, [this, &model] { extractSelection(model, *this); });
  if (const QString file = moduleFileOf(model.document(), hit.row); !file.isEmpty())
    add("open", tr("Open its file"), {}, [&model, file] { emit model.document().openRequested(file); });
  if (std::ranges::any_of(model.document().selection(), [&](const Item& each) {
        return locationOf(model.document().effect(), each.tag).family == Family::Module;
      }))
    add("save", tr("Save as a module…"), {}, [this, &model] { saveSelectionAsModule(model, *this); });
  if (hit.node->kind == Node::Kind::Value &&
      std::ranges::all_of(model.selectedNodes(), [](const Node& node) { return !node.takesEvents(); }))
    add("save", tr("Save to my library…"), {}, [this, &model] { saveSelectedValues(model, *this); });
  addBlockActions(*menu, model.document(), item.tag);
  if (isNode && hit.node->kind != Node::Kind::Note) {
    menu->addSeparator();
    add("", hit.node->isCollapsed ? tr("Expand") : tr("Collapse"), Qt::Key_C,
        [&model, node = *hit.node] { toggleNode(model, node); });
    add("box", tr("Group"), Qt::CTRL | Qt::Key_G, [this] { group(); });
    if (hit.node->group >= 0)
      add("", tr("Take out of its group"), Qt::CTRL | Qt::SHIFT | Qt::Key_G, [this] { ungroup(); });
  }
  menu->addSeparator();
  add("", tr("Cut"), QKeySequence::Cut, [this] { cut(); });
  add("copy", tr("Copy"), QKeySequence::Copy, [&model] { copySelection(model); });
  add("paste", tr("Paste"), QKeySequence::Paste, [this] { paste(); })->setEnabled(canPaste(model.document().catalog()));
  add("", tr("Duplicate"), Qt::CTRL | Qt::Key_D, [&model] { duplicateSelection(model); });
  add("trash", tr("Remove"), QKeySequence::Delete, [&model] {
    removeSelection(model);
  })->setEnabled(!hit.row || hit.row->family != Family::Initial);
  menu->popup(spot.screen);
}

void GraphView::showGroupMenu(QPointF point) {
  QMenu* menu = makeMenu(this);
  menu->addAction(tr("Rename"), this, &GraphView::rename);
  menu->addAction(selectedGroup(*page_->model)->isCollapsed ? tr("Expand") : tr("Collapse"), this,
                  &GraphView::toggleCollapsed);
  menu->addAction(tr("Switch off or on"), this, [this] { switchSelection(*page_->model); });
  menu->addAction(tr("Ungroup"), this, &GraphView::ungroup);
  menu->addAction(theme::icon("link"), tr("Extract to a file…"), this,
                  [this] { extractSelection(*page_->model, *this); });
  menu->popup(spotAt(point).screen);
}

void GraphView::showToolTip(const QPoint& point) {
  const Hit hit = hitAt(point);
  QString text;
  if (hit.port) {
    text = helpFor(*hit.port);
  } else if (hit.row && !(hit.row->problems.text + hit.row->help).isEmpty()) {
    text = hit.row->problems.text.isEmpty() ? hit.row->help : hit.row->problems.text;
  } else if (hit.node) {
    text = hit.node->problems.text;
  }
  // In full, whatever may have been cut short.
  if (hit.row && !hit.port && hit.row->summary.size() > 16) text = (hit.row->summary + '\n' + text).trimmed();
  if (hit.node && !hit.row && !hit.port && (page_->zoom < kOverviewZoom || hit.node->name.size() > 16))
    text = (toQt(hit.node->name) + '\n' + text).trimmed();
  if (text.isEmpty() || press_) return QToolTip::hideText();
  QToolTip::showText(mapToGlobal(point), "<qt>" + text.toHtmlEscaped().replace('\n', "<br>"), this,
                     QRect(point - QPoint(6, 6), QSize(12, 12)));
}

}  // namespace motes::editor
