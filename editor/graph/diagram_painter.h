// Draws a diagram, in the graph's own space.
#pragma once

#include "graph/graph_model.h"

class QPainter;

namespace motes::editor {

/// `visible` is the part that the view shows, and `hover` what the pointer is on.
void paintDiagram(QPainter& painter, const GraphModel& model, const QRectF& visible, const Hit& hover);

QColor portColor(const Port& port);
void paintWire(QPainter& painter, const QPainterPath& path, const QColor& color, bool isDirect = true,
               bool isStrong = false);

}  // namespace motes::editor
