#include "program/formula.h"

#include <algorithm>
#include <limits>
#include <map>
#include <numbers>

#include "model/json.h"
#include "model/suggest.h"
#include "model/unicode.h"
#include "program/formula_functions.h"
#include "program/graph.h"

namespace motes {
namespace {

using Kind = FormulaToken::Kind;

constexpr int kMaxDepth = 64;

/// Any number but 0 is true.
Expr truth(const Expr& value) { return !equal(value, 0); }

/// As in GLSL, two vectors are equal when all their parts are.
Expr allEqual(const Expr& a, const Expr& b) {
  const Expr parts = equal(a, b);
  Expr all = parts[0];
  for (int i = 1; i < parts.width(); ++i) all = all && parts[i];
  return all;
}

struct Operator {
  std::string_view symbol;
  int precedence;
  Expr (*apply)(const Expr&, const Expr&);
};

// Without the brackets, clang-format takes an operator's name for arithmetic.
constexpr Operator kOperators[] = {
    {"||", 1, [](const Expr& a, const Expr& b) { return truth(a) || truth(b); }},
    {"&&", 2, [](const Expr& a, const Expr& b) { return truth(a) && truth(b); }},
    {"==", 3, allEqual},
    {"!=", 3, [](const Expr& a, const Expr& b) { return !allEqual(a, b); }},
    {"<", 4, (operator<)},
    {"<=", 4, (operator<=)},
    {">", 4, (operator>)},
    {">=", 4, (operator>=)},
    {"+", 5, (operator+)},
    {"-", 5, (operator-)},
    {"*", 6, (operator*)},
    {"/", 6, (operator/)},
    {"%", 6, mod},
};

/// Builds the Expr as it parses. The first error skips to the end, so that every rule soon returns.
class Parser {
 public:
  Parser(std::string_view text, const FormulaScope& scope) : tokens_(tokenizeFormula(text)), scope_(scope) {
    // Looking up a named value compiles it. Doing so first keeps its stack from sitting on top of this formula's.
    variables_.emplace("pi", preciseConstant(std::numbers::pi));
    for (const FormulaToken& token : tokens_) {
      if (token.kind != Kind::Variable || variables_.contains(token.text)) continue;
      const bool namesTexture =
          &token - tokens_.data() >= 2 && (&token)[-2].kind == Kind::Function && (&token)[-2].text == "sample";
      if (namesTexture) continue;
      variables_.emplace(token.text, scope.lookUp(token.text));
    }
  }

  std::variant<Expr, FormulaError> parse() {
    if (next().kind == Kind::End) return FormulaError{1, "the formula is empty"};
    const Expr result = conditional();
    if (next().kind != Kind::End) failExpecting("an operator");
    if (error_) return *error_;
    return result;
  }

 private:
  [[nodiscard]] const FormulaToken& next() const { return tokens_[at_]; }

  const FormulaToken& take() {
    const FormulaToken& token = next();
    if (token.kind != Kind::End) ++at_;
    return token;
  }

  bool accept(std::string_view symbol) {
    if (next().text != symbol) return false;
    take();
    return true;
  }

  void expect(std::string_view symbol) {
    if (!accept(symbol)) failExpecting(inQuotes(symbol));
  }

  Expr fail(const FormulaToken& token, std::string cause) {
    if (!error_) error_ = FormulaError{token.column, std::move(cause)};
    at_ = tokens_.size() - 1;
    return 0;
  }

  Expr failExpecting(const std::string& wanted) {
    const FormulaToken& found = next();
    if (found.kind == Kind::End) return fail(found, "expected " + wanted + ", but the formula ends");
    std::string cause = "expected " + wanted + ", not " + inQuotes(found.text);
    if (found.text == "^") cause += "; a power is pow(x, y)";
    if (found.text == "=") cause += "; a comparison is ==";
    return fail(found, std::move(cause));
  }

  /// Parses what stands within a bracket, or after a sign or a "?".
  Expr deeper(Expr (Parser::*rule)()) {
    if (depth_ == kMaxDepth) {
      return fail(tokens_[at_ - 1], "the nesting is deeper than the limit of " + std::to_string(kMaxDepth) + " levels");
    }
    ++depth_;
    const Expr result = (this->*rule)();
    --depth_;
    return result;
  }

  bool canCombine(const FormulaToken& token, std::initializer_list<Expr> operands) {
    if (commonWidth(operands) == 0) fail(token, inQuotes(token.text) + " can't combine " + describeWidths(operands));
    return !error_;
  }

  Expr conditional() {
    const Expr condition = binary(1);
    const FormulaToken& question = next();
    if (!accept("?")) return condition;
    const Expr ifTrue = deeper(&Parser::conditional);
    expect(":");
    const Expr ifFalse = deeper(&Parser::conditional);
    return canCombine(question, {condition, ifTrue, ifFalse}) ? select(truth(condition), ifTrue, ifFalse) : 0;
  }

  Expr binary(int leastPrecedence) {
    Expr left = unary();
    while (true) {
      const auto* found = std::ranges::find(kOperators, next().text, &Operator::symbol);
      if (found == std::end(kOperators) || found->precedence < leastPrecedence) return left;
      const FormulaToken& token = take();
      const Expr right = binary(found->precedence + 1);
      if (canCombine(token, {left, right})) left = found->apply(left, right);
    }
  }

  Expr unary() {
    if (accept("-")) return -deeper(&Parser::unary);
    if (accept("+")) return deeper(&Parser::unary);
    if (accept("!")) return equal(deeper(&Parser::unary), 0);
    Expr value = primary();
    while (accept(".")) value = swizzle(value);
    return value;
  }

  Expr primary() {
    if (next().kind == Kind::Number) return number(take());
    if (next().kind == Kind::Variable) return variable(take());
    if (next().kind == Kind::Function) return call(take());
    if (!accept("(")) return failExpecting("a number, a name or a bracket");
    const Expr inner = deeper(&Parser::conditional);
    expect(")");
    return inner;
  }

  Expr number(const FormulaToken& token) {
    std::string_view digits = token.text;
    if (digits.ends_with('f') || digits.ends_with('F')) digits.remove_suffix(1);
    const std::optional<double> value = parseDouble(digits);
    if (!value) return fail(token, inQuotes(token.text) + " is not a number");
    if (*value > std::numeric_limits<float>::max()) {
      return fail(token, inQuotes(token.text) + " is out of the range of a float");
    }
    return preciseConstant(*value);
  }

  Expr variable(const FormulaToken& token) {
    if (const std::optional<Expr>& value = variables_[token.text]) return *value;
    const auto functions = formulaFunctions();
    if (const auto found = std::ranges::find(functions, token.text, &FormulaWord::name); found != functions.end()) {
      return fail(token, inQuotes(token.text) + " is a function: " + std::string(found->signature));
    }
    if (isPixelVariable(token.text)) return failOutsidePixel(token);
    if (isFormulaVariable(token.text)) return fail(token, inQuotes(token.text) + " has no value in this property");
    std::vector<std::string> names = scope_.names();
    names.emplace_back("pi");
    return fail(token, "unknown name " + inQuotes(token.text) + suggestion(token.text, names));
  }

  Expr failOutsidePixel(const FormulaToken& token) {
    return fail(token,
                inQuotes(token.text) +
                    R"( belongs to a pixel: use it in "pixelColor" or a slot, or in a value that only those read)");
  }

  Expr sample(const FormulaToken& function) {
    if (!scope_.sample) return failOutsidePixel(function);
    expect("(");
    if (next().kind != Kind::Variable) return failExpecting("a texture's name");
    const FormulaToken& name = take();
    expect(",");
    const Expr at = deeper(&Parser::conditional);
    expect(")");
    if (error_) return 0;
    auto result = scope_.sample(name.text, at);
    if (auto* cause = std::get_if<std::string>(&result)) return fail(name, std::move(*cause));
    return std::get<Expr>(result);
  }

  Expr call(const FormulaToken& name) {
    if (name.text == "sample") return sample(name);
    expect("(");
    std::vector<Expr> arguments;
    if (!accept(")")) {
      do {
        arguments.push_back(deeper(&Parser::conditional));
      } while (accept(","));
      expect(")");
    }
    if (error_) return 0;
    auto result = callFormulaFunction(name.text, arguments, [&] { return scope_.random(draws_++); });
    if (auto* cause = std::get_if<std::string>(&result)) return fail(name, std::move(*cause));
    return std::get<Expr>(result);
  }

  Expr swizzle(const Expr& value) {
    if (next().kind != Kind::Member) return failExpecting("parts such as xyz or rgb");
    const FormulaToken& token = take();
    const std::string_view letters = token.text.find_first_of("xyzw") == 0 ? "xyzw" : "rgba";
    if (token.text.size() > 4 || token.text.find_first_not_of(letters) != std::string_view::npos) {
      return fail(token, "expected up to four letters of xyzw or of rgba, not " + inQuotes(token.text));
    }
    Expr result;
    for (std::size_t i = 0; i < token.text.size(); ++i) {
      const auto part = static_cast<int>(letters.find(token.text[i]));
      if (part >= value.width()) {
        return fail(token, describeWidth(value.width()) + " has no part " + inQuotes(token.text.substr(i, 1)));
      }
      result = i == 0 ? value[part] : vec({result, value[part]});
    }
    return result;
  }

  std::vector<FormulaToken> tokens_;
  const FormulaScope& scope_;
  std::map<std::string_view, std::optional<Expr>> variables_;
  std::optional<FormulaError> error_;
  std::size_t at_ = 0;
  int depth_ = 0;
  int draws_ = 0;
};

}  // namespace

std::variant<Expr, FormulaError> compileFormula(std::string_view text, const FormulaScope& scope) {
  if (characterCount(text) > kMaxFormulaLength) {
    return FormulaError{kMaxFormulaLength + 1, "the formula is longer than the limit of 4096 characters"};
  }
  return Parser(text, scope).parse();
}

}  // namespace motes
