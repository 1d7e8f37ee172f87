#include "document/targets.h"

#include <algorithm>
#include <cmath>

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

void keepBeamsWhole(EmitterDesc& emitter, const Block& block, const std::string& property,
                    const std::optional<PropertyData>& data) {
  const bool isPoints = block.type == "beam" && property == "points";
  const bool isLifetime = &block == &emitter.initial && property == "lifetime";
  if ((!isPoints && !isLifetime) || std::ranges::count(emitter.modules, "beam", &Block::type) == 0) return;
  Block changed{.type = block.type};
  if (data) changed.set({property, *data});
  const Family family = isPoints ? Family::Module : Family::Initial;
  const auto before = constantOf(builtinCatalog(), block, family, property);
  const auto after = constantOf(builtinCatalog(), changed, family, property);
  if (!before || !after || (*before)[0] <= 0 || (*after)[0] <= 0) return;
  const char* follower = isPoints ? "count" : "interval";
  for (Block& spawner : emitter.spawners) {
    const auto present = spawner.type == "burst" ? constantOf(spawner, Family::Spawner, follower) : std::nullopt;
    const double times = present ? (*present)[0] / (*before)[0] : 0;
    if (isPoints ? times >= 1 && times == std::floor(times) : times == 1)
      spawner.set({follower, numberValue(times * (*after)[0])});
  }
}

}  // namespace motes::editor
