// Stands in for every folder named solvers in a build without MOTES_SOLVERS. Files still read and save whole.
#include "world/solvers/solvers.h"
#include "modules/solvers/planners.h"

namespace motes {

const SolverPlanner* solvers::plannerOf(SolverKind /*kind*/) { return nullptr; }

struct Solvers::Scratch {};

Solvers::Solvers(const Kernels& /*kernels*/, std::pmr::memory_resource* /*memory*/) {}
Solvers::~Solvers() = default;
void Solvers::run(Instance& /*instance*/, int /*emitter*/, Interpreter& /*interpreter*/, const Jobs* /*jobs*/) {}

}  // namespace motes
