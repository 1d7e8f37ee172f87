// gl::Compute, and the device behind it.
#include <algorithm>

#include "base/internal.h"
#include "gl/compute/drawer.h"

namespace motes::gl {
namespace {

class GpuDevice final : public Device {
 public:
  GpuDevice(const GetProcAddress& getProcAddress, const ComputeOptions& options)
      : context(getProcAddress, options.bytes) {
    whyUnusable_ = context.whatIsLacking();
    if (!whyUnusable_.empty()) return;
    const ContextScope scope(&context);
    drawer_.emplace(resources_.emplace(context));
    if (!resources_->error.empty()) whyUnusable_ = "the driver rejects a compute shader: " + resources_->error;
  }

  [[nodiscard]] std::string_view whyUnusable() const override { return whyUnusable_; }

  Result<std::unique_ptr<DeviceInstance>> create(const std::shared_ptr<const CompiledEffect>& effect,
                                                 const Placement& placement) override {
    const ContextScope scope(&context);
    const std::shared_ptr<EffectKernels> kernels = kernelsOf(effect, placement);
    if (!kernels->problems.empty()) return Error{kernels->problems};
    if (kernels->tables.bytes() == 0) {
      const std::span<const float> entries = kernels->tableSet.entries();
      if (!kernels->tables.reserve(entries.size_bytes()))
        return Error{{{.file = effect->path,
                       .cause = "out of GPU memory for its curves and shapes: " + context.allocationError()}}};
      kernels->tables.write(0, entries);
    }
    auto instance = std::make_unique<GpuInstance>(*resources_, kernels);
    if (const std::optional<Diagnostic> problem = instance->reserve()) return Error{{*problem}};
    return {std::move(instance)};
  }

  void draw(DeviceDrawing& drawing, const DeviceView& view, bool fillsBatches,
            std::vector<Diagnostic>& problems) override {
    const ContextScope scope(&context);
    drawer_->draw(drawing, view, fillsBatches, problems);
  }

  void enter() override { context.enter(); }
  void leave() override { context.leave(); }

  std::shared_ptr<EffectKernels> kernelsOf(const std::shared_ptr<const CompiledEffect>& effect,
                                           const Placement& placement) {
    std::erase_if(prepared_, [](const Prepared& each) { return each.effect.expired(); });
    const auto found = std::ranges::find_if(prepared_, [&](const Prepared& each) {
      return each.effect.lock() == effect && each.kernels->placement == placement;
    });
    if (found != prepared_.end()) return found->kernels;
    return prepared_.emplace_back(Prepared{effect, std::make_shared<EffectKernels>(context, *effect, placement)})
        .kernels;
  }

  Context context;

 private:
  struct Prepared {
    std::weak_ptr<const CompiledEffect> effect;
    std::shared_ptr<EffectKernels> kernels;
  };

  std::string whyUnusable_;
  std::optional<SharedResources> resources_;
  std::optional<Drawer> drawer_;
  std::vector<Prepared> prepared_;
};

}  // namespace

struct Compute::State {
  GpuDevice device;
};

Compute::Compute(const GetProcAddress& getProcAddress, const ComputeOptions& options)
    : state_(new State{{getProcAddress, options}}) {}
Compute::~Compute() = default;
Compute::Compute(Compute&&) noexcept = default;
Compute& Compute::operator=(Compute&&) noexcept = default;

Compute::operator bool() const { return state_->device.whyUnusable().empty(); }
Device* Compute::device() const { return &state_->device; }
ComputeStats Compute::stats() const { return state_->device.context.stats; }

std::vector<Diagnostic> Compute::prepare(const Effect& effect, std::optional<Backend> backend) {
  std::vector<Diagnostic> problems;
  if (!effect) return problems;
  GpuDevice& device = state_->device;
  const Placement placement = place(*Internal::compiled(effect), backend, device.whyUnusable(), problems);
  if (placement.isEmpty()) return problems;
  const ContextScope scope(&device.context);
  std::ranges::copy(device.kernelsOf(Internal::compiled(effect), placement)->problems, std::back_inserter(problems));
  return problems;
}

}  // namespace motes::gl
