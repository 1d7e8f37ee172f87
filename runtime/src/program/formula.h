// The formula language: GLSL-like text to an Expr.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "motes/expr.h"

namespace motes {

/// What a formula can see.
struct FormulaScope {
  /// A variable's value, or none for an unknown name.
  std::function<std::optional<Expr>(std::string_view name)> lookUp;
  /// Every variable, to suggest the nearest to an unknown one.
  std::function<std::vector<std::string>()> names;
  /// From 0 up to 1, drawn once for each particle. `call` counts the formula's calls of `random` from 0.
  std::function<Expr(int call)> random;
};

struct FormulaError {
  int column = 1;  ///< In characters, from 1.
  std::string cause;
};

std::variant<Expr, FormulaError> compileFormula(std::string_view text, const FormulaScope& scope);

/// A function or built-in variable, for completion and the reference.
struct FormulaWord {
  std::string_view name;
  std::string_view signature;
  std::string_view help;
};

std::span<const FormulaWord> formulaFunctions();
std::span<const FormulaWord> formulaVariables();

}  // namespace motes
