// World::update: clocks, steps, and the frame's events.
#include <algorithm>
#include <cmath>
#include <utility>

#include "device/link.h"
#include "world/particle_budget.h"
#include "world/world_state.h"

namespace motes {
namespace {

void passOnSignals(WorldState& world, FallibleList<RaisedEvent>& signals) {
  for (const RaisedEvent& signal : signals.items()) {
    Instance* instance = world.find(signal.event.instance);
    if (world.events.add(signal) && instance && instance->notices.signals > 0) --instance->notices.signals;
  }
  signals.clear();
}

/// The signals that reached the game have been taken from its count by now.
void passOnNotices(WorldState& world, Instance& instance) {
  Notices& notices = instance.notices;
  const Handle handle = instance.handle;
  if (const Ticks lost = std::exchange(notices.timeDropped, 0); lost > 0)
    world.events.add({{.type = Event::Type::TimeDropped, .instance = handle, .seconds = toSeconds(lost)}});
  // Without the memory to say so now, it is said in a later update.
  if (notices.signals > 0 && world.events.add({{.type = Event::Type::SignalsDropped,
                                                .instance = handle,
                                                .seconds = instance.clock.playedSeconds(instance.clock.now),
                                                .count = notices.signals}})) {
    notices.signals = 0;
  }
  if (!instance.life.takeFinish()) return;
  world.events.addEnd({.type = Event::Type::Finished,
                       .instance = handle,
                       .position = world.space.placeOut(instance.path.target.position),
                       .seconds = toSeconds(std::max<Ticks>(notices.finishedAt - instance.clock.prewarm, 0))});
  if (!instance.life.keep) world.destroy(instance);
}

void publishEvents(WorldState& world) {
  world.events.clear();
  bool anyNotices = false;
  for (Instance* instance : linkedInstances(world)) {
    passOnSignals(world, instance->device->signals());
    anyNotices = true;
  }
  for (Stepper& stepper : world.steppers) {
    passOnSignals(world, stepper.signals);
    anyNotices = std::exchange(stepper.hasNotices, false) || anyNotices;
  }
  for (Instance& instance : anyNotices ? std::span(world.instances) : std::span<Instance>()) {
    if (instance.effect) passOnNotices(world, instance);
  }
  enforceParticleBudget(world);
  world.events.publish();
}

}  // namespace

bool World::update(double seconds) {
  if (!std::isfinite(seconds) || seconds < 0) return false;
  WorldState& world = *state_;
  const FloatMode mode;
  const std::uint64_t refusalsBefore = world.memory.failures() + world.birthsOverBudget;
  world.tidyCohorts();
  for (Instance* instance : linkedInstances(world)) fitsInMemory([&] { instance->device->receive(*instance, false); });
  world.chosen.clear();
  world.moved.clear();
  for (const Cohort& cohort : world.cohorts) {
    for (const Handle member : cohort.members) {
      Instance& instance = world.instances[member.index];
      const double scale = instance.clock.paused || instance.life.suspended ? 0 : world.timeScaleOf(instance);
      instance.path.resumed = false;
      // With its clock stopped there is no time to travel in, and later steps must not emit along the way.
      if (instance.path.moving && scale == 0 && instance.path.frameStart != instance.path.target)
        instance.jump(instance.path.target);
      if (instance.path.moving && scale == 0) dropUntimedSolidMoves(instance);
      if (instance.advanceClock(scale > 0 && seconds > 0 ? seconds * scale : 0)) world.chosen.push_back(&instance);
      if (instance.path.moving && instance.clock.now > instance.path.frameStartTime) world.moved.push_back(&instance);
      if (!world.profile) continue;
      for (EmitterState& emitter : instance.emitterStates()) emitter.seconds = 0;
    }
  }
  world.advanceWithinBudget(world.chosen);
  for (Instance* instance : world.moved) instance->path.frameStart = instance->path.target;
  for (Instance* instance : world.moved) endFrameOfSolids(*instance);
  publishEvents(world);
  // Scratch that a flood of events has grown would otherwise starve the particles for good.
  if (world.memory.failures() + world.birthsOverBudget > refusalsBefore) world.releaseScratch();
  return true;
}

std::span<const Event> World::events() const { return state_->events.published(); }

}  // namespace motes
