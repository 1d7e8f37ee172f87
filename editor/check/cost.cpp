#include "check/cost.h"

#include <algorithm>
#include <cmath>

#include "grid/compiled_grid.h"

namespace motes::check {
namespace {

constexpr double kNanosecond = 1e-9;

double nanosecondsOf(const Program& program) {
  double total = 0;
  for (const Instruction& instruction : program.body) {
    switch (instruction.op) {
      case Op::SinCos:
      case Op::Exp:
      case Op::Log:
      case Op::Atan2:
      case Op::Table: total += 1; break;
      case Op::Noise: total += 4; break;
      case Op::Curl:
      case Op::Cast: total += 12; break;
      default: total += 0.15;
    }
  }
  return total;
}

double nanosecondsPerParticle(const SolverPass& pass, double alive) {
  switch (pass.kind) {
    case SolverKind::NBody:
      if (pass.method == NBodyMethod::Tree) return 40 * std::log2(alive + 1);
      return 50 + 0.4 * (pass.method == NBodyMethod::Direct ? alive : std::min<double>(alive, pass.clusters));
    case SolverKind::Fluid:
    case SolverKind::Contacts: return 80.0 * pass.substeps;
    default: return 30.0 * pass.substeps;
  }
}

}  // namespace

EmitterCost::EmitterCost(const CompiledEmitter& emitter)
    : emitter_(&emitter),
      perParticle_(1 + nanosecondsOf(emitter.update)),
      perBirth_(10 + nanosecondsOf(emitter.spawn)) {
  for (const SolverPass& pass : emitter.passes) perParticle_ += nanosecondsOf(pass.gather);
}

double EmitterCost::ofStep(double alive, double births) const {
  double each = perParticle_;
  for (const SolverPass& pass : emitter_->passes) each += nanosecondsPerParticle(pass, alive);
  // However few there are, a program runs on whole chunks, and has to be started.
  const double overhead =
      100 + (alive > 0 ? 4 * kChunkLanes * each : 0) + (births > 0 ? 4 * kChunkLanes * perBirth_ : 0);
  return (overhead + alive * each + births * perBirth_) * kNanosecond;
}

std::uint32_t EmitterCost::mostWithin(double seconds, int stepRate) const {
  double each = perParticle_ + perBirth_, eachPair = 0;
  for (const CompiledEvent& event : emitter_->events) {
    // An event's interval is at least a thousandth of a second.
    const int timed = event.trigger == Trigger::Time ? std::min(1000 / stepRate + 1, kMaxOccurrences) : 1;
    each += kCostOfOccurrence / kNanosecond * (event.trigger == Trigger::Distance ? kMaxOccurrences : timed);
  }
  // At worst, every particle is near every other.
  for (const SolverPass& pass : emitter_->passes) eachPair += pass.substeps;
  const double room = seconds / kNanosecond;
  const double most = std::min(room / each, eachPair > 0 ? std::sqrt(room / eachPair) : room);
  return static_cast<std::uint32_t>(std::clamp(most, 1.0, 1e9));
}

double costOfGridStep(const CompiledEffect& effect, std::size_t grid, double awakeShare) {
  const CompiledGrid& compiled = *effect.grids[grid];
  const double ticks = static_cast<double>(compiled.tickRate) / effect.stepRate;
  const double chunks = compiled.lattice.chunkCount(), cells = compiled.lattice.count();
  return ticks * (200 + 5 * chunks + 1.5 * cells * awakeShare) * kNanosecond;
}

}  // namespace motes::check
