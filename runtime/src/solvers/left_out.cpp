// Stands in for the rest of this folder in a build without MOTES_SOLVERS. Files still read and save whole.
#include "compile/context.h"
#include "solvers/solvers.h"

namespace motes {

void addSolverAttributes(EmitterContext& emitter) {
  for (const BlockView& module : emitter.modules) {
    if (!std::get<ModuleBehaviour>(module.declaration().behaviour).solver) continue;
    emitter.effect.report(Severity::Error, module.pointer(),
                          "the module \"" + module.declaration().type +
                              "\" is not in this build of Motes: configure it with -DMOTES_SOLVERS=ON");
  }
}

void applySolvers(Stage& /*stage*/, Phase /*phase*/) {}
void compileSolverPasses(EmitterContext& /*emitter*/) {}
void checkSolverSizes(EmitterContext& /*emitter*/) {}

struct Solvers::Scratch {};

Solvers::Solvers(const Kernels& /*kernels*/, std::pmr::memory_resource* /*memory*/) {}
Solvers::~Solvers() = default;
void Solvers::run(Instance& /*instance*/, int /*emitter*/, Interpreter& /*interpreter*/, const Jobs* /*jobs*/) {}

}  // namespace motes
