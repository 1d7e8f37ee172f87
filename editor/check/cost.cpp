#include "check/cost.h"

#include <algorithm>
#include <cmath>

#include "effect/compiled_grid.h"
#include "effect/work.h"

namespace motes::check {
namespace {

constexpr double kSecondsOfWork = 1e-9;

}  // namespace

double costOfStep(const CompiledEmitter& emitter, double alive, double births) {
  return workOfEmitter(emitter, {alive, births}) * kSecondsOfWork;
}

double costOfGridStep(const CompiledEffect& effect, std::size_t grid, double awakeShare) {
  return workOfGrid(effect, grid, awakeShare * effect.grids[grid]->lattice.chunkCount()) * kSecondsOfWork;
}

std::uint32_t mostParticlesWithin(double seconds, const CompiledEmitter& emitter, int stepRate) {
  constexpr double kMany = 1000;
  double each = costOfStep(emitter, kMany, kMany) / kMany, eachPair = 0;
  for (const CompiledEvent& event : emitter.events) {
    // An event's interval is at least a thousandth of a second.
    const int timed = event.trigger == Trigger::Time ? std::min(1000 / stepRate + 1, kMaxOccurrences) : 1;
    each += kCostOfOccurrence * (event.trigger == Trigger::Distance ? kMaxOccurrences : timed);
  }
  // At worst, every particle is near every other.
  for (const SolverPass& pass : emitter.passes) eachPair += pass.substeps * kSecondsOfWork;
  const double most = eachPair > 0 ? std::min(seconds / each, std::sqrt(seconds / eachPair)) : seconds / each;
  return static_cast<std::uint32_t>(std::clamp(most, 1.0, 1e9));
}

}  // namespace motes::check
