#include "world/particle_budget.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "world/world_state.h"

namespace motes {
namespace {

bool isEndless(const Instance& instance) { return instance.effect->end == kNever && instance.clock.stopTime == kNever; }

/// The particles that its steady spawners will come to keep alive, without counting any children.
double steadyDemand(const Instance& instance, std::pmr::vector<Interval>& scratch) {
  double demand = 0;
  const auto rangeOf = [&](const Estimate& estimate) {
    return estimate.within(instance.parameters(), uniforms::kParameters, scratch);
  };
  const auto add = [&](const CompiledEmitter& emitter) {
    const Interval lifetime = rangeOf(emitter.lifetime);
    const double left = emitter.loop ? kMaxSeconds : toSeconds(emitter.delay + emitter.duration - instance.clock.now);
    const double seconds =
        std::min(left, lifetime.isFinite() ? (0.0 + lifetime.low + lifetime.high) / 2 : lifetime.low);
    double alive = 0;
    for (const CompiledSpawner& spawner : emitter.spawners) {
      if (spawner.kind == CompiledSpawner::Kind::Rate)
        alive += std::max(rangeOf(spawner.amountEstimate).low, 0.F) * seconds;
    }
    if (alive > 0) demand += std::min<double>(alive, emitter.capacity);
  };
  for (const CompiledEmitter& emitter : instance.effect->emitters) {
    if (emitter.enabled && !emitter.mayDieEarly && !emitter.lod && instance.clock.stopTime == kNever)
      fitsInMemory([&] { add(emitter); });
  }
  return demand;
}

bool outgrowsBudget(WorldState& world, const Instance& instance) {
  return steadyDemand(instance, world.intervals) > static_cast<double>(world.budget.particles);
}

/// A suspended one waits for a tenth more room than it needs, so that it doesn't flicker as the others' counts waver.
bool fits(const Instance& instance, std::size_t taken, std::size_t budget) {
  const std::size_t needed = instance.visibleParticles() + (instance.life.suspended ? taken / 10 : 0);
  return needed <= budget - taken && !(instance.life.suspended && instance.outgrowsBudget);
}

Event eventOf(Event::Type type, const WorldState& world, const Instance& instance) {
  return {.type = type,
          .instance = instance.handle,
          .position = world.space.placeOut(instance.path.target.position),
          .seconds = instance.clock.playedSeconds(instance.clock.now)};
}

void evict(WorldState& world, Instance& instance) {
  if (instance.life.suspended) return;
  if (!isEndless(instance)) {
    world.events.addEnd(eventOf(Event::Type::OverBudget, world, instance));
    return world.destroy(instance);
  }
  instance.life.suspended = true;
  world.hasSuspended = true;
  // What the game spawned is stale by the time that there is room, and nothing else would replace it.
  if (instance.effect->spawnerCount == 0) instance.removeParticles(world.pool);
  world.events.add({eventOf(Event::Type::Suspended, world, instance)});
}

/// Lists the instances that the budget counts, and returns whether any of them may have to change.
bool findContenders(WorldState& world) {
  std::size_t total = 0;
  int leastAwake = std::numeric_limits<int>::max();
  world.chosen.clear();
  world.hasSuspended = false;
  for (Instance& instance : world.instances) {
    if (!instance.effect) continue;
    const std::size_t counted = instance.particles > 0 ? instance.visibleParticles() : 0;
    // Killing one that has only fading trails would free nothing that the budget counts.
    if (counted > 0 || instance.life.suspended) world.chosen.push_back(&instance);
    world.hasSuspended = world.hasSuspended || instance.life.suspended;
    if (counted == 0 || instance.life.suspended) continue;
    total += counted;
    leastAwake = std::min(leastAwake, instance.priority);
  }
  const std::size_t budget = world.budget.particles;
  const auto mayResume = [&](const Instance* instance) {
    return instance->life.suspended &&
           (instance->priority > leastAwake || instance->visibleParticles() <= budget - total) &&
           !outgrowsBudget(world, *instance);
  };
  return total > budget || std::ranges::any_of(world.chosen, mayResume);
}

}  // namespace

void enforceParticleBudget(WorldState& world) {
  const std::size_t budget = world.budget.particles;
  if ((budget == Budget::kUnlimited && !world.hasSuspended) || !findContenders(world)) return;
  // One that will outgrow the whole budget goes first. Others would only give way to it in vain.
  for (Instance* instance : world.chosen) instance->outgrowsBudget = outgrowsBudget(world, *instance);
  std::ranges::sort(world.chosen, std::greater(), [](const Instance* instance) {
    return std::tuple(!instance->outgrowsBudget, instance->priority, !instance->life.suspended, instance->playOrder);
  });

  std::size_t taken = 0;
  for (Instance* instance : world.chosen) {
    if (!fits(*instance, taken, budget)) {
      evict(world, *instance);
      continue;
    }
    taken += instance->visibleParticles();
    if (std::exchange(instance->life.suspended, false))
      world.events.add({eventOf(Event::Type::Resumed, world, *instance)});
  }
}

}  // namespace motes
