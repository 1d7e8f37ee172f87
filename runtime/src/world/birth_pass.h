// The births of a step or of a preview: scheduled, admitted, and run through the spawn programs a batch at a time.
#pragma once

#include "world/admission.h"
#include "world/schedule.h"
#include "world/step_collector.h"
#include "world/step_task.h"

namespace motes {

class BirthPass {
 public:
  BirthPass(WorldContext& world, Interpreter& interpreter, StepCollector& collector)
      : world_(world), interpreter_(interpreter), collector_(collector) {
    segments_.reserve(kBatchLanes);
  }

  /// Gives the births of each instance's window, with those that the collector already holds.
  void run(const StepTask& task);
  void releaseScratch() { forDevice_.release(); }

 private:
  /// Some of a run's births, in the batch being filled.
  struct Segment {
    Instance* instance;
    int firstLane, count;
  };

  void schedule(const StepTask& task, std::span<Instance* const> instances, const Detail& detail);
  void admitPending(const StepTask& task, int emitter, const Detail& detail);
  void spawn(const StepTask& task, int emitter, std::span<const BirthRun> runs);
  /// Runs the batch and stores its particles. False if there was no memory for some.
  bool flush(const StepTask& task, int emitter);
  void countRefused(const StepTask& task, EmitterState& state, std::uint64_t births);

  WorldContext& world_;
  Interpreter& interpreter_;
  StepCollector& collector_;
  Scheduler scheduler_{interpreter_};
  Admission admission_{&world_.memory};
  StepOutput forDevice_{&world_.memory};

  // The batch being filled.
  std::vector<Segment> segments_;
  std::pmr::vector<Lanes> rows_{&world_.memory};
  std::array<const float*, kBatchLanes> laneUniforms_{};
  std::array<Instance*, kBatchLanes> laneInstances_{};
  int lanes_ = 0;
};

}  // namespace motes
