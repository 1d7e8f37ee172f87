#include "viewport/projector.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace motes::editor {
namespace {

constexpr float kNearest = 0.001F;

}  // namespace

glm::vec3 Projector::Ray::meet(const glm::vec3& position, const glm::vec3& normal) const {
  const float facing = glm::dot(direction, normal);
  if (std::abs(facing) < 1e-4F) return position;
  return origin + direction * (glm::dot(position - origin, normal) / facing);
}

Projector::Projector(const Camera& camera, QSizeF size)
    : camera_(camera), size_(size.expandedTo({1, 1})), view_(toGlm(camera.view)) {}

Projector Projector::within(const glm::mat4& place, float scale) const {
  Camera camera = camera_;
  camera.view = std::bit_cast<Matrix>(view_ * place);
  // The same picture comes from a camera that is as many times nearer to the origin.
  for (const int translation : {12, 13, 14}) camera.view[translation] /= scale;
  if (camera.isOrthographic()) {
    for (const int zoom : {0, 5}) camera.projection[zoom] *= scale;
  }
  return {camera, size_};
}

std::optional<QPointF> Projector::project(const glm::vec3& position) const {
  const glm::vec3 seen = view_ * glm::vec4(position, 1);
  if (-seen.z < kNearest) return std::nullopt;
  const float depth = camera_.isOrthographic() ? 1 : -seen.z;
  return QPointF((1 + seen.x * camera_.projection[0] / depth) * size_.width() / 2,
                 (1 - seen.y * camera_.projection[5] / depth) * size_.height() / 2);
}

std::optional<QLineF> Projector::project(glm::vec3 from, glm::vec3 to) const {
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
  const glm::vec3 across((2 * pixel.x() / size_.width() - 1) / camera_.projection[0],
                         (1 - 2 * pixel.y() / size_.height()) / camera_.projection[5], 0);
  const glm::mat4 toWorld = glm::inverse(view_);
  if (camera_.isOrthographic()) return {toWorld * glm::vec4(across, 1), forward()};
  return {toWorld[3], glm::normalize(toWorld * glm::vec4(across.x, across.y, -1, 0))};
}

float Projector::metresPerPixel(const glm::vec3& position) const {
  const float depth = camera_.isOrthographic() ? 1 : std::max(camera_.depthOf(toMotes(position)), kNearest);
  return 2 * depth / (camera_.projection[5] * static_cast<float>(size_.height()));
}

glm::vec3 Projector::forward() const { return toGlm(camera_.forward()); }

}  // namespace motes::editor
