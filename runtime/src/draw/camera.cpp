#include "motes/camera.h"

#include <bit>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "draw/geometry.h"

namespace motes {
namespace {

using namespace draw;

Matrix lookAt(const Viewpoint& viewpoint) {
  const Vec3 forward = normalizeOr(viewpoint.target - viewpoint.eye, {0, 0, -1});
  // Looking straight along `up`, any right will do.
  const Vec3 anyRight = std::abs(forward.x) < 0.9F ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
  const Vec3 up = length(cross(forward, viewpoint.up)) > 1e-10F ? viewpoint.up : cross(anyRight, forward);
  const glm::mat4 turn = glm::lookAtRH(glm::vec3(0), std::bit_cast<glm::vec3>(forward), std::bit_cast<glm::vec3>(up));
  return std::bit_cast<Matrix>(glm::translate(turn, -std::bit_cast<glm::vec3>(viewpoint.eye)));
}

bool reachesZero(DepthRange range) { return range == DepthRange::ZeroToOne || range == DepthRange::OneToZero; }

/// The distances of the planes with the lowest and the highest clip depth.
Vec2 clipPlanes(const Viewpoint& viewpoint) {
  const DepthRange range = viewpoint.depthRange;
  const bool isReversed = range == DepthRange::OneToMinusOne || range == DepthRange::OneToZero;
  return isReversed ? Vec2{viewpoint.farPlane, viewpoint.nearPlane} : Vec2{viewpoint.nearPlane, viewpoint.farPlane};
}

}  // namespace

Camera Camera::perspective(const Viewpoint& viewpoint, float degrees, float aspect) {
  const auto project = reachesZero(viewpoint.depthRange) ? glm::perspectiveRH_ZO<float> : glm::perspectiveRH_NO<float>;
  const auto [low, high] = clipPlanes(viewpoint);
  const glm::mat4 projection = project(glm::radians(degrees), aspect, low, high);
  return {lookAt(viewpoint), std::bit_cast<Matrix>(projection), viewpoint.depthRange};
}

Camera Camera::orthographic(const Viewpoint& viewpoint, float height, float aspect) {
  const auto project = reachesZero(viewpoint.depthRange) ? glm::orthoRH_ZO<float> : glm::orthoRH_NO<float>;
  const auto [low, high] = clipPlanes(viewpoint);
  const float top = height / 2, right = top * aspect;
  return {lookAt(viewpoint), std::bit_cast<Matrix>(project(-right, right, -top, top, low, high)), viewpoint.depthRange};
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

float Camera::depthOf(Vec3 position) const { return depthIn(view, position) * (isLeftHanded() ? -1.F : 1.F); }

Camera draw::lookingDownMinusZ(Camera camera) {
  if (!camera.isLeftHanded()) return camera;
  for (int i = 0; i < 4; ++i) {
    camera.view[4 * i + 2] *= -1;
    camera.projection[8 + i] *= -1;
  }
  return camera;
}

}  // namespace motes
