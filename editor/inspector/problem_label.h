// Problems, shown beside what has them.
#pragma once

#include <QLabel>

#include "document/document.h"

namespace motes::editor {

/// Hidden while it has nothing to say.
class ProblemLabel : public QLabel {
  Q_OBJECT

 public:
  explicit ProblemLabel(QWidget* parent = nullptr);

  void showProblems(const Document& document, const std::function<bool(const Problem&)>& isMine);
};

}  // namespace motes::editor
