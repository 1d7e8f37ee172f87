// Choosing another version to play beside the document's, and how to show the two.
#pragma once

#include <QMenu>

namespace motes::editor {

class Preview;
class Viewport;

class CompareMenu : public QMenu {
 public:
  CompareMenu(Viewport& viewport, QWidget* parent);

  void setPreview(Preview* preview);

 private:
  void compareWithNow();
  void compareWithFile(const QString& path, const QString& title);

  Viewport& viewport_;
  Preview* preview_ = nullptr;
};

}  // namespace motes::editor
