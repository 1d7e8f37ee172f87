#include "preview/orbit_camera.h"

#include <algorithm>
#include <cmath>

#include "stage/framing.h"

namespace motes::editor {
namespace {

constexpr float kDegreesPerPixel = 0.35F;
constexpr float kNearest = 0.02F, kFarthest = 20000;
constexpr int kControlPoints = 8, kSamples = 512;

glm::quat turnOf(const OrbitCamera& camera) {
  return camera.is2D ? kNoRotation : glm::quat(glm::radians(glm::vec3(-camera.pitch, camera.yaw, 0)));
}

}  // namespace

glm::vec3 OrbitCamera::eye() const { return target + turnOf(*this) * glm::vec3(0, 0, distance); }

float OrbitCamera::span() const { return 2 * distance * std::tan(glm::radians(stage::kFieldOfView / 2)); }

Camera OrbitCamera::camera(float aspect) const {
  Viewpoint viewpoint{.eye = toMotes(eye()),
                      .target = toMotes(target),
                      .up = toMotes(turnOf(*this) * glm::vec3(0, 1, 0)),
                      .nearPlane = distance / 200,
                      .farPlane = std::max(distance * 50, 2000.0F)};
  if (!isOrthographic && !is2D) return Camera::perspective(viewpoint, stage::kFieldOfView, aspect);
  // From well back, so that zooming in doesn't cut off what is in front of the target.
  viewpoint.eye = toMotes(target + turnOf(*this) * glm::vec3(0, 0, distance * 2 + 100));
  return Camera::orthographic(viewpoint, span(), aspect);
}

void OrbitCamera::lookFrom(const glm::vec3& position, const glm::vec3& at) {
  const glm::vec3 back = position - at;
  target = at;
  distance = std::clamp(glm::length(back), kNearest, kFarthest);
  yaw = glm::degrees(std::atan2(back.x, back.z));
  pitch = glm::degrees(std::atan2(back.y, std::hypot(back.x, back.z)));
}

void OrbitCamera::orbit(QPointF pixels) {
  isOrthographic = false;
  yaw = std::remainder(yaw - static_cast<float>(pixels.x()) * kDegreesPerPixel, 360.0F);
  pitch = std::clamp(pitch + static_cast<float>(pixels.y()) * kDegreesPerPixel, -90.0F, 90.0F);
}

void OrbitCamera::pan(QPointF pixels, QSizeF view) {
  const QPointF metres = pixels * span() / std::max(view.height(), 1.0);
  target += turnOf(*this) * glm::vec3(-metres.x(), metres.y(), 0);
}

void OrbitCamera::zoom(float notches, QPointF offset, QSizeF view) {
  pan(-offset, view);
  distance = std::clamp(distance * std::pow(0.85F, notches), kNearest, kFarthest);
  pan(offset, view);
}

FlyAround::FlyAround(const OrbitCamera& start) {
  for (int i = 0; i < kControlPoints; ++i) {
    const float turn = static_cast<float>(i) / kControlPoints;
    OrbitCamera camera = start;
    camera.yaw += 360 * turn;
    // It rises once and comes closer twice, to show the effect from more than one height and distance.
    camera.pitch = std::clamp(start.pitch, -50.0F, 50.0F) + 12 * (1 - std::cos(glm::radians(360 * turn)));
    camera.distance *= 0.92F + 0.08F * std::cos(glm::radians(720 * turn));
    points_.push_back(toMotes(camera.eye()));
  }
  lengths_.push_back(0);
  const auto sample = [&](double index) { return stage::alongPath(points_, true, index / kSamples); };
  for (int i = 1; i <= kSamples; ++i) lengths_.push_back(lengths_.back() + glm::distance(sample(i), sample(i - 1)));
}

glm::vec3 FlyAround::at(double share) const {
  const double length = (share - std::floor(share)) * lengths_.back();
  const auto after = std::upper_bound(lengths_.begin() + 1, lengths_.end() - 1, length);
  const double within = (length - after[-1]) / std::max(*after - after[-1], 1e-12);
  return stage::alongPath(points_, true, (static_cast<double>(after - lengths_.begin() - 1) + within) / kSamples);
}

}  // namespace motes::editor
