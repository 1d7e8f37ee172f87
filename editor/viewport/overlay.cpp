#include "viewport/overlay.h"

#include <QPainter>
#include <QStyle>

#include "theme/theme.h"

namespace motes::editor {
namespace {

constexpr int kLineHeight = 16;

/// It leaves the small font set.
void paintPlate(QPainter& painter, const QRect& area) {
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::faded(theme::kWindow, 190 / 255.0));
  painter.drawRoundedRect(area, theme::kRadius, theme::kRadius);
  painter.setFont(theme::smallFont());
}

QRect placeIn(const QRect& room, Qt::Alignment alignment, QSize size) {
  constexpr int kInset = theme::kMargin;
  return QStyle::alignedRect(Qt::LeftToRight, alignment, size, room.adjusted(kInset, kInset, -kInset, -kInset));
}

}  // namespace

void paintStats(QPainter& painter, const QList<std::pair<QString, QString>>& lines) {
  const QRect area(8, 8, 150, 14 + kLineHeight * static_cast<int>(lines.size()));
  paintPlate(painter, area);
  QRect row(area.left() + theme::kMargin, area.top() + 7, area.width() - 2 * theme::kMargin, kLineHeight);
  for (const auto& [label, value] : lines) {
    painter.setPen(theme::kDimText);
    painter.drawText(row, Qt::AlignVCenter, label);
    painter.setPen(theme::kText);
    painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, value);
    row.translate(0, row.height());
  }
}

void paintLabel(QPainter& painter, const QRect& room, Qt::Alignment alignment, const QString& text) {
  const QFontMetrics metrics(theme::smallFont());
  QStringList lines = text.split('\n');
  for (QString& line : lines) line = metrics.elidedText(line, Qt::ElideMiddle, room.width() - 4 * theme::kMargin);
  const QRect area = placeIn(room, alignment, metrics.size(0, lines.join('\n')) + QSize(2 * theme::kMargin, 10));
  paintPlate(painter, area);
  painter.setPen(theme::kText);
  painter.drawText(area, Qt::AlignCenter, lines.join('\n'));
}

void paintHeatLegend(QPainter& painter, const QRect& room) {
  constexpr int kSteps[] = {1, 2, 5, 10, 25, 50, 100, 200}, kWidth = 26;
  const QSize size(2 * theme::kMargin + kWidth * static_cast<int>(std::size(kSteps)), 2 * kLineHeight + 16);
  const QRect area = placeIn(room, Qt::AlignRight | Qt::AlignBottom, size);
  paintPlate(painter, area);
  QRect cell(area.left() + theme::kMargin, area.top() + 3, kWidth, kLineHeight);
  painter.setPen(theme::kDimText);
  painter.drawText(cell, Qt::AlignVCenter | Qt::TextDontClip, QObject::tr("Layers on a pixel"));
  for (const int layers : kSteps) {
    const Color heat = stage::heatOf(layers);
    painter.fillRect(cell.left(), cell.bottom() + 2, kWidth, 9, QColor::fromRgbF(heat.r, heat.g, heat.b));
    painter.setPen(theme::kText);
    painter.drawText(cell.translated(0, kLineHeight + 11), Qt::AlignCenter, QString::number(layers));
    cell.translate(kWidth, 0);
  }
}

void paintCompass(QPainter& painter, const Camera& camera, QPointF centre) {
  for (int axis = 0; axis < 3; ++axis) {
    const QPointF along(camera.view[4 * axis], -camera.view[4 * axis + 1]);
    if (along.manhattanLength() < 0.1) continue;
    painter.setPen(QPen(theme::kAxes[axis], 1.5, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(centre, centre + along * 17);
    const QPointF label = centre + along * 17 + along / QLineF({}, along).length() * 8;
    painter.drawText(QRectF(label - QPointF(8, 8), QSizeF(16, 16)), Qt::AlignCenter, QChar('X' + axis));
  }
}

}  // namespace motes::editor
