// The exports behind src/world.ts.
#include "motes/world.h"

#include <algorithm>
#include <array>
#include <vector>

#include "bridge.h"

namespace motes::web {
namespace {

constexpr std::array kEventTypes{"signal",    "finished", "overBudget",    "timeDropped",
                                 "suspended", "resumed",  "signalsDropped"};

Json toJson(const Event& event) {
  Json json = Json::Object{};
  json.add("type", kEventTypes[static_cast<std::size_t>(event.type)]);
  json.add("id", std::to_string(idOf(event.instance)));
  json.add("signal", event.signal);
  json.add("source", event.source);
  json.add("position", web::toJson(event.position));
  json.add("velocity", web::toJson(event.velocity));
  json.add("normal", web::toJson(event.normal));
  json.add("seconds", event.seconds);
  return json;
}

std::size_t limitOf(std::optional<double> given, std::size_t fallback) {
  if (!given) return fallback;
  return *given >= static_cast<double>(Budget::kUnlimited) ? Budget::kUnlimited : static_cast<std::size_t>(*given);
}

}  // namespace

MOTES_EXPORT World* worldCreate(UpAxis up, double unitsPerMetre) {
  return new World({.up = up, .unitsPerMetre = static_cast<float>(unitsPerMetre)});
}

MOTES_EXPORT void worldDispose(const World* world) { delete world; }

MOTES_EXPORT void worldSetBudget(World* world, const double* numbers) {
  Row row(numbers);
  world->setBudget({limitOf(row.optional(), Budget::kUnlimited), limitOf(row.optional(), Budget::kUnlimited),
                    limitOf(row.optional(), Budget::kByWork), static_cast<Quality>(row.integer())});
}

MOTES_EXPORT InstanceId worldPlay(World* world, const Effect* effect, const double* numbers) {
  Row row(numbers);
  return idOf(world->play(*effect, {.position = row.vec3(),
                                    .rotation = row.quat(),
                                    .scale = row.vec3(),
                                    .seed = std::optional<std::uint32_t>(row.optional()),
                                    .timeScale = row.number(),
                                    .prewarm = row.optional(),
                                    .priority = row.integer(),
                                    .keep = row.flag()}));
}

/// Returns how many events there are, or -1 if the time is refused.
MOTES_EXPORT int worldUpdate(World* world, double seconds) {
  return world->update(seconds) ? static_cast<int>(world->events().size()) : -1;
}

MOTES_EXPORT void worldEvents(const World* world, bool withSignals) {
  Json events = Json::Array{};
  for (const Event& event : world->events()) {
    if (withSignals || event.type != Event::Type::Signal) events.append(toJson(event));
  }
  replyJson(events);
}

MOTES_EXPORT std::size_t worldParticleCount(const World* world) { return world->particleCount(); }

MOTES_EXPORT bool worldSetViewers(World* world, const double* numbers, std::size_t count) {
  Row row(numbers);
  std::vector<Vec3> positions(count);
  for (Vec3& position : positions) position = row.vec3();
  return world->setViewers(positions);
}

MOTES_EXPORT bool worldSetHeightField(World* world, const char* name, std::size_t size, const float* heights,
                                      std::size_t count, const double* numbers) {
  Row row(numbers);
  return world->setHeightField(
      {name, size}, {{heights, count}, row.integer(), row.integer(), {row.real(), row.real()}, row.transform()});
}

MOTES_EXPORT void worldSnapshot(World* world) { reply(world->snapshot()); }

/// Replies with each instance's id and the index of its effect or, if it fails, with the diagnostics.
MOTES_EXPORT bool worldRestore(World* world, const std::byte* bytes, std::size_t size, const Effect* const* given,
                               std::size_t count) {
  std::vector<Effect> effects;
  for (const Effect* effect : std::span(given, count)) effects.push_back(*effect);
  if (const Result<std::size_t> restored = world->restore({bytes, size}, effects); !restored) {
    replyJson(web::toJson(restored.error().diagnostics));
    return false;
  }
  std::vector<Handle> handles;
  world->listInstances(handles);
  Json instances = Json::Array{};
  for (const Handle handle : handles) {
    const auto index = std::ranges::find(effects, world->effect(handle)) - effects.begin();
    instances.append(Json::Array{std::to_string(idOf(handle)), static_cast<int>(index)});
  }
  replyJson(instances);
  return true;
}

}  // namespace motes::web
