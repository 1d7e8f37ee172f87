#include "graph/graph_view.h"

#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>
#include <algorithm>
#include <set>

#include "graph/diagram_layout.h"
#include "graph/diagram_painter.h"
#include "graph/gestures.h"
#include "graph/graph_commands.h"
#include "graph/overview_painter.h"
#include "theme/theme.h"
#include "widgets/controls.h"

namespace motes::editor {
namespace {

constexpr double kLeastZoom = 0.06, kMostZoom = 2.5;
/// A graph opens no smaller than this, since a part that can be read is better than a whole that can't.
constexpr double kReadableZoom = 0.8;
/// A smaller graph is all in sight, and is spared the Find button.
constexpr int kManyNodes = 12;
/// Leaves room for the toolbar.
constexpr QMarginsF kFrameMargins(50, 12, 14, 12);

std::set<NodeName> namesIn(const Diagram& diagram) {
  std::set<NodeName> names;
  for (const Node& node : diagram.nodes) {
    if (node.kind != Node::Kind::Note) names.insert(node.key());
  }
  return names;
}

}  // namespace

GraphView::GraphView() {
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setAcceptDrops(true);
  setMinimumSize(200, 120);
  setAttribute(Qt::WA_OpaquePaintEvent);
  // The right button pans too, so the menu waits for its release.
  setContextMenuPolicy(Qt::PreventContextMenu);
  makeToolbar();
  refusalTimer_.setSingleShot(true);
  refusalTimer_.setInterval(5000);
  connect(&refusalTimer_, &QTimer::timeout, this, [this] { showRefusal({}); });
}

GraphView::~GraphView() = default;

void GraphView::makeToolbar() {
  toolbar_ = new QWidget(this);
  toolbar_->setAttribute(Qt::WA_NoMousePropagation);
  QVBoxLayout* column = makeColumn(toolbar_, 3);
  const auto add = [&](const char* icon, const QString& toolTip, const std::function<void()>& run) {
    QToolButton* button = makeIconButton(icon, toolTip, icon);
    button->setIcon(theme::icon(icon));
    button->setAutoRaise(false);
    button->setFocusPolicy(Qt::NoFocus);
    button->setFixedSize(26, 26);
    column->addWidget(button);
    connect(button, &QToolButton::clicked, this, run);
    return button;
  };
  add("add", tr("Add an emitter, a link, a row or a value (Space)"), [this] {
    pointer_.reset();
    Spot spot = freeSpot();
    spot.screen = mapToGlobal(toolbar_->geometry().topRight() + QPoint(6, -3));
    showNodePalette(spot, page_->model->document().currentOwner());
  });
  add("frame", tr("Frame all (A)"), [this] { frameAll(); });
  add("layout", tr("Arrange the nodes"), [this] {
    page_->model->arrange();
    frameAll();
  });
  findButton_ = add("search", tr("Find (Ctrl+F)"), [this] { find(); });
  column->setSizeConstraint(QLayout::SetFixedSize);
  toolbar_->move(theme::kMargin, theme::kMargin);
  toolbar_->hide();
}

void GraphView::showChange() {
  findButton_->setVisible(page_ && std::ssize(diagram().nodes) >= kManyNodes);
  update();
}

void GraphView::setDocument(Document* document) {
  cancelGesture();
  showRefusal({});
  toolbar_->setVisible(document != nullptr);
  page_ = document ? &pages_[document] : nullptr;
  if (!page_) return;
  if (!page_->model) {
    page_->model = std::make_unique<GraphModel>(*document);
    const GraphModel* model = page_->model.get();
    connect(model, &GraphModel::changed, this, &GraphView::showChange);
    connect(model, &GraphModel::refused, this, &GraphView::showRefusal);
    // A new node is shown even if the edit doesn't select it.
    connect(document, &Document::changed, model,
            [this, model, known = namesIn(model->diagram())](const Change& change) mutable {
              if (!change.structure) return;
              const std::set<NodeName> before = std::exchange(known, namesIn(model->diagram()));
              if (known.size() <= before.size() || !page_ || page_->model.get() != model || press_) return;
              const auto added = std::ranges::find_if(diagram().nodes, [&](const Node& node) {
                return node.kind != Node::Kind::Note && !before.contains(node.key());
              });
              bringIntoView(added->item);
            });
    connect(document, &Document::selectionChanged, model, [this, model] {
      if (page_ && page_->model.get() == model && !press_) bringIntoView(model->document().current());
    });
    connect(document, &Document::revealRequested, model, [this, model](const Item& item) {
      if (page_ && page_->model.get() == model) bringIntoView(item);
    });
    connect(document, &QObject::destroyed, this, [this, document] {
      if (page_ == &pages_[document]) {
        gesture_.reset();
        setDocument(nullptr);
      }
      pages_.erase(document);
    });
  }
  showChange();
  if (!page_->isFramed) frameOpening();
}

QImage GraphView::emitterPicture(const std::string& name) const { return page_->model->emitterPicture(name); }

const Diagram& GraphView::diagram() const { return page_->model->diagram(); }

QPointF GraphView::toView(QPointF position) const { return page_->origin + position * page_->zoom; }

QPointF GraphView::toGraph(QPointF point) const { return (point - page_->origin) / page_->zoom; }

QString GraphView::refusal() const { return gesture_ ? gesture_->validationError() : refusal_; }

Hit GraphView::hitAt(QPointF point) const {
  const Hit hit = diagram().at(toGraph(point), 11 / std::min(page_->zoom, 1.0));
  if (page_->zoom >= kOverviewZoom) return hit;
  // Rows and ports aren't drawn, and wires are too dense to pick.
  const bool isOnNode = hit.node && hit.node->box.contains(toGraph(point));
  return {.node = isOnNode ? hit.node : nullptr, .group = hit.group};
}

Spot GraphView::spotAt(QPointF point) {
  return {page_->model.get(), this, toGraph(point), mapToGlobal(point.toPoint())};
}

Spot GraphView::freeSpot() {
  Spot spot = spotAt(pointer_.value_or(QPointF(width() / 3.0, kFrameMargins.top())));
  if (!pointer_) spot.position.setY(diagram().bounds().top());
  if (!pointer_ || hitAt(*pointer_).node)
    spot.position = freePosition(diagram(), QRectF(spot.position, QSizeF(Node::kEmitterWidth, 120)));
  return spot;
}

void GraphView::frameAll() {
  if (!page_) return;
  page_->isFramed = true;
  frame(diagram().bounds(), kLeastZoom);
}

void GraphView::frameSelection() {
  QRectF area;
  for (const Item& item : page_->model->document().selection()) {
    if (const Node* node = diagram().find(item).node) area |= node->box;
  }
  if (area.isNull()) return frameAll();
  page_->isFramed = true;
  frame(area + GroupFrame::kMargins, kLeastZoom);
}

void GraphView::frameOpening() {
  frame(diagram().bounds(), kLeastZoom);
  if (page_->zoom >= kReadableZoom) return;
  QRectF emitters;
  for (const Node& node : diagram().nodes) {
    if (node.takesEvents()) emitters |= node.box;
  }
  // Lower down, emitters may reach further left, under the values.
  double left = emitters.right();
  for (const Node& node : diagram().nodes) {
    if (node.takesEvents() && node.box.top() < emitters.top() + 100) left = std::min(left, node.box.left());
  }
  emitters.setLeft(left);
  frame(emitters.isNull() ? diagram().bounds() : emitters, kReadableZoom);
}

void GraphView::frame(const QRectF& area, double leastZoom) {
  const QRectF room = QRectF(rect()).marginsRemoved(kFrameMargins);
  page_->zoom = area.isEmpty()
                    ? 1
                    : std::clamp(std::min(room.width() / area.width(), room.height() / area.height()), leastZoom, 1.0);
  const QSizeF spare = (room.size() - area.size() * page_->zoom).expandedTo({0, 0});
  // Near the top, since emitters grow downwards.
  const double top = page_->zoom < kOverviewZoom ? spare.height() / 2 : std::min(spare.height() / 2, 16.0);
  const QPointF corner = room.topLeft() + QPointF(spare.width() / 2, top);
  page_->origin = (corner - area.topLeft() * page_->zoom).toPoint();
  update();
}

void GraphView::zoomAbout(QPointF point, double factor) {
  const QPointF position = toGraph(point);
  page_->zoom = std::clamp(page_->zoom * factor, kLeastZoom, kMostZoom);
  page_->origin = (point - position * page_->zoom).toPoint();
  page_->isFramed = true;
  update();
}

void GraphView::bringIntoView(const Item& item) {
  const Tag parent = locationOf(page_->model->document().effect(), item.tag).parent;
  const Hit hit = diagram().find(parent != 0 ? Item::block(parent) : item);
  if (!hit.node) return;
  const QRectF box = hit.row ? hit.row->box : hit.node->box;
  const QRectF seen(toView(box.topLeft()), toView(box.bottomRight()));
  const QRectF room = QRectF(rect()).adjusted(kFrameMargins.left() - 8, 6, -6, -6);
  // If it can't all be seen, its top left corner wins.
  page_->origin += QPointF(std::max(std::min(0.0, room.right() - seen.right()), room.left() - seen.left()),
                           std::max(std::min(0.0, room.bottom() - seen.bottom()), room.top() - seen.top()))
                       .toPoint();
  update();
}

void GraphView::showRefusal(const QString& reason) {
  refusal_ = reason;
  if (!reason.isEmpty()) refusalTimer_.start();
  update();
}

void GraphView::resizeEvent(QResizeEvent* /*event*/) {
  if (page_ && !page_->isFramed) frameOpening();
}

void GraphView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme::kWindow);
  if (!page_) return;
  if (page_->zoom < kOverviewZoom) page_->model->wantEmitterPictures();
  painter.save();
  painter.translate(page_->origin);
  painter.scale(page_->zoom, page_->zoom);
  paintDiagram(painter, *page_->model, QRectF(toGraph({}), toGraph(QPointF(width(), height()))),
               pointer_ ? hitAt(*pointer_) : Hit{});
  painter.setFont(font());
  if (gesture_) gesture_->paint(painter);
  painter.restore();
  painter.fillRect(toolbar_->geometry().adjusted(-4, -4, 4, 4), theme::kWindow);
  paintMessage(painter);
}

void GraphView::paintMessage(QPainter& painter) const {
  if (diagram().nodes.empty()) {
    painter.setPen(theme::kDimText);
    painter.drawText(rect(), Qt::AlignCenter, tr("Press Space, or right-click, to add an emitter."));
  }
  const QString text = refusal();
  if (text.isEmpty()) return;
  const QRect words = fontMetrics().boundingRect(QRect(0, 0, std::min(width() - 80, 520), 0), Qt::TextWordWrap, text);
  QRect box(0, 0, words.width() + 46, words.height() + 16);
  box.moveCenter({width() / 2, height() - box.height() / 2 - 12});
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(theme::kError);
  painter.setBrush(QColor(0x3a, 0x1f, 0x23));
  painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
  theme::icon("error", theme::kError).paint(&painter, QRect(box.left() + 10, box.top(), 16, box.height()));
  painter.setPen(theme::kText);
  painter.drawText(box.adjusted(34, 8, -10, 0), Qt::TextWordWrap, text);
}

}  // namespace motes::editor
