// A strip under the tabs, for news about the file that shouldn't interrupt.
#pragma once

#include <QToolBar>

class QLabel;
class QPushButton;

namespace motes::editor {

class DocumentFile;

class NoticeBar : public QToolBar {
 public:
  NoticeBar();

  /// Shows the file's notice, or hides if it has none.
  void showNoticeOf(DocumentFile& file);

 private:
  DocumentFile* file_ = nullptr;
  QLabel* text_;
  QPushButton* dismiss_;
  QAction* reload_ = nullptr;
};

}  // namespace motes::editor
