// A number, vector or colour in any of its forms.
#pragma once

#include <QPointer>

#include "document/document.h"
#include "inspector/form_row.h"
#include "widgets/number_field.h"
#include "widgets/value_words.h"

namespace motes::editor {

class ValueForm;

/// Where a value stands, which decides what it may refer to.
struct ValueContext {
  QPointer<Document> document;
  Tag emitter = 0;             ///< Whose attributes its formulas can read.
  int namedValue = -1;         ///< The index of the named value that it is part of, which it must not refer back to.
  bool isOfParticle = true;    ///< Whether a new curve should run over a particle's life, and not over time.
  QString mergeKey{};          ///< Joins a new parameter and the edit that uses it into one undo step.
  bool isLiteralOnly = false;  ///< Only a constant, or a range or a gradient of constants, can stand here.
  Tag block = 0;               ///< With `property`, where the outermost value is. 0 within a named value.
  std::string property{};

  /// Whether referring to that named value from here would make a cycle.
  [[nodiscard]] bool wouldLoop(const std::string& name) const;
};

/// Stands among an editor's others for one that has nothing in that place.
Value noValue();
NumberRules numberRules(const PropertyDecl& property);

/// Its menu switches the form. The values within a form get editors of their own, so that forms nest.
class ValueEditor : public FormRow {
  Q_OBJECT

 public:
  ValueEditor(const QString& label, PropertyDecl property, ValueContext context, int depth);

  [[nodiscard]] const Value& value() const { return value_; }
  /// Keeps its widgets unless the form differs. `others` are the values of whatever is selected with it.
  void setValue(const Value& value, std::vector<Value> others = {});
  /// As the last edit has left them.
  [[nodiscard]] const std::vector<Value>& others() const { return others_; }

  // For the editor's ValueForm.
  [[nodiscard]] const PropertyDecl& declaration() const { return property_; }
  [[nodiscard]] const ValueContext& context() const { return context_; }
  /// The type that the value has, which for one number that fills a vector is Float.
  [[nodiscard]] ValueType shownType() const { return shownType_; }
  /// The parameters or named values that may stand here.
  [[nodiscard]] std::vector<std::string> candidates(Form form) const;
  [[nodiscard]] bool isMixed() const;
  void change(const Value& value, std::vector<Value> others);
  /// Gives the others that value too.
  void change(const Value& value) { change(value, std::vector(others_.size(), value)); }
  /// Changes the value and ends the gesture, so that the change is an undo step of its own.
  void replace(const Value& value);

 signals:
  void edited(const motes::Value& value);
  void finished();

 protected:
  void fillMenu(QMenu& menu) override;

 private:
  /// Converts the value and each of the others, as an undo step of its own.
  void convertEach(const std::function<Value(const Value&)>& convert);
  void addReferenceMenu(QMenu& menu, Form form);
  void addTypeMenu(QMenu& menu);
  void addPatternMenu(QMenu& menu);
  void extractTo(Form form);
  void extractToPoint();

  PropertyDecl property_;
  ValueContext context_;
  Value value_;
  std::vector<Value> others_;
  Form form_ = Form::Constant;
  ValueType shownType_ = ValueType::Float;
  ValueForm* fields_ = nullptr;
};

}  // namespace motes::editor
