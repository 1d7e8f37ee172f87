#include "app/notice_bar.h"

#include <QLabel>
#include <QPushButton>

#include "document/document_file.h"

namespace motes::editor {

NoticeBar::NoticeBar() : text_(new QLabel), dismiss_(new QPushButton) {
  setObjectName("notice");
  setMovable(false);
  toggleViewAction()->setVisible(false);
  text_->setTextFormat(Qt::PlainText);
  text_->setObjectName("noticeText");
  text_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  // A long message is cut short, rather than pushing the buttons out of sight.
  text_->setMinimumWidth(100);
  auto* reload = new QPushButton(tr("Load the File's Version"));
  reload->setObjectName("reloadFromDisk");
  reload->setToolTip(tr("Undo brings your edits back"));
  dismiss_->setObjectName("dismissNotice");
  addWidget(text_);
  reload_ = addWidget(reload);
  addWidget(dismiss_);
  connect(reload, &QPushButton::clicked, this, [this] { file_->reload(); });
  connect(dismiss_, &QPushButton::clicked, this, [this] { file_->dismissNotice(); });
}

void NoticeBar::showNoticeOf(DocumentFile& file) {
  using Notice = DocumentFile::Notice;
  file_ = &file;
  const Notice notice = file.notice();
  setVisible(notice != Notice::None);
  const QString detail = file.noticeDetail().section('\n', 0, 0);
  switch (notice) {
    case Notice::Recovered:
      text_->setText(tr("The editor didn't close properly last time. Your unsaved edits are back: save to keep them."));
      break;
    case Notice::ChangedOnDisk:
      text_->setText(tr("“%1” has changed on disk, and you have unsaved edits.").arg(file.title()));
      break;
    case Notice::Unreadable:
      text_->setText(tr("The file can no longer be read, so this is its last good version. %1").arg(detail));
      break;
    case Notice::AutosaveFailed: text_->setText(tr("Autosave isn't working, so save often. %1").arg(detail)); break;
    case Notice::None: break;
  }
  text_->setToolTip(file.noticeDetail());
  reload_->setVisible(notice == Notice::ChangedOnDisk);
  dismiss_->setText(notice == Notice::ChangedOnDisk ? tr("Keep Mine") : tr("OK"));
}

}  // namespace motes::editor
