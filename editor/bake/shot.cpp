#include "bake/shot.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "authoring/math.h"
#include "stage/framing.h"

namespace motes::bake {
namespace {

constexpr float kRadiansInDegree = std::numbers::pi_v<float> / 180;

Vec3 alongPath(const std::vector<Vec3>& knots, bool isClosed, double share) {
  const int count = static_cast<int>(knots.size()), pieces = isClosed ? count : count - 1;
  if (count == 1) return knots.front();
  const int piece = std::min(static_cast<int>(share * pieces), pieces - 1);
  const auto t = static_cast<float>(share * pieces - piece);
  const auto knot = [&](int index) {
    if (isClosed) return knots[(index + count) % count];
    // An open path runs straight on past its ends, so that it neither starts nor stops slowly.
    if (index < 0) return knots[0] * 2 - knots[1];
    return index < count ? knots[index] : knots[count - 1] * 2 - knots[count - 2];
  };
  const Vec3 start = knot(piece), across = knot(piece + 1) - start;
  const Vec3 out = (knot(piece + 1) - knot(piece - 1)) * 0.5F, in = (knot(piece + 2) - start) * 0.5F;
  return start + (out + (across * 3 - out * 2 - in + (out + in - across * 2) * t) * t) * t;
}

}  // namespace

Camera Shot::cameraAt(double share) const {
  const Vec3 target = alongPath(targets, isClosed, share), back = alongPath(eyes, isClosed, share) - target;
  const float angle = orbit * static_cast<float>(share) * kRadiansInDegree;
  const float sine = std::sin(angle), cosine = std::cos(angle), distance = std::max(length(back), 1e-3F);
  const Viewpoint viewpoint{
      .eye = target + Vec3{back.x * cosine + back.z * sine, back.y, back.z * cosine - back.x * sine},
      .target = target,
      .nearPlane = std::min(0.05F, distance / 20),
      .farPlane = (2000 + 100 * distance) * (orthoHeight ? 1.0F : 50.0F)};
  Camera camera = orthoHeight ? Camera::orthographic(viewpoint, *orthoHeight, 1)
                              : Camera::perspective(viewpoint, stage::kFieldOfView, 1);
  for (std::size_t column = 0; column < 16; column += 4) {
    float* clip = &camera.projection[column];
    clip[0] = (clip[0] - window.middle.x * clip[3]) / window.halfSize.x;
    clip[1] = (clip[1] - window.middle.y * clip[3]) / window.halfSize.y;
  }
  return camera;
}

Vec2 Shot::span() const {
  const float distance = length(eyes.front() - targets.front());
  const float height = orthoHeight.value_or(2 * distance * std::tan(stage::kFieldOfView / 2 * kRadiansInDegree));
  return {height * window.halfSize.x, height * window.halfSize.y};
}

Vec2 Shot::pivot() const {
  const Camera camera = cameraAt(0);
  const Matrix& p = camera.projection;
  const Vec3 seen{camera.view[12], camera.view[13], camera.view[14]};
  const float w = p[11] * seen.z + p[15];
  if (w <= 1e-6F) return {0.5F, 0.5F};
  const Vec3 clip = draw::rotate(p, seen) + Vec3{p[12], p[13], 0};
  return {0.5F + 0.5F * clip.x / w, 0.5F - 0.5F * clip.y / w};
}

}  // namespace motes::bake
