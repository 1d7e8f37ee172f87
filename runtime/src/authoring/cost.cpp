#include "authoring/cost.h"

#include <algorithm>
#include <cmath>

#include "base/internal.h"
#include "effect/compiled_grid.h"
#include "effect/work.h"

namespace motes::authoring {
namespace {

constexpr double kSecondsOfWork = 1e-9;

}  // namespace

double costOfStep(const Effect& effect, std::size_t emitter, double alive, double births) {
  return workOfEmitter(Internal::compiled(effect)->emitters[emitter], {alive, births}) * kSecondsOfWork;
}

double costOfGridStep(const Effect& effect, std::size_t grid, double awakeShare) {
  const CompiledEffect& compiled = *Internal::compiled(effect);
  return workOfGrid(compiled, grid, awakeShare * compiled.grids[grid]->lattice.chunkCount()) * kSecondsOfWork;
}

std::uint32_t mostParticlesWithin(double seconds, const Effect& effect, std::size_t emitter) {
  const CompiledEmitter& compiled = Internal::compiled(effect)->emitters[emitter];
  constexpr double kMany = 1000;
  double each = costOfStep(effect, emitter, kMany, kMany) / kMany, eachPair = 0;
  for (const CompiledEvent& event : compiled.events) {
    // An event's interval is at least a thousandth of a second.
    const int timed = event.trigger == Trigger::Time ? std::min(1000 / effect.stepRate() + 1, kMaxOccurrences) : 1;
    each += kCostOfOccurrence * (event.trigger == Trigger::Distance ? kMaxOccurrences : timed);
  }
  // At worst, every particle is near every other.
  for (const SolverPass& pass : compiled.passes) eachPair += pass.substeps * kSecondsOfWork;
  const double most = eachPair > 0 ? std::min(seconds / each, std::sqrt(seconds / eachPair)) : seconds / each;
  return static_cast<std::uint32_t>(std::clamp(most, 1.0, 1e9));
}

}  // namespace motes::authoring
