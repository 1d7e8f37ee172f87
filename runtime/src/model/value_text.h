// Single values as text, and the names of their choices.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "model/declaration.h"
#include "model/value.h"
#include "motes/result.h"

namespace motes {

// As files spell them, in the order of their enumerations.
inline constexpr std::array<std::string_view, 7> kOverNames = {"life",   "speed", "time",  "age",
                                                               "random", "index", "height"};
inline constexpr std::array<std::string_view, 10> kEaseNames = {"linear", "step",   "smooth",  "in",        "out",
                                                                "inOut",  "sineIn", "sineOut", "sineInOut", "cubic"};
inline constexpr std::array<std::string_view, 7> kMathOpNames = {"add", "subtract", "multiply", "divide",
                                                                 "min", "max",      "screen"};

constexpr std::string_view nameOf(Over over) { return kOverNames[static_cast<std::size_t>(over)]; }
constexpr std::string_view nameOf(Ease ease) { return kEaseNames[static_cast<std::size_t>(ease)]; }
constexpr std::string_view nameOf(MathOp op) { return kMathOpNames[static_cast<std::size_t>(op)]; }

/// Its JSON, as in a file.
std::string writeValue(const Value& value);
/// Fails unless the JSON suits the property. The names of parameters and values in it are not checked.
Result<Value> readValue(std::string_view text, const PropertyDecl& property);

}  // namespace motes
