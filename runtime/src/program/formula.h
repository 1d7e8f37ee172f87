// The formula language: GLSL-like text to an Expr.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "model/formula_text.h"
#include "motes/expr.h"

namespace motes {

/// What a formula can see.
struct FormulaScope {
  /// A variable's value, or none for an unknown name.
  std::function<std::optional<Expr>(std::string_view name)> lookUp;
  /// Every variable, to suggest the nearest to an unknown one.
  std::function<std::vector<std::string>()> names;
  /// From 0 up to 1, drawn once for each particle. `call` counts the formula's draws from 0.
  std::function<Expr(int call)> random;
  /// `sample(name, at)`, or why it is wrong. Empty where there is no pixel.
  std::function<std::variant<Expr, std::string>(std::string_view name, const Expr& at)> sample{};
};

struct FormulaError {
  int column = 1;  ///< In characters, from 1.
  std::string cause;
};

std::variant<Expr, FormulaError> compileFormula(std::string_view text, const FormulaScope& scope);

std::span<const FormulaWord> formulaFunctions();

}  // namespace motes
