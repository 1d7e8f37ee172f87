// What the CPU hands the kernels for one step of one instance, or for drawing it.
#pragma once

#include <vector>

#include "device/step_records.h"
#include "gl/compute/shared_resources.h"

namespace motes::gl {

/// The births that the CPU has scheduled for one emitter. runs.glsl explains the two kinds of run.
struct GivenBirths {
  std::uint32_t firstWord = 0;
  std::uint32_t spacedRuns = 0, spacedBirths = 0, instantRuns = 0;
  std::uint64_t births = 0;
  std::uint64_t excess = 0;            ///< Births cut from runs that no capacity could hold. They count as dropped.
  std::uint32_t spacedShortLived = 0;  ///< See DeviceStep::Births::shortLived.
};

class StepInputs {
 public:
  /// Fills and binds the shared `stepBlock` and `inputs`.
  void send(SharedResources& resources, const EffectPlan& plan, const DeviceStep& step);

  [[nodiscard]] const GivenBirths& given(std::size_t emitter) const { return given_[emitter]; }

 private:
  void writeStepBlock(const EffectPlan& plan, const DeviceStep& step);
  void addCollider(const SweptCollider& swept);
  void addRun(const EffectPlan& plan, const DeviceStep& step, const DeviceStep::Births& run);

  std::vector<std::uint32_t> stepBlock_, words_;
  std::vector<GivenBirths> given_;
};

}  // namespace motes::gl
