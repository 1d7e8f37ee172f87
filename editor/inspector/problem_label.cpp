#include "inspector/problem_label.h"

#include "widgets/look.h"
#include "widgets/value_words.h"

namespace motes::editor {

ProblemLabel::ProblemLabel(QWidget* parent) : QLabel(parent) {
  setWordWrap(true);
  setTextFormat(Qt::RichText);
  setFont(look::smallFont());
  setContentsMargins(0, 0, 0, theme::kGap);
  hide();
}

void ProblemLabel::showProblems(const Document& document, const std::function<bool(const Problem&)>& isMine) {
  QString html;
  for (const Problem& problem : document.problems()) {
    if (!isMine(problem)) continue;
    const QColor color = problem.diagnostic.severity == Severity::Error ? theme::kError : theme::kWarning;
    html +=
        QString("<div style='color:%1'>%2</div>").arg(color.name(), sentenceFor(problem.diagnostic).toHtmlEscaped());
  }
  setText(html);
  setVisible(!html.isEmpty());
}

}  // namespace motes::editor
