// Applying an operation to single numbers, without the bulk of an Expr.
#pragma once

#include <initializer_list>

#include "ir/op.h"
#include "motes/expr.h"
#include "program/expr_parts.h"

namespace motes {

/// The constant `rounded`, with what it lacks of `exact` as its residue.
ExprPart roundedFrom(double exact, float rounded);

/// As `apply`, for an operation with one result.
ExprPart applyToParts(Op op, std::initializer_list<ExprPart> arguments);

}  // namespace motes
