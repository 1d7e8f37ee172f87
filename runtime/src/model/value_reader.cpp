#include <algorithm>
#include <cmath>

#include "model/color.h"
#include "model/formula_text.h"
#include "model/reading.h"
#include "model/unicode.h"
#include "model/value_text.h"

namespace motes {
namespace {

/// Bounds the numbers that no property's limits do, so that each fits a float.
constexpr double kLargest = 1e30;

/// What a value's constants must be.
struct Rules {
  ValueType type = ValueType::Float;
  double min = -kLargest, max = kLargest;
  bool isWhole = false;
};

std::string_view describe(ValueType type) {
  switch (type) {
    case ValueType::Float: return "a number";
    case ValueType::Vec2: return "a list of two numbers";
    case ValueType::Vec3: return "a list of three numbers";
    case ValueType::Color: return R"(a colour ("#rrggbb", "#rrggbbaa", or three or four numbers))";
    default: return "a number, a vector or a colour";
  }
}

bool suits(std::size_t length, ValueType type) {
  if (length < 2 || length > 4) return false;
  return type == ValueType::Any || static_cast<int>(length) == widthOf(type) ||
         (type == ValueType::Color && length == 3);
}

class ValueReader {
 public:
  ValueReader(const DeclaredNames* names, Report& report) : names_(names), report_(report) {}

  Value read(const Json& json, const JsonPointer& at, const Rules& rules) {
    if (!json.object()) return {constant(json, at, rules)};
    if (json.find("min") || json.find("max")) {
      return finish({Range{pair(json, at, "min", "max", rules)}}, json, at, {"min", "max"});
    }
    for (const std::string_view form : {"curve", "gradient"}) {
      if (json.find(form))
        return finish({curve(json, at, rules, form == "gradient")}, json, at, {form, "over", "repeat", "randomStart"});
    }
    if (const Json* given = json.find("param")) {
      const ParameterRef form{name(*given, at / "param", "parameter", &DeclaredNames::parameters)};
      return finish({form}, json, at, {"param"});
    }
    if (const Json* given = json.find("ref")) {
      return finish({ValueRef{name(*given, at / "ref", "value", &DeclaredNames::values)}}, json, at, {"ref"});
    }
    if (const Json* given = json.find("expr")) return finish({formula(*given, at / "expr")}, json, at, {"expr"});
    if (json.find("noise")) return finish({noise(json, at, rules)}, json, at, {"noise", "frequency", "over"});
    if (json.find("math")) return finish({math(json, at, rules)}, json, at, {"math", "a", "b"});
    rejectForm(json, at, rules);
    return {};
  }

  Constant constant(const Json& json, const JsonPointer& at, const Rules& rules) {
    Constant result;
    const Json::Array* items = json.array();
    const bool takesColor = rules.type == ValueType::Color || rules.type == ValueType::Any;
    if (json.number()) {
      result.parts[0] = number(json, at, rules);
    } else if (items && suits(items->size(), rules.type)) {
      result.width = static_cast<int>(items->size());
      for (std::size_t i = 0; i < items->size(); ++i) result.parts[i] = number((*items)[i], at / i, rules);
    } else if (const auto color = json.text() && takesColor ? colorFromHex(*json.text()) : std::nullopt) {
      result = {*color, 4, true};
    } else {
      report_.expected(at, describe(rules.type), json);
    }
    return result;
  }

 private:
  double number(const Json& json, const JsonPointer& at, const Rules& rules = {}) {
    const double* found = json.number();
    if (!found) {
      report_.expected(at, "a number", json);
      return 0;
    }
    if (report_.checkLimits(at, *found, rules.min, rules.max) && rules.isWhole && std::floor(*found) != *found) {
      report_.error(at, "expected a whole number, not " + numberText(*found));
    }
    return *found;
  }

  /// Adds the object's other keys to the value as unknown ones. A second form, as in {"min", "curve"}, is rejected.
  Value finish(Value value, const Json& json, const JsonPointer& at, std::initializer_list<std::string_view> keys) {
    for (const JsonMember& member : *json.object()) {
      if (std::ranges::find(keys, member.key) != keys.end()) continue;
      if (std::ranges::find(kForms, member.key) != std::end(kForms)) {
        report_.reject(at / member.key, "a value has one form, and this one has both " + inQuotes(*keys.begin()) +
                                            " and " + inQuotes(member.key));
      } else {
        value.unknown.push_back(report_.unknownKey(at, member, keys));
      }
    }
    return value;
  }

  void rejectForm(const Json& json, const JsonPointer& at, const Rules& rules) {
    const Json::Object& members = *json.object();
    const auto found = std::ranges::find_if(members, [](const JsonMember& member) {
      return member.key != "over" && member.key != "repeat" && member.key != "randomStart";
    });
    if (found == members.end() || json.find("x") || json.find("r")) {
      report_.expected(at, describe(rules.type), json);
    } else if (report_.choice(at / found->key, "form of value", found->key, kForms)) {
      report_.reject(at / found->key, "keys are written in lower case, and " + inQuotes(found->key) + " is not");
    }
  }

  std::vector<Value> pair(const Json& json, const JsonPointer& at, std::string_view first, std::string_view second,
                          const Rules& rules) {
    const auto operand = [&](std::string_view key) {
      if (const Json* given = json.find(key)) return read(*given, at / key, rules);
      report_.reject(at, "the key " + inQuotes(key) + " is missing");
      return Value{};
    };
    std::vector<Value> both(2);
    both[0] = operand(first);
    both[1] = operand(second);
    return both;
  }

  Over over(const Json& json, const JsonPointer& at, Over defaultValue) {
    const Json* given = json.find("over");
    const auto choice = given ? report_.choice(at / "over", "choice", *given, kOverNames) : std::nullopt;
    return choice ? static_cast<Over>(*choice) : defaultValue;
  }

  bool flag(const Json& json, const JsonPointer& at, std::string_view key) {
    const Json* given = json.find(key);
    if (given && !given->flag()) report_.expected(at / key, "true or false", *given);
    return given && given->flag() && *given->flag();
  }

  Curve curve(const Json& json, const JsonPointer& at, Rules rules, bool isGradient) {
    Curve result{.over = over(json, at, Curve{}.over),
                 .gradient = isGradient,
                 .repeats = flag(json, at, "repeat"),
                 .randomStart = flag(json, at, "randomStart")};
    if (result.randomStart && !result.repeats)
      report_.error(at / "randomStart", R"(only a curve with "repeat": true can start at random)");
    const std::string_view form = isGradient ? "gradient" : "curve";
    const JsonPointer listPointer = at / form;
    if (isGradient && rules.type != ValueType::Color && rules.type != ValueType::Any) {
      report_.reject(listPointer, R"(a gradient gives a colour, which this is not; use a "curve")");
      return result;
    }
    if (isGradient) rules = {ValueType::Color, std::max(rules.min, 0.0), rules.max};
    const Json::Array* keys = json.find(form)->array();
    if (!keys || keys->empty()) {
      report_.expected(listPointer, "a list of keys such as [[0, 1], [1, 0]]", *json.find(form));
      return result;
    }
    result.keys.reserve(keys->size());
    for (std::size_t i = 0; i < keys->size(); ++i) {
      const std::size_t errorsBefore = report_.errorCount();
      result.keys.push_back(key((*keys)[i], listPointer / i, rules));
      if (i > 0 && report_.errorCount() == errorsBefore && result.keys[i].x < result.keys[i - 1].x) {
        report_.error(listPointer / i, "keys go in order of x, and " + numberText(result.keys[i].x) + " follows " +
                                           numberText(result.keys[i - 1].x));
      }
    }
    return result;
  }

  Key key(const Json& json, const JsonPointer& at, const Rules& rules) {
    const Json::Array* items = json.array();
    if (!items || (items->size() != 2 && items->size() != 3 && items->size() != 5)) {
      report_.expected(at, "a key: [x, y], [x, y, ease] or [x, y, ease, slope in, slope out]", json);
      return {};
    }
    const auto numberAt = [&](std::size_t i) { return number((*items)[i], at / i); };
    Key result{.x = numberAt(0), .y = read((*items)[1], at / 1, rules)};
    if (items->size() > 2) {
      result.ease = static_cast<Ease>(report_.choice(at / 2, "ease", (*items)[2], kEaseNames).value_or(0));
    }
    if (items->size() > 3) result.tangents = Tangents{numberAt(3), numberAt(4)};
    return result;
  }

  std::string name(const Json& json, const JsonPointer& at, std::string_view noun,
                   std::vector<std::string_view> DeclaredNames::* list) {
    const std::string* text = json.text();
    if (!text) {
      report_.expected(at, "a name", json);
      return {};
    }
    if (names_ && !std::ranges::binary_search(names_->*list, std::string_view(*text))) {
      report_.unknownName(at, noun, *text, names_->*list);
    }
    return *text;
  }

  Formula formula(const Json& json, const JsonPointer& at) {
    const std::string* text = json.text();
    if (!text) {
      report_.expected(at, "a formula in quotes", json);
      return {};
    }
    if (characterCount(*text) > kMaxFormulaLength) {
      report_.error(at, "the formula is longer than the limit of 4096 characters");
    }
    return {*text};
  }

  Noise noise(const Json& json, const JsonPointer& at, const Rules& rules) {
    Noise result{.ends = std::vector<Value>(2)};
    result.over = over(json, at, result.over);
    const JsonPointer endsPointer = at / "noise";
    const Json::Array* ends = json.find("noise")->array();
    if (ends && ends->size() == 2) {
      for (std::size_t i = 0; i < 2; ++i) result.ends[i] = read((*ends)[i], endsPointer / i, rules);
    } else {
      report_.expected(endsPointer, "a list of the two values to wander between", *json.find("noise"));
    }
    if (const Json* given = json.find("frequency")) result.frequency = number(*given, at / "frequency", {.min = 0});
    return result;
  }

  Math math(const Json& json, const JsonPointer& at, const Rules& rules) {
    const auto op = report_.choice(at / "math", "operation", *json.find("math"), kMathOpNames);
    // The property's limits bound the result, and say nothing of an operand.
    return {static_cast<MathOp>(op.value_or(0)), pair(json, at, "a", "b", {.type = rules.type})};
  }

  static constexpr std::string_view kForms[] = {"min", "max",  "curve", "gradient", "param",
                                                "ref", "expr", "noise", "math"};

  const DeclaredNames* names_;
  Report& report_;
};

}  // namespace

Value readValue(const Json& json, const JsonPointer& at, const PropertyDecl& property, const DeclaredNames* names,
                Report& report) {
  const Rules rules{property.type, property.min, property.max, property.isWhole};
  if (property.kind == PropertyKind::Fixed && json.object()) {
    report.reject(at, "this property can't vary; expected " + std::string(describe(property.type)));
    return {};
  }
  return ValueReader(names, report).read(json, at, rules);
}

Result<Value> readValue(std::string_view text, const PropertyDecl& property) {
  const Result<JsonDocument> document = parseJson(text, {});
  if (!document) return document.error();
  Report report({});
  Value value = readValue(document->root, {}, property, nullptr, report);
  if (report.errorCount() > 0) return Error{report.finish()};
  return value;
}

}  // namespace motes
