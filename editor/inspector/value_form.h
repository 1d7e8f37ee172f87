// The widgets of one form of value.
#pragma once

#include <QComboBox>

#include "inspector/value_editor.h"
#include "widgets/controls.h"
#include "widgets/vector_field.h"

namespace motes::editor {

/// A child of its ValueEditor, which takes ownership of the widgets `line` and `below`.
class ValueForm : public QObject {
 public:
  /// Shows the editor's value, which has this form.
  virtual void refresh() = 0;

  [[nodiscard]] QWidget* line() const { return line_; }
  [[nodiscard]] QWidget* below() const { return below_; }

 protected:
  explicit ValueForm(ValueEditor& editor) : QObject(&editor), editor_(editor) {}

  template <class Alternative>
  [[nodiscard]] const Alternative& as() const {
    return std::get<Alternative>(editor_.value().form);
  }

  /// Changes the value within its form, which keeps its unknown keys, and likewise each of the others. One of another
  /// form becomes a copy. A widget that is on its way out may still
  /// send a change after the form has become another, and that is dropped.
  template <class Alternative, class Change>
  void modify(Change change) {
    Value value = editor_.value();
    auto* form = std::get_if<Alternative>(&value.form);
    if (!form) return;
    change(*form);
    std::vector<Value> others = editor_.others();
    for (Value& other : others) {
      if (formOf(other) != formOf(value)) other = value;
      change(std::get<Alternative>(other.form));
    }
    editor_.change(value, std::move(others));
  }

  /// Makes the box, whose items are in the enum's order, choose that member of the form.
  template <class Alternative, class Enum>
  void bind(QComboBox* box, Enum Alternative::* member) {
    connect(box, &QComboBox::activated, this, [this, member](int index) {
      modify<Alternative>([&](Alternative& form) { form.*member = static_cast<Enum>(index); });
      finish();
    });
  }

  /// A box for what a curve or noise runs along, whose items' data are of Over.
  template <class Alternative>
  QComboBox* makeOverBox() {
    QComboBox* box = makeComboBox();
    box->setObjectName("over");
    connect(box, &QComboBox::activated, this, [this, box] {
      const auto over = static_cast<Over>(box->currentData().toInt());
      modify<Alternative>([over](Alternative& form) { form.over = over; });
      finish();
    });
    return box;
  }
  /// Lists only what means something here, and `present`.
  void showOver(QComboBox& box, Over present) const;

  void finish() { emit editor_.finished(); }

  ValueEditor& editor_;
  QWidget* line_ = nullptr;
  QWidget* below_ = nullptr;
};

ValueForm* makeValueForm(ValueEditor& editor, Form form);
/// A range, noise or maths.
ValueForm* makePairForm(ValueEditor& editor, Form form);
/// A curve or a gradient.
ValueForm* makeCurveForm(ValueEditor& editor, Form form);

/// Its numbers as that type has them, or NaN if it is no such constant.
Parts partsOf(const Value& value, ValueType type);

}  // namespace motes::editor
