// The functions that a formula can call.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "motes/expr.h"

namespace motes {

/// Gives a fresh random number on each call.
using RandomSource = std::function<Expr()>;

/// The result, or why the call is wrong.
std::variant<Expr, std::string> callFormulaFunction(std::string_view name, std::span<const Expr> arguments,
                                                    const RandomSource& random);

/// The width that the values share, where a single number suits any. 0 if there is none.
int commonWidth(std::span<const Expr> values);

/// Such as "a number" or "a vec3".
std::string describeWidth(int width);
/// Such as "a vec3, a number and a vec2".
std::string describeWidths(std::span<const Expr> values);

}  // namespace motes
