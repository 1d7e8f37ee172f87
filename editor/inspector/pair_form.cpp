// The forms that hold two values: a range, noise and maths.
#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <algorithm>

#include "inspector/value_form.h"
#include "theme/theme.h"
#include "widgets/controls.h"

namespace motes::editor {
namespace {

class PairForm : public ValueForm {
 public:
  PairForm(ValueEditor& editor, Form form) : ValueForm(editor) {
    below_ = makeIndented();
    PropertyDecl inner = editor.declaration();
    // Limits and units belong to the result, and say nothing of an operand.
    if (form == Form::Math)
      inner = {.name = inner.name, .type = inner.type, .sliderMin = inner.sliderMin, .sliderMax = inner.sliderMax};
    for (int index = 0; index < 2; ++index) {
      operands_[index] = new ValueEditor(operandName(form, index), inner, editor.context(), editor.depth() + 1);
      below_->layout()->addWidget(operands_[index]);
      connect(operands_[index], &ValueEditor::edited, this,
              [this, index](const Value& value) { setOperand(index, value, operands_[index]->others()); });
      connect(operands_[index], &ValueEditor::finished, &editor, &ValueEditor::finished);
    }
  }

  void refresh() override {
    for (int index = 0; index < 2; ++index)
      operands_[index]->setValue((*operandsOf(editor_.value()))[index], otherOperands(index));
  }

 protected:
  [[nodiscard]] std::vector<Value> otherOperands(int index) const {
    std::vector<Value> operands;
    for (const Value& other : editor_.others()) {
      const bool isAlike = formOf(other) == formOf(editor_.value());
      operands.push_back(isAlike ? (*operandsOf(other))[index] : noValue());
    }
    return operands;
  }

  void setOperand(int index, const Value& operand, const std::vector<Value>& otherOperands) {
    Value value = editor_.value();
    if (!operandsOf(value)) return;
    (*operandsOf(value))[index] = operand;
    std::vector<Value> others = editor_.others();
    for (std::size_t i = 0; i < others.size(); ++i) {
      if (formOf(others[i]) != formOf(value)) others[i] = value;
      (*operandsOf(others[i]))[index] = otherOperands[i];
    }
    editor_.change(value, std::move(others));
  }

 private:
  std::array<ValueEditor*, 2> operands_{};
};

/// Two plain numbers fit on one line. Opened, or when they are anything else, each end has a row.
class RangeForm : public PairForm {
 public:
  explicit RangeForm(ValueEditor& editor)
      : PairForm(editor, Form::Range),
        caption_(makeHint(ValueEditor::tr("Random between"))),
        open_(makeIconButton("chevron-right", ValueEditor::tr("Give each end a form of its own, such as a curve"),
                             "open")) {
    line_ = new QWidget;
    QHBoxLayout* row = makeRow(line_, 3);
    caption_->setWordWrap(false);
    row->addWidget(caption_, 1);
    for (int index = 0; index < 2; ++index) {
      ends_[index] = new NumberField(numberRules(editor.declaration()));
      ends_[index]->setAccessibleName(operandName(Form::Range, index));
      row->addWidget(ends_[index], 1);
      connect(ends_[index], &NumberField::edited, this, [this, index](double number) {
        std::vector<Value> others;
        std::ranges::transform(ends_[index]->others(), std::back_inserter(others), numberValue);
        setOperand(index, numberValue(number), others);
      });
      connect(ends_[index], &NumberField::finished, &editor, &ValueEditor::finished);
    }
    open_->setIconSize({12, 12});
    open_->setFixedWidth(14);
    row->addWidget(open_);
    connect(open_, &QToolButton::clicked, this, [this] {
      isOpen_ = !isOpen_;
      open_->setIcon(theme::icon(isOpen_ ? "chevron-down" : "chevron-right", theme::kDimText));
      refresh();
    });
  }

  void refresh() override {
    PairForm::refresh();
    const std::vector<Value>& ends = as<Range>().ends;
    const bool isPlain = std::ranges::all_of(ends, [](const Value& end) {
      const auto* constant = std::get_if<Constant>(&end.form);
      return constant && constant->width == 1;
    });
    const bool isOneLine = isPlain && !isOpen_;
    for (int index = 0; index < 2; ++index) {
      ends_[index]->setVisible(isOneLine);
      std::vector<double> others;
      for (const Value& other : otherOperands(index)) others.push_back(partsOf(other, ValueType::Float)[0]);
      if (isPlain) ends_[index]->setValue(std::get<Constant>(ends[index].form).parts[0], others);
    }
    caption_->setVisible(!isOneLine);
    open_->setVisible(isPlain);
    below_->setVisible(!isOneLine);
  }

 private:
  QLabel* caption_;
  QToolButton* open_;
  std::array<NumberField*, 2> ends_{};
  bool isOpen_ = false;
};

class NoiseForm : public PairForm {
 public:
  explicit NoiseForm(ValueEditor& editor)
      : PairForm(editor, Form::Noise),
        over_(makeOverBox<Noise>()),
        frequency_(new NumberField({.min = 0, .sliderMax = 10})) {
    line_ = over_;
    auto* row = new FormRow(ValueEditor::tr("Frequency"), editor.depth() + 1);
    row->setWidgets(frequency_);
    below_->layout()->addWidget(row);
    connect(frequency_, &NumberField::edited, this,
            [this](double number) { modify<Noise>([&](Noise& noise) { noise.frequency = number; }); });
    connect(frequency_, &NumberField::finished, &editor, &ValueEditor::finished);
  }

  void refresh() override {
    PairForm::refresh();
    showOver(*over_, as<Noise>().over);
    frequency_->setValue(as<Noise>().frequency);
  }

 private:
  QComboBox* over_;
  NumberField* frequency_;
};

class MathForm : public PairForm {
 public:
  explicit MathForm(ValueEditor& editor) : PairForm(editor, Form::Math), operation_(makeComboBox()) {
    line_ = operation_;
    for (std::size_t index = 0; index < kMathOpNames.size(); ++index)
      operation_->addItem(wordFor(static_cast<MathOp>(index)));
    operation_->setItemData(static_cast<int>(MathOp::Screen),
                            ValueEditor::tr("Moves A towards white, or 1, by the share B."), Qt::ToolTipRole);
    bind(operation_, &Math::op);
  }

  void refresh() override {
    PairForm::refresh();
    operation_->setCurrentIndex(static_cast<int>(as<Math>().op));
  }

 private:
  QComboBox* operation_;
};

}  // namespace

ValueForm* makePairForm(ValueEditor& editor, Form form) {
  if (form == Form::Range) return new RangeForm(editor);
  if (form == Form::Noise) return new NoiseForm(editor);
  return new MathForm(editor);
}

}  // namespace motes::editor
