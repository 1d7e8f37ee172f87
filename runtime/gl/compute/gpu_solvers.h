// The solvers' passes on the GPU: gravity as tiled sums, and fluids and contacts on a spatial hash.
#pragma once

#include "effect/compiled_effect.h"
#include "gl/compute/sorter.h"

namespace motes::gl {

struct EffectKernels;

struct PassKernels {
  PassKernels(EffectKernels& effect, std::size_t emitter, const SolverPass& pass);

  std::shared_ptr<const Kernel> gather;
  // Gravity.
  std::shared_ptr<const Kernel> bound, key, cluster, pull, plan, advance;
  // A fluid or contacts. Only contacts are counted.
  std::shared_ptr<const Kernel> start, clear, arrive, allot, list, copy, count, kick;
};

/// Its buffers serve every instance, since nothing in them outlasts a pass.
class GpuSolvers {
 public:
  struct Run {
    const SolverPass& pass;
    const PassKernels& kernels;
    std::uint32_t emitter, streams;
    std::uint32_t room;  ///< No more than this many are alive.
    float seconds;
    const Storage& counterBuffer;
  };

  GpuSolvers(Context& context, const Sorter& sorter) : context_(context), sorter_(sorter) {}

  /// False if there is no memory for the emitter's passes.
  [[nodiscard]] bool reserve(const CompiledEmitter& emitter, std::uint32_t capacity);
  /// All must be bound as for the emitter's update. It changes the records, scratch, spare and counts bindings.
  void run(const Run& run);

 private:
  void pullAll(const Run& run);
  void takeSubsteps(const Run& run);

  Context& context_;
  const Sorter& sorter_;
  Storage records_{context_}, order_{context_}, spareOrder_{context_}, bodies_{context_}, grid_{context_};
};

}  // namespace motes::gl
