#include "inspector/problem_label.h"

#include <algorithm>

#include "theme/theme.h"
#include "widgets/value_words.h"

namespace motes::editor {

ProblemLabel::ProblemLabel() {
  setWordWrap(true);
  setTextFormat(Qt::RichText);
  setFont(theme::smallFont());
  setContentsMargins(0, 0, 0, theme::kGap);
  hide();
  connect(this, &QLabel::linkActivated, this, [this](const QString& link) {
    const Problem problem = shown_[link.toInt()];
    document_->edit(tr("Remove unknown key"), [&](EffectDesc& effect) {
      Block* block = findBlock(effect, problem.item.tag);
      if (block) std::erase_if(block->unknown, [&](const UnknownKey& key) { return key.name == problem.property; });
    });
  });
}

void ProblemLabel::showProblems(Document& document, const std::function<bool(const Problem&)>& isMine) {
  QString html;
  document_ = &document;
  shown_.clear();
  for (const Problem& problem : document.problems()) {
    if (!isMine(problem)) continue;
    QString text = sentenceFor(problem.diagnostic).toHtmlEscaped();
    const Block* block = document.find(problem.item.tag);
    if (block && std::ranges::count(block->unknown, problem.property, &UnknownKey::name) > 0) {
      text += QString(" <a href='%1'>%2</a>").arg(shown_.size()).arg(tr("Remove it"));
    }
    const QColor color = problem.diagnostic.severity == Severity::Error ? theme::kError : theme::kWarning;
    html += QString("<div style='color:%1'>%2</div>").arg(color.name(), text);
    shown_.push_back(problem);
  }
  setText(html);
  setVisible(!html.isEmpty());
}

}  // namespace motes::editor
