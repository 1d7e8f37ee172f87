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

/// Whether a view only turns, mirrors and moves, to within rounding.
bool isRigid(const Matrix& view) {
  constexpr float kTolerance = 1e-4F;
  for (int i = 0; i < 12; i += 4) {
    for (int k = 0; k <= i; k += 4) {
      const float product = dot(loadVector(&view[i]), loadVector(&view[k]));
      if (std::abs(product - (i == k ? 1.F : 0.F)) > kTolerance) return false;
    }
  }
  return true;
}

/// The same picture from a rigid view: whatever scales or shears in it is moved into the projection.
Camera withRigidView(Camera camera) {
  if (isRigid(camera.view)) return camera;
  // Gram-Schmidt on the rows, from the one that gives depth, so that view = stretch * rigid.
  glm::mat4 rows = glm::transpose(std::bit_cast<glm::mat4>(camera.view)), stretch(1);
  for (int i = 2; i >= 0; --i) {
    for (int k = 2; k > i; --k) {
      stretch[k][i] = glm::dot(glm::vec3(rows[i]), glm::vec3(rows[k]));
      rows[i] -= stretch[k][i] * rows[k];
    }
    stretch[i][i] = glm::length(glm::vec3(rows[i]));
    if (!std::isnormal(stretch[i][i])) return camera;
    rows[i] /= stretch[i][i];
  }
  glm::mat4 projection = std::bit_cast<glm::mat4>(camera.projection) * stretch;
  // The identity counts as looking down -Z, which its multiple does only with depth the other way.
  if (camera.projection == kIdentity && !camera.hasReversedDepth()) projection[2][2] *= -1;
  // Clip w is to be the depth in metres.
  if (!camera.isOrthographic()) projection /= std::abs(projection[2][3]);
  camera.view = std::bit_cast<Matrix>(glm::transpose(rows));
  camera.projection = std::bit_cast<Matrix>(projection);
  return camera;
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
  const Matrix m = withRigidView(*this).view;
  const auto along = [&m](int i) { return -(m[i] * m[12] + m[i + 1] * m[13] + m[i + 2] * m[14]); };
  return {along(0), along(4), along(8)};
}

bool Camera::isLeftHanded() const {
  if (!isOrthographic()) return projection[11] > 0;
  return projection != kIdentity && (hasReversedDepth() ? projection[10] < 0 : projection[10] > 0);
}

Vec3 Camera::forward() const {
  const Matrix rigid = withRigidView(*this).view;
  return Vec3{rigid[2], rigid[6], rigid[10]} * (isLeftHanded() ? 1 : -1);
}

float Camera::depthOf(Vec3 position) const {
  return depthIn(withRigidView(*this).view, position) * (isLeftHanded() ? -1.F : 1.F);
}

Camera draw::lookingDownMinusZ(Camera camera) {
  camera = withRigidView(camera);
  if (!camera.isLeftHanded()) return camera;
  for (int i = 0; i < 4; ++i) {
    camera.view[4 * i + 2] *= -1;
    camera.projection[8 + i] *= -1;
  }
  return camera;
}

}  // namespace motes
