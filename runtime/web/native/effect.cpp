// The exports behind src/effect.ts.
#include "motes/effect.h"

#include <array>

#include "base/internal.h"
#include "bridge.h"
#include "effect/compiled_effect.h"
#include "motes/assets.h"

namespace motes::web {
namespace {

constexpr std::array kParameterTypes{"float", "vec3", "color", "point", "gradient", "texture"};

Json namesOf(std::span<const std::string> names) {
  Json list = Json::Array{};
  for (const std::string& name : names) list.append(name);
  return list;
}

Json parametersOf(const Effect& effect) {
  Json list = Json::Array{};
  for (std::size_t i = 0; const auto& [name, fallback] : effect.parameters()) {
    Json parameter = Json::Object{};
    parameter.add("name", name);
    parameter.add("type", kParameterTypes[static_cast<std::size_t>(fallback.type)]);
    parameter.add("default", toJson(fallback));
    const Interval limits = Internal::compiled(effect)->parameterLimits[i++];
    if (fallback.type == ParameterValue::Type::Float) {
      parameter.add("min", limits.low);
      parameter.add("max", limits.high);
    }
    list.append(std::move(parameter));
  }
  return list;
}

Json gridsOf(const Effect& effect) {
  Json list = Json::Array{};
  for (const GridInfo& info : effect.grids()) {
    Json grid = Json::Object{};
    grid.add("name", info.name);
    grid.add("size", Json::Array{info.size.x, info.size.y, info.size.z});
    grid.add("materials", namesOf(info.materials));
    list.append(std::move(grid));
  }
  return list;
}

}  // namespace

/// Null if it fails. It replies with the diagnostics either way.
MOTES_EXPORT Effect* effectLoad(const char* path, std::size_t size) {
  Result<Effect> effect = loadEffect({path, size}, {.files = fetchedFiles(FileUse::Simulation)});
  replyJson(toJson(effect ? effect->warnings() : effect.error().diagnostics));
  return effect ? new Effect(std::move(*effect)) : nullptr;
}

MOTES_EXPORT void effectDispose(const Effect* effect) { delete effect; }

MOTES_EXPORT void effectDescribe(const Effect* effect) {
  Json description = Json::Object{};
  description.add("name", effect->name());
  description.add("seed", static_cast<double>(effect->seed()));
  description.add("emitters", namesOf(effect->emitterNames()));
  description.add("parameters", parametersOf(*effect));
  description.add("grids", gridsOf(*effect));
  description.add("hasSolvers", Internal::compiled(*effect)->hasSolvers);
  replyJson(description);
}

/// Replies with the paths of the files that it needs, as far as those already fetched tell.
MOTES_EXPORT void effectListFiles(const Effect* effect) {
  Json paths = Json::Array{};
  for (const AssetInfo& asset : listAssets(*effect, fetchedFiles(FileUse::Simulation))) {
    if (!asset.isBuiltin) paths.append(asset.path);
  }
  replyJson(paths);
}

MOTES_EXPORT void effectCheckAssets(const Effect* effect) {
  replyJson(toJson(checkAssets(*effect, fetchedFiles(FileUse::Drawing))));
}

MOTES_EXPORT void textureCheck(const char* path, std::size_t size) {
  replyJson(toJson(loadImage({path, size}, fetchedFiles(FileUse::Drawing)).error().diagnostics));
}

}  // namespace motes::web
