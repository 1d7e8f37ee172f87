// The brush's settings and the material palette, under the viewport's toolbar.
#pragma once

#include <QWidget>

class QButtonGroup;
class QHBoxLayout;
class QToolButton;

namespace motes::editor {

class NumberField;
class PaintBrush;

/// It shows only while the effect has a grid.
class BrushBar : public QWidget {
 public:
  explicit BrushBar(PaintBrush& brush);

 private:
  void addShapes(QHBoxLayout& row);
  void addPlane(QHBoxLayout& row);
  void showMenu(QToolButton* button);
  void refresh();

  PaintBrush& brush_;
  QButtonGroup *targets_, *shapes_, *axes_;
  NumberField* width_ = nullptr;
  NumberField* layer_ = nullptr;
  QWidget* plane_;
};

}  // namespace motes::editor
