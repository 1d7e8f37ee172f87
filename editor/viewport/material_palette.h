// A grid's materials as chips to paint with.
#pragma once

#include <QWidget>

#include "authoring/model.h"

class QAbstractButton;

namespace motes::editor {

class PaintBrush;

/// A click takes up the brush with that material, a double click edits it, and the last chip adds one.
class MaterialPalette : public QWidget {
 public:
  explicit MaterialPalette(PaintBrush& brush);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void refresh();
  void addChip(const Block& material);
  void showMenu(const std::string& name, QPoint position);
  void offerMaterials();
  /// In rows, as words are. The palette is as tall as they need.
  void arrange();

  PaintBrush& brush_;
  std::vector<Block> materials_;
  std::vector<QAbstractButton*> chips_;  ///< One for each of those.
  QAbstractButton* add_;
};

}  // namespace motes::editor
