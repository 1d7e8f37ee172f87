// The table of planners, and their advice for an emitter that is too large.
#include "modules/solvers/planners.h"

#include <algorithm>

namespace motes::solvers {
namespace {

// Past each of these, a step takes well over a 60 Hz frame on a desktop processor. See docs/solvers.md.
constexpr double kMostDirect = 16384, kMostTree = 250000, kMostMipmapPairs = 5e8, kMostNeighbors = 200000;
/// A GPU sums all pairs on far more lanes.
constexpr double kMostDirectOnGpu = 200000;

std::string adviceForNeighbors(const BlockView& module, double count, bool isOnGpu) {
  if (count <= kMostNeighbors || isOnGpu) return {};
  return '"' + module.declaration().type + R"(" on the CPU: set "backend" to "gpu", or use fewer and larger ones)";
}

std::string adviceForNBody(const BlockView& module, double count, bool isOnGpu) {
  const std::string& method = module.text("method");
  if (method == "direct" && count > (isOnGpu ? kMostDirectOnGpu : kMostDirect)) {
    return count > kMostTree ? R"(the method "direct": "tree" is far faster, and "mipmap" faster still)"
                             : R"(the method "direct": "tree" is far faster, and within about 1%)";
  }
  if (method == "tree" && count > kMostTree)
    return R"(the method "tree": "mipmap" is rougher, but several times as fast)";
  if (method == "mipmap" && !isOnGpu && count * std::min<double>(count, module.integer("clusters")) > kMostMipmapPairs)
    return R"(so many clusters: use fewer, or set "backend" to "gpu")";
  return {};
}

}  // namespace

const SolverPlanner* plannerOf(SolverKind kind) {
  // In the order of SolverKind.
  static constexpr std::array<SolverPlanner, 5> kPlanners{{
      {.planPass = planNBody, .adviceFor = adviceForNBody},
      {.planPass = planFluid, .adviceFor = adviceForNeighbors},
      {.planPass = planContacts, .adviceFor = adviceForNeighbors},
      {.addAttributes = addChainAttributes, .apply = applyChain, .planPass = planChain},
      {.addAttributes = addTargetAttributes, .apply = applyTargets, .planPass = planTargets},
  }};
  return &kPlanners[static_cast<std::size_t>(kind)];
}

}  // namespace motes::solvers
