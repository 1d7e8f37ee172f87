// Roughly what a step costs. Work is counted and never timed, so that every machine decides alike on it. A unit is
// about a nanosecond of a desktop core: the figures are fitted to the library's effects, and are within a factor of
// three of each one's time.
#pragma once

#include "effect/compiled_effect.h"

namespace motes {

/// Where there is no count of a step's births, this share of the living stands for them.
inline constexpr double kUsualTurnover = 0.05;

struct EmitterLoad {
  double alive = 0, born = 0;
  double fieldSums = 1;  ///< How many times `nbody` sums its field in a step.
  /// Instances that are stepped together share the cost of starting each instruction. This is the part of one.
  double batchShare = 1;
};

double workOfEmitter(const CompiledEmitter& emitter, const EmitterLoad& load);

double workOfGrid(const CompiledEffect& effect, std::size_t grid, double awakeChunks);

}  // namespace motes
