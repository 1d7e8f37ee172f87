#include "import/core/term.h"

#include <algorithm>
#include <charconv>
#include <functional>
#include <limits>

#include "authoring/text.h"

namespace motes::foreign {
namespace {

constexpr double kLargest = 1e9, kEndless = std::numeric_limits<double>::infinity();

Term mathOf(MathOp op, const Term& a, const Term& b) { return Term(Value{Math{op, {a.value, b.value}}}); }

bool isText(const Term& term) { return term.as<Formula>() || term.as<ValueRef>(); }

Term combine(const Constant& a, const Constant& b, const std::function<double(double, double)>& operation) {
  Constant result{.width = std::max(a.width, b.width)};
  for (int i = 0; i < result.width; ++i) {
    result.parts[i] = operation(a.parts[a.width == 1 ? 0 : i], b.parts[b.width == 1 ? 0 : i]);
  }
  return Term(Value{result});
}

/// Applies a rising or falling straight function to the ends of a range or the keys of a curve.
std::optional<Term> mapped(const Term& term, const std::function<Term(const Term&)>& map, double slope) {
  if (const auto* range = term.as<Range>()) {
    Range result{{map(Term(range->ends[0])).value, map(Term(range->ends[1])).value}};
    if (slope < 0) std::swap(result.ends[0], result.ends[1]);
    return Term(Value{std::move(result)});
  }
  if (!term.as<Curve>()) return std::nullopt;
  Curve curve = *term.as<Curve>();
  for (Key& key : curve.keys) {
    key.y = map(Term(key.y)).value;
    if (key.tangents && key.ease != Ease::Cubic)
      key.tangents = Tangents{key.tangents->in * slope, key.tangents->out * slope};
  }
  return Term(Value{std::move(curve)});
}

/// A range of vectors draws each axis alone, and a curve's tangents are the same for every axis.
bool canWiden(const Term& term, const Constant& vector) {
  if (vector.width != 3) return false;
  if (term.as<Range>()) return std::count(vector.parts.begin(), vector.parts.begin() + 3, 0.0) == 2;
  return term.as<Curve>() && std::ranges::all_of(term.as<Curve>()->keys, [](const Key& key) {
           return !key.tangents && Term(key.y).as<Constant>();
         });
}

/// Whether an operator stands outside all brackets.
bool isCompound(std::string_view text) {
  int depth = 0;
  return std::ranges::any_of(text, [&](char c) {
    depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    return depth == 0 && c == ' ';
  });
}

std::string spell(const Term& term) {
  if (const auto* constant = term.as<Constant>()) {
    std::string text = numberText(rounded(constant->parts[0]));
    for (int i = 1; i < constant->width; ++i) text += ", " + numberText(rounded(constant->parts[i]));
    return constant->width == 1 ? text : "vec" + std::to_string(constant->width) + '(' + text + ')';
  }
  if (const auto* reference = term.as<ValueRef>()) return reference->name;
  if (const auto* text = term.as<Formula>()) return text->text;
  if (const auto* range = term.as<Range>()) {
    return spell(formula("random({}, {})", {Term(range->ends[0]), Term(range->ends[1])}));
  }
  if (const auto* math = term.as<Math>()) {
    constexpr std::array<std::string_view, 6> kPatterns = {"{} + {}", "{} - {}",     "{} * {}",
                                                           "{} / {}", "min({}, {})", "max({}, {})"};
    return spell(
        formula(kPatterns[static_cast<std::size_t>(math->op)], {Term(math->operands[0]), Term(math->operands[1])}));
  }
  constexpr std::array<std::string_view, 4> kInputs = {"life", "speed", "time", "age"};
  return spell(readAt(term, formula(kInputs[static_cast<std::size_t>(std::get<Curve>(term.value.form).over)])));
}

}  // namespace

std::optional<double> Term::number() const {
  const auto* constant = as<Constant>();
  return constant && constant->width == 1 ? std::optional(constant->parts[0]) : std::nullopt;
}

bool Term::is(double wanted) const { return as<Constant>() && bounds() == std::pair(wanted, wanted); }

bool Term::hasCurve() const {
  const auto* math = as<Math>();
  return as<Curve>() || (math && (Term(math->operands[0]).hasCurve() || Term(math->operands[1]).hasCurve()));
}

std::pair<double, double> Term::bounds() const {
  std::pair all{kEndless, -kEndless};
  const auto include = [&](std::pair<double, double> more) {
    all = {std::min(all.first, more.first), std::max(all.second, more.second)};
  };
  if (const auto* constant = as<Constant>()) {
    for (int i = 0; i < constant->width; ++i) include({constant->parts[i], constant->parts[i]});
  } else if (const auto* range = as<Range>()) {
    for (const Value& end : range->ends) include(Term(end).bounds());
  } else if (const auto* curve = as<Curve>()) {
    for (const Key& key : curve->keys) include(Term(key.y).bounds());
  } else {
    include({-kEndless, kEndless});
  }
  return all;
}

Term operator+(const Term& a, const Term& b) {
  if (a.as<Constant>() && b.as<Constant>()) return combine(*a.as<Constant>(), *b.as<Constant>(), std::plus());
  if (a.is(0) || b.is(0)) return a.is(0) ? b : a;
  if (a.number()) return b + a;
  if (b.number()) {
    if (const auto moved = mapped(a, [&](const Term& part) { return part + b; }, 1)) return *moved;
  }
  if (a.hasCurve() || b.hasCurve()) return mathOf(MathOp::Add, a, b);
  return b.number().value_or(0) < 0 ? formula("{} - {}", {a, b * -1}) : formula("{} + {}", {a, b});
}

Term operator-(const Term& a, const Term& b) {
  return b.as<Constant>() || a.is(0) || a.hasCurve() || b.hasCurve() ? a + b * -1 : formula("{} - {}", {a, b});
}

Term operator*(const Term& a, const Term& b) {
  if (a.as<Constant>() && b.as<Constant>()) return combine(*a.as<Constant>(), *b.as<Constant>(), std::multiplies());
  if (a.as<Constant>()) return b * a;
  if (b.is(0)) return b;
  if (b.number() == 1.0) return a;
  if (const auto* factor = b.as<Constant>()) {
    const double slope = factor->parts[0] + factor->parts[1] + factor->parts[2];
    if (b.number() || canWiden(a, *factor)) {
      if (const auto scaled = mapped(a, [&](const Term& part) { return part * b; }, slope)) return *scaled;
    }
    if (const auto* math = a.as<Math>(); math && math->op == MathOp::Multiply) {
      return mathOf(MathOp::Multiply, Term(math->operands[0]) * b, Term(math->operands[1]));
    }
  }
  if (a.hasCurve() || b.hasCurve() || (!isText(a) && !isText(b))) return mathOf(MathOp::Multiply, a, b);
  return b.is(-1) ? formula("-{}", {a}) : formula("{} * {}", {a, b});
}

Term operator/(const Term& a, double divisor) { return a * (1 / divisor); }

Term between(double a, double b) {
  return a == b ? Term(a) : Term(Value{Range{{Term(std::min(a, b)).value, Term(std::max(a, b)).value}}});
}

Term between(Vector low, Vector high) {
  return low == high ? Term(low) : Term(Value{Range{{Term(low).value, Term(high).value}}});
}

Term around(double base, double variance) { return between(base - variance, base + variance); }

Term atLeast(const Term& term, double least) { return clamped(term, least, kEndless); }

Term clamped(const Term& term, double least, double most) {
  const auto [low, high] = term.bounds();
  if (low >= least && high <= most) return term;
  if (term.as<Constant>()) {
    return combine(*term.as<Constant>(), {}, [&](double part, double) { return std::clamp(part, least, most); });
  }
  if (high <= least || low >= most) return high <= least ? least : most;
  if (!term.hasCurve() && low < least && high > most) return formula("clamp({}, {}, {})", {term, least, most});
  const Term raised = low < least ? mathOf(MathOp::Max, term, least) : term;
  return high > most ? mathOf(MathOp::Min, raised, most) : raised;
}

Term curveOf(std::vector<Key> keys, Over over) {
  const auto isLevel = [](const Key& a, const Key& b) {
    return a.y == b.y && Term(a.y).as<Constant>() && a.tangents.value_or(Tangents{}).out == 0 &&
           b.tangents.value_or(Tangents{}).in == 0;
  };
  std::ranges::stable_sort(keys, {}, &Key::x);
  while (keys.size() > 1 && isLevel(keys[keys.size() - 2], keys.back())) keys.pop_back();
  if (keys.size() < 2) return keys.empty() ? Term(0) : Term(keys[0].y);
  return Term(Value{Curve{std::move(keys), over}});
}

Term ramp(const Term& from, const Term& to) { return curveOf({{0, from.value}, {1, to.value}}); }

Term readAt(const Term& curve, const Term& input) {
  if (const auto* math = curve.as<Math>()) {
    return mathOf(math->op, readAt(Term(math->operands[0]), input), readAt(Term(math->operands[1]), input));
  }
  if (!curve.as<Curve>()) return curve;
  const std::vector<Key>& keys = curve.as<Curve>()->keys;
  std::string text = spell(Term(keys[0].y));
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const Term rise = Term(keys[i].y) - Term(keys[i - 1].y);
    const double start = keys[i - 1].x, width = keys[i].x - start;
    if (rise.is(0)) continue;
    const bool jumps = width < 1e-6 || keys[i - 1].ease == Ease::Step;
    text += " + " + spell(jumps ? formula("{} * step({}, {})", {rise, keys[i].x, input})
                                : formula("{} * clamp({} / {}, 0, 1)", {rise, input - start, width}));
  }
  return Term(Value{Formula{std::move(text)}});
}

Term formula(std::string_view pattern, std::initializer_list<Term> operands) {
  std::string text;
  for (const Term& operand : operands) {
    const std::size_t at = pattern.find("{}");
    text += pattern.substr(0, at);
    pattern.remove_prefix(at + 2);
    const std::string spelling = spell(operand);
    const bool isArgument =
        (text.ends_with('(') || text.ends_with(", ")) && (pattern.starts_with(')') || pattern.starts_with(','));
    text += isCompound(spelling) && !isArgument ? '(' + spelling + ')' : spelling;
  }
  return Term(Value{Formula{text.append(pattern)}});
}

Term headingAt(const Term& degrees) {
  if (const auto angle = degrees.number())
    return Vector{std::cos(glm::radians(*angle)), std::sin(glm::radians(*angle)), 0};
  return formula("vec3(cos(radians({})), sin(radians({})), 0)", {degrees, degrees});
}

double rounded(double number) {
  if (!(std::abs(number) >= 1e-7)) return 0;
  number = std::clamp(number, -kLargest, kLargest);
  if (number == std::floor(number)) return number;
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), &digits.back(), number, std::chars_format::general, 6).ptr;
  return parseDouble({digits.data(), end}).value_or(number);
}

}  // namespace motes::foreign
