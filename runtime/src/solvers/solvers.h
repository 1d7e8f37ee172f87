// What the rest of the runtime sees of the solvers. A build without MOTES_SOLVERS has left_out.cpp behind it.
#pragma once

#include <memory>
#include <memory_resource>

#include "compile/solver_pass.h"

namespace motes {

class BlockView;
class Jobs;
class Interpreter;
class Stage;
struct EmitterContext;
struct Instance;
struct Kernels;
enum class Phase;

/// Gives an emitter the attributes that its solver modules need. No Stage may exist yet.
void addSolverAttributes(EmitterContext& emitter);
/// Their share of a step, or of drawing. It follows that of the other modules.
void applySolvers(Stage& stage, Phase phase);
/// Fills CompiledEmitter::passes, once it is known which attributes change.
void compileSolverPasses(EmitterContext& emitter);
/// Warns of an emitter that is too large for its method, once its spawners and its lifetime are compiled.
void checkSolverSizes(EmitterContext& emitter);

/// Runs passes. Each job has its own, whose scratch grows to its high-water mark.
class Solvers {
 public:
  Solvers(const Kernels& kernels, std::pmr::memory_resource* memory);
  ~Solvers();

  /// All of one emitter's passes, for the step that the instance has begun. With `jobs`, the work is spread.
  void run(Instance& instance, int emitter, Interpreter& interpreter, const Jobs* jobs);

 private:
  struct Scratch;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace motes
