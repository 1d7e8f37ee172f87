// Between the world and a widget's pixels.
#pragma once

#include <QLineF>
#include <QSizeF>
#include <optional>

#include "motes/camera.h"
#include "stage/vectors.h"

namespace motes::editor {

class Projector {
 public:
  struct Ray {
    glm::vec3 origin, direction;

    /// Where it meets the plane through `position` that has this normal.
    [[nodiscard]] glm::vec3 meet(const glm::vec3& position, const glm::vec3& normal) const;
  };

  Projector(const Camera& camera, QSizeF size);
  /// For the metres of something that is drawn this many times as large, and then turned and moved by `place`.
  [[nodiscard]] Projector within(const glm::mat4& place, float scale) const;

  /// None for what is behind the camera.
  [[nodiscard]] std::optional<QPointF> project(const glm::vec3& position) const;
  /// The part of a line that is in front of the camera.
  [[nodiscard]] std::optional<QLineF> project(glm::vec3 from, glm::vec3 to) const;
  [[nodiscard]] Ray rayThrough(QPointF pixel) const;
  [[nodiscard]] float metresPerPixel(const glm::vec3& position) const;
  [[nodiscard]] glm::vec3 forward() const;

 private:
  Camera camera_;
  QSizeF size_;
  glm::mat4 view_;
};

}  // namespace motes::editor
