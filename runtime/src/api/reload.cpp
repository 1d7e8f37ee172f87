// World::reload and World::replace. Each instance passes to the new effect as it would through a snapshot.
#include <algorithm>
#include <bit>

#include "base/internal.h"
#include "world/device_link.h"
#include "world/instance_archive.h"
#include "world/world_state.h"

namespace motes {
namespace {

bool isNew(const EffectMapping& mapping, std::uint32_t spawner) {
  return std::ranges::none_of(mapping.emitters, [&](const EffectMapping::Emitter& emitter) {
    return std::ranges::find(emitter.spawners, spawner) != emitter.spawners.end();
  });
}

/// Removes the particles with `count` ids from `firstId` on.
void removeIds(Instance& instance, int emitter, std::uint64_t firstId, std::uint64_t count) {
  const CompiledEmitter& compiled = instance.effect->emitters[emitter];
  const std::uint32_t low = *compiled.findField("id.0")->stream, high = *compiled.findField("id.1")->stream;
  ParticleStore& store = instance.emitters[emitter].live;
  const auto word = [&](std::uint32_t particle, std::uint32_t stream) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(store.at(particle, stream))};
  };
  for (std::uint32_t particle = store.size(); particle-- > 0;) {
    if ((((word(particle, high) << 32U | word(particle, low)) - firstId) & kIdMask) >= count) continue;
    store.remove(particle);
    --instance.particles;
  }
}

/// A designer who adds a lasting glow to a torch, or a fourth log to a fire, expects to see it, though its one burst
/// was due long ago. So a past burst whose particles would all still be alive gets the count that the file now gives.
void updatePastBursts(WorldContext& world, Instance& instance, const EffectMapping& mapping) {
  std::pmr::vector<Interval> scratch(&world.memory);
  const auto rangeOf = [&](const Estimate& estimate) {
    return estimate.within(instance.parameters(), uniforms::kParameters, scratch);
  };
  for (int index = 0; instance.hasEmitter(index); ++index) {
    const CompiledEmitter& emitter = instance.effect->emitters[index];
    for (std::uint32_t i = 0; i < emitter.spawners.size(); ++i) {
      const CompiledSpawner& spawner = emitter.spawners[i];
      const Ticks due = emitter.delay + spawner.firstBurst;
      const bool isSingleBurst = spawner.kind == CompiledSpawner::Kind::Burst && spawner.cycles == 1 && !emitter.loop;
      // A count that is drawn, or that the game sets, can't be told from an edit.
      const bool isKnown = spawner.amount || isNew(mapping, emitter.firstSpawner + i);
      if (!isSingleBurst || !isKnown || due > std::min(instance.clock.endOfLastStep(), instance.clock.stopTime) ||
          !(rangeOf(emitter.lifetime).low > toSeconds(instance.clock.now - due))) {
        continue;
      }
      const Interval range = rangeOf(spawner.amountEstimate);
      const double usual = spawner.amount     ? *spawner.amount * static_cast<double>(spawner.draws)
                           : range.isFinite() ? (range.low + range.high) / 2
                                              : range.low;
      double& base = instance.spawners[emitter.firstSpawner + i].base;
      const auto had = static_cast<std::uint32_t>(std::min<double>(base, kMaxCapacity));
      const auto wanted = static_cast<std::uint32_t>(std::clamp<double>(usual, 0, kMaxCapacity));
      if (wanted == had) continue;
      base = wanted;
      if (wanted < had) {
        removeIds(instance, index, spawner.firstId + wanted, had - wanted);
        continue;
      }
      instance.spawnRequests.push_back({.emitter = index,
                                        .count = wanted - had,
                                        .firstId = spawner.firstId + had,
                                        .time = instance.clock.now,
                                        .position = instance.path.target.positionOf(emitter.position),
                                        .atEmitter = true});
      instance.life.revive();
    }
  }
}

Result<std::size_t> replaceEffect(WorldState& world, const Effect& old, const Effect& next) {
  if (!old || !next) return Error{{{.cause = "the effect is empty"}}};
  const CompiledEffect* oldEffect = world.formOf(Internal::compiled(old)).get();
  const EffectBatch* oldBatch = world.instances.findBatch(oldEffect);
  if (!oldBatch || oldBatch->members.empty() || old == next) return 0;
  const FloatMode mode;
  world.sleep.prepareForReload(*oldEffect);
  const EffectMapping mapping(describe(*oldEffect), world.formOf(Internal::compiled(next)));
  LooseInstances successors(world);
  successors.all.reserve(oldBatch->members.size());
  ArchiveWriter out;
  for (const Handle member : oldBatch->members) {
    Instance* instance = world.instances.find(member);
    if (!instance) continue;
    out.clear();
    writeInstance(out, *instance, world);
    ArchiveReader in(out.bytes());
    Instance& successor = successors.add(member);
    readInstance(in, successor, mapping, world, world.space);
    if (in.problem())
      return Error{{{.file = old.path(), .cause = "an instance can't be carried over: " + *in.problem()}}};
    if (!hasSameSimulation(mapping.saved, *mapping.effect)) updatePastBursts(world, successor, mapping);
    successor.backend = instance->backend;
    successor.userData = instance->userData;
    if (!DeviceLink::connect(world, successor, mapping.effect))
      return Error{{{.file = old.path(), .cause = "the GPU refuses it; World::takeDiagnostics says why"}}};
  }
  world.reserveBatch(mapping.effect, successors.all.size());
  for (Instance& successor : successors.all) passSuppliesOn(world, *world.instances.find(successor.handle), successor);
  world.instances.replaceEffect(oldEffect, successors.all);
  return successors.all.size();
}

}  // namespace

Result<Effect> World::reload(const Effect& effect, const LoadOptions& options) {
  return resultIfItFits([&]() -> Result<Effect> {
    Result<Effect> loaded = effect ? loadEffect(effect.path(), options) : effect;
    if (!loaded) return loaded;
    const Result<std::size_t> replaced = replaceEffect(*state_, effect, *loaded);
    return replaced ? loaded : replaced.error();
  });
}

Result<std::size_t> World::replace(const Effect& effect, const Effect& successor) {
  return resultIfItFits([&] {
    Result<std::size_t> replaced = replaceEffect(*state_, effect, successor);
    if (replaced) state_->successors.add(Internal::compiled(effect), Internal::compiled(successor));
    return replaced;
  });
}

}  // namespace motes
