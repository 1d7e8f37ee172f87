// The steps of a document's history, to jump through.
#pragma once

#include <QListWidget>
#include <QPointer>

#include "document/document.h"

namespace motes::editor {

/// A click, or Up and Down, goes to a step. Those after the present one are dim, until an edit replaces them.
class HistoryList : public QListWidget {
 public:
  HistoryList();

  void setDocument(Document* document);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void refresh();

  QPointer<Document> document_;
};

}  // namespace motes::editor
