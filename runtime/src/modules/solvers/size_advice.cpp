// The warning for an emitter that is too large for its method.
#include <algorithm>
#include <cmath>

#include "compile/solver_plan.h"

namespace motes {
namespace {

using namespace solvers;

// Past each of these, a step takes well over a 60 Hz frame on a desktop processor. See docs/solvers.md.
constexpr double kMostDirect = 16384, kMostTree = 250000, kMostMipmapPairs = 5e8, kMostNeighbors = 200000;
/// A GPU sums all pairs on far more lanes.
constexpr double kMostDirectOnGpu = 200000;

double mostBorn(const EmitterContext& emitter, const CompiledSpawner& spawner, double lifetime) {
  const CompiledEmitter& compiled = emitter.compiled;
  const double amount = std::max(usualRange(emitter, spawner.amountEstimate).high, 0.F);
  const double duration = toSeconds(compiled.duration);
  switch (spawner.kind) {
    case CompiledSpawner::Kind::Rate: return amount * (compiled.loop ? lifetime : std::min(lifetime, duration));
    case CompiledSpawner::Kind::Distance: return 0;
    case CompiledSpawner::Kind::Burst: break;
  }
  const double fitting = spawner.interval > 0 ? std::ceil(lifetime / toSeconds(spawner.interval)) : 1;
  const double loops = compiled.loop ? std::ceil(lifetime / duration) : 1;
  return amount * std::min(static_cast<double>(spawner.cycles) * loops, fitting * (spawner.cycles > 1 ? 1 : loops));
}

/// What events, the game and travel will spawn can't be known, so for those only a capacity in the file counts.
double mostAlive(const EmitterContext& emitter) {
  const CompiledEmitter& compiled = emitter.compiled;
  const double lifetime = std::min<double>(usualRange(emitter, compiled.lifetime).high, kMaxSeconds);
  double most = 0;
  bool isOpen = compiled.spawners.empty() || emitter.inherits.isTarget;
  for (const CompiledSpawner& spawner : compiled.spawners) {
    const double born = mostBorn(emitter, spawner, lifetime);
    const bool isKnown = spawner.kind != CompiledSpawner::Kind::Distance && born < 1e12;
    most += isKnown ? born : 0;
    isOpen = isOpen || !isKnown;
  }
  return isOpen && emitter.settings.has("capacity") ? compiled.capacity : std::min<double>(most, compiled.capacity);
}

/// Empty if the method suits that many.
std::string adviceFor(const BlockView& module, double count, bool isOnGpu) {
  const SolverKind kind = kindOf(module);
  if ((kind == SolverKind::Fluid || kind == SolverKind::Contacts) && count > kMostNeighbors && !isOnGpu)
    return '"' + module.declaration().type + R"(" on the CPU: set "backend" to "gpu", or use fewer and larger ones)";
  if (kind != SolverKind::NBody) return {};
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

void checkSolverSizes(EmitterContext& emitter) {
  if (!emitter.compiled.enabled) return;
  for (const BlockView* module : solverModules(emitter)) {
    const double count = mostAlive(emitter);
    const std::string advice = adviceFor(*module, count, emitter.compiled.backend == Backend::Gpu);
    if (advice.empty()) continue;
    emitter.effect.report(Severity::Warning, module->has("method") ? module->pointerTo("method") : module->pointer(),
                          "up to " + std::to_string(std::llround(count)) + " particles are too many for " + advice);
  }
}

}  // namespace motes
