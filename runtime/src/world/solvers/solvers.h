// Runs the solvers on an instance. A build without MOTES_SOLVERS has left_out/solvers.cpp in place of this folder.
#pragma once

#include <memory>
#include <memory_resource>

namespace motes {

class Jobs;
class Interpreter;
struct Instance;
struct Kernels;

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
