// Problems, shown beside what has them.
#pragma once

#include <QLabel>

#include "document/document.h"

namespace motes::editor {

/// Hidden while it has nothing to say. A key that this version doesn't know gets a link that removes it.
class ProblemLabel : public QLabel {
  Q_OBJECT

 public:
  ProblemLabel();

  void showProblems(Document& document, const std::function<bool(const Problem&)>& isMine);

 private:
  Document* document_ = nullptr;
  std::vector<Problem> shown_;
};

}  // namespace motes::editor
