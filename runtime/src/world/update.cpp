// World::update: clocks, steps, the budget and the frame's events.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "device/link.h"
#include "world/world_state.h"

namespace motes {
namespace {

/// Adds a frame to the instance's clock, and returns whether it has steps to take.
bool advanceClock(Instance& instance, double seconds) {
  const double room = kMaxSeconds - toSeconds(instance.now);
  const double ticks = std::min(seconds, room) * kTicksPerSecond + instance.carry;
  // To the nearest, so that frames whose lengths were rounded still sum to a whole second.
  const auto whole = static_cast<Ticks>(std::max(ticks + 0.5, 0.0));
  instance.carry = ticks - static_cast<double>(whole);
  if (instance.moving) instance.path.frameStartTime = instance.now;
  instance.now += whole;
  instance.previewIsCurrent = instance.previewIsCurrent && whole == 0 && instance.step >= 0;
  instance.targetStep = lastStepBy(instance.now, instance.effect->stepRate);
  instance.needsCatchUpPlan = instance.finished || instance.targetStep > instance.step + 1;
  return instance.targetStep > instance.step;
}

void enforceBudget(WorldState& world) {
  std::size_t total = 0;
  world.chosen.clear();
  for (Instance& instance : world.instances) {
    if (!instance.effect || instance.particles == 0) continue;
    const std::size_t counted = instance.visibleParticles();
    total += counted;
    // Killing one that has only fading trails would free nothing that the budget counts.
    if (counted > 0) world.chosen.push_back(&instance);
  }
  if (total <= world.budget.particles) return;
  std::ranges::sort(world.chosen, {},
                    [](const Instance* instance) { return std::pair(instance->priority, instance->playOrder); });
  for (Instance* instance : world.chosen) {
    if (total <= world.budget.particles) return;
    total -= instance->visibleParticles();
    world.raised.push_back({{.type = Event::Type::OverBudget,
                             .instance = instance->handle,
                             .position = world.space.placeOut(instance->path.target.position),
                             .seconds = toSeconds(instance->now - instance->prewarm)}});
    world.destroy(*instance);
  }
}

void publishEvents(WorldState& world) {
  world.raised.clear();
  for (Instance* instance : linkedInstances(world)) instance->device->deliverSignals(world.raised);
  for (Stepper& stepper : world.steppers) {
    world.raised.insert(world.raised.end(), stepper.events.begin(), stepper.events.end());
    stepper.events.clear();
  }
  // A seek between updates may have finished an instance that has since been taken back, or killed.
  std::erase_if(world.raised, [&](const RaisedEvent& raised) {
    if (raised.event.type != Event::Type::Finished) return false;
    Instance* instance = world.find(raised.event.instance);
    if (!instance || !instance->finished || instance->finishReported) return true;
    instance->finishReported = true;
    if (!instance->keep) world.destroy(*instance);
    return false;
  });
  if (world.budget.particles != Budget::kUnlimited) enforceBudget(world);

  std::ranges::sort(world.raised, {}, [](const RaisedEvent& raised) {
    const Event& event = raised.event;
    const bool ends = event.type == Event::Type::Finished || event.type == Event::Type::OverBudget;
    return std::tuple(event.instance.index, ends, event.type, event.seconds, raised.order);
  });
  world.events.clear();
  for (const RaisedEvent& raised : world.raised) world.events.push_back(raised.event);
}

}  // namespace

bool World::update(double seconds) {
  if (!std::isfinite(seconds) || seconds < 0) return false;
  WorldState& world = *state_;
  const FloatMode mode;
  world.tidyCohorts();
  for (Instance* instance : linkedInstances(world)) instance->device->receive(*instance, false);
  world.chosen.clear();
  world.moved.clear();
  for (const Cohort& cohort : world.cohorts) {
    for (const Handle member : cohort.members) {
      Instance& instance = world.instances[member.index];
      const double scale = instance.paused ? 0 : instance.timeScale * world.groups[instance.group].timeScale;
      instance.resumed = false;
      // With its clock stopped there is no time to travel in, and later steps must not emit along the way.
      if (instance.moving && scale == 0 && instance.path.frameStart != instance.path.target)
        instance.jump(Pose(instance.path.target));
      if (instance.moving && scale == 0) dropUntimedSolidMoves(instance);
      if (advanceClock(instance, scale > 0 && seconds > 0 ? seconds * scale : 0)) world.chosen.push_back(&instance);
      if (instance.moving && instance.now > instance.path.frameStartTime) world.moved.push_back(&instance);
      if (!world.profile) continue;
      for (EmitterState& emitter : instance.emitterStates()) emitter.seconds = 0;
    }
  }
  world.advance(world.chosen);
  for (Instance* instance : world.moved) instance->path.frameStart = instance->path.target;
  for (Instance* instance : world.moved) endFrameOfSolids(*instance);
  publishEvents(world);
  return true;
}

std::span<const Event> World::events() const { return state_->events; }

}  // namespace motes
