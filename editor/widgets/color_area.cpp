#include "widgets/color_area.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include <algorithm>

#include "theme/theme.h"
#include "widgets/controls.h"

namespace motes::editor {

ColorArea::ColorArea(Kind kind) : kind_(kind) {
  setFixedHeight(kind == Kind::Shade ? 150 : 16);
  setFocusPolicy(Qt::StrongFocus);
  setCursor(Qt::CrossCursor);
}

void ColorArea::setPosition(QPointF position) {
  position_ = {std::clamp(position.x(), 0.0, 1.0), std::clamp(position.y(), 0.0, 1.0)};
  update();
}

void ColorArea::setBase(const QColor& color) {
  base_ = color;
  update();
}

QRectF ColorArea::area() const {
  const double margin = kind_ == Kind::Shade ? 7 : 2;  // Room for the handle.
  return QRectF(rect()).adjusted(7, margin, -7, -margin);
}

void ColorArea::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QRectF box = area();
  QPainterPath shape;
  shape.addRoundedRect(box, theme::kRadius, theme::kRadius);
  QLinearGradient across(box.topLeft(), box.topRight());
  if (kind_ == Kind::Hue) {
    for (int sixth = 0; sixth <= 6; ++sixth)
      across.setColorAt(sixth / 6.0, QColor::fromHsv(sixth * 60 % 360, 255, 255));
  } else {
    across.setStops({{0, kind_ == Kind::Shade ? QColor(Qt::white) : theme::faded(base_, 0)}, {1, base_}});
  }
  if (kind_ == Kind::Opacity) painter.fillPath(shape, theme::checker());
  painter.fillPath(shape, across);
  if (kind_ == Kind::Shade) {
    QLinearGradient down(box.topLeft(), box.bottomLeft());
    down.setStops({{0, Qt::transparent}, {1, Qt::black}});
    painter.fillPath(shape, down);
  }
  const QPointF handle(box.left() + position_.x() * box.width(),
                       kind_ == Kind::Shade ? box.bottom() - position_.y() * box.height() : box.center().y());
  painter.setPen(QPen(QColor(0, 0, 0, 160), 3.5));
  painter.drawEllipse(handle, 5, 5);
  painter.setPen(QPen(Qt::white, hasFocus() ? 2.4 : 1.5));
  painter.drawEllipse(handle, 5, 5);
}

void ColorArea::mousePressEvent(QMouseEvent* event) { mouseMoveEvent(event); }

void ColorArea::mouseMoveEvent(QMouseEvent* event) {
  if (!(event->buttons() & Qt::LeftButton)) return;
  const QRectF box = area();
  setPosition(
      {(event->position().x() - box.left()) / box.width(), (box.bottom() - event->position().y()) / box.height()});
  emit edited();
}

void ColorArea::mouseReleaseEvent(QMouseEvent* /*event*/) { emit finished(); }

void ColorArea::keyPressEvent(QKeyEvent* event) {
  const QPointF arrow = arrowOf(*event);
  if (arrow.isNull()) return QWidget::keyPressEvent(event);
  setPosition(position_ + QPointF(arrow.x(), -arrow.y()) * 0.02);
  emit edited();
}

void ColorArea::keyReleaseEvent(QKeyEvent* event) {
  if (!event->isAutoRepeat() && !arrowOf(*event).isNull()) emit finished();
}

}  // namespace motes::editor
