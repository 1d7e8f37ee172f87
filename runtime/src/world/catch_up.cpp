#include "world/catch_up.h"

#include <algorithm>
#include <cmath>

#include "effect/work.h"
#include "world/device_link.h"
#include "world/routine.h"
#include "world/schedule.h"

namespace motes {
namespace {

/// Fewer steps than this are simply taken: finding the horizon would cost more than it could save.
constexpr std::int64_t kShortCatchUp = 32;

// The work (see effect/work.h) that one update may spend on catching up, beyond the free steps of each instance. A
// prewarm gets less, since it falls in a frame that was otherwise on time.
constexpr double kWorkAfterLongFrame = 20e6, kWorkForDebts = 8e6;

double workOfStep(const Instance& instance, double batchShare) {
  constexpr double kDispatches = 30000, kRayCast = 50;
  const CompiledEffect& effect = *instance.effect;
  const bool castsRays = effect.castsRays || std::ranges::any_of(effect.supplies, [](const CompiledSupply& supply) {
                           return supply.kind != SupplyKind::Surface;
                         });
  double work = instance.grids ? workOfGrids(instance) : 0;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const EmitterState& state = instance.emitters[i];
    const double alive = state.alive(), born = std::max<double>(state.bornThisStep, kUsualTurnover * alive);
    work += workOfEmitter(effect.emitters[i], {alive, born, static_cast<double>(state.fieldSums), batchShare}) +
            (state.onDevice ? kDispatches : 0) + (castsRays ? kRayCast * alive : 0);
  }
  return work;
}

/// Spawners whose amounts vary are run through each skipped step.
double workOfSkippedStep(const Instance& instance) {
  constexpr double kSpawner = 80;
  return kSpawner * (instance.effect->spawnerCount + 1);
}

std::int64_t lastSilentStep(const Instance& instance) {
  return instance.clock.silentUntil < 0 ? 0 : lastStepBy(instance.clock.silentUntil, instance.effect->stepRate);
}

double batchShareOf(const CatchUpLimit& limit) {
  return 1.0 / static_cast<double>(std::clamp<std::size_t>(limit.together, 1, kBatchChunks / 2));
}

std::int64_t countedSteps(const CatchUpLimit& limit) {
  return static_cast<std::int64_t>(std::min<std::uint64_t>(limit.steps, kNever));
}

}  // namespace

std::int64_t freeSteps(const Instance& instance, double timeScale) {
  constexpr double kSeconds = 12.0 / 60, kMostTimeScale = 4;
  // An effect that was made to play fast needs its steps in every frame.
  const double most = kMostTimeScale * std::max(instance.effect->timeScale, 1.0);
  const double steps = kSeconds * instance.effect->stepRate * std::clamp(timeScale, 1.0, most);
  return std::max<std::int64_t>(std::llround(steps), 2);
}

std::optional<std::int64_t> mostStepsOfRoutine(const Instance& instance, const Routine& routine, std::int64_t from,
                                               double timeScale, const CatchUpLimit& limit) {
  const std::int64_t target = instance.clock.targetStep, due = target - from;
  const bool byWork = limit.steps == Budget::kByWork;
  const std::int64_t free = byWork ? freeSteps(instance, timeScale) : countedSteps(limit);
  if (due <= free) return std::nullopt;
  if (!byWork) return due < routine.horizon ? std::optional(free) : std::nullopt;
  // A jump waits for the living to be gone, which may take two horizons.
  const std::int64_t steps = due <= 3 * routine.horizon ? due : routine.horizon;
  const std::int64_t varying = unsteadySteps(instance, target - steps) - unsteadySteps(instance, from);
  const double work = static_cast<double>(varying) * workOfSkippedStep(instance) +
                      static_cast<double>(steps) * (routine.ownWork + routine.batchWork * batchShareOf(limit));
  return work > limit.share * kWorkAfterLongFrame ? std::optional(free) : std::nullopt;
}

CatchUpPlanner::Route CatchUpPlanner::findRoute(const Instance& instance) {
  const CompiledEffect& effect = *instance.effect;
  const std::int64_t due = instance.clock.targetStep - instance.clock.step, lastSilent = lastSilentStep(instance);
  std::optional<Horizon> horizon = findHorizon(instance, forecast_);
  if (horizon && instance.device) {
    // A trial reads the device back, which a frame must not wait for.
    const bool wouldWait = horizon->mayFill && instance.clock.targetStep > lastSilent;
    if (wouldWait || !instance.device->hasKnownLifetimes()) horizon.reset();
  }
  if (!horizon) return {std::nullopt, due, false};

  // The time after the last birth is stepped, to find the moment at which the instance finishes.
  const Ticks lastBirth = std::clamp<Ticks>(std::min(effect.end, instance.clock.stopTime), 0, instance.clock.now);
  const std::int64_t lastBusy = std::min(lastStepBy(lastBirth, effect.stepRate), instance.clock.targetStep);
  // The game must hear every signal, so only a silent stretch can be skipped.
  std::int64_t until = effect.raisesSignals ? std::min(lastSilent, lastBusy) : lastBusy;
  if (!instance.spawnRequests.empty())
    until = std::min(until, lastStepBy(instance.spawnRequests[0].time, effect.stepRate) - 1);
  const std::int64_t lastSkipped = until - (horizon->mayFill ? 2 : 1) * horizon->steps;
  std::int64_t lingering = instance.particles == 0 ? 0 : longestLifetime(instance) + horizon->steps;
  if (instance.device && instance.device->mayHaveParticles()) lingering = std::max(lingering, 2 * horizon->steps);

  const bool endsSoon =
      lastBusy < instance.clock.targetStep && lastBusy - instance.clock.step <= 2 * horizon->steps + lingering;
  Route route{.isBounded = !effect.raisesSignals && (!horizon->mayFill || endsSoon) && horizon->steps <= due};
  if (lastSkipped > instance.clock.step + lingering)
    route.jump = {lastSkipped, horizon->mayFill ? std::optional(until) : std::nullopt, false};
  const std::int64_t from = route.jump ? lastSkipped : instance.clock.step;
  const std::int64_t finish = std::max(lastBusy + horizon->steps, instance.clock.step + lingering);
  route.steps =
      (instance.spawnRequests.empty() ? std::min(instance.clock.targetStep, finish) : instance.clock.targetStep) - from;
  return route;
}

CatchUpPlan CatchUpPlanner::plan(Instance& instance, double timeScale, const CatchUpLimit& limit) {
  const std::int64_t due = instance.clock.targetStep - instance.clock.step;
  // A prewarm, or what an earlier update left of a jump.
  const bool isOwed = instance.clock.lastOwedStep > instance.clock.step + 1;
  const bool byWork = limit.steps == Budget::kByWork || (isOwed && limit.steps != Budget::kUnlimited);
  const std::int64_t free = byWork ? freeSteps(instance, timeScale) : countedSteps(limit);
  if (due <= (byWork ? free : std::min(free, kShortCatchUp))) return {};
  Route route = due > kShortCatchUp || !byWork ? findRoute(instance) : Route{std::nullopt, due, false};
  const bool mayDrop = !isOwed && limit.steps != Budget::kUnlimited;
  const std::optional<Routine> routine = mayDrop ? findRoutine(instance, forecast_) : std::nullopt;
  if (routine && keepsTo(*routine, instance)) {
    const std::optional<std::int64_t> most =
        mostStepsOfRoutine(instance, *routine, instance.clock.step, timeScale, limit);
    return {most ? std::nullopt : route.jump, most};
  }
  if (!byWork) return {route.jump, route.isBounded ? std::nullopt : std::optional(free)};

  const double batchShare = batchShareOf(limit);
  const double work = limit.share * (isOwed ? kWorkForDebts : kWorkAfterLongFrame);
  const std::int64_t varying = route.jump ? unsteadySteps(instance, route.jump->lastSkipped) : 0;
  const double ofSkipping = static_cast<double>(varying) * workOfSkippedStep(instance);
  if (!isOwed && ofSkipping + static_cast<double>(route.steps) * workOfStep(instance, batchShare) > work)
    return {.mostSteps = free};
  // Stopping halfway is worse than not starting, so what was expected to fit gets some slack.
  const double forSteps = (isOwed ? 1 : 1.25) * work - ofSkipping;
  instance.allowance = {free, forSteps, batchShare};
  if (forSteps < 0) {
    const auto affordable = static_cast<std::int64_t>(work / workOfSkippedStep(instance));
    route.jump = {std::min(instance.clock.step + std::max(affordable, free), route.jump->lastSkipped), std::nullopt,
                  true};
  }
  return {route.jump};
}

void chargeStep(Instance& instance) {
  instance.allowance.chargeStep(workOfStep(instance, instance.allowance.batchShare()));
}

void closeAllowance(Instance& instance) {
  // A debt must shrink even if each frame is as long as the last one's work, so half of the steps go towards it.
  const std::int64_t lastOwed =
      instance.clock.lastOwedStep + (std::exchange(instance.allowance, {}).stepsTaken() + 1) / 2;
  const Ticks dropped = instance.clock.dropTimeAfter(std::max(instance.clock.step, lastOwed));
  instance.notices.timeDropped += dropped;
  // The rest of the instance's move would otherwise be covered in a single step.
  if (dropped > 0 && instance.path.moving && !instance.clock.isBehind()) instance.jump(instance.path.target);
}

}  // namespace motes
