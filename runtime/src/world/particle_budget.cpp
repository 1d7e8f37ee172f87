#include "world/particle_budget.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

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

/// A suspended one waits for a tenth more room than it needs, so that it doesn't flicker as the others' counts waver.
bool fits(const Instance& instance, bool outgrowsBudget, std::size_t taken, std::size_t budget) {
  const std::size_t needed = instance.visibleParticles() + (instance.life.suspended ? taken / 10 : 0);
  return needed <= budget - taken && !(instance.life.suspended && outgrowsBudget);
}

Event eventOf(Event::Type type, const WorldContext& world, const Instance& instance) {
  return {.type = type,
          .instance = instance.handle,
          .position = world.space.placeOut(instance.path.target.position),
          .seconds = instance.clock.playedSeconds(instance.clock.now)};
}

}  // namespace

bool ParticleBudget::outgrowsBudget(const Instance& instance) {
  return steadyDemand(instance, intervals_) > static_cast<double>(world_.budget.particles);
}

void ParticleBudget::evict(Instance& instance) {
  if (instance.life.suspended) return;
  if (!isEndless(instance)) {
    events_.addEnd(eventOf(Event::Type::OverBudget, world_, instance));
    return instances_.destroy(instance);
  }
  instance.life.suspended = true;
  hasSuspended_ = true;
  // What the game spawned is stale by the time that there is room, and nothing else would replace it.
  if (instance.effect->spawnerCount == 0) instance.removeParticles(world_.pool);
  events_.add({eventOf(Event::Type::Suspended, world_, instance)});
}

bool ParticleBudget::findContenders() {
  std::size_t total = 0;
  int leastAwake = std::numeric_limits<int>::max();
  contenders_.clear();
  hasSuspended_ = false;
  for (Instance& instance : instances_.slots()) {
    if (!instance.effect) continue;
    const std::size_t counted = instance.particles > 0 ? instance.visibleParticles() : 0;
    // Killing one that has only fading trails would free nothing that the budget counts.
    if (counted > 0 || instance.life.suspended) contenders_.push_back({&instance});
    hasSuspended_ = hasSuspended_ || instance.life.suspended;
    if (counted == 0 || instance.life.suspended) continue;
    total += counted;
    leastAwake = std::min(leastAwake, instance.priority);
  }
  const std::size_t budget = world_.budget.particles;
  const auto mayResume = [&](const Contender& each) {
    const Instance* instance = each.instance;
    return instance->life.suspended &&
           (instance->priority > leastAwake || instance->visibleParticles() <= budget - total) &&
           !outgrowsBudget(*instance);
  };
  return total > budget || std::ranges::any_of(contenders_, mayResume);
}

void ParticleBudget::enforce() {
  const std::size_t budget = world_.budget.particles;
  if ((budget == Budget::kUnlimited && !hasSuspended_) || !findContenders()) return;
  // One that will outgrow the whole budget goes first. Others would only give way to it in vain.
  for (Contender& each : contenders_) each.outgrowsBudget = outgrowsBudget(*each.instance);
  std::ranges::sort(contenders_, std::greater(), [](const Contender& each) {
    const Instance* instance = each.instance;
    return std::tuple(!each.outgrowsBudget, instance->priority, !instance->life.suspended, instance->playOrder);
  });

  std::size_t taken = 0;
  for (const auto [instance, outgrows] : contenders_) {
    if (!fits(*instance, outgrows, taken, budget)) {
      evict(*instance);
      continue;
    }
    taken += instance->visibleParticles();
    if (std::exchange(instance->life.suspended, false)) events_.add({eventOf(Event::Type::Resumed, world_, *instance)});
  }
}

}  // namespace motes
