// Several lines of code.
#pragma once

#include <QPlainTextEdit>

namespace motes::editor {

/// Ctrl+Enter or leaving the field commits, and Escape goes back. Tab moves on, so the keyboard is never trapped.
class CodeField : public QPlainTextEdit {
  Q_OBJECT

 public:
  /// It grows with its text from `leastLines` on, and scrolls once it is long.
  explicit CodeField(int leastLines = 5);

  /// Leaves alone whatever the user is typing.
  void setCommitted(const QString& text);

 signals:
  void committed(const QString& text);

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

  void commit();

 private:
  void fitHeight();

  int leastLines_;
  QString committed_;
};

}  // namespace motes::editor
