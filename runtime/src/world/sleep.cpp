#include "world/sleep.h"

#include <algorithm>

#include "base/float_mode.h"
#include "world/instance_table.h"

namespace motes {
namespace {

// Waking does the work of many updates at once. So neither a glance away nor a question that the game asks every second
// or so must lead to it: after one, an instance is stepped for this many updates.
constexpr std::uint64_t kAfterSight = 30, kAfterQuestion = 300;
/// Spawners whose amounts vary go through every step, so a sleeper's are run about this often, in steps.
constexpr std::int64_t kSpawnerStride = 128;

/// A budget acts on counts and on memory in every frame, which a sleeper doesn't have.
bool allowsSleep(const Budget& budget) {
  return budget.particles == Budget::kUnlimited && budget.bytes == Budget::kUnlimited;
}

/// Whether the instance would give birth to another share of its particles with these viewers.
bool changesDetail(const WorldContext& world, const Instance& instance, std::span<const Vec3> viewers) {
  const Pose& pose = instance.path.target;
  for (const CompiledEmitter& emitter : instance.effect->emitters) {
    if (!emitter.lod) continue;
    float share = viewers.empty() ? 1 : 0;
    for (const Vec3 viewer : viewers) {
      const WorldPosition position = world.space.positionIn(viewer);
      share = std::max(share, lodShare(*emitter.lod, {&position, 1}, pose.position, pose.meanScale()));
    }
    if (share != lodShare(*emitter.lod, world.viewers, pose.position, pose.meanScale())) return true;
  }
  return false;
}

void fallAsleep(Instance& instance) {
  instance.life.asleep = true;
  instance.previewIsCurrent = false;
  const bool spawnersVary = unsteadySteps(instance, instance.clock.step + 1) > 0;
  // Those that fall asleep together mustn't all run their spawners in one frame.
  const std::int64_t turn = instance.handle.index % kSpawnerStride;
  instance.rest.dueStep = spawnersVary ? instance.clock.step + instance.rest.routine.horizon + turn : kNever;
}

}  // namespace

void Sleep::reserve(std::size_t instances) {
  if (!isEnabled_) return;
  bounded_.reserve(instances);
  due_.reserve(instances);
}

void Sleep::cull(const Sees& sees) {
  if (!isEnabled_) return;
  bool anyWakes = false;
  std::erase_if(bounded_, [&](Handle handle) {
    Instance* instance = instances_.find(handle);
    if (!instance || !instance->rest.isBounded()) return true;
    cullOne(*instance, sees);
    anyWakes = anyWakes || (instance->life.asleep && !instance->life.unseen);
    return false;
  });
  if (anyWakes) catchUp([](Instance& instance) { return !(instance.life.asleep = instance.life.unseen); });
  findMoreBounds(sees);
}

void Sleep::cullOne(Instance& instance, const Sees& sees) {
  Rest& rest = instance.rest;
  Lifecycle& life = instance.life;
  life.unseen = !sees(rest.box);
  if (life.unseen) {
    if (!life.asleep && rest.stage == Rest::Stage::Sleepy && updates_ >= rest.awakeUntil && !life.suspended &&
        allowsSleep(world_.budget) && instance.clock.step == instance.clock.targetStep)
      fallAsleep(instance);
    return;
  }
  rest.awakeUntil = std::max(rest.awakeUntil, updates_ + kAfterSight);
  // A box that is turned inside out is seen only if all of it is.
  const bool seesAll = sees({rest.box.middle, rest.box.halfSize * -1});
  for (std::size_t i = 0; i < rest.emitterBoxes.size(); ++i)
    instance.emitters[i].unseen = !seesAll && !sees(placeBox(rest.emitterBoxes[i], instance, world_.space));
}

// It takes the instances in turns, so that it costs next to nothing while all are in view.
void Sleep::findMoreBounds(const Sees& sees) {
  constexpr std::size_t kLeastInTurn = 16, kTurns = 16;
  const std::span<Instance> slots = instances_.slots();
  prover_.beginTurn();
  for (std::size_t left = std::min(slots.size(), kLeastInTurn + slots.size() / kTurns); left > 0; --left) {
    if (++nextToBound_ >= slots.size()) nextToBound_ = 0;
    Instance& instance = slots[nextToBound_];
    const Rest& rest = instance.rest;
    // Its position tells whether its bounds are worth finding.
    if (!instance.effect || rest.stage >= Rest::Stage::Unbounded || updates_ < rest.awakeUntil ||
        sees({world_.space.positionOut(instance.path.target.position)}))
      continue;
    prover_.prove(instance, world_.space);
    if (rest.isBounded()) bounded_.push_back(instance.handle);
  }
}

void Sleep::wakeFor(Instance& instance, std::uint64_t updates) {
  instance.rest.awakeUntil = std::max(instance.rest.awakeUntil, updates_ + updates);
  if (!instance.rest.isBounded()) return;
  instance.life.unseen = false;
  for (EmitterState& emitter : instance.emitterStates()) emitter.unseen = false;
  if (std::exchange(instance.life.asleep, false)) due_.push_back(&instance);
  catchUpDue();
}

void Sleep::wake(Instance& instance) { wakeFor(instance, kAfterQuestion); }

void Sleep::disturb(Instance& instance) {
  wakeFor(instance, kAfterSight);
  instance.rest.stage = Rest::Stage::Changed;
  instance.rest.isPristine = instance.rest.isPristine && instance.clock.step < 0;
}

void Sleep::catchUpAll() {
  if (lastAsked_ && *lastAsked_ != updates_ && updates_ <= *lastAsked_ + kAfterQuestion)
    askedUntil_ = updates_ + kAfterQuestion;
  lastAsked_ = updates_;
  catchUp([](Instance&) { return true; });
}

void Sleep::prepareForReload(const CompiledEffect& effect) {
  catchUp([&](Instance& instance) { return instance.effect == &effect; });
}

void Sleep::prepareFor(std::span<const Vec3> viewers) {
  const FloatMode mode;
  const auto hasLod = [](const EffectBatch& batch) {
    return batch.effect && std::ranges::any_of(batch.effect->emitters, [](const auto& each) { return !!each.lod; });
  };
  if (std::ranges::any_of(instances_.batches(), hasLod))
    catchUp([this, &viewers](Instance& instance) { return changesDetail(world_, instance, viewers); });
}

void Sleep::prepareFor(const Budget& budget) {
  if (budget.quality == world_.budget.quality && allowsSleep(budget) == allowsSleep(world_.budget)) return;
  catchUp([&](Instance& instance) {
    instance.life.asleep = allowsSleep(budget);
    return true;
  });
}

void Sleep::followOrigin() {
  for (const Handle handle : bounded_) {
    Instance* instance = instances_.find(handle);
    if (instance && instance->rest.isBounded()) placeBounds(*instance, world_.space);
  }
}

std::size_t Sleep::count() const {
  return static_cast<std::size_t>(std::ranges::count_if(bounded_, [&](Handle handle) {
    const Instance* instance = instances_.find(handle);
    return instance && instance->life.asleep;
  }));
}

void Sleep::catchUp(const std::function<bool(Instance&)>& choose) {
  if (bounded_.empty()) return;
  for (const EffectBatch& batch : instances_.batches()) {
    for (const Handle member : batch.members) {
      Instance* instance = instances_.find(member);
      if (instance && instance->life.asleep && choose(*instance) && instance->clock.step < instance->clock.targetStep)
        due_.push_back(instance);
    }
  }
  catchUpDue();
}

void Sleep::catchUpDue() {
  if (due_.empty()) return;
  const FloatMode mode;
  for (Instance* instance : due_) {
    skipToHorizon(*instance);
    instance->clock.needsCatchUpPlan = false;
  }
  dispatcher_.advanceWithoutLimit(due_);
  due_.clear();
}

// Every particle of a settled instance, and all that descends from it, is gone a horizon later.
void Sleep::skipToHorizon(Instance& instance) {
  const std::int64_t lastSkipped = instance.clock.targetStep - instance.rest.routine.horizon;
  if (lastSkipped <= instance.clock.step) return;
  // An emitter at full detail would have spawned all that its spawners scheduled.
  const auto countScheduled = [&](bool adds) {
    for (std::size_t i = 0; i < instance.effect->emitters.size(); ++i) {
      const CompiledEmitter& emitter = instance.effect->emitters[i];
      Counters& counters = instance.emitters[i].counters;
      if (emitter.enabled && !emitter.lod && emitter.quality <= world_.budget.quality)
        counters.spawned = adds ? counters.spawned + counters.scheduled : counters.spawned - counters.scheduled;
    }
  };
  instance.removeParticles(world_.pool);
  countScheduled(false);
  scheduler_.skip(instance, lastSkipped, world_.space);
  countScheduled(true);
}

void Sleep::runSpawners(Instance& instance) {
  skipToHorizon(instance);
  instance.rest.dueStep = instance.clock.targetStep + kSpawnerStride;
}

void Sleep::noteLongFrame(Instance& instance) {
  const bool isFarBehind =
      instance.clock.targetStep - instance.clock.lastOwedStep > freeSteps(instance, world_.timeScaleOf(instance));
  farBehind_ += isFarBehind ? 1 : 0;
  if (isFarBehind || world_.budget.stepsPerUpdate != Budget::kByWork) due_.push_back(&instance);
}

bool Sleep::endUpdate(const CatchUpLimit& limit) {
  bool anyDropped = false;
  for (Instance* instance : due_) {
    // The frame began at this step: see InstanceClock::advance.
    const std::int64_t from = instance->clock.lastOwedStep;
    const std::optional<std::int64_t> most =
        mostStepsOfRoutine(*instance, instance->rest.routine, from, world_.timeScaleOf(*instance),
                           dispatcher_.limitFor(*instance->effect, limit));
    if (most) instance->notices.timeDropped += instance->clock.dropTimeAfter(from + *most);
    anyDropped = anyDropped || most;
  }
  due_.clear();
  farBehind_ = 0;
  if (++updates_ <= askedUntil_) catchUp([](Instance&) { return true; });
  return anyDropped;
}

}  // namespace motes
