#include "graph/diagram_painter.h"

#include <QPainter>
#include <cmath>

#include "graph/overview_painter.h"
#include "theme/theme.h"
#include "widgets/color_text.h"
#include "widgets/curve_drawing.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

constexpr double kCorner = 6;
constexpr QColor kEventColor{0xf2, 0x8c, 0x6a};

QColor mixed(const QColor& from, const QColor& to, double share) {
  const auto part = [share](int a, int b) { return static_cast<int>(a + (b - a) * share); };
  return {part(from.red(), to.red()), part(from.green(), to.green()), part(from.blue(), to.blue())};
}

QColor familyColor(Family family) {
  switch (family) {
    case Family::Module: return {0x7d, 0xb4, 0xf5};
    case Family::Material: return theme::kGrid;
    case Family::Reaction:
    case Family::Event: return kEventColor;
    case Family::Renderer: return {0xd6, 0x9a, 0xe0};
    default: return {0x8f, 0xcf, 0x9a};
  }
}

/// Hinting would space the letters unevenly at most zooms.
QFont scalable(QFont font) {
  font.setHintingPreference(QFont::PreferNoHinting);
  return font;
}

class NodePainter {
 public:
  NodePainter(QPainter& painter, const GraphModel& model, const Hit& hover)
      : painter_(painter),
        model_(model),
        hover_(hover),
        plain_(scalable(painter.font())),
        small_(scalable(theme::smallFont())),
        strong_(scalable(theme::strongFont())),
        code_(scalable(theme::codeFont())) {}

  void paintNote(const Node& note) {
    painter_.setPen(model_.isSelected(note.item) ? QPen(theme::kAccent, 2) : QPen(theme::faded(note.color, 0.35), 1));
    painter_.setBrush(theme::faded(note.color, 0.1));
    painter_.drawRoundedRect(note.box, kCorner, kCorner);
    painter_.setFont(plain_);
    painter_.setPen(note.text.isEmpty() ? theme::kDisabledText : mixed(theme::kText, note.color, 0.3));
    painter_.drawText(note.box.adjusted(10, 8, -10, -8), Qt::TextWordWrap,
                      note.text.isEmpty() ? QObject::tr("Double-click to write") : note.text);
    painter_.setPen(theme::faded(note.color, 0.5));
    const QPointF corner = note.box.bottomRight() - QPointF(4, 4);
    for (const double length : {4.0, 8.0}) painter_.drawLine(corner - QPointF(length, 0), corner - QPointF(0, length));
  }

  void paintNode(const Node& node) {
    isNodeOn_ = node.isOn.value_or(true);
    QPainterPath shape;
    shape.addRoundedRect(node.box, kCorner, kCorner);
    painter_.fillPath(shape.translated(0, 2), QColor(0, 0, 0, 90));
    const QColor body = mixed(theme::kPanel, theme::kRaised, 0.55);
    QLinearGradient fill(node.box.topLeft(), node.box.topLeft() + QPointF(0, Node::kHeaderHeight));
    const QColor header = mixed(body, isNodeOn_ ? node.color : theme::kDisabledText, 0.24);
    fill.setStops({{0, header}, {0.99, header}, {1, body}});
    painter_.fillPath(shape, fill);
    paintHeader(node);
    if (!node.isCollapsed) {
      for (const NodeRow& row : node.rows) paintRow(node, row);
    }
    QPen edge(theme::kHover, 1);
    if (node.problems.isError) edge = QPen(theme::kError, 1.5);
    if (model_.isSelected(node.item)) edge = QPen(theme::kAccent, 2);
    painter_.strokePath(shape, edge);
    for (const Port& port : node.ports) {
      if (!port.isTucked || port.isWired) paintPort(port);
    }
  }

 private:
  void icon(std::string_view name, const QColor& color, double left, const QRectF& line, double side = 14) {
    const int pixels = static_cast<int>(std::ceil(side * painter_.deviceTransform().m11()));
    const QPixmap picture = theme::icon(name, color).pixmap(QSize(pixels, pixels), 1);
    painter_.drawPixmap(QRectF(left, line.center().y() - side / 2, side, side), picture, picture.rect());
  }

  void problemIcon(const ProblemSummary& problems, double left, const QRectF& line) {
    icon(problems.isError ? "error" : "warning", problems.isError ? theme::kError : theme::kWarning, left, line);
  }

  /// Returns the width that it took.
  double write(const QString& text, const QFont& font, const QColor& color, const QRectF& area,
               Qt::Alignment side = Qt::AlignLeft) {
    const QFontMetricsF metrics(font);
    const QString fitted = metrics.elidedText(text, Qt::ElideRight, area.width());
    painter_.setFont(font);
    painter_.setPen(color);
    painter_.drawText(area, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextDontClip, fitted);
    return metrics.horizontalAdvance(fitted);
  }

  void paintSwitch(const QRectF& area, bool isOn) {
    QRectF box(0, 0, 12, 12);
    box.moveCenter(area.center());
    painter_.setPen(theme::kDisabledText);
    painter_.setBrush(theme::faded(theme::kField, 0.6));
    painter_.drawRoundedRect(box, 3, 3);
    if (isOn) icon("check", isNodeOn_ ? theme::kText : theme::kDisabledText, box.left() + 1, box, 10);
  }

  void paintHeader(const Node& node) {
    QRectF line(node.box.left() + 12, node.box.top(), node.box.width() - 24, Node::kHeaderHeight);
    // The icon is the button that collapses it.
    const bool showsOpener = node.isCollapsed || (hover_.node == &node && !hover_.row && !hover_.port);
    const std::string_view opener = node.isCollapsed ? "chevron-right" : "chevron-down";
    icon(showsOpener ? opener : node.icon, isNodeOn_ ? node.color : theme::kDisabledText, line.left(), line, 16);
    line.setLeft(line.left() + 22);
    if (node.isOn) {
      paintSwitch(node.switchBox(), *node.isOn);
      line.setRight(node.switchBox().left() - 2);
    }
    if (!node.problems.text.isEmpty()) {
      problemIcon(node.problems, line.right() - 14, line);
      line.setRight(line.right() - 18);
    }
    line.setLeft(line.left() + 8 +
                 write(toQt(node.name), strong_, isNodeOn_ ? QColor(Qt::white) : theme::kDimText, line));
    if (model_.isSelected(node.item) && line.width() > 48)
      write(node.aside, small_, theme::kDimText, line, Qt::AlignRight);
  }

  void paintRow(const Node& node, const NodeRow& row) {
    const bool isBlock = row.kind == NodeRow::Kind::Block, isHovered = hover_.row == &row && !hover_.port;
    const bool isSelected = isBlock && model_.isSelected(row.item);
    if (row.startsGroup)
      painter_.fillRect(QRectF(row.box.left() + 1, row.box.top() - 0.5, row.box.width() - 2, 1), theme::kBorder);
    if (isSelected || (isHovered && node.isStack())) {
      painter_.setPen(Qt::NoPen);
      painter_.setBrush(isSelected ? theme::kSelection : theme::kHover);
      painter_.drawRoundedRect(row.box.adjusted(3, 1, -3, -1), 4, 4);
    }
    QRectF line = row.box.adjusted(12, 0, -12, 0);
    if (row.kind == NodeRow::Kind::Picture) return paintPicture(row, line.adjusted(0, 5, 0, -4));
    if (row.kind == NodeRow::Kind::Thumbnail)
      return node.kind == Node::Kind::Value ? paintSwatch(node, row) : paintThumbnail(node, row);
    if (row.kind == NodeRow::Kind::Text) {
      painter_.setFont(code_);
      painter_.setPen(theme::kText);
      return painter_.drawText(line.adjusted(0, 3, 2, -3), Qt::TextWordWrap, row.summary);
    }
    const bool isOn = isNodeOn_ && row.isOn.value_or(true);
    const QColor dim = isOn || isSelected ? theme::kDimText : theme::kDisabledText;
    if (node.isStack()) line.setLeft(row.box.left() + 40);
    if (row.kind == NodeRow::Kind::Add) icon("add", dim, row.box.left() + 21, line);
    if (isBlock) {
      if (row.isOpen && (isHovered || isSelected || *row.isOpen)) {
        icon(*row.isOpen ? "chevron-down" : "chevron-right", dim, row.box.left() + 9, line, 10);
      }
      if (row.problems.text.isEmpty()) {
        icon(iconFor(row.family), isOn ? familyColor(row.family) : theme::kDisabledText, row.box.left() + 21, line);
      } else {
        problemIcon(row.problems, row.box.left() + 21, line);
      }
      if (row.isOn) paintSwitch(row.switchBox(), *row.isOn);
      if (node.kind == Node::Kind::Emitter) line.setRight(row.switchBox().left() - 2);
      if (isSelected && isHovered && row.family != Family::Initial) {
        icon("close", theme::kText, row.removerBox().left() + 4, line, 12);
        line.setRight(row.removerBox().left());
      }
    }
    QColor titleColor = isBlock && isOn ? theme::kText : dim;
    if (row.problems.isError) titleColor = theme::kError;
    line.setLeft(line.left() + 10 +
                 write(row.title, row.kind == NodeRow::Kind::Input ? small_ : plain_, titleColor, line));
    if (line.width() < 16) return;
    const double width = std::min(line.width(), 52.0);
    if (row.picture) return paintPicture(row, QRectF(line.right() - width, line.center().y() - 6, width, 12));
    QColor summaryColor = node.isStack() ? dim : theme::kText;
    if (row.kind == NodeRow::Kind::Add) summaryColor = mixed(theme::kDisabledText, theme::kDimText, 0.5);
    write(row.summary, small_, summaryColor, line, Qt::AlignRight);
  }

  void paintSwatch(const Node& node, const NodeRow& row) {
    QRectF box(0, 0, row.box.height() - 8, row.box.height() - 8);
    box.moveCenter(row.box.center());
    const QImage picture = model_.swatch(node.name);
    painter_.fillRect(box, picture.isNull() ? QBrush(theme::kWindow) : theme::checker());
    painter_.drawImage(box, picture);
  }

  void paintThumbnail(const Node& node, const NodeRow& row) {
    const QRectF box = row.box.adjusted(8, 4, -8, -4);
    painter_.fillRect(box, theme::kWindow);
    if (const QImage picture = model_.thumbnail(node.text); row.summary.isEmpty() && !picture.isNull()) {
      QRectF middle(QPointF(), box.size().scaled(picture.size(), Qt::KeepAspectRatio));
      middle.moveCenter(QRectF(picture.rect()).center());
      painter_.setOpacity(isNodeOn_ ? 1 : 0.35);
      painter_.drawImage(box, picture, middle);
      painter_.setOpacity(1);
    }
    write(row.summary, plain_, theme::kError, box, Qt::AlignHCenter);
    const QRectF caption(box.left(), box.bottom() - 18, box.width(), 18);
    painter_.fillRect(caption, theme::faded(theme::kWindow, 0.6));
    write(row.title, small_, theme::kDimText, caption.adjusted(5, 0, -5, 0));
  }

  void paintPicture(const NodeRow& row, const QRectF& box) {
    painter_.setOpacity(isNodeOn_ && row.isOn.value_or(true) ? 1 : 0.35);
    if (const auto* curve = std::get_if<Curve>(&row.picture->form)) {
      drawPreview(painter_, *curve, row.type, {}, box);
    } else {
      painter_.setPen(Qt::NoPen);
      for (const QBrush& brush :
           {theme::checker(), QBrush(displayColor(widen(std::get<Constant>(row.picture->form), row.type)))}) {
        painter_.setBrush(brush);
        painter_.drawRoundedRect(box, 3, 3);
      }
    }
    painter_.setOpacity(1);
  }

  void paintPort(const Port& port) {
    const bool isHovered = hover_.port == &port;
    // A row's port is quiet until it is wanted: there is one on nearly every row.
    const bool isQuiet = port.socket.kind == Socket::Kind::BlockIn && !isHovered;
    const QColor color = portColor(port);
    const double radius = isHovered ? 5.5 : (isQuiet ? 3 : 4);
    painter_.setPen(
        QPen(isQuiet ? mixed(theme::kPanel, color, 0.6) : color, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter_.setBrush(port.isWired ? color : theme::kWindow);
    if (!port.socket.isEvent()) return painter_.drawEllipse(port.position, radius, radius);
    painter_.drawPolygon(
        QPolygonF({QPointF(-radius + 0.5, -radius - 0.5), QPointF(radius + 1, 0), QPointF(-radius + 0.5, radius + 0.5)})
            .translated(port.position));
  }

  QPainter& painter_;
  const GraphModel& model_;
  const Hit& hover_;
  QFont plain_, small_, strong_, code_;
  bool isNodeOn_ = true;
};

void paintGrid(QPainter& painter, const QRectF& visible) {
  double step = 24;
  while (step * painter.transform().m11() < 20) step *= 2;
  const QPointF first(std::floor(visible.left() / step) * step, std::floor(visible.top() / step) * step);
  const QTransform view = painter.transform();
  painter.resetTransform();
  for (int row = 0; row * step <= visible.height() + step; ++row) {
    for (int column = 0; column * step <= visible.width() + step; ++column) {
      painter.fillRect(QRect(view.map(first + QPointF(column, row) * step).toPoint(), QSize(1, 1)), theme::kHover);
    }
  }
  painter.setTransform(view);
}

}  // namespace

QColor portColor(const Port& port) {
  if (port.socket.plays()) return theme::kLink;
  return port.socket.isEvent() ? kEventColor : typeColor(port.type);
}

void paintWire(QPainter& painter, const QPainterPath& path, const QColor& color, bool isDirect, bool isStrong) {
  painter.strokePath(
      path, QPen(theme::faded(color, isStrong ? 1 : 0.7), std::max(isStrong ? 2.6 : 1.8, 1 / painter.transform().m11()),
                 isDirect ? Qt::SolidLine : Qt::DashLine));
}

void paintDiagram(QPainter& painter, const GraphModel& model, const QRectF& visible, const Hit& hover) {
  const Diagram& diagram = model.diagram();
  paintGrid(painter, visible);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  NodePainter nodes(painter, model, hover);
  const QRectF wide = visible.adjusted(-10, -10, 10, 10);
  for (const Node& node : diagram.nodes) {
    if (node.kind == Node::Kind::Note && node.box.intersects(wide)) nodes.paintNote(node);
  }
  for (const GroupFrame& group : diagram.groups) {
    if (!group.isCollapsed) paintGroup(painter, model, group);
  }
  for (const Wire& wire : diagram.wires) {
    const bool isStrong = hover.wire == &wire || model.isSelected(diagram.nodes[wire.from.node].item) ||
                          model.isSelected(diagram.nodes[wire.to.node].item) ||
                          model.isSelected(diagram.port(wire.from).socket.item) ||
                          model.isSelected(diagram.port(wire.to).socket.item);
    // A value may feed every emitter, and its long wires would be all that one sees.
    const Port& from = diagram.port(wire.from);
    const bool isFar = !from.socket.isEvent() && QLineF(from.position, diagram.port(wire.to).position).length() > 320;
    painter.setOpacity(isFar && !isStrong ? 0.35 : 1);
    if (from.socket.plays()) {
      // A double line, so that it differs from a wire that spawns by more than its colour.
      painter.strokePath(diagram.pathOf(wire), QPen(theme::faded(portColor(from), isStrong ? 1 : 0.75), 5));
      painter.strokePath(diagram.pathOf(wire), QPen(theme::kWindow, 1.8));
    } else {
      paintWire(painter, diagram.pathOf(wire), portColor(from), wire.isDirect, isStrong);
    }
    painter.setOpacity(1);
  }
  for (const Node& node : diagram.nodes) {
    if (node.kind == Node::Kind::Note || node.isHidden || !node.box.intersects(wide)) continue;
    painter.transform().m11() < kOverviewZoom ? paintOverview(painter, model, node) : nodes.paintNode(node);
  }
  for (const GroupFrame& group : diagram.groups) {
    if (group.isCollapsed) paintGroup(painter, model, group);
  }
}

}  // namespace motes::editor
