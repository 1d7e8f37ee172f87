// One step: moves the particles on, removes the dead, ticks the grids, and has the births given.
#pragma once

#include <deque>
#include <optional>

#include "world/birth_pass.h"
#include "world/solvers/solvers.h"

namespace motes {

class Stepper {
 public:
  /// `interpreter` is its own. `interpreters` has one for each worker, for a large emitter that is spread over them.
  Stepper(WorldContext& world, Interpreter& interpreter, std::deque<Interpreter>& interpreters,
          StepCollector& collector, BirthPass& births)
      : world_(world), interpreter_(interpreter), interpreters_(interpreters), collector_(collector), births_(births) {
    ranges_.reserve(StepTask::kMaxInstances);
  }

  /// Takes the step that each instance has begun.
  void step(const StepTask& task);
  void releaseScratch(bool keepSolvers);

 private:
  void runSolvers(const StepTask& task, int emitter);
  void updateEmitter(const StepTask& task, int emitter);
  void runUpdate(const StepTask& task, Interpreter& on, int emitter, std::span<const ChunkRange> ranges,
                 StepOutput& output) const;
  void finishStep(Instance& instance);
  /// For one piece of an emitter.
  StepOutput& outputOf(std::size_t piece) { return piece == 0 ? collector_.output() : laterOutputs_[piece - 1]; }

  WorldContext& world_;
  Interpreter& interpreter_;
  std::deque<Interpreter>& interpreters_;
  StepCollector& collector_;
  BirthPass& births_;
  std::optional<Solvers> solvers_;
  std::vector<ChunkRange> ranges_;
  std::pmr::vector<StepOutput> laterOutputs_{&world_.memory};
};

}  // namespace motes
