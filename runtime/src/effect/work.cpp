#include "effect/work.h"

#include <algorithm>

#include "effect/compiled_grid.h"

namespace motes {
namespace {

double workForEachParticle(const SolverPass& pass, double alive, double fieldSums) {
  constexpr double kNeighbors = 150, kLink = 40, kPair = 0.2;
  switch (pass.kind) {
    case SolverKind::Targets: return 0;
    case SolverKind::Chain: return kLink * pass.substeps;
    case SolverKind::NBody:
      return fieldSums * (pass.method == NBodyMethod::Direct ? kPair * alive : std::min(kPair * alive, kNeighbors));
    default: return kNeighbors * pass.substeps;
  }
}

}  // namespace

double workOfEmitter(const CompiledEmitter& emitter, const EmitterLoad& load) {
  const double alive = load.alive, born = load.born;
  constexpr double kEmitter = 30, kInstruction = 5, kOperation = 0.04, kChild = 40;
  const auto ofProgram = [&](const Executable& program, double particles) {
    return static_cast<double>(program.body.size()) *
           (std::min(particles, 1.0) * kInstruction * load.batchShare + particles * kOperation);
  };
  double work = kEmitter + ofProgram(emitter.update, alive) + ofProgram(emitter.spawn, born);
  if (emitter.spawners.empty()) work += born * kChild;
  for (const SolverPass& pass : emitter.passes) work += alive * workForEachParticle(pass, alive, load.fieldSums);
  return work;
}

double workOfGrid(const CompiledEffect& effect, std::size_t grid, double awakeChunks) {
  constexpr double kTick = 200, kFlatChunk = 1500, kDeepChunk = 8000;
  const CompiledGrid& compiled = *effect.grids[grid];
  const double ticks = static_cast<double>(compiled.tickRate) / effect.stepRate;
  return ticks * (kTick + awakeChunks * (compiled.lattice.isFlat() ? kFlatChunk : kDeepChunk));
}

}  // namespace motes
