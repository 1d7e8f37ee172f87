// The fields of a ready-made pixel node: its picture, and a value for each input.
#pragma once

#include <QWidget>
#include <vector>

namespace motes::editor {

class AssetPicker;
class Document;
class ValueEditor;
struct PixelNode;
struct PixelRecipe;

/// It is hidden while the named value at `index` is anything else.
class PixelNodeForm : public QWidget {
 public:
  PixelNodeForm(Document& document, int index);

  void refresh();

 private:
  void build(const PixelNode& node);
  void choosePicture(const QString& file);

  Document& document_;
  int index_;
  const PixelRecipe* recipe_ = nullptr;
  QWidget* fields_ = nullptr;
  AssetPicker* picker_ = nullptr;
  std::vector<ValueEditor*> editors_;
};

}  // namespace motes::editor
