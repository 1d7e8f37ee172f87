#include "inspector/value_form.h"

#include <QBoxLayout>
#include <QToolButton>
#include <limits>

#include "document/additions.h"
#include "document/estimates.h"
#include "inspector/over_choices.h"
#include "widgets/color_picker.h"
#include "widgets/controls.h"
#include "widgets/formula_field.h"

namespace motes::editor {
namespace {

class NumbersForm : public ValueForm {
 public:
  explicit NumbersForm(ValueEditor& editor)
      : ValueForm(editor), field_(new VectorField(widthOf(editor.shownType()), numberRules(editor.declaration()))) {
    line_ = field_;
    connect(field_, &VectorField::edited, this, &NumbersForm::take);
    connect(field_, &VectorField::finished, &editor, &ValueEditor::finished);
  }

  void refresh() override {
    std::vector<Parts> others;
    for (const Value& other : editor_.others()) others.push_back(partsOf(other, editor_.shownType()));
    field_->setParts(as<Constant>().parts, others);
  }

 private:
  void take(const Parts& parts) {
    if (formOf(editor_.value()) != Form::Constant) return;
    const int width = widthOf(editor_.shownType());
    const auto with = [width](Value value, Parts numbers) {
      std::fill(numbers.begin() + width, numbers.end(), 0);
      value.form = Constant{numbers, width};
      return value;
    };
    std::vector<Value> others;
    for (const Parts& other : field_->others()) others.push_back(with({}, other));
    editor_.change(with(editor_.value(), parts), std::move(others));
  }

  VectorField* field_;
};

class ColorForm : public ValueForm {
 public:
  explicit ColorForm(ValueEditor& editor) : ValueForm(editor), button_(new ColorButton) {
    line_ = button_;
    connect(button_, &ColorButton::edited, this,
            [this](const Constant& color) { modify<Constant>([&](Constant& constant) { constant = color; }); });
    connect(button_, &ColorButton::finished, &editor, &ValueEditor::finished);
  }

  void refresh() override {
    const Parts color = widen(as<Constant>(), ValueType::Color);
    button_->setColor(color);
    button_->setMixed(std::ranges::any_of(
        editor_.others(), [&](const Value& other) { return partsOf(other, ValueType::Color) != color; }));
  }

 private:
  ColorButton* button_;
};

/// A parameter or a named value.
class ReferenceForm : public ValueForm {
 public:
  ReferenceForm(ValueEditor& editor, Form form) : ValueForm(editor), form_(form), names_(makeComboBox()) {
    QToolButton* open = makeIconButton("chevron-right", ValueEditor::tr("Edit what it refers to"));
    line_ = new QWidget;
    QHBoxLayout* row = makeRow(line_, 2);
    row->addWidget(names_, 1);
    row->addWidget(open);
    connect(names_, &QComboBox::textActivated, this, [this](const QString& name) {
      modify<ParameterRef>([&](ParameterRef& reference) { reference.name = name.toStdString(); });
      modify<ValueRef>([&](ValueRef& reference) { reference.name = name.toStdString(); });
      finish();
    });
    connect(open, &QToolButton::clicked, this, [this] {
      Document& document = *editor_.context().document;
      const std::string name = names_->currentText().toStdString();
      if (const NamedBlock* parameter = findParameter(document.effect(), name)) {
        document.reveal(Item::block(parameter->block.tag));
      } else if (findValue(document.effect(), name)) {
        document.reveal(Item::value(name));
      }
    });
  }

  void refresh() override {
    const QString present = summaryOf(editor_.value());
    names_->clear();
    for (const std::string& name : editor_.candidates(form_)) names_->addItem(toQt(name));
    if (names_->findText(present) < 0) names_->addItem(present);
    names_->setCurrentText(present);
  }

 private:
  Form form_;
  QComboBox* names_;
};

class FormulaForm : public ValueForm {
 public:
  explicit FormulaForm(ValueEditor& editor) : ValueForm(editor), field_(new FormulaField) {
    // On a line of its own, since even a short formula is wider than a number.
    below_ = makeIndented();
    below_->layout()->addWidget(field_);
    field_->setNames([this] { return names(); });
    connect(field_, &CodeField::committed, this, [this](const QString& text) {
      modify<Formula>([&](Formula& formula) { formula.text = text.toStdString(); });
      finish();
    });
  }

  void refresh() override {
    field_->setCommitted(toQt(as<Formula>().text));
    const std::optional<FormulaError> error = Estimates(editor_.context().document->effect()).check(as<Formula>().text);
    field_->setErrorColumn(error ? error->column : 0);
  }

 private:
  [[nodiscard]] QList<Completion> names() const {
    const EffectDesc& effect = editor_.context().document->effect();
    QList<Completion> all;
    for (const NamedBlock& parameter : effect.parameters) {
      const std::string_view help = givenText(parameter.block, "help");
      all.push_back(
          {toQt(parameter.name), wordFor(Form::Parameter), !help.empty() ? toQt(help) : helpFor(Form::Parameter)});
    }
    for (const NamedValue& named : effect.values) {
      if (editor_.context().wouldLoop(named.name)) continue;
      all.push_back({toQt(named.name), wordFor(Form::Named), summaryOf(named.value)});
    }
    if (const EmitterDesc* emitter = findEmitter(effect, editor_.context().emitter)) {
      if (hasChain(*emitter)) {
        all.push_back({"chain", wordFor(Family::Attribute), QObject::tr("Which chain the particle is in, from 0.")});
        all.push_back(
            {"along", wordFor(Family::Attribute), QObject::tr("From 0 at the chain's root to 1 at its tip.")});
      }
      for (const NamedBlock& attribute : emitter->attributes) {
        all.push_back({toQt(attribute.name), wordFor(Family::Attribute), wordFor(variableType(attribute.block.type))});
      }
    }
    return all;
  }

  FormulaField* field_;
};

}  // namespace

ValueForm* makeValueForm(ValueEditor& editor, Form form) {
  switch (form) {
    case Form::Constant:
      if (editor.shownType() == ValueType::Color) return new ColorForm(editor);
      return new NumbersForm(editor);
    case Form::Parameter:
    case Form::Named: return new ReferenceForm(editor, form);
    case Form::Formula: return new FormulaForm(editor);
    case Form::Curve:
    case Form::Gradient: return makeCurveForm(editor, form);
    default: return makePairForm(editor, form);
  }
}

void ValueForm::showOver(QComboBox& box, Over present) const {
  const Form form = formOf(editor_.value());
  std::vector<OverChoice> choices = overChoices(editor_, present);
  if (std::ranges::count(choices, present, &OverChoice::over) == 0) {
    choices.push_back({present, ValueEditor::tr("%1 (no use here)").arg(wordFor(present)),
                       ValueEditor::tr("This value has no such thing to follow. Choose another.")});
  }
  box.clear();
  for (const auto& [over, word, help] : choices) {
    // A curve shows what it is, and noise has to say so.
    box.addItem(form == Form::Noise ? wordFor(form) + ' ' + word.toLower() : word, static_cast<int>(over));
    box.setItemData(box.count() - 1, help, Qt::ToolTipRole);
  }
  box.setCurrentIndex(box.findData(static_cast<int>(present)));
  box.setEnabled(choices.size() > 1);
  box.setToolTip(box.currentData(Qt::ToolTipRole).toString());
}

Parts partsOf(const Value& value, ValueType type) {
  constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
  const auto* constant = std::get_if<Constant>(&value.form);
  if (!constant) return {kNone, kNone, kNone, kNone};
  const Parts wide = widen(*constant, type);
  // One number can stand for a vector only if the vector's parts are equal.
  const bool isUneven =
      type == ValueType::Float && std::count(constant->parts.begin(), constant->parts.begin() + constant->width,
                                             constant->parts[0]) < constant->width;
  return isUneven ? Parts{kNone, kNone, kNone, kNone} : wide;
}

}  // namespace motes::editor
