#include "world/particle_budget.h"

#include <algorithm>
#include <cmath>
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
      const double amount = std::max(rangeOf(spawner.amountEstimate).low, 0.F);
      if (spawner.kind == CompiledSpawner::Kind::Rate) alive += amount * seconds;
      if (spawner.kind != CompiledSpawner::Kind::Burst || spawner.interval == 0) continue;
      const double interval = toSeconds(spawner.interval);
      const double past =
          toSeconds(std::max<Ticks>(instance.clock.now - emitter.delay - spawner.firstBurst, 0)) / interval;
      alive +=
          amount * std::max(std::floor(std::min(seconds / interval, static_cast<double>(spawner.cycles) - past)), 0.0);
    }
    if (alive > 0) demand += std::min<double>(alive, emitter.capacity);
  };
  for (const CompiledEmitter& emitter : instance.effect->emitters) {
    if (emitter.enabled && !emitter.mayDieEarly && !emitter.lod && instance.clock.stopTime == kNever)
      fitsInMemory([&] { add(emitter); });
  }
  return demand;
}

/// Whether play would soon replace its particles, so that it can come back without them.
bool hasShortLives(const Instance& instance, std::pmr::vector<Interval>& scratch) {
  constexpr float kLongestSeconds = 30;
  bool areShort = false;
  fitsInMemory([&] {
    areShort = std::ranges::all_of(instance.effect->emitters, [&](const CompiledEmitter& emitter) {
      return emitter.lifetime.within(instance.parameters(), uniforms::kParameters, scratch).high <= kLongestSeconds;
    });
  });
  return areShort;
}

/// A suspended instance waits for a tenth more room than it needs, so that it doesn't flicker as other counts waver.
bool fits(const Instance& instance, bool outgrowsBudget, std::size_t taken, std::size_t budget) {
  const std::size_t needed = instance.visibleParticles() + (instance.life.suspended ? taken / 10 : 0);
  return needed <= budget - taken && !(instance.life.suspended && outgrowsBudget);
}

Event eventOf(Event::Type type, const WorldContext& world, const Instance& instance) {
  return {.type = type,
          .instance = instance.handle,
          .position = world.space.positionOut(instance.path.target.position),
          .seconds = instance.clock.playedSeconds(instance.clock.now),
          .userData = instance.userData};
}

}  // namespace

/// About the most particles that instances will have, children and all. It errs on the high side.
class ParticleBudget::PeakForecast {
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
      for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        if (effect.emitters[i].role == CompiledEmitter::Role::Particles)
          peak_ += std::min<double>(forecast_.mostAlive()[i], effect.emitters[i].capacity);
      }
    });
    return peak_;
  }

 private:
  PopulationForecast& forecast_;
  const Instance* last_ = nullptr;
  double peak_ = 0;
};

/// A suspended instance's particles don't age, so they are dropped if they alone would keep it from resuming: when
/// they are over the whole budget, or far more than it will have again, as after the game has turned its rate down.
void ParticleBudget::dropWhatKeepsItOut(Instance& instance, PeakForecast& peak) {
  const std::size_t held = instance.visibleParticles();
  if (held == 0 || (held <= world_.budget.particles && static_cast<double>(held) <= 2 * peak.of(instance))) return;
  if (!outgrowsBudget(instance) && hasShortLives(instance, intervals_)) instance.removeParticles(world_.pool);
}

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
  // Particles from World::spawn would be stale by the time that there is room, and no spawner would replace them.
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
    // Killing an instance that has only fading trails would free nothing that the budget counts.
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
  if (budget == Budget::kUnlimited && !hasSuspended_) return;
  PeakForecast peak(forecast_);
  for (Instance& instance : hasSuspended_ ? instances_.slots() : std::span<Instance>()) {
    if (instance.effect && instance.life.suspended) dropWhatKeepsItOut(instance, peak);
  }
  if (!findContenders()) return;

  std::ranges::sort(contenders_, {}, [](const Contender& each) { return each.instance->effect; });
  for (auto& [instance, outlook] : contenders_) {
    const bool mayOutgrow = instance->clock.stopTime == kNever && peak.of(*instance) > static_cast<double>(budget);
    outlook = outgrowsBudget(*instance) ? Outlook::Outgrows : mayOutgrow ? Outlook::MayOutgrow : Outlook::Fits;
  }
  // An instance that outgrows the whole budget ranks last, since suspending others for it wouldn't help. One that is
  // only forecast to outgrow it still ranks by its priority first.
  std::ranges::sort(contenders_, std::greater(), [](const Contender& each) {
    const auto [instance, outlook] = each;
    return std::tuple(outlook != Outlook::Outgrows, instance->priority, outlook == Outlook::Fits,
                      !instance->life.suspended, instance->playOrder);
  });

  std::size_t taken = 0;
  for (const auto [instance, outlook] : contenders_) {
    if (!fits(*instance, outlook == Outlook::Outgrows, taken, budget)) {
      evict(*instance);
      continue;
    }
    taken += instance->visibleParticles();
    if (std::exchange(instance->life.suspended, false)) events_.add({eventOf(Event::Type::Resumed, world_, *instance)});
  }
}

}  // namespace motes
