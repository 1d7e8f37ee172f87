// Between the world and a widget's pixels.
#pragma once

#include <QLineF>
#include <QMatrix4x4>
#include <QSizeF>
#include <optional>

#include "motes/camera.h"

namespace motes::editor {

class Projector {
 public:
  struct Ray {
    QVector3D origin, direction;
  };

  Projector(const Camera& camera, QSizeF size);

  /// None for what is behind the camera.
  [[nodiscard]] std::optional<QPointF> project(const QVector3D& place) const;
  /// The part of a line that is in front of the camera.
  [[nodiscard]] std::optional<QLineF> project(QVector3D from, QVector3D to) const;
  [[nodiscard]] Ray rayThrough(QPointF pixel) const;
  [[nodiscard]] float metresPerPixel(const QVector3D& place) const;
  [[nodiscard]] QVector3D forward() const;

 private:
  Camera camera_;
  QSizeF size_;
  QMatrix4x4 view_;
};

}  // namespace motes::editor
