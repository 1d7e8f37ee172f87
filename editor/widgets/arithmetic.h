// The sums that a number field takes, such as "6*2". Formulas can't serve: they have only a float's digits, and they
// make 0 of a division by zero.
#pragma once

#include <QString>
#include <functional>
#include <optional>

namespace motes::editor {

/// Takes + - * / ^, brackets and "pi", with numbers as `readNumber` takes them. A text that starts with "+=", "-=",
/// "*=" or "/=" works on `present`. None for anything else, or if the result isn't finite.
std::optional<double> calculate(const QString& text, double present,
                                const std::function<std::optional<double>(const QString&)>& readNumber);

}  // namespace motes::editor
