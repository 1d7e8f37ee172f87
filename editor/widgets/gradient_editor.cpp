#include "widgets/gradient_editor.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "theme/theme.h"
#include "widgets/color_text.h"
#include "widgets/curve_drawing.h"
#include "widgets/number_text.h"

namespace motes::editor {

GradientEditor::GradientEditor() : KeyEditor(ValueType::Color) {
  setFixedHeight(50);
  setToolTip(tr("Click the bar to add a stop. Drag a stop to move it, and double-click it to change its colour."));
}

QRectF GradientEditor::bar() const { return {7, 1, width() - 14.0, 28}; }

QPointF GradientEditor::stopPosition(double x) const {
  return {bar().left() + (x - xStart()) / (xEnd() - xStart()) * bar().width(), bar().bottom() + 12};
}

double GradientEditor::xAt(double pixel, bool isCoarse) const {
  const double x = xStart() + (pixel - bar().left()) / bar().width() * (xEnd() - xStart());
  return std::clamp(roundToStep(x, xStep(isCoarse ? 10 : 1)), xStart(), xEnd());
}

int GradientEditor::keyAt(QPointF point) const {
  const auto distance = [&](int key) { return std::abs(stopPosition(curve().keys[key].x).x() - point.x()); };
  int nearest = selected();
  for (int key = 0; key < std::ssize(curve().keys); ++key) {
    if (distance(key) < distance(nearest)) nearest = key;
  }
  return distance(nearest) <= 8 ? nearest : -1;
}

void GradientEditor::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  beginDrag();
  pressedAt_ = event->position().x();
  if (const int key = keyAt(event->position()); key >= 0) {
    pressKey(key, event->modifiers());
  } else {
    insertKey(xAt(pressedAt_, false));
  }
  grip_ = stopPosition(selectedKey().x).x() - pressedAt_;
  hasMoved_ = false;
}

void GradientEditor::mouseDoubleClickEvent(QMouseEvent* event) {
  const int key = keyAt(event->position());
  if (key < 0 || event->button() != Qt::LeftButton) return mousePressEvent(event);
  select(key);
  emit colorWanted();
}

void GradientEditor::mouseMoveEvent(QMouseEvent* event) {
  if (!isDragging()) return setCursor(keyAt(event->position()) < 0 ? Qt::CrossCursor : Qt::SizeHorCursor);
  hasMoved_ = hasMoved_ || std::abs(event->position().x() - pressedAt_) >= 3;
  if (!hasMoved_) return;
  slideSelection(xAt(event->position().x() + grip_, event->modifiers().testFlag(Qt::ControlModifier)));
}

void GradientEditor::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const CurveSampler samples = sampler();
  drawGradient(painter, samples, bar(), xStart(), xEnd());
  drawRepetitions(painter, curve(), bar(), xStart(), xEnd());
  if (hasFocus()) theme::drawOutline(painter, bar().adjusted(-1, -1, 1, 1), theme::faded(theme::kAccent, 0.8));
  for (int key = 0; key < std::ssize(curve().keys); ++key) {
    if (key != selected()) paintStop(painter, key, displayColor(samples.keyParts(key)));
  }
  paintStop(painter, selected(), displayColor(samples.keyParts(selected())));
}

void GradientEditor::paintStop(QPainter& painter, int key, const QColor& color) const {
  const QPointF middle = stopPosition(curve().keys[key].x);
  const QColor edge = selection().contains(key) ? QColor(Qt::white) : theme::kDimText;
  painter.setPen(Qt::NoPen);
  painter.setBrush(edge);
  painter.drawPolygon(QPolygonF({middle + QPointF(-4, -6), middle + QPointF(0, -11), middle + QPointF(4, -6)}));
  painter.setPen(QPen(edge, key == selected() ? 2 : 1));
  painter.setBrush(theme::faded(color, 1));
  painter.drawRoundedRect(QRectF(middle - QPointF(6, 6), QSizeF(12, 12)), 3, 3);
}

}  // namespace motes::editor
