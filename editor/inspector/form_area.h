// A scrolling page of fields.
#pragma once

#include <QScrollArea>

namespace motes::editor {

/// The widgets within `root` that Tab stops at, in reading order.
QList<QWidget*> tabStops(QWidget* root);

/// Tab follows the reading order however the fields were made, and Enter presses a button.
class FormArea : public QScrollArea {
 public:
  FormArea();

  /// Retires the page that it had.
  void setPage(QWidget* page);

 protected:
  bool focusNextPrevChild(bool isNext) override;
  void keyPressEvent(QKeyEvent* event) override;
};

}  // namespace motes::editor
