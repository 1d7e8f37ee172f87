#include "inspector/value_editor.h"

#include <QMenu>
#include <QToolButton>

#include "document/additions.h"
#include "document/estimates.h"
#include "document/targets.h"
#include "inspector/value_form.h"
#include "inspector/value_patterns.h"
#include "preview/world_point.h"
#include "theme/theme.h"
#include "widgets/value_clipboard.h"
#include "widgets/value_conversion.h"

namespace motes::editor {
namespace {

/// Shows the current choice in bold. A tick would be hidden by its icon.
void markPresent(QAction* action, bool isPresent) {
  if (isPresent) action->setFont(theme::strongFont());
}

}  // namespace

bool ValueContext::wouldLoop(const std::string& name) const {
  const EffectDesc& effect = document->effect();
  return namedValue >= 0 && dependsOn(effect, name, effect.values[namedValue].name);
}

Value noValue() { return {Formula{}}; }

NumberRules numberRules(const PropertyDecl& property) {
  return {property.min,
          property.max,
          property.sliderMin,
          property.sliderMax,
          property.isWhole || property.kind == PropertyKind::Integer,
          toQt(property.unitName)};
}

ValueEditor::ValueEditor(const QString& label, PropertyDecl property, ValueContext context, int depth)
    : FormRow(label, depth), property_(std::move(property)), context_(std::move(context)) {
  setMenu({}, true);
}

void ValueEditor::setValue(const Value& value, std::vector<Value> others) {
  if (!context_.document) return;
  value_ = value;
  others_ = std::move(others);
  const Form form = formOf(value_);
  const ValueType type = Estimates(context_.document->effect()).typeOf(value_);
  const ValueType shownType = type == ValueType::Float || property_.type == ValueType::Any ? type : property_.type;
  const bool hasNewType = std::exchange(shownType_, shownType) != shownType;
  if (!fields_ || form != form_ || (hasNewType && (form == Form::Constant || form == Form::Curve))) {
    form_ = form;
    if (fields_) fields_->deleteLater();
    fields_ = makeValueForm(*this, form);
    setWidgets(fields_->line(), fields_->below());
    if (property_.kind == PropertyKind::Varying) {
      const bool isPlain = form == Form::Constant;
      menuButton()->setIcon(
          theme::icon(isPlain ? "chevron-down" : iconFor(form), isPlain ? theme::kDimText : theme::kAccent));
      menuButton()->setToolTip(tr("%1. Click for a range, a curve, a formula and more.").arg(wordFor(form)));
    }
  }
  fields_->refresh();
  showMixedNote(isMixed() && form != Form::Constant && form != Form::Range);
}

bool ValueEditor::isMixed() const {
  return std::ranges::any_of(others_, [&](const Value& other) { return other != value_; });
}

void ValueEditor::change(const Value& value, std::vector<Value> others) {
  setValue(value, std::move(others));
  emit edited(value);
}

void ValueEditor::convertEach(const std::function<Value(const Value&)>& convert) {
  const Value value = convert(value_);
  std::vector<Value> others = others_;
  for (Value& other : others) other = other == noValue() ? value : convert(other);
  change(value, std::move(others));
  emit finished();
}

void ValueEditor::replace(const Value& value) {
  change(value);
  emit finished();
}

std::vector<std::string> ValueEditor::candidates(Form form) const {
  const EffectDesc& effect = context_.document->effect();
  std::vector<std::string> names;
  if (form == Form::Parameter) {
    for (const NamedBlock& parameter : effect.parameters) {
      if (parameter.block.type != "texture" && fits(variableType(parameter.block.type), property_.type))
        names.push_back(parameter.name);
    }
    return names;
  }
  Estimates estimates(effect);
  for (const NamedValue& named : effect.values) {
    if (fits(estimates.typeOf(named.value), property_.type) && !context_.wouldLoop(named.name)) {
      names.push_back(named.name);
    }
  }
  return names;
}

void ValueEditor::fillMenu(QMenu& menu) {
  if (property_.kind == PropertyKind::Varying) {
    for (const Form form : formsFor(property_.type)) {
      const bool isPlain = form == Form::Constant || (depth() == 0 && (form == Form::Range || form == Form::Gradient));
      if (context_.isLiteralOnly && !isPlain) continue;
      const QIcon icon = theme::icon(iconFor(form), form == form_ ? theme::kAccent : theme::kText);
      QAction* action = menu.addAction(icon, wordFor(form), this, [this, form] {
        convertEach([&](const Value& value) {
          if (formOf(value) == form) return value;
          return converted(context_.document->effect(), value, form, property_, context_.isOfParticle);
        });
        if (form == Form::Formula) focusField();
      });
      action->setToolTip(helpFor(form));
      markPresent(action, form == form_);
    }
    if (!context_.isLiteralOnly && property_.type == ValueType::Float) addPatternMenu(menu);
    if (!context_.isLiteralOnly) addReferenceMenu(menu, Form::Parameter);
    if (!context_.isLiteralOnly) addReferenceMenu(menu, Form::Named);
    menu.addSeparator();
  }
  addTypeMenu(menu);
  menu.addAction(theme::icon("copy"), tr("Copy"), this, [this] { copyValue(value_); });
  const std::optional<Value> copied = copiedValue(property_);
  menu.addAction(theme::icon("paste"), tr("Paste"), this, [this, copied] { replace(*copied); })
      ->setEnabled(copied.has_value());
}

void ValueEditor::addPatternMenu(QMenu& menu) {
  QMenu* patterns = menu.addMenu(theme::icon("line"), tr("Pattern"));
  patterns->setToolTipsVisible(true);
  const Family family = locationOf(context_.document->effect(), context_.block).family;
  const bool hasParticle = family != Family::Spawner && family != Family::Emitter && family != Family::Link;
  for (const ValuePattern& pattern : valuePatterns(hasParticle)) {
    const auto apply = [this, pattern](const Value& value) {
      return pattern.around(constantFor(context_.document->effect(), value, property_).parts[0], property_);
    };
    patterns->addAction(pattern.title, this, [this, apply] { convertEach(apply); })->setToolTip(pattern.help);
  }
}

void ValueEditor::addReferenceMenu(QMenu& menu, Form form) {
  QMenu* names = menu.addMenu(theme::icon(iconFor(form), form == form_ ? theme::kAccent : theme::kText), wordFor(form));
  markPresent(names->menuAction(), form == form_);
  for (const std::string& name : candidates(form)) {
    const Value reference = form == Form::Parameter ? Value{ParameterRef{name}} : Value{ValueRef{name}};
    markPresent(names->addAction(toQt(name), this, [this, reference] { replace(reference); }), reference == value_);
  }
  names->addSeparator();
  QAction* fresh =
      names->addAction(theme::icon("add"), form == Form::Parameter ? tr("New parameter") : tr("New value node"), this,
                       [this, form] { extractTo(form); });
  fresh->setEnabled(form == Form::Named || shownType_ != ValueType::Vec2);
  if (form == Form::Parameter && property_.type == ValueType::Vec3 && property_.unitName == "m")
    names->addAction(theme::icon("add"), tr("New point in the world"), this, &ValueEditor::extractToPoint);
}

void ValueEditor::addTypeMenu(QMenu& menu) {
  if (property_.type == ValueType::Float || form_ == Form::Formula || form_ == Form::Parameter ||
      form_ == Form::Named || form_ == Form::Gradient) {
    return;
  }
  QMenu* types = menu.addMenu(tr("Type"));
  for (const ValueType type : {ValueType::Float, ValueType::Vec2, ValueType::Vec3, ValueType::Color}) {
    const bool isAny = property_.type == ValueType::Any;
    if (!isAny && type != ValueType::Float && type != property_.type) continue;
    const QString word = type == ValueType::Float && !isAny ? tr("One number for all parts") : wordFor(type);
    QAction* action = types->addAction(
        word, this, [this, type] { convertEach([&](const Value& value) { return withType(value, type); }); });
    action->setCheckable(true);
    action->setChecked(type == shownType_);
  }
}

void ValueEditor::extractToPoint() {
  std::string name;
  context_.document->edit(tr("Add parameter"), context_.mergeKey, [&](EffectDesc& effect) {
    name = addPointParameter(effect);
    const Parts place = widen(constantFor(effect, value_, property_), ValueType::Vec3);
    effect.parameters.back().block.set({"default", Value{pointInWorld(*context_.document, place)}});
  });
  replace({ParameterRef{name}});
}

void ValueEditor::extractTo(Form form) {
  const Value present = value_;
  std::string name;
  context_.document->edit(
      form == Form::Parameter ? tr("Add parameter") : tr("Add value node"), context_.mergeKey, [&](EffectDesc& effect) {
        const std::string wanted = variableNameFor(effect, context_.emitter, property_.name);
        name = form == Form::Parameter ? addParameter(effect, wanted, constantFor(effect, present, property_))
                                       : addValue(effect, wanted, present);
      });
  replace(form == Form::Parameter ? Value{ParameterRef{name}} : Value{ValueRef{name}});
}

}  // namespace motes::editor
