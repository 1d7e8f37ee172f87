// The words of a formula. The reader needs them to check names, and program/formula.h gives them their meaning.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace motes {

inline constexpr int kMaxFormulaLength = 4096;

/// A function or built-in variable, for completion and the reference.
struct FormulaWord {
  std::string_view name;
  std::string_view signature;
  std::string_view help;
};

std::span<const FormulaWord> formulaVariables();
bool isFormulaVariable(std::string_view name);
/// Whether it is one of those that only a pixel has.
bool isPixelVariable(std::string_view name);
/// ASCII letters, digits and underscores, with no digit first.
bool isIdentifier(std::string_view name);
std::string whyNotIdentifier(std::string_view name);

struct FormulaToken {
  enum class Kind {
    Number,
    Variable,
    Function,  ///< A name before an opening bracket.
    Member,    ///< A name after a dot.
    Symbol,    ///< An operator, a bracket, or any other character.
    End,
  };

  Kind kind = Kind::End;
  std::string_view text{};  ///< A part of the formula.
  int column = 1;           ///< In characters, from 1.
};

/// It never fails, and the last token is End.
std::vector<FormulaToken> tokenizeFormula(std::string_view text);

}  // namespace motes
