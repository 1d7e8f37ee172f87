// Gravity and charge between all of an emitter's particles.
#pragma once

#include "solvers/field_tree.h"

namespace motes::solvers {

class NBody {
 public:
  explicit NBody(std::pmr::memory_resource* memory)
      : order_(memory), tree_(memory), sources_(memory), clusters_(memory) {}

  void solve(std::span<const NBodyRecord> records, const Task& task, std::span<Response> responses);

 private:
  /// Which number of a record makes a field, and which says how the particle answers to it.
  struct Field {
    float NBodyRecord::*strength, NBodyRecord::*coupling;
  };

  void addPush(Field field, std::span<const NBodyRecord> records, const Task& task, std::span<Response> responses);
  std::span<const Source> makeClusters(std::span<const Source> sources, std::size_t count);

  MortonOrder order_;
  FieldTree tree_;
  std::pmr::vector<Source> sources_, clusters_;
};

}  // namespace motes::solvers
