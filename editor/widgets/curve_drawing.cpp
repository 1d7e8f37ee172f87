#include "widgets/curve_drawing.h"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <cmath>

#include "theme/theme.h"
#include "widgets/color_text.h"
#include "widgets/curve_axis.h"

namespace motes::editor {

QColor lineColor(int width, int axis) { return width == 1 ? theme::kAccent : theme::axisColor(axis); }

void drawCurve(QPainter& painter, const CurveSampler& curve, const QRectF& box, const QRectF& view) {
  const int steps = std::max(static_cast<int>(box.width()), 24);
  const auto heightOf = [&](double y) { return box.bottom() - (y - view.top()) / view.height() * box.height(); };
  std::array<QPolygonF, 4> lines;
  for (int step = 0; step <= steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    const std::array<double, 4> parts = curve.at(view.left() + share * view.width());
    for (int axis = 0; axis < curve.width(); ++axis) {
      lines[axis] << QPointF(box.left() + share * box.width(), heightOf(parts[axis]));
    }
  }
  if (curve.width() == 1) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::faded(theme::kAccent, 0.13));
    painter.drawPolygon(QPolygonF(lines[0]) << QPointF(box.right(), heightOf(0)) << QPointF(box.left(), heightOf(0)));
  }
  for (int axis = 0; axis < curve.width(); ++axis) {
    painter.setPen(QPen(lineColor(curve.width(), axis), 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(lines[axis]);
  }
}

void drawGradient(QPainter& painter, const CurveSampler& gradient, const QRectF& box, double from, double to) {
  // Sampled, because Qt would blend the stops in sRGB and the runtime blends them in linear light.
  const int steps = std::clamp(static_cast<int>(box.width()), 16, 512);
  QLinearGradient seen(box.topLeft(), box.topRight());
  QLinearGradient opaque = seen;
  for (int step = 0; step <= steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    const QColor color = displayColor(gradient.at(from + share * (to - from)));
    seen.setColorAt(share, color);
    opaque.setColorAt(share, theme::faded(color, 1));
  }
  QPainterPath shape;
  shape.addRoundedRect(box, 3, 3);
  painter.fillPath(shape, theme::checker());
  painter.fillPath(shape, seen);
  QPainterPath upper;
  upper.addRect(box.adjusted(-1, -1, 1, -box.height() / 2));
  painter.fillPath(shape & upper, opaque);
}

void drawRepetitions(QPainter& painter, const Curve& curve, const QRectF& box, double from, double to) {
  if (!hasPeriod(curve)) return;
  const auto [first, last] = shapeRange(curve);
  const double scale = box.width() / (to - from), period = (last - first) * scale;
  const double left = box.left() + (first - from) * scale;
  const QColor veil = theme::faded(theme::kField, 0.55);
  painter.fillRect(QRectF(box.topLeft(), QPointF(left, box.bottom())), veil);
  painter.fillRect(QRectF(QPointF(left + period, box.top()), box.bottomRight()), veil);
  constexpr double kLeastGap = 6;
  if (period < kLeastGap) return;
  painter.setPen(QPen(theme::kDimText, 1, Qt::DotLine));
  for (int turn = -static_cast<int>((left - box.left()) / period); left + turn * period < box.right() - 1; ++turn) {
    const double x = std::floor(left + turn * period) + 0.5;
    if (x > box.left() + 1) painter.drawLine(QLineF(x, box.top(), x, box.bottom()));
  }
}

void drawPreview(QPainter& painter, const Curve& curve, ValueType type, const Estimator& estimator, const QRectF& box) {
  if (curve.keys.empty()) return;
  const CurveSampler samples(curve, curve.gradient ? ValueType::Color : type, estimator);
  const auto [from, to] = shownRange(curve);
  if (curve.gradient) return drawGradient(painter, samples, box, from, to);
  const auto [low, high] = samples.extent();
  drawCurve(painter, samples, box, QRectF(QPointF(from, low), QPointF(to, high)));
}

QIcon curveIcon(const Curve& curve) {
  QPixmap picture(48, 48);
  picture.setDevicePixelRatio(3);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  drawPreview(painter, curve, ValueType::Float, {}, QRectF(1, 2, 14, 12));
  painter.end();
  return picture;
}

}  // namespace motes::editor
