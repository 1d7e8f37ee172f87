#include "authoring/formulas.h"

#include <bit>
#include <cmath>

#include "program/graph.h"

namespace motes::authoring {

std::variant<Constant, FormulaError> evaluateFormula(
    std::string_view text, const std::function<std::optional<Constant>(std::string_view)>& lookUp) {
  const auto variable = [&](std::string_view name) -> std::optional<Expr> {
    const std::optional<Constant> constant = lookUp(name);
    if (!constant) return std::nullopt;
    return vectorOf(constant->width, [&](int i) { return Expr(static_cast<float>(constant->parts[i])); });
  };
  const auto sample = [&](std::string_view name, const Expr& at) -> std::variant<Expr, std::string> {
    const std::optional<Expr> curve = variable(name);
    if (at.width() == (curve ? 1 : 2)) return curve.value_or(vec({0.5F, 0.5F, 0.5F, 1}));
    return "a texture is sampled at a vec2, and a curve or a gradient at a number";
  };
  const auto result = compileFormula(
      text, {variable, [] { return std::vector<std::string>(); }, [](int) { return Expr(0.5F); }, sample});
  const Expr* expr = std::get_if<Expr>(&result);
  if (!expr) return std::get<FormulaError>(result);
  // An Expr made of constants alone is folded as it is built.
  Constant constant{.width = expr->width()};
  for (int i = 0; i < expr->width(); ++i) {
    const auto number = std::bit_cast<float>(partOf((*expr)[i]).word);
    constant.parts[i] = std::isfinite(number) ? number : 0;
  }
  return constant;
}

}  // namespace motes::authoring
