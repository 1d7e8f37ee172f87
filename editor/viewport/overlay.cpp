#include "viewport/overlay.h"

#include <QPainter>

#include "theme/theme.h"

namespace motes::editor {

void paintStats(QPainter& painter, const QList<std::pair<QString, QString>>& lines) {
  constexpr int kLineHeight = 16;
  const QRect area(8, 8, 150, 14 + kLineHeight * static_cast<int>(lines.size()));
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::faded(theme::kWindow, 190 / 255.0));
  painter.drawRoundedRect(area, theme::kRadius, theme::kRadius);
  painter.setFont(theme::smallFont());
  QRect row(area.left() + theme::kMargin, area.top() + 7, area.width() - 2 * theme::kMargin, kLineHeight);
  for (const auto& [label, value] : lines) {
    painter.setPen(theme::kDimText);
    painter.drawText(row, Qt::AlignVCenter, label);
    painter.setPen(theme::kText);
    painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, value);
    row.translate(0, row.height());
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
