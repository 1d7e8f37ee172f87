// Line drawings of shapes, colliders and fields.
#pragma once

#include <vector>

#include "viewport/subject.h"

namespace motes::editor {

using Polyline = std::vector<glm::vec3>;

/// In the world.
std::vector<Polyline> outlineOf(const EffectDesc& effect, const Subject& subject);
std::vector<Polyline> boxOutline(const glm::vec3& low, const glm::vec3& high);
/// A closed circle about the axis 0, 1 or 2.
Polyline circleAbout(int axis, float radius, const glm::vec3& centre = {});

}  // namespace motes::editor
