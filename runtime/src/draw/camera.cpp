#include "motes/camera.h"

#include <cmath>
#include <numbers>

#include "draw/geometry.h"

namespace motes {
namespace {

using namespace draw;

Matrix lookAt(const Viewpoint& viewpoint) {
  const Vec3 back = normalizeOr(viewpoint.eye - viewpoint.target, {0, 0, 1});
  // Looking straight along `up`, any right will do.
  const Vec3 anyRight = std::abs(back.x) < 0.9F ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
  const Vec3 right = normalizeOr(cross(viewpoint.up, back), normalizeOr(anyRight - back * dot(anyRight, back), {}));
  const Vec3 up = cross(back, right);
  const Vec3 shift = Vec3{dot(right, viewpoint.eye), dot(up, viewpoint.eye), dot(back, viewpoint.eye)} * -1;
  return {right.x, up.x, back.x, 0, right.y, up.y, back.y, 0, right.z, up.z, back.z, 0, shift.x, shift.y, shift.z, 1};
}

/// The clip depths of the near and the far plane.
Vec2 depthsOf(DepthRange range) {
  switch (range) {
    case DepthRange::ZeroToOne: return {0, 1};
    case DepthRange::OneToMinusOne: return {1, -1};
    case DepthRange::OneToZero: return {1, 0};
    default: return {-1, 1};
  }
}

}  // namespace

Camera Camera::perspective(const Viewpoint& viewpoint, float degrees, float aspect) {
  const float focal = 1 / std::tan(degrees * std::numbers::pi_v<float> / 360);
  const auto [atNear, atFar] = depthsOf(viewpoint.depthRange);
  const float nearPlane = viewpoint.nearPlane, farPlane = viewpoint.farPlane;
  Matrix projection{};
  projection[0] = focal / aspect;
  projection[5] = focal;
  projection[10] = (atNear * nearPlane - atFar * farPlane) / (farPlane - nearPlane);
  projection[11] = -1;
  projection[14] = (atNear - atFar) * nearPlane * farPlane / (farPlane - nearPlane);
  return {lookAt(viewpoint), projection, viewpoint.depthRange};
}

Camera Camera::orthographic(const Viewpoint& viewpoint, float height, float aspect) {
  const auto [atNear, atFar] = depthsOf(viewpoint.depthRange);
  Matrix projection = kIdentity;
  projection[0] = 2 / (height * aspect);
  projection[5] = 2 / height;
  projection[10] = (atNear - atFar) / (viewpoint.farPlane - viewpoint.nearPlane);
  projection[14] = atNear + projection[10] * viewpoint.nearPlane;
  return {lookAt(viewpoint), projection, viewpoint.depthRange};
}

Vec3 Camera::position() const {
  const auto along = [this](int i) { return -(view[i] * view[12] + view[i + 1] * view[13] + view[i + 2] * view[14]); };
  return {along(0), along(4), along(8)};
}

bool Camera::isLeftHanded() const {
  if (!isOrthographic()) return projection[11] > 0;
  return projection != kIdentity && (hasReversedDepth() ? projection[10] < 0 : projection[10] > 0);
}

Vec3 Camera::forward() const { return Vec3{view[2], view[6], view[10]} * (isLeftHanded() ? 1 : -1); }

float Camera::depthOf(Vec3 place) const { return depthIn(view, place) * (isLeftHanded() ? -1.F : 1.F); }

Camera draw::lookingDownMinusZ(Camera camera) {
  if (!camera.isLeftHanded()) return camera;
  for (int i = 0; i < 4; ++i) {
    camera.view[4 * i + 2] *= -1;
    camera.projection[8 + i] *= -1;
  }
  return camera;
}

}  // namespace motes
