// Painting that the custom widgets share.
#pragma once

#include <QBrush>
#include <QFont>

#include "authoring/model.h"
#include "theme/theme.h"

class QPainter;

namespace motes::editor::look {

QColor faded(QColor color, double opacity);
/// Of x, y, z, or a fourth part.
QColor axis(int index);
/// Of the ports and wires that carry the type.
QColor typeColor(ValueType type);
/// What shows through a colour that isn't opaque.
QBrush checker();
QFont smallFont();
QFont strongFont();
QFont codeFont();

/// The plate of a line edit. It leaves antialiasing on.
void drawField(QPainter& painter, const QRectF& box, bool isHovered);
void drawOutline(QPainter& painter, const QRectF& box, const QColor& color);

}  // namespace motes::editor::look
