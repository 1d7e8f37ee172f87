#include "gl/compute/shared_resources.h"

#include "compute_shaders.h"

namespace motes::gl {
namespace {

constexpr std::string_view kProbe = R"(
layout(std430, binding = kScratchBinding) writeonly buffer Result { float result; };
void main() {
  precise float rounded = FLOAT(ARGUMENT(0)) * FLOAT(ARGUMENT(1));
  precise float lost = fma(FLOAT(ARGUMENT(2)), FLOAT(ARGUMENT(3)), -rounded);
  result = lost;
})";

/// GLSL leaves it to the driver.
bool findIfFuses(Context& context) {
  const KernelRef probe = context.kernel(KernelText(1).add(kProbe));
  Storage result(context);
  if (!probe->error.empty() || !result.reserve(sizeof(float))) return false;
  constexpr float kFactor = 1 + 0x1p-13F;
  float lost = 0;
  context.bind(layout::kScratchBinding, result);
  context.dispatch(*probe, 1, {kFactor, kFactor, kFactor, kFactor});
  result.read(0, std::span(&lost, 1));
  return lost == 0x1p-26F;
}

KernelText upkeep(std::string_view job) {
  return KernelText().define(job).add(shaders::instance_glsl).add(shaders::upkeep_comp);
}

KernelText ordering(std::string_view job) {
  return KernelText().define(job).add(shaders::instance_glsl).add(shaders::records_glsl).add(shaders::order_comp);
}

}  // namespace

SharedResources::SharedResources(Context& owner)
    : context(owner),
      begin(owner.kernel(upkeep("BEGIN"))),
      shift(owner.kernel(upkeep("SHIFT"))),
      pair(owner.kernel(upkeep("PAIR"))),
      move(owner.kernel(upkeep("MOVE"))),
      admit(owner.kernel(KernelText(kAdmitters)
                             .define("RUN_WORDS", "ARGUMENT(17)")
                             .add(shaders::instance_glsl)
                             .add("layout(std430, binding = kQueuesBinding) readonly buffer Queues { uint queues[]; };")
                             .add(shaders::runs_glsl)
                             .add(shaders::admit_comp))),
      buildRibbons(owner.kernel(KernelText().add(shaders::records_glsl).add(shaders::build_ribbons_comp))),
      level(owner.kernel(ordering("LEVEL"))),
      gather(owner.kernel(ordering("GATHER"))),
      countShells(owner.kernel(ordering("COUNT_SHELLS"))) {
  for (const KernelRef& kernel :
       {sorter.tiles, sorter.merge, begin, shift, pair, move, admit, buildRibbons, level, gather, countShells}) {
    if (!kernel->error.empty()) error = kernel->error;
  }
  owner.fuses = findIfFuses(owner);
}

}  // namespace motes::gl
