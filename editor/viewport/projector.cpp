#include "viewport/projector.h"

#include <algorithm>

#include "preview/orbit_camera.h"

namespace motes::editor {
namespace {

constexpr float kNearest = 0.001F;

}  // namespace

Projector::Projector(const Camera& camera, QSizeF size)
    : camera_(camera), size_(size.expandedTo({1, 1})), view_(QMatrix4x4(camera.view.data()).transposed()) {}

std::optional<QPointF> Projector::project(const QVector3D& place) const {
  const QVector3D seen = view_.map(place);
  if (-seen.z() < kNearest) return std::nullopt;
  const float depth = camera_.isOrthographic() ? 1 : -seen.z();
  return QPointF((1 + seen.x() * camera_.projection[0] / depth) * size_.width() / 2,
                 (1 - seen.y() * camera_.projection[5] / depth) * size_.height() / 2);
}

std::optional<QLineF> Projector::project(QVector3D from, QVector3D to) const {
  float near = camera_.depthOf(toMotes(from));
  float far = camera_.depthOf(toMotes(to));
  if (near > far) {
    std::swap(near, far);
    std::swap(from, to);
  }
  const float cut = 10 * kNearest;
  if (far <= cut) return std::nullopt;
  if (near < cut) from += (to - from) * (cut - near) / (far - near);
  const auto a = project(from);
  const auto b = project(to);
  return a && b ? std::optional(QLineF(*a, *b)) : std::nullopt;
}

Projector::Ray Projector::rayThrough(QPointF pixel) const {
  const QVector3D across(QPointF((2 * pixel.x() / size_.width() - 1) / camera_.projection[0],
                                 (1 - 2 * pixel.y() / size_.height()) / camera_.projection[5]));
  const QMatrix4x4 toWorld = view_.inverted();
  if (camera_.isOrthographic()) return {toWorld.map(across), forward()};
  return {toWorld.map(QVector3D()), toWorld.mapVector(across - QVector3D(0, 0, 1)).normalized()};
}

float Projector::metresPerPixel(const QVector3D& place) const {
  const float depth = camera_.isOrthographic() ? 1 : std::max(camera_.depthOf(toMotes(place)), kNearest);
  return 2 * depth / (camera_.projection[5] * static_cast<float>(size_.height()));
}

QVector3D Projector::forward() const { return toQt(camera_.forward()); }

}  // namespace motes::editor
