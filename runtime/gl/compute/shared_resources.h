// What all of a device's instances share: the kernels that no effect changes, and scratch. Instances take their steps
// one after another, so nothing in the scratch lasts from one's step to the next.
#pragma once

#include "gl/compute/effect_kernels.h"
#include "gl/compute/gpu_solvers.h"
#include "gl/compute/sorter.h"

namespace motes::gl {

struct SharedResources {
  /// The threads of the one work group that admits births.
  static constexpr std::uint32_t kAdmitters = 1024;

  explicit SharedResources(Context& owner);

  Context& context;
  Sorter sorter{context};
  GpuSolvers solvers{context, sorter};
  KernelRef begin, shift, pair, move, admit, buildRibbons, level, gather, countShells;
  /// The compiler's message for one of these. Empty if all is well.
  std::string error;

  Storage stepBlock{context}, inputs{context};  ///< Of the instance that is bound.
  Storage queues{context}, scratch{context};
};

}  // namespace motes::gl
