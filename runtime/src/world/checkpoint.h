// Sets an instance's state aside, so that steps can be tried and then undone.
#pragma once

#include "world/instance.h"

namespace motes {

class Checkpoint {
 public:
  explicit Checkpoint(std::pmr::memory_resource* memory) : emitters_(memory), spawners_(memory), uniforms_(memory) {}

  /// Notes all that a step changes, and takes the particles away. `returnTo` or `discard` must follow.
  void take(Instance& instance);
  void returnTo(Instance& instance, Pool& pool) const;
  void discard(Pool& pool);

 private:
  std::pmr::vector<EmitterState> emitters_;
  std::pmr::vector<SpawnerState> spawners_;
  std::pmr::vector<float> uniforms_;
  std::int64_t step_ = 0;
  std::size_t particles_ = 0;
  bool finished_ = false;
  Path path_{};
};

}  // namespace motes
