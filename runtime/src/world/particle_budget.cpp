#include "world/particle_budget.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "world/world_state.h"

namespace motes {
namespace {

bool isEndless(const Instance& instance) { return instance.effect->end == kNever && instance.stopTime == kNever; }

/// The particles that its steady spawners will come to keep alive, without counting any children.
double steadyDemand(const Instance& instance, std::pmr::vector<Interval>& scratch) {
  double demand = 0;
  const auto rangeOf = [&](const Estimate& estimate) {
    return estimate.within(instance.parameters(), uniforms::kParameters, scratch);
  };
  const auto add = [&](const CompiledEmitter& emitter) {
    const Interval lifetime = rangeOf(emitter.lifetime);
    const double left = emitter.loop ? kMaxSeconds : toSeconds(emitter.delay + emitter.duration - instance.now);
    const double seconds =
        std::min(left, lifetime.isFinite() ? (0.0 + lifetime.low + lifetime.high) / 2 : lifetime.low);
    double alive = 0;
    for (const CompiledSpawner& spawner : emitter.spawners) {
      const double amount = std::max(rangeOf(spawner.amountEstimate).low, 0.F);
      if (spawner.kind == CompiledSpawner::Kind::Rate) alive += amount * seconds;
      if (spawner.kind != CompiledSpawner::Kind::Burst || spawner.interval == 0) continue;
      const double interval = toSeconds(spawner.interval);
      const double past = toSeconds(std::max<Ticks>(instance.now - emitter.delay - spawner.firstBurst, 0)) / interval;
      alive +=
          amount * std::max(std::floor(std::min(seconds / interval, static_cast<double>(spawner.cycles) - past)), 0.0);
    }
    if (alive > 0) demand += std::min<double>(alive, emitter.capacity);
  };
  for (const CompiledEmitter& emitter : instance.effect->emitters) {
    if (emitter.enabled && !emitter.mayDieEarly && !emitter.lod && instance.stopTime == kNever)
      fitsInMemory([&] { add(emitter); });
  }
  return demand;
}

bool outgrowsBudget(WorldState& world, const Instance& instance) {
  return steadyDemand(instance, world.intervals) > static_cast<double>(world.budget.particles);
}

/// About the most particles that instances will have, children and all. It errs on the high side.
class PeakForecast {
 public:
  explicit PeakForecast(PopulationForecast& scratch) : forecast_(scratch) {}

  /// Quickest for instances of one effect in a row.
  double of(const Instance& instance) {
    if (last_ && last_->effect == instance.effect && std::ranges::equal(last_->parameters(), instance.parameters()))
      return peak_;
    last_ = &instance;
    peak_ = 0;
    fitsInMemory([&] {
      const CompiledEffect& effect = *instance.effect;
      forecast_.run(effect, instance.parameters(), 0, PopulationForecast::Mode::Likely);
      // The points of trails come after the file's emitters, and the budget doesn't count them.
      for (std::size_t i = 0; i < effect.emitterNames.size(); ++i)
        peak_ += std::min<double>(forecast_.mostAlive()[i], effect.emitters[i].capacity);
    });
    return peak_;
  }

 private:
  PopulationForecast& forecast_;
  const Instance* last_ = nullptr;
  double peak_ = 0;
};

/// Whether play would soon replace its particles, so that it can come back without them.
bool hasShortLives(WorldState& world, const Instance& instance) {
  constexpr float kLongestSeconds = 30;
  bool areShort = false;
  fitsInMemory([&] {
    areShort = std::ranges::all_of(instance.effect->emitters, [&](const CompiledEmitter& emitter) {
      return emitter.lifetime.within(instance.parameters(), uniforms::kParameters, world.intervals).high <=
             kLongestSeconds;
    });
  });
  return areShort;
}

/// Its particles don't age while it waits, so it drops them if they alone would keep it out: they are over the whole
/// budget, or more than it will have again, as when the game has turned its rate down.
void dropWhatKeepsItOut(WorldState& world, Instance& instance, PeakForecast& peak) {
  const std::size_t held = instance.visibleParticles();
  if (held == 0 || (held <= world.budget.particles && static_cast<double>(held) <= 2 * peak.of(instance))) return;
  if (!outgrowsBudget(world, instance) && hasShortLives(world, instance)) instance.removeParticles(world.pool);
}

/// A suspended one waits for a tenth more room than it needs, so that it doesn't flicker as the others' counts waver.
bool fits(const Instance& instance, std::size_t taken, std::size_t budget) {
  const std::size_t needed = instance.visibleParticles() + (instance.suspended ? taken / 10 : 0);
  return needed <= budget - taken && !(instance.suspended && instance.outlook == BudgetOutlook::Outgrows);
}

Event eventOf(Event::Type type, const WorldState& world, const Instance& instance) {
  return {.type = type,
          .instance = instance.handle,
          .position = world.space.placeOut(instance.path.target.position),
          .seconds = toSeconds(instance.now - instance.prewarm)};
}

void evict(WorldState& world, Instance& instance) {
  if (instance.suspended) return;
  if (!isEndless(instance)) {
    world.events.addEnd(eventOf(Event::Type::OverBudget, world, instance));
    return world.destroy(instance);
  }
  instance.suspended = true;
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
    if (counted > 0 || instance.suspended) world.chosen.push_back(&instance);
    world.hasSuspended = world.hasSuspended || instance.suspended;
    if (counted == 0 || instance.suspended) continue;
    total += counted;
    leastAwake = std::min(leastAwake, instance.priority);
  }
  const std::size_t budget = world.budget.particles;
  const auto mayResume = [&](const Instance* instance) {
    return instance->suspended && (instance->priority > leastAwake || instance->visibleParticles() <= budget - total) &&
           !outgrowsBudget(world, *instance);
  };
  return total > budget || std::ranges::any_of(world.chosen, mayResume);
}

}  // namespace

void enforceParticleBudget(WorldState& world) {
  const std::size_t budget = world.budget.particles;
  if (budget == Budget::kUnlimited && !world.hasSuspended) return;
  PeakForecast peak(world.forecast);
  for (Instance& instance : world.hasSuspended ? std::span(world.instances) : std::span<Instance>()) {
    if (instance.effect && instance.suspended) dropWhatKeepsItOut(world, instance, peak);
  }
  if (!findContenders(world)) return;

  std::ranges::sort(world.chosen, {}, &Instance::effect);
  for (Instance* instance : world.chosen) {
    const bool mayOutgrow = instance->stopTime == kNever && peak.of(*instance) > static_cast<double>(budget);
    instance->outlook = outgrowsBudget(world, *instance) ? BudgetOutlook::Outgrows
                        : mayOutgrow                     ? BudgetOutlook::MayOutgrow
                                                         : BudgetOutlook::Fits;
  }
  // Others would give way in vain to one that outgrows the whole budget. A mere forecast doesn't overrule a priority.
  std::ranges::sort(world.chosen, std::greater(), [](const Instance* instance) {
    return std::tuple(instance->outlook != BudgetOutlook::Outgrows, instance->priority,
                      instance->outlook == BudgetOutlook::Fits, !instance->suspended, instance->playOrder);
  });

  std::size_t taken = 0;
  for (Instance* instance : world.chosen) {
    if (!fits(*instance, taken, budget)) {
      evict(world, *instance);
      continue;
    }
    taken += instance->visibleParticles();
    if (std::exchange(instance->suspended, false)) world.events.add({eventOf(Event::Type::Resumed, world, *instance)});
  }
}

}  // namespace motes
