// The force of gravity and charge on each particle, at one moment.
#pragma once

#include "sim/solvers/field_tree.h"

namespace motes::solvers {

class FieldSum {
 public:
  struct Force {
    Vec3 acceleration;
    float stiffness;  ///< See effect/solver_laws.h. It is 0 unless it was asked for.
  };

  explicit FieldSum(std::pmr::memory_resource* memory)
      : order_(memory), tree_(memory), sources_(memory), clusters_(memory), forces_(memory) {}

  /// Call it for the records as they stand, before `sum`.
  const MortonOrder& sort(std::span<const NBodyRecord> records);
  /// One for each record, until the next call.
  std::span<const Force> sum(std::span<const NBodyRecord> records, NBodyMethod method, bool withStiffness,
                             const Task& task);

 private:
  /// Which number of a record makes a field, and which says how the particle answers to it.
  struct Field {
    float NBodyRecord::*strength, NBodyRecord::*coupling;
  };

  void add(Field field, std::span<const NBodyRecord> records, NBodyMethod method, const FieldKernels& kernels,
           const Task& task);
  std::span<const Source> makeClusters(std::span<const Source> sources, std::size_t count);

  MortonOrder order_;
  FieldTree tree_;
  std::pmr::vector<Source> sources_, clusters_;
  std::pmr::vector<Force> forces_;
};

}  // namespace motes::solvers
