// Brings instances up to their clocks: by ordinary steps, and by the jumps that a CatchUpPlanner finds.
#pragma once

#include "world/catch_up.h"
#include "world/checkpoint.h"
#include "world/stepper.h"

namespace motes {

class CatchUpRunner {
 public:
  CatchUpRunner(WorldContext& world, Interpreter& interpreter, StepCollector& collector, Stepper& stepper)
      : world_(world), collector_(collector), stepper_(stepper), scheduler_(interpreter) {
    due_.reserve(StepTask::kMaxInstances);
  }

  /// Steps instances of one effect towards their targetStep. `spread` is as in StepTask.
  void advance(std::span<Instance* const> instances, const CatchUpLimit& limit, bool spread);

 private:
  void planCatchUp(Instance& instance, const CatchUpLimit& limit, bool spread);
  /// Starts afresh after the skipped steps, and steps to the trial's end. If a birth finds no room, it undoes all that
  /// and returns false.
  bool tryJump(Instance& instance, const Jump& jump, bool spread);
  void step(std::span<Instance* const> instances, bool spread) {
    stepper_.step(
        {.effect = *instances[0]->effect, .instances = instances, .spread = spread, .isTimed = world_.profile});
  }

  WorldContext& world_;
  StepCollector& collector_;
  Stepper& stepper_;
  Scheduler scheduler_;
  CatchUpPlanner planner_{&world_.memory};
  Checkpoint checkpoint_{&world_.memory};
  std::vector<Instance*> due_;
};

}  // namespace motes
