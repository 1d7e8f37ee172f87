// Roughly what a step costs, in seconds of one desktop core. It is worked out and not timed, so that a check gives the
// same answer on a fast machine and a busy one. For the library's effects it is within about a factor of four.
#pragma once

#include <cstdint>

#include "compile/compiled_effect.h"

namespace motes::check {

/// Of one event of one particle, with the admission of its children.
inline constexpr double kCostOfOccurrence = 2e-7;

class EmitterCost {
 public:
  explicit EmitterCost(const CompiledEmitter& emitter);

  [[nodiscard]] double ofStep(double alive, double births) const;
  /// The most particles whose step surely takes no longer than that.
  [[nodiscard]] std::uint32_t mostWithin(double seconds, int stepRate) const;

 private:
  const CompiledEmitter* emitter_;
  double perParticle_, perBirth_;
};

/// For a step of the effect in which that share of the grid is awake.
double costOfGridStep(const CompiledEffect& effect, std::size_t grid, double awakeShare);

}  // namespace motes::check
