#include "document/targets.h"

#include <algorithm>

#include "document/additions.h"

namespace motes::editor {

std::string addPointParameter(EffectDesc& effect) {
  std::string name = addParameter(effect, "target", {{3, 1, 0}, 3});
  effect.parameters.back().block.type = "point";
  return name;
}

void prepareForBeam(EmitterDesc& emitter) {
  const auto isStrip = [](const Block& renderer) { return renderer.type == "ribbon" || renderer.type == "tube"; };
  if (std::ranges::none_of(emitter.renderers, isStrip)) {
    std::erase_if(emitter.renderers, [](const Block& renderer) { return renderer.type == "sprite"; });
    emitter.renderers.push_back({.type = "ribbon", .properties = {{"blend", std::string("additive")}}});
  }
  const auto isBurst = [](const Block& spawner) { return spawner.type == "burst"; };
  const auto lifetime = constantOf(emitter.initial, Family::Initial, "lifetime");
  const Value seconds = numberValue(lifetime && (*lifetime)[0] >= 0.01 ? (*lifetime)[0] : 1);
  emitter.initial.set({"lifetime", seconds});
  if (!std::ranges::all_of(emitter.spawners, isBurst))
    emitter.spawners = {{.type = "burst", .properties = {{"cycles", std::int64_t{0}}, {"interval", seconds}}}};
  const auto points = constantOf(builtinCatalog(), Block{.type = "beam"}, Family::Module, "points");
  for (Block& spawner : emitter.spawners) spawner.set({"count", numberValue(points ? (*points)[0] : 2)});
}

}  // namespace motes::editor
