#include "graph/overview_painter.h"

#include <QPainter>
#include <algorithm>

#include "theme/theme.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

/// In pixels of the screen.
constexpr double kTitleHeight = 16, kLeastTitledWidth = 22;

/// In the largest of a few sizes that fits.
void writeTitle(QPainter& painter, const QString& title, const QRectF& line, int mostPixels, const QColor& color) {
  if (line.width() < kLeastTitledWidth) return;
  constexpr int kLeastPixels = 9;
  QFont font = theme::strongFont();
  for (int pixels = mostPixels; pixels >= kLeastPixels; --pixels) {
    font.setPixelSize(pixels);
    if (QFontMetricsF(font).horizontalAdvance(title) <= line.width()) break;
  }
  painter.setFont(font);
  painter.setPen(color);
  painter.drawText(line, Qt::AlignVCenter | Qt::TextDontClip,
                   QFontMetricsF(font).elidedText(title, Qt::ElideMiddle, line.width()));
}

QImage pictureOf(const GraphModel& model, const Node& node) {
  switch (node.kind) {
    case Node::Kind::Emitter: return model.emitterPicture(node.name);
    case Node::Kind::Link: return model.thumbnail(node.text);
    case Node::Kind::Value: return model.swatch(node.name);
    default: return {};
  }
}

void paintPicture(QPainter& painter, const QImage& picture, const QRectF& room) {
  if (picture.isNull() || room.height() < 8) return;
  // A tall box shows the whole picture, and a wide one its middle.
  QRectF box(QPointF(), QSizeF(room.width(), std::min(room.height(), room.width() * 1.25)));
  box.moveCenter(room.center());
  QRectF middle(QPointF(), box.size().scaled(picture.size(), Qt::KeepAspectRatio));
  middle.moveCenter(QRectF(picture.rect()).center());
  painter.drawImage(box, picture, middle);
}

}  // namespace

void paintGroup(QPainter& painter, const GraphModel& model, const GroupFrame& group) {
  const Diagram& diagram = model.diagram();
  const auto member = [&](int index) -> const Node& { return diagram.nodes[index]; };
  const bool isSelected = std::ranges::all_of(group.members, [&](int i) { return model.isSelected(member(i).item); });
  const bool hasError = std::ranges::any_of(group.members, [&](int i) { return member(i).problems.isError; });
  const QColor color = theme::emitterColor(group.index + 2);
  const QTransform view = painter.transform();
  const double zoom = view.m11();
  const QRectF box = view.mapRect(group.box);
  painter.save();
  painter.resetTransform();
  QPen edge(group.isCollapsed && hasError ? theme::kError : theme::faded(color, 0.5), 1);
  if (isSelected) edge = QPen(theme::kAccent, group.isCollapsed ? 2 : 1);
  for (const QColor& fill : {group.isCollapsed ? theme::kPanel : QColor(Qt::transparent), theme::faded(color, 0.1)}) {
    painter.setPen(edge);
    painter.setBrush(fill);
    painter.drawRoundedRect(box, 6 * zoom, 6 * zoom);
  }
  QRectF line = view.mapRect(group.headerBox());
  // From far away an open group's title grows upwards, clear of its nodes.
  if (line.height() < kTitleHeight && !group.isCollapsed) line.setTop(line.bottom() - kTitleHeight);
  line.setHeight(std::max(line.height(), kTitleHeight));
  if (zoom >= kOverviewZoom) {
    const QRect opener = view.mapRect(group.openerBox()).toRect();
    theme::icon(group.isCollapsed ? "chevron-right" : "chevron-down", color)
        .paint(&painter, opener.adjusted(2, 0, -2, 0));
    line.setLeft(opener.right());
  }
  const int pixels = std::max(11, qRound(13 * zoom));
  writeTitle(painter, group.name, line.adjusted(3, 0, -3, 0), pixels, color.lighter(125));
  if (group.isCollapsed) {
    const QRectF body(QPointF(box.left(), line.bottom()), box.bottomRight());
    const auto emitter = std::ranges::find_if(group.members, [&](int i) { return member(i).takesEvents(); });
    if (zoom < kOverviewZoom && emitter != group.members.end()) {
      paintPicture(painter, pictureOf(model, member(*emitter)), body.adjusted(2, 0, -2, -2));
    } else if (zoom >= kOverviewZoom) {
      QStringList names;
      for (const int index : group.members) names << toQt(member(index).name);
      QFont font = theme::smallFont();
      font.setPixelSize(qRound(11 * zoom));
      painter.setFont(font);
      painter.setPen(theme::kDimText);
      painter.drawText(body.adjusted(12 * zoom, 0, -8 * zoom, -6 * zoom), Qt::TextWordWrap, names.join(", "));
    }
  }
  painter.restore();
}

void paintOverview(QPainter& painter, const GraphModel& model, const Node& node) {
  QRectF box = painter.transform().mapRect(node.box);
  // A collapsed node would be too thin for its title.
  if (box.width() >= kLeastTitledWidth) box.setHeight(std::max(box.height(), 12.0));
  const bool isOn = node.isOn.value_or(true);
  painter.save();
  painter.resetTransform();
  const QRectF header(box.topLeft(), QSizeF(box.width(), std::min(box.height(), kTitleHeight)));
  painter.fillRect(box, theme::kField);
  painter.fillRect(header, theme::faded(isOn ? node.color : theme::kDisabledText, 0.36));
  const QRectF body(header.bottomLeft(), box.bottomRight());
  const QImage picture = pictureOf(model, node);
  if (picture.isNull() && body.height() >= 18) {
    theme::icon(node.icon, theme::faded(node.color, 0.6))
        .paint(&painter, QRectF(body.center() - QPointF(7, 7), QSizeF(14, 14)).toRect());
  }
  paintPicture(painter, picture, body);
  writeTitle(painter, toQt(node.name), header.adjusted(2, 0, -1, 0), box.height() < 14 ? 9 : 11,
             isOn ? QColor(Qt::white) : theme::kDimText);
  QPen edge(theme::kHover, 1);
  if (node.problems.isError) edge = QPen(theme::kError, 1.5);
  if (model.isSelected(node.item)) edge = QPen(theme::kAccent, 2);
  painter.setPen(edge);
  painter.setBrush(Qt::NoBrush);
  painter.drawRoundedRect(box, 2, 2);
  painter.restore();
}

}  // namespace motes::editor
