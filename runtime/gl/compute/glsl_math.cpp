// cpu/*-inl.h and sim/grid/move-inl.h are written against a few of Highway's functions. Here they are compiled once
// more, against stand-ins that record each step instead of doing it, and the record is printed.
#include <limits>
#include <set>

#include "effect/grid_rules.h"
#include "gl/compute/glsl_printer.h"

namespace motes::gl {
namespace {

struct Term;
/// What the included files take for a SIMD vector or a mask.
struct Traced {
  std::shared_ptr<const Term> term;
};

/// A GLSL expression. Each % in the pattern stands for the next argument.
struct Term {
  std::string type, pattern;
  std::vector<Traced> arguments;
};

Traced trace(std::string type, std::string pattern, std::vector<Traced> arguments = {}) {
  return {std::make_shared<Term>(Term{std::move(type), std::move(pattern), std::move(arguments)})};
}

using In = const Traced&;
Traced operator+(In a, In b) { return trace(a.term->type, "% + %", {a, b}); }
Traced operator-(In a, In b) { return trace(a.term->type, "% - %", {a, b}); }
Traced operator*(In a, In b) { return trace(a.term->type, "% * %", {a, b}); }
Traced operator/(In a, In b) { return trace("float", "quotient(%, %)", {a, b}); }
Traced operator<(In a, In b) { return trace("bool", "% < %", {a, b}); }
Traced operator>(In a, In b) { return trace("bool", "% > %", {a, b}); }
Traced operator<=(In a, In b) { return trace("bool", "% <= %", {a, b}); }
Traced operator==(In a, In b) { return trace("bool", "% == %", {a, b}); }

// clang-format off
namespace hn {
// The type of a lane serves as Highway's tag.
template <class Lane, int> using CappedTag = Lane;
template <class> using RebindToSigned = std::int32_t;
template <class> using RebindToUnsigned = std::uint32_t;
template <class> using Vec = Traced;
template <class> using Mask = Traced;

Traced Set(float, float value) { return trace("float", floatText(value)); }
Traced Set(std::uint32_t, std::uint32_t value) { return trace("uint", wordText(value)); }
Traced Set(std::int32_t, std::int32_t value) { return trace("int", "int(" + wordText(value) + ')'); }
Traced Zero(std::int32_t tag) { return Set(tag, 0); }
Traced BitCast(float, In a) { return trace("float", "FLOAT(%)", {a}); }
Traced BitCast(std::int32_t, In a) { return trace("int", "int(%)", {a}); }
Traced BitCast(std::uint32_t, In a) { return trace("uint", a.term->type == "float" ? "WORD(%)" : "uint(%)", {a}); }
Traced ConvertTo(float, In a) { return trace("float", "float(%)", {a}); }
Traced ConvertTo(std::int32_t, In a) { return trace("int", "int(%)", {a}); }
Traced RebindMask(float, In mask) { return mask; }
Traced IfThenElse(In mask, In yes, In no) { return trace(yes.term->type, "% ? % : %", {mask, yes, no}); }
Traced IfThenElseZero(In mask, In yes) { return IfThenElse(mask, yes, trace(yes.term->type, yes.term->type + "(0)")); }
Traced Floor(In a) { return trace("float", "floor(%)", {a}); }
Traced Add(In a, In b) { return a + b; }
Traced Mul(In a, In b) { return a * b; }
Traced Max(In a, In b) { return IfThenElse(a > b, a, b); }
Traced Eq(In a, In b) { return a == b; }
Traced Lt(In a, In b) { return a < b; }
Traced Gt(In a, In b) { return a > b; }
Traced Not(In mask) { return trace("bool", "!%", {mask}); }
Traced And(In a, In b) { return trace(a.term->type, a.term->type == "bool" ? "% && %" : "% & %", {a, b}); }
Traced Or(In a, In b) { return trace(a.term->type, a.term->type == "bool" ? "% || %" : "% | %", {a, b}); }
Traced AndNot(In exception, In mask) { return And(Not(exception), mask); }
Traced Xor(In a, In b) { return trace(a.term->type, "% ^ %", {a, b}); }
Traced TestBit(In a, In bit) { return trace("bool", "(% & %) != 0u", {a, bit}); }
template <int kBits> Traced ShiftLeft(In a) { return trace(a.term->type, "% << " + std::to_string(kBits), {a}); }
template <int kBits> Traced ShiftRight(In a) { return trace(a.term->type, "% >> " + std::to_string(kBits), {a}); }
}  // namespace hn
// clang-format on

#define HWY_INLINE inline
#define HWY_ATTR
#define HWY_UNROLL(times)
#include "cpu/math-inl.h"
// These build on it.
#include "cpu/noise-inl.h"
#include "cpu/remainder-inl.h"

namespace sand {
using namespace grid;
#include "sim/grid/move-inl.h"
}  // namespace sand

/// Declares a variable for the value, after those that it needs, and returns its name.
std::string declare(In value, std::map<const Term*, std::string>& names, std::string& text) {
  const Term& term = *value.term;
  if (term.arguments.empty()) return term.pattern;
  if (names.contains(&term)) return names[&term];
  std::string expression = term.pattern;
  for (In argument : term.arguments) expression.replace(expression.find('%'), 1, declare(argument, names, text));
  const std::string name = 't' + std::to_string(names.size());
  text += (term.type == "float" ? "  precise " : "  ") + term.type + ' ' + name + " = " + expression + ";\n";
  return names[&term] = name;
}

std::string function(const std::string& signature, In result) {
  std::map<const Term*, std::string> names;
  std::string text = result.term->type + ' ' + signature + " {\n";
  const std::string name = declare(result, names, text);
  return text + "  return " + name + ";\n}\n";
}

template <std::size_t kCount>
std::string function(const std::string& signature, const std::array<Traced, kCount>& results) {
  return function(signature, trace("vec" + std::to_string(kCount), kCount == 2 ? "vec2(%, %)" : "vec3(%, %, %)",
                                   {results.begin(), results.end()}));
}

template <std::size_t kColumns>
std::string moveFunction() {
  // Bits 0, 1 and 2 of a corner are its x, y and z.
  const auto corner = [](std::size_t column, bool isTop) {
    return '[' + std::to_string(column % 2 + (isTop ? 2 : 0) + column / 2 * 4) + ']';
  };
  const auto input = [](const std::string& word) { return trace("int", "int(" + word + ')'); };
  std::array<sand::Column, kColumns> columns;
  for (std::size_t i = 0; i < kColumns; ++i)
    columns[i] = {input("before" + corner(i, true)), input("before" + corner(i, false))};
  sand::Blocks blocks{input("random"), input("tick"), trace("bool", "false")};
  blocks.run(columns);

  std::map<const Term*, std::string> names;
  const std::string cells = "uint[" + std::to_string(2 * kColumns) + ']';
  std::string text = "bool moveBlock(" + cells + " before, out " + cells + " after, uint random, uint tick) {\n";
  for (std::size_t i = 0; i < kColumns; ++i) {
    for (const bool isTop : {true, false})
      text += "  after" + corner(i, isTop) + " = uint(" +
              declare(isTop ? columns[i].top : columns[i].bottom, names, text) + ");\n";
  }
  const std::string couldChange = declare(blocks.couldChange, names, text);
  return text + "  return " + couldChange + ";\n}\n";
}

std::string functionFor(Op op) {
  const Traced a = trace("float", "a"), b = trace("float", "b"), c = trace("float", "c"), word = trace("uint", "word");
  switch (op) {
    case Op::SinCos: return function("sinCos(float a)", sinCos(a));
    case Op::Exp: return function("exponential(float a)", exponential(a));
    case Op::Log: return function("logarithm(float a)", logarithm(a));
    case Op::Atan2: return function("arcTangent(float a, float b)", arcTangent(a, b));
    case Op::Noise: return function("perlin(float a, float b, float c, uint word)", perlin(a, b, c, word));
    case Op::Curl: return function("curl(float a, float b, float c, uint word)", curl(a, b, c, word));
    case Op::ProductError: return function("productError(float a, float b)", productError(a, b));
    case Op::Remainder: return function("remainderOf(float a, float b, float c)", remainderOf(a, b, c));
    case Op::SplitDifference: return function("splitDifference(uint word)", splitDifference(word));
    case Op::Advance: return function("lowWordOf(float a)", lowWordOf(a));
    default: return {};
  }
}

}  // namespace

std::string printMoveRule(bool isFlat) { return isFlat ? moveFunction<2>() : moveFunction<4>(); }

std::string printMathFunctions(const Program& program) {
  std::set<Op> printed;
  std::string text;
  for (const Statement& statement : program.statements) {
    if (printed.insert(statement.op).second) text += functionFor(statement.op);
  }
  return text;
}

}  // namespace motes::gl
