// Cuts a world's stepping into tasks, and shares them out among its threads.
#pragma once

#include <deque>
#include <functional>

#include "cpu/interpreter.h"
#include "world/birth_run.h"
#include "world/casting.h"
#include "world/catch_up.h"
#include "world/world_context.h"

namespace motes {

/// Instances must be given in the order of their batches, so that each effect's are together.
class StepDispatcher {
 public:
  /// It takes nothing from the world's memory yet.
  StepDispatcher(WorldContext& world, InstanceTable& instances, RayCaster rayCaster);
  ~StepDispatcher();

  // These two get what stepping can't do without. They may throw.
  void reserve(std::size_t instances) { tasks_.reserve(instances); }
  void reserveFor(const CompiledEffect& effect);
  /// Gives back the rest of its scratch, which grows again as it is needed.
  void releaseScratch(bool keepSolvers);

  /// Whether it owes more than its free steps, and so takes a share of an update's spare work.
  [[nodiscard]] bool isFarBehind(const Instance& instance) const {
    return instance.clock.needsCatchUpPlan && !instance.life.finished &&
           instance.clock.targetStep - instance.clock.step > freeSteps(instance, world_.timeScaleOf(instance));
  }
  /// Steps the instances towards their targetStep, within the limit of one update, which it returns. `farBehind` counts
  /// those that share it, sleepers included.
  CatchUpLimit advanceWithinBudget(std::span<Instance* const> instances, std::size_t farBehind);
  void advanceWithoutLimit(std::span<Instance* const> instances) { advance(instances, {}); }
  /// The limit as it applies to the instances of one effect.
  [[nodiscard]] CatchUpLimit limitFor(const CompiledEffect& effect, CatchUpLimit limit) const;
  /// Takes an instance to a time with no signals and no limit.
  void seek(Instance& instance, Ticks time);
  /// See LookAhead.
  void preview(std::span<Instance* const> instances);

  /// Hands over each thread's signals, for `take` to clear. Returns whether any instance's Notices may have changed.
  bool takeSignals(const std::function<void(FallibleList<RaisedEvent>&)>& take);
  /// Free for other programs between the calls above. `worker` is as in Jobs::forEach.
  [[nodiscard]] Interpreter& interpreter(int worker) { return interpreters_[worker]; }

 private:
  struct Worker;

  void advance(std::span<Instance* const> instances, const CatchUpLimit& limit);
  /// Calls `run(worker, task, isAlone)` for tasks of one effect each. One that is alone runs on the calling thread,
  /// while no other does: the game's ray casts and the device are never called from a job.
  template <class Run>
  void runInTasks(std::span<Instance* const> instances, Run run);

  WorldContext& world_;
  InstanceTable& instances_;
  WorldCaster caster_;
  std::deque<Interpreter> interpreters_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::pmr::vector<std::span<Instance* const>> tasks_{&world_.memory};
};

}  // namespace motes
