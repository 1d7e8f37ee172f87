#include "world/catch_up_runner.h"

#include "world/device_link.h"

namespace motes {

void CatchUpRunner::advance(std::span<Instance* const> instances, const CatchUpLimit& limit, bool spread) {
  due_.assign(instances.begin(), instances.end());
  prefetchState(instances);
  for (bool isFirst = true;; isFirst = false) {
    std::erase_if(due_, [&](Instance* instance) {
      // Particles from World::spawn are born first, so that the plan can count them.
      if (instance->clock.needsCatchUpPlan && !(isFirst && !instance->spawnRequests.empty()))
        planCatchUp(*instance, limit, spread);
      if (instance->clock.step < instance->clock.targetStep && !instance->allowance.isSpent()) {
        instance->beginStep(world_.space);
        return false;
      }
      if (instance->allowance.isLimited()) closeAllowance(*instance);
      return true;
    });
    if (due_.empty()) return;
    step(due_, spread);
  }
}

void CatchUpRunner::planCatchUp(Instance& instance, const CatchUpLimit& limit, bool spread) {
  instance.clock.needsCatchUpPlan = false;
  if (instance.life.finished) return instance.skipTo(instance.clock.targetStep);
  const auto [jump, mostSteps] = planner_.plan(instance, world_.timeScaleOf(instance), limit);
  if (mostSteps || instance.allowance.isLimited()) collector_.flagNotices();
  if (jump && !jump->trialEnd) {
    instance.removeParticles(world_.pool);
    scheduler_.skip(instance, jump->lastSkipped, world_.space);
    if (jump->isPartial) instance.allowance.spendFreeSteps();
  }
  // A jump that is left half done has too few particles, so its steps must not be dropped.
  if (jump && (!jump->trialEnd || tryJump(instance, *jump, spread)))
    instance.clock.lastOwedStep = instance.clock.targetStep;
  if (mostSteps) instance.notices.timeDropped += instance.clock.dropTimeAfter(instance.clock.step + *mostSteps);
}

// Take a lifetime of 1 s and a jump to 98 s of 100. By 99 s, if no birth was dropped, the instance has every particle
// that could be alive then, where stepping from 0 would have these or fewer. So if all births find room from 99 to 100
// s here, they would there too, and both end with the same particles.
bool CatchUpRunner::tryJump(Instance& instance, const Jump& jump, bool spread) {
  const auto dropped = [&] {
    std::uint64_t count = 0;
    for (const EmitterState& state : instance.emitterStates()) count += state.counters.dropped;
    return count;
  };
  DeviceLink* device = instance.device.get();
  const auto hearFromDevice = [&] {
    if (!device) return;
    fitsInMemory([&] {
      device->requestReport(instance);
      device->receive(instance, true);
    });
  };
  hearFromDevice();
  const std::uint64_t droppedBefore = dropped();
  const auto setAside = [&] {
    const ReadBack readBack(world_, instance);
    checkpoint_.take(instance);
  };
  if (!fitsInMemory(setAside)) return false;
  if (device) device->removeParticles(instance);
  scheduler_.skip(instance, jump.lastSkipped, world_.space);
  Instance* const only = &instance;
  while (instance.clock.step < *jump.trialEnd && dropped() == droppedBefore && !instance.allowance.isSpent()) {
    instance.beginStep(world_.space);
    step({&only, 1}, spread);
  }
  hearFromDevice();
  if (dropped() == droppedBefore) {
    checkpoint_.discard(world_.pool);
    return true;
  }
  checkpoint_.returnTo(instance, world_.pool);
  if (device) fitsInMemory([&] { device->upload(instance); });
  // The failed trial may have spent the allowance, yet the instance must still advance in this update.
  instance.allowance.refundFreeSteps();
  return false;
}

}  // namespace motes
