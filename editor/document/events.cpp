#include "document/events.h"

#include <algorithm>
#include <vector>

namespace motes::editor {
namespace {

constexpr const char* kFromParent[] = {"parentRotation", "parentScale", "parentColor"};

}  // namespace

std::string_view targetOf(const Block& event) { return givenText(event, event.find("play") ? "play" : "emitter"); }

bool isPlayed(const EffectDesc& effect, std::string_view name) {
  return std::ranges::any_of(effect.emitters, [&](const EmitterDesc& emitter) {
    return std::ranges::any_of(emitter.events, [&](const Block& event) { return givenText(event, "play") == name; });
  });
}

std::set<std::string> startersOf(const EffectDesc& effect) {
  std::set<std::string> names;
  for (const EmitterDesc& emitter : effect.emitters) {
    if (!emitter.spawners.empty()) names.emplace(emitter.name());
  }
  for (const Block& link : effect.links) names.emplace(givenText(link, "name"));
  std::erase_if(names, [&](const std::string& name) { return isPlayed(effect, name); });
  return names;
}

std::set<std::string> reachableFrom(const EffectDesc& effect, std::set<std::string> names) {
  for (std::vector<std::string> waiting(names.begin(), names.end()); !waiting.empty();) {
    const auto emitter = std::ranges::find(effect.emitters, std::string_view(waiting.back()), &EmitterDesc::name);
    waiting.pop_back();
    if (emitter == effect.emitters.end()) continue;
    for (const Block& event : emitter->events) {
      const std::string_view target = targetOf(event);
      if (!target.empty() && names.emplace(target).second) waiting.emplace_back(target);
    }
  }
  return names;
}

std::string usualTargetProperty(const EffectDesc& effect, std::string_view parent, const std::string& target) {
  const auto emitter = std::ranges::find(effect.emitters, std::string_view(target), &EmitterDesc::name);
  if (emitter == effect.emitters.end()) return "play";
  if (emitter->spawners.empty()) return "emitter";
  return !isPlayed(effect, target) && reachableFrom(effect, {target}).contains(std::string(parent)) ? "emitter"
                                                                                                    : "play";
}

bool isRunOption(std::string_view property) {
  return property == "attach" || property == "endWithParent" || property == "wait" || property == "parentPosition" ||
         std::ranges::count(kFromParent, property) > 0;
}

bool mattersToEvent(const Block& event, std::string_view property) {
  if (property == "wait" && givenText(event, "on") == "death") return false;
  // A run has "parentColor" and "parentScale" for these.
  if (property == "inheritColor" || property == "inheritSize") return !event.find("play");
  return !isRunOption(property) || event.find("play");
}

void setEventProperty(Block& event, const std::string& name, const std::optional<PropertyData>& data) {
  data ? event.set({name, *data}) : event.erase(name);
  if (data && name == "play") event.erase("emitter");
  if (data && name == "emitter") event.erase("play");
  if ((name == "play" || name == "emitter") && !event.find("play"))
    std::erase_if(event.properties, [](const Property& property) { return isRunOption(property.name); });
  if (name == "on" && givenText(event, "on") == "death") event.erase("wait");
  for (const char* part : kFromParent) {
    if (givenText(event, part) != "live" && givenText(event, part) != "spawn") continue;
    if (name == part) event.set({"attach", true});
    if (name == "attach" && data != PropertyData(true)) event.set({part, std::string("birth")});
  }
}

}  // namespace motes::editor
