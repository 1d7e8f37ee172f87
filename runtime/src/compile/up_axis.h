// Between the game's axes and the level ones, in a program. `zUp` is uniforms::kZUp.
#pragma once

#include "motes/expr.h"

namespace motes {

// The signs are a product, which a sum that follows takes in at no cost.

inline Expr toGameAxes(const Expr& vector, const Expr& zUp) {
  return select(zUp > 0, vec({vector[0], vector[2], vector[1]}), vector) *
         vec({1, select(zUp, -1, 1), select(zUp < 0, -1, 1)});
}

inline Expr toLevelAxes(const Expr& vector, const Expr& zUp) {
  return select(zUp > 0, vec({vector[0], vector[2], vector[1]}), vector) *
         vec({1, select(zUp < 0, -1, 1), select(zUp, -1, 1)});
}

}  // namespace motes
