// What a value's type is and roughly what it comes to, without playing the effect.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>

#include "authoring/formulas.h"
#include "document/blocks.h"

namespace motes::editor {

/// Valid for as long as the effect is.
class Estimates {
 public:
  explicit Estimates(const EffectDesc& effect) : effect_(&effect) {}

  /// Typical numbers: a parameter's default, the middle of a range, a curve's highest key. Whatever is broken is 0.
  Constant of(const Value& value);
  ValueType typeOf(const Value& value) { return static_cast<ValueType>(of(value).width - 1); }
  /// What is wrong with a formula wherever it stands.
  std::optional<FormulaError> check(const std::string& formula);

 private:
  std::optional<Constant> ofName(std::string_view name);
  std::variant<Constant, FormulaError> evaluate(const std::string& formula);

  const EffectDesc* effect_;
  std::map<std::string, Constant, std::less<>> named_;
  int depth_ = 0;
};

/// Whether its formulas can read `chain` and `along`.
bool hasChain(const EmitterDesc& emitter);

/// Whether a value of one type can stand for another: a number for anything, and a vector for an opaque colour.
bool fits(ValueType given, ValueType wanted);

/// The names that a value refers to at any depth, with every variable of its formulas. Each comes once.
std::vector<std::string> namesIn(const Value& value);
/// Whether the named value or parameter `name` is `other`, or uses it however indirectly.
bool dependsOn(const EffectDesc& effect, const std::string& name, const std::string& other);

}  // namespace motes::editor
