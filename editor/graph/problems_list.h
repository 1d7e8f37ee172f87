// The effect's errors and warnings.
#pragma once

#include <QListWidget>
#include <QPointer>

#include "document/document.h"

namespace motes::editor {

/// Errors come first. A click or Enter jumps to the node and the property.
class ProblemsList : public QListWidget {
  Q_OBJECT

 public:
  ProblemsList();

  /// Null shows nothing.
  void setDocument(Document* document);
  /// Those that the preview has found, besides the document's own.
  void setOtherProblems(std::vector<Problem> problems);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void refresh();
  void jump(const QListWidgetItem* item);

  QPointer<Document> document_;
  std::vector<Problem> others_, shown_;
};

}  // namespace motes::editor
