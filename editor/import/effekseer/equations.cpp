// Dynamic equations, such as `@O.x = @P.x * @In0`, as formulas over the effect's parameters.
#include <algorithm>
#include <cctype>

#include "import/core/text.h"
#include "import/effekseer/values.h"

namespace motes::foreign::effekseer {
namespace {

constexpr std::string_view kParts = "xyzw";
constexpr std::size_t kLongestCode = 4096, kLongestFormula = 120;

/// Runs an equation's statements on terms. One that assigns a whole vector is read once for each part.
class Equation {
 public:
  Equation(const Node& node, std::string_view code, const Parts& value) : node_(node), rest_(code) {
    if (code.size() > kLongestCode) throw ImportError("it is longer than 4,096 characters");
    for (std::size_t i = 0; i < 4; ++i) variables_[partName("@P", i)] = variables_[partName("@O", i)] = value[i];
  }

  std::array<Term, 4> run() {
    while (skipSpace(), !rest_.empty()) {
      if (!accept(';')) statement();
    }
    return {variables_["@O.x"], variables_["@O.y"], variables_["@O.z"], variables_["@O.w"]};
  }

 private:
  static std::string partName(const std::string& name, std::size_t part) { return name + '.' + kParts[part]; }

  void statement() {
    const std::string target = word();
    expect('=');
    const std::string_view start = rest_;
    const bool isWhole = target.find('.') == std::string::npos;
    std::array<Term, 4> results;
    for (part_ = 0; part_ < (isWhole ? 4 : 1); ++part_) {
      rest_ = start;
      results[part_] = sum(0);
      // With no part that differs, all are one number, and one draw of `rand`.
      if (part_ > 0 && results[part_].value == first_) {
        results[part_] = results[0];
        continue;
      }
      if (part_ == 0) first_ = results[0].value;
      const auto* text = results[part_].as<Formula>();
      if (text && (text->text.size() > kLongestFormula ||
                   (!target.starts_with('@') && text->text.find("random") != std::string::npos)))
        results[part_] = node_.draft.share("equation", results[part_]);
    }
    for (std::size_t i = 0; i < (isWhole ? 4 : 1); ++i) variables_[isWhole ? partName(target, i) : target] = results[i];
  }

  Term sum(int depth) {
    if (depth > kMaxNesting / 4) throw ImportError("it is nested too deeply");
    Term result = product(depth);
    for (;;) {
      const bool adds = accept('+');
      if (!adds && !accept('-')) return result;
      const Term next = product(depth);
      result = shortened(adds ? result + next : result - next);
    }
  }

  Term product(int depth) {
    Term result = operand(depth);
    for (;;) {
      if (accept('*')) {
        result = result * operand(depth);
      } else if (accept('/')) {
        result = formula("{} / {}", {result, operand(depth)});
      } else if (accept('%')) {
        result = formula("mod({}, {})", {result, operand(depth)});
      } else {
        return result;
      }
      result = shortened(result);
    }
  }

  Term operand(int depth) {
    double sign = 1;
    for (bool isNegated = false; (isNegated = accept('-')) || accept('+');) sign = isNegated ? -sign : sign;
    if (accept('(')) return closed(depth) * sign;
    const std::string name = word();
    if (const std::optional<double> number = parseNumber(name)) return std::clamp(*number, -1e9, 1e9) * sign;
    return (accept('(') ? call(name, depth) : variable(name)) * sign;
  }

  Term closed(int depth) {
    Term inside = sum(depth + 1);
    expect(')');
    return inside;
  }

  Term call(const std::string& name, int depth) {
    if (name == "sin" || name == "cos") return formula(name + "({})", {closed(depth)});
    if (name == "rand")
      return accept(')') ? formula("random()") : formula("fract(sin({} * 12.9898) * 43758.5)", {closed(depth)});
    if (name != "step") throw ImportError("it calls " + inQuotes(name));
    const Term edge = sum(depth + 1);
    expect(',');
    return formula("step({}, {})", {edge, closed(depth)});
  }

  Term variable(const std::string& name) {
    for (const std::string& spelling : {name, partName(name, part_)}) {
      if (const auto found = variables_.find(spelling); found != variables_.end()) return found->second;
    }
    for (int i = 0; i < 4; ++i) {
      if (name == "@In" + std::to_string(i) || name == '@' + std::to_string(i + 1))
        return inputParameter(node_.source, i);
    }
    if (name != "@GTime" && name != "@PTime") throw ImportError("it reads " + inQuotes(name));
    if (name == "@GTime" && node_.parent) node_.draft.approximate("@GTime", "it counts from the parent's birth");
    const double delay = node_["CommonValues/Generation/GenerationTimeOffset"].bounds().middle();
    return formula("time") + std::max(delay, 0.0) / kRate;
  }

  [[nodiscard]] Term shortened(const Term& term) const {
    const auto* text = term.as<Formula>();
    return text && text->text.size() > 4 * kLongestFormula ? node_.draft.share("equation", term) : term;
  }

  void skipSpace() { rest_ = trimmed(rest_); }

  bool accept(char wanted) {
    skipSpace();
    if (!rest_.starts_with(wanted)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void expect(char wanted) {
    if (!accept(wanted)) throw ImportError(std::string("it lacks a ") + wanted);
  }

  std::string word() {
    skipSpace();
    const auto* end = std::ranges::find_if_not(
        rest_, [](unsigned char c) { return std::isalnum(c) || c == '@' || c == '.' || c == '_'; });
    std::string taken(rest_.begin(), end);
    if (taken.empty()) throw ImportError("it lacks a name or a number");
    rest_.remove_prefix(taken.size());
    return taken;
  }

  const Node& node_;
  std::string_view rest_;
  std::map<std::string, Term> variables_;
  std::size_t part_ = 0;
  Value first_;
};

}  // namespace

Term declareParameter(Source& source, const std::string& name, Block declaration) {
  std::vector<NamedBlock>& parameters = source.conversion.result.effect.parameters;
  const auto next = std::ranges::lower_bound(parameters, name, {}, &NamedBlock::name);
  if (next == parameters.end() || next->name != name) parameters.insert(next, {name, std::move(declaration)});
  return formula(name);
}

Term inputParameter(Source& source, int index) {
  const std::vector<Element> inputs = source.project["Dynamic/Inputs"].children();
  const double value = index < std::ssize(inputs) ? inputs[index]["Input"].number() : 0;
  return declareParameter(source, "input" + std::to_string(index), blockOf("float", {{"default", rounded(value)}}));
}

Term triggerParameter(Source& source, int index) {
  return declareParameter(source, "trigger" + std::to_string(index),
                          blockOf("float", {{"min", 0}, {"max", 1}, {"help", "Set it to 1 to pull the trigger."}}));
}

std::array<Term, 4> applyEquation(const Node& node, Element reference, const Parts& value) {
  if (const int index = reference.whole(-1); index >= 0) {
    const std::vector<Element> equations = node.source.project["Dynamic/Equations"].children();
    try {
      if (index >= std::ssize(equations)) throw ImportError("the file doesn't hold it");
      const std::string code = equations[index]["Code"].text();
      return Equation(node, code, value).run();
    } catch (const ImportError& error) {
      node.draft.lose("dynamic equation " + std::to_string(index + 1) + ": " + error.what());
    }
  }
  return {value[0], value[1], value[2], value[3]};
}

}  // namespace motes::foreign::effekseer
