#include "level.h"

#include <algorithm>

namespace {

/// A ray is inside the box after it has entered all three slabs, and before it has left one.
Hit castAtBox(const Box& box, glm::vec3 from, glm::vec3 to) {
  const glm::quat inward = glm::conjugate(box.rotation);
  const glm::vec3 start = inward * (from - box.centre), path = inward * (to - from);
  float entry = -1, exit = 1;
  glm::vec3 normal{};
  for (int axis = 0; axis < 3; ++axis) {
    const float half = box.size[axis] / 2;
    if (path[axis] == 0) {
      if (std::abs(start[axis]) >= half) return {};
      continue;
    }
    const float side = path[axis] > 0 ? -1 : 1;
    exit = std::min(exit, (-side * half - start[axis]) / path[axis]);
    if (const float enters = (side * half - start[axis]) / path[axis]; enters > entry) {
      entry = enters;
      normal = {};
      normal[axis] = side;
    }
  }
  return entry >= 0 && entry < exit ? Hit{entry, box.rotation * normal} : Hit{};
}

}  // namespace

Hit Level::cast(glm::vec3 from, glm::vec3 to, std::size_t ignored) const {
  Hit first;
  for (std::size_t i = kGun; i < boxes.size(); ++i) {
    const Hit hit = i == ignored ? Hit{} : castAtBox(boxes[i], from, to);
    if (hit.fraction < first.fraction) first = {hit.fraction, hit.normal, i};
  }
  return first;
}
