// What an Expr is made of, which games don't see.
#pragma once

#include "motes/expr.h"

namespace motes {

struct ExprParts {
  using Part = Expr::Part;

  static Expr make(Part part) { return Expr(part); }
  static Part first(const Expr& expr) { return expr.parts_[0]; }
  static bool areSame(const Expr& a, const Expr& b) { return a.width_ == b.width_ && a.parts_ == b.parts_; }
};

using ExprPart = ExprParts::Part;

inline Expr exprOf(ExprPart part) { return ExprParts::make(part); }
inline ExprPart partOf(const Expr& number) { return ExprParts::first(number); }
/// Whether the two are the same calculation.
inline bool areSame(const Expr& a, const Expr& b) { return ExprParts::areSame(a, b); }

}  // namespace motes
