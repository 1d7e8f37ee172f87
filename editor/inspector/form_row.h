// One labelled line of the inspector.
#pragma once

#include <QWidget>
#include <functional>

class QHBoxLayout;
class QLabel;
class QMenu;
class QToolButton;
class QVBoxLayout;

namespace motes::editor {

/// A label, a field and a menu button on one line, with room below for more. Fields line up at any `depth`.
class FormRow : public QWidget {
  Q_OBJECT

 public:
  static constexpr int kIndent = 10;

  explicit FormRow(QString label, int depth = 0);

  [[nodiscard]] const QString& label() const { return label_; }
  [[nodiscard]] int depth() const { return depth_; }
  /// A value that differs from its default has a bright label and, under the pointer, a button to reset it.
  void setChanged(bool isChanged, bool canReset);
  /// A note for a field that has no way of its own to show that the selected things differ.
  void showMixedNote(bool isShown);
  /// Replaces what is on the line, and what is below it. Either may be null.
  void setWidgets(QWidget* field, QWidget* below = nullptr);
  /// `fill` adds to whatever the row itself offers. A right-click opens the menu, with a button or without.
  void setMenu(std::function<void(QMenu&)> fill, bool hasButton);
  /// Gives the keyboard to its first field.
  void focusField();

 signals:
  void resetWanted();

 protected:
  virtual void fillMenu(QMenu& /*menu*/) {}
  [[nodiscard]] QToolButton* menuButton() const { return menuButton_; }

  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void enterEvent(QEnterEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  /// A long label pushes its field along or, if that would leave the field too little, has a line to itself.
  [[nodiscard]] int labelWidth() const;
  [[nodiscard]] bool isLabelAlone() const;
  QMenu* buildMenu();
  void showReset();

  QString label_;
  int depth_;
  bool isChanged_ = false, canReset_ = false;
  std::function<void(QMenu&)> fill_;
  QVBoxLayout* column_;
  QHBoxLayout* line_;
  QToolButton* menuButton_;
  QToolButton* reset_ = nullptr;
  QLabel* mixedNote_ = nullptr;
  QWidget* field_ = nullptr;
  QWidget* below_ = nullptr;
};

/// A column for the rows within a row, indented by one step.
QWidget* makeIndented();

}  // namespace motes::editor
