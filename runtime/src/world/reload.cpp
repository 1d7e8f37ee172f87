// World::reload. Each instance passes to the new effect as it would through a snapshot.
#include <algorithm>
#include <cmath>

#include "base/internal.h"
#include "device/link.h"
#include "world/instance_archive.h"
#include "world/world_state.h"

namespace motes {
namespace {

bool isNew(const EffectMapping& mapping, std::uint32_t spawner) {
  return std::ranges::none_of(mapping.emitters, [&](const EffectMapping::Emitter& emitter) {
    return std::ranges::find(emitter.spawners, spawner) != emitter.spawners.end();
  });
}

/// A designer who adds a lasting glow to a torch expects to see it, though its one burst was due long ago. So a new
/// burst whose particles would all still be alive comes late.
void giveMissedBursts(WorldState& world, Instance& instance, const EffectMapping& mapping) {
  const auto rangeOf = [&](const Estimate& estimate) {
    return estimate.within(instance.parameters(), uniforms::kParameters, world.intervals);
  };
  for (int index = 0; instance.hasEmitter(index); ++index) {
    const CompiledEmitter& emitter = instance.effect->emitters[index];
    std::uint32_t number = emitter.firstSpawner;
    for (const CompiledSpawner& spawner : emitter.spawners) {
      const Ticks due = emitter.delay + spawner.firstBurst;
      const bool isSingleBurst = spawner.kind == CompiledSpawner::Kind::Burst && spawner.cycles == 1 && !emitter.loop;
      if (!isNew(mapping, number++) || !isSingleBurst || due > std::min(instance.endOfLastStep(), instance.stopTime) ||
          !(rangeOf(emitter.lifetime).low > toSeconds(instance.now - due))) {
        continue;
      }
      const Interval count = rangeOf(spawner.amountEstimate);
      const float usual = count.isFinite() ? std::round((count.low + count.high) / 2) : count.low;
      instance.handSpawns.push_back({.emitter = index,
                                     .count = static_cast<std::uint32_t>(std::clamp<float>(usual, 0, kMaxCapacity)),
                                     .firstId = spawner.firstId,
                                     .time = instance.now,
                                     .position = instance.path.target.place(emitter.position),
                                     .atEmitter = true});
      instance.revive();
    }
  }
}

Result<Effect> reloadEffect(WorldState& world, const Effect& old, const LoadOptions& options) {
  Result<Effect> loaded = loadEffect(old.path(), options);
  const auto oldCohort = [&] { return std::ranges::find(world.cohorts, Internal::compiled(old), &Cohort::effect); };
  if (!loaded || oldCohort() == world.cohorts.end()) return loaded;
  const FloatMode mode;
  const EffectMapping mapping(describe(*Internal::compiled(old)), Internal::compiled(*loaded));
  LooseInstances successors(world);
  successors.all.reserve(oldCohort()->members.size());
  ArchiveWriter out;
  for (const Handle member : oldCohort()->members) {
    Instance* instance = world.find(member);
    if (!instance) continue;
    out.clear();
    writeInstance(out, *instance, world);
    ArchiveReader in(out.bytes());
    Instance& successor = successors.add(member);
    readInstance(in, successor, mapping, world, world.space);
    if (in.problem())
      return Error{{{.file = old.path(), .cause = "an instance can't be carried over: " + *in.problem()}}};
    giveMissedBursts(world, successor, mapping);
    successor.backend = instance->backend;
    if (!DeviceLink::connect(world, successor, mapping.effect))
      return Error{{{.file = old.path(), .cause = "the GPU refuses it; World::takeDiagnostics says why"}}};
  }
  Cohort& cohort = world.reserveCohort(mapping.effect, successors.all.size());

  // Nothing below can fail. The old cohort stays until the next update, since this frame's events point into its
  // effect.
  for (Instance& successor : successors.all) {
    cohort.members.push_back(successor.handle);
    std::swap(world.instances[successor.handle.index], successor);
  }
  oldCohort()->members.clear();
  world.cohortsNeedTidying = true;
  return loaded;
}

}  // namespace

Result<Effect> World::reload(const Effect& effect, const LoadOptions& options) {
  return resultIfItFits([&] { return reloadEffect(*state_, effect, options); });
}

}  // namespace motes
