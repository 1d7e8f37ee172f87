// Formulas outside any effect: their words, and what one comes to.
#pragma once

#include "model/value.h"
#include "program/formula.h"

namespace motes::authoring {

/// `lookUp` gives a variable's value, or none for an unknown name. A random number is 0.5, a texture is grey, and a
/// result that isn't finite is 0.
std::variant<Constant, FormulaError> evaluateFormula(
    std::string_view text, const std::function<std::optional<Constant>(std::string_view)>& lookUp);

}  // namespace motes::authoring
