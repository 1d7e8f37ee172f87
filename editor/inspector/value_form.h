// The widgets of one form of value.
#pragma once

#include <QComboBox>

#include "inspector/value_editor.h"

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

  /// Changes the value within its form, which keeps its unknown keys. A widget that is on its way out may still
  /// send a change after the form has become another, and that is dropped.
  template <class Alternative, class Change>
  void modify(Change change) {
    Value value = editor_.value();
    auto* form = std::get_if<Alternative>(&value.form);
    if (!form) return;
    change(*form);
    editor_.change(value);
  }

  /// Makes the box, whose items are in the enum's order, choose that member of the form.
  template <class Alternative, class Enum>
  void bind(QComboBox* box, Enum Alternative::* member) {
    connect(box, &QComboBox::activated, this, [this, member](int index) {
      modify<Alternative>([&](Alternative& form) { form.*member = static_cast<Enum>(index); });
      finish();
    });
  }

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

/// Lists what a curve or noise can run along, in the order of Over.
QComboBox* makeOverBox(Form form);

}  // namespace motes::editor
