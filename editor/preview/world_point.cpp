#include "preview/world_point.h"

#include <cmath>

#include "document/document.h"
#include "document/whole_effect.h"
#include "preview/preview.h"

namespace motes::editor {

Constant pointInWorld(const Document& document, const std::array<double, 4>& position) {
  glm::dvec3 point = glm::dvec3(position[0], position[1], position[2]) * scaleOf(document.effect());
  if (const auto* preview = document.findChild<Preview*>()) {
    if (const std::optional<stage::Scenery>& scenery = preview->stage().scenery())
      point = glm::dmat4(stage::matrixOf(scenery->placeOfEffect(preview->time()))) * glm::dvec4(point, 1);
  }
  // To millimetres, like a dragged point. Adding 0 turns a negative zero into a plain one.
  point = glm::round(point * 1000.0) / 1000.0 + 0.0;
  return {{point.x, point.y, point.z}, 3};
}

}  // namespace motes::editor
