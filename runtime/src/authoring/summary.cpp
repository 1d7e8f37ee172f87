#include "authoring/summary.h"

#include <algorithm>

#include "base/internal.h"
#include "device/placement.h"
#include "effect/compiled_grid.h"
#include "effect/material_assets.h"
#include "effect/population.h"
#include "effect/state_hash.h"

namespace motes::authoring {
namespace {

bool needsSizeAndAlpha(const CompiledRenderer& renderer) {
  const bool isSolid = renderer.kind == CompiledRenderer::Kind::Sprite || renderer.kind == CompiledRenderer::Kind::Mesh;
  return isSolid && renderer.material.shader.empty() && !renderer.setsPixelColor && renderer.material.minPixels == 0;
}

EmitterSummary summarizeEmitter(const CompiledEffect& effect, const CompiledEmitter& emitter) {
  const bool hasOwnEnd = !emitter.spawners.empty() && !emitter.loop && emitter.duration != kNever;
  // The points of a trail are no children.
  const auto spawnsChildren = [&](const CompiledEvent& event) {
    return event.target >= 0 && effect.emitters[event.target].role != CompiledEmitter::Role::TrailPoints;
  };
  EmitterSummary summary{
      .backend = emitter.backend,
      .capacity = emitter.capacity,
      .mostShortLived = emitter.mostShortLived,
      .isEnabled = emitter.enabled,
      .isAtMostCapacity = emitter.capacity >= kMaxCapacity,
      .hasSpawners = !emitter.spawners.empty(),
      .hasEvents = !emitter.events.empty(),
      .hasChildren = std::ranges::any_of(emitter.events, spawnsChildren),
      .hasRenderers = !emitter.renderers.empty(),
      .needsSizeAndAlpha = !emitter.renderers.empty() && std::ranges::all_of(emitter.renderers, needsSizeAndAlpha),
      .mayDieEarly = emitter.mayDieEarly,
      .lastBirth = toSeconds(hasOwnEnd ? std::min(effect.end, emitter.delay + emitter.duration) : effect.end)};
  for (const CompiledSpawner& spawner : emitter.spawners) {
    summary.lastStart = std::max(summary.lastStart, toSeconds(emitter.delay + spawner.firstBurst));
    if (spawner.kind == CompiledSpawner::Kind::Distance) {
      summary.spawnsByDistance = true;
    } else if (spawner.cycles > 0) {
      summary.spawnsByTime = true;
    }
  }
  return summary;
}

}  // namespace

EffectSummary summarize(const Effect& effect) {
  const CompiledEffect& compiled = *Internal::compiled(effect);
  EffectSummary summary{
      .prewarm = toSeconds(compiled.prewarm), .hasSolvers = compiled.hasSolvers, .mostOccurrences = kMaxOccurrences};
  if (compiled.end != kNever) summary.spawnDuration = toSeconds(compiled.end - compiled.prewarm);
  for (const CompiledEmitter& emitter : compiled.emitters) {
    summary.emitters.push_back(summarizeEmitter(compiled, emitter));
    if (!emitter.enabled) continue;
    if (emitter.loop) summary.periods.push_back(toSeconds(emitter.duration));
    const bool hasRibbon =
        std::ranges::count(emitter.renderers, CompiledRenderer::Kind::Ribbon, &CompiledRenderer::kind) > 0;
    for (const CompiledSpawner& spawner : emitter.spawners) {
      if (spawner.kind != CompiledSpawner::Kind::Burst) {
        summary.hasStreamedRibbons = summary.hasStreamedRibbons || hasRibbon;
      } else if (spawner.cycles > 1) {
        summary.periods.push_back(toSeconds(spawner.interval));
      }
    }
  }
  for (const auto& grid : compiled.grids) summary.gridBackends.push_back(grid->backend);
  return summary;
}

EffectSummary summarizeAsPlayed(const Effect& effect) {
  EffectSummary summary = summarize(effect);
  const double pace = effect.timeScale();
  summary.prewarm /= pace;
  if (summary.spawnDuration) *summary.spawnDuration /= pace;
  for (double& period : summary.periods) period /= pace;
  for (EmitterSummary& emitter : summary.emitters) {
    emitter.lastStart /= pace;
    emitter.lastBirth /= pace;
  }
  return summary;
}

std::uint64_t stateHash(const Effect& effect) { return stateHashOf(*Internal::compiled(effect)); }

double horizon(const Effect& effect) {
  const CompiledEffect& compiled = *Internal::compiled(effect);
  return PopulationForecast(std::pmr::get_default_resource()).findHorizon(compiled, compiled.defaultParameters(), 0);
}

bool asksForGpu(const Effect& effect, std::optional<Backend> choice) {
  return motes::asksForGpu(*Internal::compiled(effect), choice);
}

std::vector<Diagnostic> gpuWarnings(const Effect& effect) { return placementWarnings(effect); }

std::vector<Asset> assets(const Effect& effect) {
  std::vector<Asset> all;
  for (const AssetUse& asset : Internal::compiled(effect)->assets) all.push_back({asset.path, asset.isMesh});
  return all;
}

std::vector<const Material*> materials(const Effect& effect) { return draw::materialsOf(effect); }

}  // namespace motes::authoring
