// The viewport's camera, which turns about a target.
#pragma once

#include <QPointF>
#include <QSizeF>
#include <vector>

#include "motes/camera.h"
#include "stage/vectors.h"

namespace motes::editor {

struct OrbitCamera {
  glm::vec3 target{0, 1, 0};
  float yaw = 0;     ///< Degrees about Y. At 0 it looks down -Z.
  float pitch = 12;  ///< Degrees above the level.
  float distance = 8;
  bool isOrthographic = false;
  /// Orthographic from the front, and never turned.
  bool is2D = false;
  /// Framing lowers the floor, where it would hide much of the effect.
  float groundHeight = 0;

  [[nodiscard]] glm::vec3 eye() const;
  [[nodiscard]] Camera camera(float aspect) const;
  /// How many metres the view spans from bottom to top, at the target.
  [[nodiscard]] float span() const;

  void lookFrom(const glm::vec3& position, const glm::vec3& at);
  void orbit(QPointF pixels);
  /// What is at the target's depth follows the mouse.
  void pan(QPointF pixels, QSizeF view);
  /// Positive is closer. What lies `offset` pixels from the middle of the view stays there.
  void zoom(float notches, QPointF offset, QSizeF view);
};

/// A closed tour round a camera's target, on a Catmull-Rom spline, which starts where the camera is.
class FlyAround {
 public:
  explicit FlyAround(const OrbitCamera& start);

  /// The eye after a share of the tour. Equal shares are equal distances.
  [[nodiscard]] glm::vec3 at(double share) const;

 private:
  std::vector<Vec3> points_;
  std::vector<double> lengths_;  ///< Along the spline, at even steps of its parameter.
};

}  // namespace motes::editor
