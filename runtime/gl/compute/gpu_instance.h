// One instance's particles on the GPU, and the dispatches that make up its step.
#pragma once

#include <deque>

#include "gl/compute/gpu_grid.h"
#include "gl/compute/readback_queue.h"
#include "gl/compute/step_inputs.h"

namespace motes::gl {

class GpuInstance final : public DeviceInstance {
 public:
  GpuInstance(SharedResources& resources, std::shared_ptr<const EffectKernels> kernels);

  /// Allocates the instance's buffers. Nothing else may be called unless this gives no error.
  [[nodiscard]] std::optional<Diagnostic> reserve();

  void advance(const DeviceStep& step) override;
  void beginDrawing(const DeviceStep& present) override;
  void shift(Vec3 offset) override;
  void upload(std::span<const HostParticles> emitters) override;
  std::vector<DeviceReport::Emitter> readCounts() override;
  void download(std::size_t emitter, const HostParticles& into) override;
  void removeParticles() override;
  void requestReport(const Stamp& stamp) override;
  const DeviceReport* nextReport(bool wait) override;
  [[nodiscard]] std::size_t bytes(std::size_t emitter) const override { return emitters_[emitter].particles.bytes(); }
  [[nodiscard]] grid::DeviceGrid& grid(std::size_t index) override { return grids_[index]; }

  /// Binds all that instance.glsl declares but the particles, with what `beginDrawing` was given.
  void bindForDrawing();
  void bindParticles(std::size_t emitter) const;
  [[nodiscard]] bool isBetweenSteps() const { return drawn_->uniforms[uniforms::kAhead] > 0; }

  /// No more than this many are alive.
  [[nodiscard]] std::uint32_t mostAlive(std::size_t emitter) const;
  [[nodiscard]] std::uint32_t mostPreviewed(std::size_t emitter) const { return emitters_[emitter].mostPreviewed; }
  /// A guess at the living and the previewed together, which errs on the high side.
  [[nodiscard]] std::uint32_t likelyCount(std::size_t emitter) const;
  [[nodiscard]] const EffectKernels& kernels() const { return *kernels_; }
  [[nodiscard]] const Storage& counterBuffer() const { return counterBuffer_; }

 private:
  static constexpr int kNoChildren = std::numeric_limits<int>::max();

  struct Emitter {
    Storage particles;
    std::uint32_t reportedAlive = 0, mostPreviewed = 0;
    std::uint64_t lastGiven = 0;  ///< By the CPU, in the last step or preview.
    /// During a step: the least depth that the children in its queue can have.
    int queuedDepth = kNoChildren;
  };

  void bindShared() const;
  void bindForStep(std::uint32_t emitter) const;
  void emptyKeyedTables(bool holdGarbage) const;
  void holdRollCall() const;
  void update(std::uint32_t emitter);
  void tickGrids();
  void leaveCells();
  void giveBirths(const DeviceStep& step);
  void spawn(const DeviceStep& step, std::uint32_t emitter, const GivenBirths& given);
  /// Notes the queues that a program may have added to, for parents of at least that depth.
  void expectChildren(std::size_t emitter, const Program& program, int depth);
  void forgetReports();

  SharedResources& resources_;
  Context& context_;
  std::shared_ptr<const EffectKernels> kernels_;
  const EffectPlan& plan_;
  std::vector<Emitter> emitters_;
  /// For each emitter: the most births that it can ever have had, now and at the last report.
  std::vector<std::uint64_t> mostBorn_, mostBornAtReport_;
  Storage counterBuffer_{context_};
  Storage cells_{context_};
  std::deque<GpuGrid> grids_;
  ReadbackQueue readback_{context_, plan_};
  DeviceReport report_;
  StepInputs inputs_;
  const DeviceStep* drawn_ = nullptr;  ///< Valid only during a drawing.
  std::vector<std::uint32_t> zeros_;   ///< One for each word of the counter buffer before its lights.
};

}  // namespace motes::gl
