// Typing a formula.
#pragma once

#include <QList>
#include <functional>

#include "widgets/code_field.h"

class QCompleter;
class QStandardItemModel;

namespace motes::editor {

struct Completion {
  QString word;
  QString detail;  ///< A signature, or what kind of name it is.
  QString help;
  bool isFunction = false;
};

/// It wraps, and grows to show the whole formula. Enter commits, and Shift+Enter starts a line. It completes the word
/// being typed (Ctrl+Space lists all), and marks the column of an error.
class FormulaField : public CodeField {
  Q_OBJECT

 public:
  FormulaField();

  /// Gives the effect's own names, which join the language's functions and variables.
  void setNames(std::function<QList<Completion>()> names) { names_ = std::move(names); }
  /// From 1, or 0 for no error.
  void setErrorColumn(int column);
  [[nodiscard]] int errorColumn() const { return errorColumn_; }

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  bool focusNextPrevChild(bool isNext) override;
  void focusInEvent(QFocusEvent* event) override;

 private:
  [[nodiscard]] int wordStart() const;
  /// Selects the word that the error is at.
  [[nodiscard]] QTextCursor errorWord() const;
  void markError();
  void offerCompletions(bool isAsked);
  void complete(const QModelIndex& index);

  std::function<QList<Completion>()> names_;
  QStandardItemModel* words_;
  QCompleter* completer_;
  int errorColumn_ = 0;
};

}  // namespace motes::editor
