// What is drawn over the viewport's picture.
#pragma once

#include <QList>
#include <QPointF>
#include <QString>

#include "motes/camera.h"

class QPainter;

namespace motes::editor {

void paintStats(QPainter& painter, const QList<std::pair<QString, QString>>& lines);
/// Three short lines that show which way the axes point.
void paintCompass(QPainter& painter, const Camera& camera, QPointF centre);

}  // namespace motes::editor
