// The viewport's camera, which turns about a target.
#pragma once

#include <QPointF>
#include <QSizeF>
#include <QVector3D>
#include <vector>

#include "motes/camera.h"

namespace motes::editor {

inline QVector3D toQt(Vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline Vec3 toMotes(const QVector3D& vector) { return {vector.x(), vector.y(), vector.z()}; }

struct OrbitCamera {
  QVector3D target{0, 1, 0};
  float yaw = 0;     ///< Degrees about Y. At 0 it looks down -Z.
  float pitch = 12;  ///< Degrees above the level.
  float distance = 8;
  bool isOrthographic = false;
  /// Orthographic from the front, and never turned.
  bool is2D = false;
  /// Framing lowers the floor, where it would hide much of the effect.
  float groundHeight = 0;

  [[nodiscard]] QVector3D eye() const;
  [[nodiscard]] Camera camera(float aspect) const;
  /// How many metres the view spans from bottom to top, at the target.
  [[nodiscard]] float span() const;

  void lookFrom(const QVector3D& place, const QVector3D& at);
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
  [[nodiscard]] QVector3D at(double share) const;

 private:
  [[nodiscard]] QVector3D onSpline(double parameter) const;

  std::vector<QVector3D> knots_;
  std::vector<double> lengths_;  ///< Along the spline, at even steps of its parameter.
};

}  // namespace motes::editor
