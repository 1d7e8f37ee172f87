#include "preview/previewed_effect.h"

#include "document/additions.h"
#include "document/document.h"
#include "document/whole_effect.h"

namespace motes::editor {

EffectDesc previewedEffect(const Document& document, const std::optional<stage::Scenery>& scenery, double time) {
  EffectDesc effect = document.effect();
  const glm::mat4 toEffect = glm::inverse(stage::matrixOf(scenery ? scenery->placeOfEffect(time) : Transform{}));
  for (auto& [name, block] : effect.parameters) {
    const auto tried = document.previewParameters().find(name);
    if (tried != document.previewParameters().end() && tried->second.type <= ParameterValue::Type::Point) {
      const auto [x, y, z, w] = tried->second.values;
      block.set({"default", Value{Constant{{x, y, z, w}, widthOf(variableType(block.type))}}});
    }
    const auto given = block.type == "point" ? constantOf(block, Family::Parameter, "default") : std::nullopt;
    if (!given) continue;
    const bool isOnBone = scenery && scenery->pointBones.contains(name);
    const glm::vec3 inWorld = isOnBone ? scenery->positionOfBone(scenery->pointBones.at(name), time)
                                       : glm::vec3((*given)[0], (*given)[1], (*given)[2]);
    const glm::dvec3 within = glm::dvec3(toEffect * glm::vec4(inWorld, 1)) / scaleOf(effect);
    block.set({"default", vectorValue({within.x, within.y, within.z})});
  }
  return effect;
}

}  // namespace motes::editor
