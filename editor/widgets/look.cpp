#include "widgets/look.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPainter>

namespace motes::editor::look {

QColor faded(QColor color, double opacity) {
  color.setAlphaF(static_cast<float>(opacity));
  return color;
}

QColor axis(int index) { return index < 3 ? theme::kAxes[index] : theme::kDimText; }

QColor typeColor(ValueType type) {
  switch (type) {
    case ValueType::Float: return {0x6c, 0xd4, 0xb0};
    case ValueType::Vec2: return {0x6c, 0xbc, 0xf5};
    case ValueType::Vec3: return {0xb4, 0x96, 0xff};
    case ValueType::Color: return {0xf5, 0xd0, 0x62};
    default: return theme::kDimText;
  }
}

QBrush checker() {
  QImage tile(10, 10, QImage::Format_RGB32);
  tile.fill(QColor(0x30, 0x33, 0x3a));
  QPainter painter(&tile);
  for (const int corner : {0, 5}) painter.fillRect(corner, corner, 5, 5, QColor(0x52, 0x56, 0x60));
  painter.end();
  return tile;
}

QFont smallFont() {
  QFont font = QApplication::font();
  font.setPixelSize(11);
  return font;
}

QFont strongFont() {
  QFont font = QApplication::font();
  font.setWeight(QFont::DemiBold);
  return font;
}

QFont codeFont() {
  QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
  font.setPixelSize(12);
  return font;
}

void drawField(QPainter& painter, const QRectF& box, bool isHovered) {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(isHovered ? theme::kDisabledText : theme::kBorder);
  painter.setBrush(theme::kField);
  painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), theme::kRadius, theme::kRadius);
}

void drawOutline(QPainter& painter, const QRectF& box, const QColor& color) {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(color);
  painter.setBrush(Qt::NoBrush);
  painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), theme::kRadius, theme::kRadius);
}

}  // namespace motes::editor::look
