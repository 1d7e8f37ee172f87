#include "app/history_list.h"

#include <QUndoStack>

#include "document/history.h"
#include "theme/theme.h"

namespace motes::editor {

HistoryList::HistoryList() {
  setObjectName("history");
  setFrameShape(QFrame::NoFrame);
  setUniformItemSizes(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  viewport()->setBackgroundRole(QPalette::Window);
  connect(this, &QListWidget::currentRowChanged, this, [this](int row) {
    if (document_ && row >= 0) jumpInHistory(*document_, row);
  });
}

void HistoryList::setDocument(Document* document) {
  if (document_) document_->undoStack()->disconnect(this);
  document_ = document;
  if (document) {
    connect(document->undoStack(), &QUndoStack::indexChanged, this, &HistoryList::refresh);
    connect(document->undoStack(), &QUndoStack::cleanChanged, this, &HistoryList::refresh);
  }
  refresh();
}

void HistoryList::showEvent(QShowEvent* event) {
  QListWidget::showEvent(event);
  refresh();
}

void HistoryList::refresh() {
  const QSignalBlocker quiet(this);
  if (!document_ || !isVisible()) return clear();
  const QUndoStack& steps = *document_->undoStack();
  while (count() > steps.count() + 1) delete takeItem(count() - 1);
  for (int row = 0; row <= steps.count(); ++row) {
    QListWidgetItem* step = row < count() ? item(row) : new QListWidgetItem(this);
    const QString text = row == 0 ? tr("As it was opened") : steps.text(row - 1);
    step->setText(row > 0 && row == steps.cleanIndex() ? tr("%1  (saved)").arg(text) : text);
    step->setForeground(row <= steps.index() ? theme::kText : theme::kDisabledText);
    step->setSizeHint({0, theme::kRowHeight});
  }
  setCurrentRow(steps.index());
}

}  // namespace motes::editor
