#include "world/world_state.h"

#include <algorithm>

#include "world/device_link.h"

namespace motes {
namespace {

/// Whether it is about to be drawn with a prewarm that no update has begun.
bool awaitsPrewarm(const Instance& instance) { return instance.clock.step < 0 && instance.clock.now > 0; }

}  // namespace

void WorldState::reserveSlots(std::size_t count) {
  if (count <= reservedSlots_) return;
  count = std::max(count, 2 * reservedSlots_);
  instances.reserve(count);
  toStep_.reserve(count);
  afterSteps_.reserve(count);
  events.reserveEnds(count);
  particleBudget.reserve(count);
  dispatcher.reserve(count);
  sleep.reserve(count);
  reservedSlots_ = count;
}

EffectBatch& WorldState::reserveBatch(const std::shared_ptr<const CompiledEffect>& effect, std::size_t newMembers) {
  if (!instances.findBatch(effect.get())) dispatcher.reserveFor(*effect);
  return instances.reserveBatch(effect, newMembers);
}

Instance* WorldState::create(const std::shared_ptr<const CompiledEffect>& effect, std::uint64_t identity) {
  EffectBatch* batch = nullptr;
  fitsInMemory([&] {
    reserveSlots(instances.count() + 1);
    batch = &reserveBatch(effect, 1);
  });
  Instance* instance = batch ? instances.create(*batch, identity, space) : nullptr;
  if (instance && !sharedSupplies.empty()) writeSupplyFlags(*this, *instance);
  return instance;
}

void WorldState::releaseScratch() {
  const auto hasSolvers = [](const EffectBatch& batch) { return batch.effect && batch.effect->hasSolvers; };
  dispatcher.releaseScratch(std::ranges::any_of(instances.batches(), hasSolvers));
  listForBounds.reset();
}

Instance* WorldState::findAwake(Handle handle) {
  Instance* instance = instances.find(handle);
  if (instance) sleep.wake(*instance);
  return instance;
}

Instance* WorldState::findToDisturb(Handle handle) {
  Instance* instance = instances.findToChange(handle);
  if (instance) sleep.disturb(*instance);
  return instance;
}

void WorldState::update(double seconds) {
  const std::uint64_t refusalsBefore = memory.failures() + birthsOverBudget;
  hierarchy.follow();
  instances.tidyBatches();
  forEachOnDevice([](Instance& instance) { fitsInMemory([&] { instance.device->receive(instance, false); }); });
  toStep_.clear();
  afterSteps_.clear();
  std::size_t farBehind = 0;
  for (const EffectBatch& batch : instances.batches()) {
    const std::span<const Handle> members = batch.members;
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (i + Instance::kFetchedAhead < members.size())
        instances.slots()[members[i + Instance::kFetchedAhead].index].prefetch();
      Instance& instance = instances.slots()[members[i].index];
      const double scale = instance.clock.paused || instance.life.suspended ? 0 : timeScaleOf(instance);
      if (instance.life.asleep) {
        sleep.advanceClock(instance, scale > 0 && seconds > 0 ? seconds * scale : 0);
        continue;
      }
      instance.path.resumed = false;
      // With its clock stopped there is no time to travel in, and later steps must not emit along the way.
      if (instance.path.moving && scale == 0 && instance.path.frameStart != instance.path.target)
        instance.jump(instance.path.target);
      if (instance.path.moving && scale == 0) {
        dropUntimedSolidMoves(instance);
        dropUntimedPointMoves(instance);
      }
      if (instance.advanceClock(scale > 0 && seconds > 0 ? seconds * scale : 0)) {
        toStep_.push_back(&instance);
        farBehind += dispatcher.isFarBehind(instance) ? 1 : 0;
      }
      if (instance.path.moving && instance.clock.now > instance.path.frameStartTime) afterSteps_.push_back(&instance);
      if (!profile) continue;
      for (EmitterState& emitter : instance.emitterStates()) emitter.seconds = 0;
    }
    if (!batch.effect || batch.effect->supplies.empty()) continue;
    for (const Handle member : batch.members) {
      Instance& instance = instances.slots()[member.index];
      timeSupplies(instance, instance.clock.paused || instance.life.suspended || timeScaleOf(instance) == 0);
    }
  }
  const bool sleepersLostTime = sleep.endUpdate(dispatcher.advanceWithinBudget(toStep_, farBehind + sleep.farBehind()));
  for (Instance* instance : afterSteps_) {
    instance->path.frameStart = instance->path.target;
    endFrameOfSolids(*instance);
    if (instance->points) endFrameOfPoints(*instance);
  }
  publishEvents(sleepersLostTime);
  hierarchy.releaseOrphans();
  // Scratch that a flood of events has grown would otherwise starve the particles for good.
  if (memory.failures() + birthsOverBudget > refusalsBefore) releaseScratch();
}

void WorldState::passOnSignals(FallibleList<RaisedEvent>& signals) {
  for (const RaisedEvent& signal : signals.items()) {
    Instance* instance = instances.find(signal.event.instance);
    if (events.add(signal) && instance && instance->notices.signals > 0) --instance->notices.signals;
  }
  signals.clear();
}

// By this point, Notices::signals counts only those that never reached the game.
void WorldState::passOnNotices(Instance& instance) {
  Notices& notices = instance.notices;
  const Handle handle = instance.handle;
  if (const Ticks lost = std::exchange(notices.timeDropped, 0); lost > 0)
    events.add({{.type = Event::Type::TimeDropped,
                 .instance = handle,
                 .seconds = toSeconds(lost) / instance.effect->timeScale,
                 .userData = instance.userData}});
  // Without the memory to say so now, it is said in a later update.
  if (notices.signals > 0 && events.add({{.type = Event::Type::SignalsDropped,
                                          .instance = handle,
                                          .seconds = instance.clock.playedSeconds(instance.clock.now),
                                          .count = notices.signals,
                                          .userData = instance.userData}})) {
    notices.signals = 0;
  }
  if (!instance.life.takeFinish()) return;
  events.addEnd({.type = Event::Type::Finished,
                 .instance = handle,
                 .position = space.positionOut(instance.path.target.position),
                 .seconds = instance.clock.playedSeconds(std::max(notices.finishedAt, instance.clock.prewarm)),
                 .userData = instance.userData});
  if (!instance.life.keep) instances.destroy(instance);
}

void WorldState::publishEvents(bool anyNotices) {
  events.clear();
  forEachOnDevice([&](Instance& instance) {
    passOnSignals(instance.device->signals());
    anyNotices = true;
  });
  anyNotices =
      dispatcher.takeSignals([this](FallibleList<RaisedEvent>& signals) { passOnSignals(signals); }) || anyNotices;
  for (Instance& instance : anyNotices ? instances.slots() : std::span<Instance>()) {
    if (instance.effect) passOnNotices(instance);
  }
  particleBudget.enforce();
  events.publish();
}

void WorldState::prepareToDraw(Instance& instance) {
  if (instance.previewIsCurrent) return;
  Instance* const only = &instance;
  if (awaitsPrewarm(instance)) dispatcher.advanceWithinBudget({&only, 1}, 1);
  dispatcher.preview({&only, 1});
}

void WorldState::prepareToDraw() {
  afterSteps_.clear();
  toStep_.clear();
  for (const EffectBatch& batch : instances.batches()) {
    for (const Handle member : batch.members) {
      Instance* instance = instances.find(member);
      if (!instance || instance->previewIsCurrent || !instance->life.isDrawn()) continue;
      if (awaitsPrewarm(*instance)) toStep_.push_back(instance);
      afterSteps_.push_back(instance);
    }
  }
  const auto isFarBehind = [&](const Instance* instance) { return dispatcher.isFarBehind(*instance); };
  dispatcher.advanceWithinBudget(toStep_, static_cast<std::size_t>(std::ranges::count_if(toStep_, isFarBehind)));
  dispatcher.preview(afterSteps_);
}

}  // namespace motes
