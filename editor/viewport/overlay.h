// What is drawn over the viewport's picture.
#pragma once

#include <QWidget>
#include <functional>

#include "motes/camera.h"

namespace motes::editor {

/// A see-through widget. Painting here rather than with OpenGL keeps lines and text smooth, and costs nothing on the
/// frames in which only the particles change.
class Overlay : public QWidget {
 public:
  Overlay(std::function<void(QPainter&)> paint, QWidget* parent);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  std::function<void(QPainter&)> paint_;
};

inline constexpr QRect kStatsArea{8, 8, 168, 110};

void paintStats(QPainter& painter, const QList<std::pair<QString, QString>>& lines);
/// Three short lines that show which way the axes point.
void paintCompass(QPainter& painter, const Camera& camera, QPointF centre);

}  // namespace motes::editor
