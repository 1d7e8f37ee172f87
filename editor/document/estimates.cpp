#include "document/estimates.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "authoring/custom_module.h"
#include "document/additions.h"

namespace motes::editor {
namespace {

/// Deeper than any valid effect, and shallow enough for the stack.
constexpr int kMaxDepth = 200;

Constant widened(const Constant& constant, int width) {
  return constant.width == width ? constant : Constant{widen(constant, static_cast<ValueType>(width - 1)), width};
}

double apply(MathOp op, double a, double b) {
  switch (op) {
    case MathOp::Add: return a + b;
    case MathOp::Subtract: return a - b;
    case MathOp::Multiply: return a * b;
    case MathOp::Divide: return b == 0 ? 0 : a / b;
    case MathOp::Min: return std::min(a, b);
    case MathOp::Max: return std::max(a, b);
    default: return a + (1 - a) * b;
  }
}

/// A curve of constants, at an x of a half.
Constant middleOf(Curve curve) {
  Constant middle{.width = curve.gradient ? 4 : 1};
  for (const Key& key : curve.keys) middle.width = std::max(middle.width, std::get<Constant>(key.y.form).width);
  for (Key& key : curve.keys) key.y = {widened(std::get<Constant>(key.y.form), middle.width)};
  for (int part = 0; part < middle.width; ++part) middle.parts[part] = evaluateCurve(curve.keys, 0.5, part);
  return middle;
}

}  // namespace

Constant Estimates::of(const Value& value) {
  if (const auto* constant = std::get_if<Constant>(&value.form)) return *constant;
  if (const auto* parameter = std::get_if<ParameterRef>(&value.form))
    return ofName(parameter->name).value_or(Constant{});
  if (const auto* named = std::get_if<ValueRef>(&value.form)) return ofName(named->name).value_or(Constant{});
  if (const auto* formula = std::get_if<Formula>(&value.form)) {
    const auto result = evaluate(formula->text);
    return std::holds_alternative<Constant>(result) ? std::get<Constant>(result) : Constant{};
  }
  if (const auto* curve = std::get_if<Curve>(&value.form)) {
    if (curve->over == Over::Random && !curve->keys.empty()) {
      Curve plain = *curve;
      for (Key& key : plain.keys) key.y = {of(key.y)};
      return middleOf(plain);
    }
    Constant highest;
    double greatest = -1;
    int width = curve->gradient ? 4 : 1;
    for (const Key& key : curve->keys) {
      const Constant y = of(key.y);
      const double size = std::hypot(y.parts[0], y.parts[1], y.parts[2]) * (y.width == 4 ? y.parts[3] : 1);
      width = std::max(width, y.width);
      if (size <= greatest) continue;
      greatest = size;
      highest = y;
    }
    return widened(highest, width);
  }
  const Constant first = of(operandsOf(value)->front()), second = of(operandsOf(value)->back());
  Constant result{.width = std::max(first.width, second.width)};
  const auto* math = std::get_if<Math>(&value.form);
  if (!math && first == second) return first;
  for (int part = 0; part < result.width; ++part) {
    const double a = widened(first, result.width).parts[part], b = widened(second, result.width).parts[part];
    result.parts[part] = math ? apply(math->op, a, b) : (a + b) / 2;
  }
  // Beside a colour, a number or three of them leave its alpha alone.
  if (math && (first.width == 4) != (second.width == 4)) result.parts[3] = (first.width == 4 ? first : second).parts[3];
  return result;
}

std::optional<Constant> Estimates::ofName(std::string_view name) {
  if (const auto known = named_.find(name); known != named_.end()) return known->second;
  const Value* value = findValue(*effect_, name);
  int width = 1;
  const auto consider = [&](const NamedBlock& variable, FixedFamily family, const char* property) {
    if (value || variable.name != name) return;
    value = std::get_if<Value>(propertyOf(variable.block, family, property));
    width = widthOf(variableType(variable.block.type));
  };
  for (const NamedBlock& parameter : effect_->parameters) consider(parameter, Family::Parameter, "default");
  for (const EmitterDesc& emitter : effect_->emitters) {
    for (const NamedBlock& attribute : emitter.attributes) consider(attribute, Family::Attribute, "initial");
  }
  const auto mayHaveChain = [](const EmitterDesc& emitter) {
    return hasChain(emitter) || std::ranges::any_of(emitter.modules, isCustomModule);
  };
  if (!value && (name == "chain" || name == "along") && std::ranges::any_of(effect_->emitters, mayHaveChain))
    return Constant{{0.5}};
  if (!value) return std::nullopt;
  Constant& estimate = named_[std::string(name)];  // A cycle finds this 0, and ends.
  if (depth_ < kMaxDepth) {
    ++depth_;
    const Constant found = of(*value);
    estimate = widened(found, std::max(found.width, width));
    --depth_;
  }
  return estimate;
}

std::variant<Constant, FormulaError> Estimates::evaluate(const std::string& formula) {
  const auto lookUp = [this](std::string_view name) -> std::optional<Constant> {
    // The effect's own names hide the built-in ones.
    if (const std::optional<Constant> own = ofName(name)) return own;
    const auto variables = formulaVariables();
    if (const auto word = std::ranges::find(variables, name, &FormulaWord::name); word != variables.end()) {
      int width = 1;
      if (word->signature.find("vec2") != std::string_view::npos) width = 2;
      if (word->signature.find("vec3") != std::string_view::npos) width = 3;
      if (word->signature.find("vec4") != std::string_view::npos) width = 4;
      return Constant{{0.5, 0.5, 0.5, 1}, width};
    }
    return std::nullopt;
  };
  return authoring::evaluateFormula(formula, lookUp);
}

std::optional<FormulaError> Estimates::check(const std::string& formula) {
  const auto result = evaluate(formula);
  const auto* error = std::get_if<FormulaError>(&result);
  return error ? std::optional(*error) : std::nullopt;
}

bool hasChain(const EmitterDesc& emitter) { return std::ranges::count(emitter.modules, "chain", &Block::type) > 0; }

bool fits(ValueType given, ValueType wanted) {
  return given == wanted || given == ValueType::Float || wanted == ValueType::Any ||
         (given == ValueType::Vec3 && wanted == ValueType::Color);
}

std::vector<std::string> namesIn(const Value& value) {
  std::set<std::string> names;
  forEachValue(const_cast<Value&>(value), [&](const Value& inner) {
    if (const auto* parameter = std::get_if<ParameterRef>(&inner.form)) names.insert(parameter->name);
    if (const auto* named = std::get_if<ValueRef>(&inner.form)) names.insert(named->name);
    if (const auto* formula = std::get_if<Formula>(&inner.form)) {
      for (const FormulaToken& token : tokenizeFormula(formula->text)) {
        if (token.kind == FormulaToken::Kind::Variable) names.emplace(token.text);
      }
    }
  });
  return {names.begin(), names.end()};
}

bool dependsOn(const EffectDesc& effect, const std::string& name, const std::string& other) {
  std::set<std::string> seen{name};
  for (std::vector<std::string> pending{name}; !pending.empty();) {
    const Value* value = findValue(effect, pending.back());
    pending.pop_back();
    for (const std::string& used : value ? namesIn(*value) : std::vector<std::string>()) {
      if (seen.insert(used).second) pending.push_back(used);
    }
  }
  return seen.contains(other);
}

}  // namespace motes::editor
