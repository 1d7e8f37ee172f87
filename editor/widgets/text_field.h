// One line of text that is committed whole.
#pragma once

#include <QLineEdit>

namespace motes::editor {

/// Enter or leaving the field commits, and Escape goes back. With nothing typed, Undo and Redo reach the window.
class TextField : public QLineEdit {
  Q_OBJECT

 public:
  TextField();

  /// Leaves alone whatever the user is typing.
  void setCommitted(const QString& text);
  /// `check` returns why a text is refused, or an empty string if it is good.
  void setCheck(std::function<QString(const QString&)> check) { check_ = std::move(check); }
  /// Takes in what is being typed. False if it is refused.
  bool commit();
  /// Why the last text was refused. Empty once the user types again.
  [[nodiscard]] const QString& refusal() const { return refusal_; }
  [[nodiscard]] QSize minimumSizeHint() const override;

 signals:
  void committed(const QString& text);

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

  [[nodiscard]] bool isTyping() const { return isTyping_; }
  void revert();
  void explain(const QString& message);

 private:
  std::function<QString(const QString&)> check_;
  QString committed_;
  QString refusal_;
  bool isTyping_ = false;
};

}  // namespace motes::editor
