// Several lines of code.
#pragma once

#include <QPlainTextEdit>

namespace motes::editor {

/// Ctrl+Enter or leaving the field commits, and Escape goes back. Tab moves on, so the keyboard is never trapped.
class CodeField : public QPlainTextEdit {
  Q_OBJECT

 public:
  CodeField();

  /// Leaves alone whatever the user is typing.
  void setCommitted(const QString& text);

 signals:
  void committed(const QString& text);

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

 private:
  void commit();
  void fitHeight();

  QString committed_;
};

}  // namespace motes::editor
