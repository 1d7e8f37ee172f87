#include "bake/shot.h"

#include <algorithm>
#include <cmath>

#include "stage/framing.h"

namespace motes::bake {

Camera Shot::cameraAt(double share) const {
  const glm::vec3 target = stage::alongPath(targets, isClosed, share),
                  back = stage::alongPath(eyes, isClosed, share) - target;
  const glm::quat turn = glm::angleAxis(glm::radians(orbit * static_cast<float>(share)), glm::vec3(0, 1, 0));
  Camera camera =
      stage::cameraFor(toMotes(target + turn * back), toMotes(target), std::max(length(back), 1e-3F), orthoHeight, 1);
  for (std::size_t column = 0; column < 16; column += 4) {
    float* clip = &camera.projection[column];
    clip[0] = (clip[0] - window.middle.x * clip[3]) / window.halfSize.x;
    clip[1] = (clip[1] - window.middle.y * clip[3]) / window.halfSize.y;
  }
  return camera;
}

Vec2 Shot::span() const {
  const float distance = glm::distance(toGlm(eyes.front()), toGlm(targets.front()));
  const float height = orthoHeight.value_or(2 * distance * std::tan(glm::radians(stage::kFieldOfView / 2)));
  return {height * window.halfSize.x, height * window.halfSize.y};
}

Vec2 Shot::pivot() const {
  const Camera camera = cameraAt(0);
  const glm::vec4 clip = toGlm(camera.projection) * toGlm(camera.view)[3];
  if (clip.w <= 1e-6F) return {0.5F, 0.5F};
  return {0.5F + 0.5F * clip.x / clip.w, 0.5F - 0.5F * clip.y / clip.w};
}

}  // namespace motes::bake
