// Pictures of curves and gradients, for editors, nodes and menus.
#pragma once

#include <QIcon>

#include "widgets/curve_sampler.h"

class QPainter;

namespace motes::editor {

QColor lineColor(int width, int axis);

/// Draws the part `view` of the curve, whose top is the least y, into `box`.
void drawCurve(QPainter& painter, const CurveSampler& curve, const QRectF& box, const QRectF& view);

/// The upper half shows the colours alone, and the lower half their opacity too.
void drawGradient(QPainter& painter, const CurveSampler& gradient, const QRectF& box, double from, double to);

/// Over either of those pictures, dims all that only repeats the keys, and marks where each repetition starts.
void drawRepetitions(QPainter& painter, const Curve& curve, const QRectF& box, double from, double to);
/// The whole of a curve or a gradient.
void drawPreview(QPainter& painter, const Curve& curve, ValueType type, const Estimator& estimator, const QRectF& box);

QIcon curveIcon(const Curve& curve);

}  // namespace motes::editor
