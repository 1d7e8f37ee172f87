// What is drawn over the viewport's picture.
#pragma once

#include <QList>
#include <QPointF>
#include <QString>

#include "stage/view.h"

class QPainter;

namespace motes::editor {

void paintStats(QPainter& painter, const QList<std::pair<QString, QString>>& lines);
/// Text on a plate, in a corner or at an edge of `room`.
void paintLabel(QPainter& painter, const QRect& room, Qt::Alignment alignment, const QString& text);
/// What the colours of the overdraw view stand for, at the bottom right of `room`.
void paintHeatLegend(QPainter& painter, const QRect& room);
/// Three short lines that show which way the axes point.
void paintCompass(QPainter& painter, const Camera& camera, QPointF centre);

}  // namespace motes::editor
