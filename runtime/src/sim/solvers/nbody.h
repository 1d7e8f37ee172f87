// Gravity and charge between all of an emitter's particles, through one step.
#pragma once

#include "sim/solvers/field_sum.h"

namespace motes::solvers {

/// One sum at the middle of the step serves most emitters. One whose orbits are too tight for that takes substeps.
class NBody {
 public:
  explicit NBody(std::pmr::memory_resource* memory) : fields_(memory), moved_(memory), detours_(memory) {}

  void solve(std::span<const NBodyRecord> records, const Task& task, std::span<Response> responses);
  /// How many times the last `solve` summed the field.
  [[nodiscard]] unsigned sums() const { return sums_; }

 private:
  /// What the forces have added to a particle's free flight.
  struct Detour {
    Vec3 position, velocity;
  };

  void takeSubsteps(std::span<const NBodyRecord> records, unsigned substeps, float leastSoftening, const Task& task,
                    std::span<Response> responses);

  FieldSum fields_;
  unsigned sums_ = 1;
  std::pmr::vector<NBodyRecord> moved_;  ///< At the middle of a substep, each with the velocity of its free flight.
  std::pmr::vector<Detour> detours_;
};

}  // namespace motes::solvers
