#include "widgets/value_conversion.h"

#include <QStringList>
#include <algorithm>
#include <cmath>

#include "document/additions.h"
#include "document/estimates.h"
#include "document/operations.h"
#include "widgets/number_text.h"

namespace motes::editor {
namespace {

std::string formulaFor(const Constant& constant) {
  QStringList parts;
  for (int part = 0; part < constant.width; ++part) parts << shortNumber(constant.parts[part]);
  return (constant.width == 1 ? parts[0] : QString("vec%1(%2)").arg(constant.width).arg(parts.join(", ")))
      .toStdString();
}

}  // namespace

std::vector<Form> formsFor(ValueType type) {
  using enum Form;
  std::vector forms{Constant, Range, Curve, Gradient, Noise, Math, Formula};
  if (type != ValueType::Any) std::erase(forms, type == ValueType::Color ? Curve : Gradient);
  return forms;
}

Constant constantFor(const EffectDesc& effect, const Value& value, const PropertyDecl& property) {
  Constant constant = Estimates(effect).of(value);
  if (property.type != ValueType::Any && constant.width != widthOf(property.type) &&
      (constant.width > 1 || property.type == ValueType::Color)) {
    constant = {widen(constant, property.type), widthOf(property.type)};
  }
  if (constant.hex) return constant;
  for (int index = 0; index < 4; ++index) {
    double& part = constant.parts[index];
    if (formOf(value) != Form::Constant) part = parseNumber(shortNumber(part)).value_or(0);
    part =
        index < constant.width ? std::clamp(property.isWhole ? std::round(part) : part, property.min, property.max) : 0;
  }
  return constant;
}

bool readsParticle(Family family) {
  return family != Family::Spawner && family != Family::Shape && family != Family::Initial &&
         family != Family::Attribute && family != Family::Emitter && family != Family::Link;
}

Value converted(const EffectDesc& effect, const Value& value, Form form, const PropertyDecl& property,
                bool isOfParticle) {
  Value typical{constantFor(effect, value, property)};
  const Form from = formOf(value);
  // A curve becomes a range between two curves, and a range becomes noise between the same ends.
  const std::vector<Value> ends =
      from == Form::Range || from == Form::Noise ? *operandsOf(value) : std::vector{value, value};
  switch (form) {
    case Form::Range: return {Range{ends}};
    case Form::Noise: return {Noise{.ends = ends, .over = isOfParticle ? Over::Age : Over::Time}};
    case Form::Math: return {Math{MathOp::Multiply, {value, numberValue(1)}}};
    case Form::Curve:
    case Form::Gradient: {
      const auto* other = std::get_if<Curve>(&value.form);
      Curve curve = other ? *other : Curve{{{0, typical}, {1, typical}}, isOfParticle ? Over::Life : Over::Time};
      curve.gradient = form == Form::Gradient;
      for (Key& key : curve.keys) {
        if (curve.gradient) key.y = {constantFor(effect, key.y, {.type = ValueType::Color, .min = 0})};
      }
      return {curve};
    }
    case Form::Formula: {
      const bool isName = from == Form::Parameter || from == Form::Named;
      return {Formula{isName ? namesIn(value).front() : formulaFor(std::get<Constant>(typical.form))}};
    }
    default: return typical;
  }
}

Value withType(Value value, ValueType type) {
  forEachValue(value, [type](Value& inner) {
    auto* constant = std::get_if<Constant>(&inner.form);
    if (!constant || constant->width == widthOf(type)) return;
    *constant = {widen(*constant, type), widthOf(type)};
    std::fill(constant->parts.begin() + constant->width, constant->parts.end(), 0);
  });
  // A gradient can only be a colour.
  forEachValue(value, [type](Value& inner) {
    if (auto* curve = std::get_if<Curve>(&inner.form)) curve->gradient = type == ValueType::Color;
  });
  return value;
}

std::string variableNameFor(const EffectDesc& effect, Tag emitter, const std::string& property) {
  if (property != "value" && whyNotVariableName(effect, property).empty()) return property;
  const QString word = toQt(property);
  const std::string owner = nameOfBlock(effect, emitter);
  return owner.empty() ? property : owner + (word.left(1).toUpper() + word.mid(1)).toStdString();
}

}  // namespace motes::editor
