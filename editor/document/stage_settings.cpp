#include "document/stage_settings.h"

#include <algorithm>
#include <cmath>

#include "authoring/text.h"

namespace motes::editor {
namespace {

constexpr const char* kStageKey = "stage";
constexpr double kLargest = 1e9, kLeastScale = 1e-6;

/// Calls `visit` with each key and the members that it names, so that reading and writing share one list.
void forEachKey(const auto& visit, std::same_as<StageSettings> auto&... stage) {
  visit("model", stage.model...);
  visit("animation", stage.animation...);
  visit("start", stage.start...);
  visit("loop", stage.loops...);
  visit("position", stage.position...);
  visit("turn", stage.turn...);
  visit("scale", stage.scale...);
  visit("bone", stage.bone...);
  visit("turnsWithBone", stage.turnsWithBone...);
  visit("points", stage.points...);
  visit("sounds", stage.sounds...);
  visit("budgets", stage.budgets...);
}

constexpr std::pair<const char*, double CostLimits::*> kLimitKeys[] = {
    {"particles", &CostLimits::particles}, {"milliseconds", &CostLimits::milliseconds},
    {"mebibytes", &CostLimits::mebibytes}, {"megapixels", &CostLimits::megapixels},
    {"drawCalls", &CostLimits::drawCalls}, {"screenHeight", &CostLimits::screenHeight}};

void read(const Json& json, bool& flag) { flag = json.flag() && *json.flag(); }

void read(const Json& json, double& number) {
  if (json.number() && std::abs(*json.number()) <= kLargest) number = *json.number();
}

void read(const Json& json, std::string& text) {
  if (json.text()) text = *json.text();
}

void read(const Json& json, std::optional<std::string>& text) {
  if (json.text()) text = *json.text();
  if (json.flag() && !*json.flag()) text.reset();
}

void read(const Json& json, Coordinates& parts) {
  for (std::size_t i = 0; json.array() && i < std::min(json.array()->size(), parts.size()); ++i)
    read((*json.array())[i], parts[i]);
}

void read(const Json& json, CostLimits& limits) {
  for (const auto& [key, member] : kLimitKeys) {
    if (const Json* given = json.find(key)) read(*given, limits.*member);
  }
}

template <class Item>
void read(const Json& json, std::map<std::string, Item>& items) {
  if (!json.object()) return;
  for (const auto& [name, value] : *json.object()) read(value, items[name]);
  std::erase_if(items, [](const auto& entry) { return entry.second == Item{}; });
}

Json written(const auto& plain) { return plain; }
Json written(const std::optional<std::string>& text) { return text ? Json(*text) : Json(false); }
Json written(const Coordinates& parts) { return Json::Array{parts[0], parts[1], parts[2]}; }

Json written(const CostLimits& limits) {
  Json json = Json::Object{};
  for (const auto& [key, member] : kLimitKeys) json.add(key, limits.*member);
  return json;
}

template <class Item>
Json written(const std::map<std::string, Item>& items) {
  Json json = Json::Object{};
  for (const auto& [name, item] : items) json.add(name, written(item));
  return json;
}

Json::Object membersOf(const EffectDesc& effect) {
  const auto found = std::ranges::find(effect.editor.unknown, kStageKey, &UnknownKey::name);
  if (found == effect.editor.unknown.end()) return {};
  const Result<JsonDocument> parsed = parseJson(found->json, {});
  return parsed && parsed->root.object() ? *parsed->root.object() : Json::Object{};
}

}  // namespace

StageSettings stageOf(const EffectDesc& effect) {
  const Json json = membersOf(effect);
  StageSettings stage;
  forEachKey(
      [&](const char* key, auto& member) {
        if (const Json* given = json.find(key)) read(*given, member);
      },
      stage);
  if (stage.scale < kLeastScale) stage.scale = 1;
  std::ranges::replace(stage.model, '\\', '/');
  for (auto& [signal, path] : stage.sounds) std::ranges::replace(path, '\\', '/');
  return stage;
}

void setStage(EffectDesc& effect, const StageSettings& stage) {
  if (stage == stageOf(effect)) return;
  Json::Object members, unknown = membersOf(effect);
  StageSettings given = stage, usual;
  forEachKey(
      [&](const char* key, const auto& member, const auto& usualMember) {
        std::erase_if(unknown, [&](const JsonMember& each) { return each.key == key; });
        if (member != usualMember) members.push_back({key, written(member)});
      },
      given, usual);
  members.insert(members.end(), unknown.begin(), unknown.end());
  removeStage(effect);
  if (!members.empty()) effect.editor.unknown.push_back({kStageKey, printJson(members)});
}

void renamePointOnStage(EffectDesc& effect, const std::string& from, const std::string& to) {
  StageSettings stage = stageOf(effect);
  if (const auto point = stage.points.extract(from)) stage.points[to] = point.mapped();
  setStage(effect, stage);
}

bool removeStage(EffectDesc& effect) {
  return std::erase_if(effect.editor.unknown, [](const UnknownKey& key) { return key.name == kStageKey; }) > 0;
}

}  // namespace motes::editor
