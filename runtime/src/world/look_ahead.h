// Provisional births for the time since the last step, so that a burst shows on the frame that plays it.
#pragma once

#include "world/birth_pass.h"

namespace motes {

class LookAhead {
 public:
  LookAhead(WorldContext& world, Interpreter& interpreter, StepCollector& collector, BirthPass& births)
      : world_(world), interpreter_(interpreter), collector_(collector), births_(births) {
    due_.reserve(StepTask::kMaxInstances);
    ranges_.reserve(StepTask::kMaxInstances);
  }

  /// For instances of one effect. Fills their preview stores, and leaves their uniforms at the present. Nothing else
  /// changes.
  void preview(std::span<Instance* const> instances);

 private:
  WorldContext& world_;
  Interpreter& interpreter_;
  StepCollector& collector_;
  BirthPass& births_;
  std::vector<Instance*> due_;
  std::vector<ChunkRange> ranges_;
  std::pmr::vector<Counters> savedCounters_{&world_.memory};
  std::pmr::vector<SpawnerState> savedSpawners_{&world_.memory};
};

}  // namespace motes
