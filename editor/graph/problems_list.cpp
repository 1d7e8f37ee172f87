#include "graph/problems_list.h"

#include <QPainter>
#include <algorithm>

#include "document/additions.h"
#include "graph/problem_delegate.h"
#include "library/module_entries.h"
#include "theme/theme.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

/// Such as "sparks › Drag › Rate".
QString breadcrumbOf(const Document& document, const Problem& problem) {
  if (problem.item.kind == Item::Kind::Value) return toQt(problem.item.name);
  QStringList steps;
  if (!problem.property.empty()) steps << titleOf(problem.property);
  BlockLocation location;
  for (Tag tag = problem.item.tag; const Block* block = document.find(tag, &location); tag = location.parent) {
    const QString name = toQt(nameOfBlock(document.effect(), tag));
    if (location.family != Family::Emitter)
      steps.prepend(name.isEmpty() ? titleOfRow(document, *block, location.family) : name);
  }
  if (problem.emitter != 0) steps.prepend(toQt(nameOfBlock(document.effect(), problem.emitter)));
  const GridDesc* grid = findGrid(document.effect(), problem.item.tag);
  if (grid && grid->settings.tag != problem.item.tag) steps.prepend(toQt(grid->name()));
  return steps.join(" › ");
}

}  // namespace

ProblemsList::ProblemsList() {
  setItemDelegate(new ProblemDelegate(this));
  setFrameShape(QFrame::NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setMouseTracking(true);
  viewport()->setBackgroundRole(QPalette::Window);
  connect(this, &QListWidget::itemClicked, this, &ProblemsList::jump);
  connect(this, &QListWidget::itemActivated, this, &ProblemsList::jump);
}

void ProblemsList::setDocument(Document* document) {
  if (document_) document_->disconnect(this);
  document_ = document;
  if (document) {
    connect(document, &Document::problemsChanged, this, &ProblemsList::refresh);
    connect(document, &Document::changed, this, [this](const Change& change) {
      if (change.structure) refresh();
    });
    connect(document, &QObject::destroyed, this, &ProblemsList::refresh);
  }
  refresh();
}

void ProblemsList::setOtherProblems(std::vector<Problem> problems) {
  if (others_ == problems) return;
  others_ = std::move(problems);
  refresh();
}

void ProblemsList::refresh() {
  clear();
  shown_ = document_ ? document_->problems() : std::vector<Problem>();
  if (document_) shown_.insert(shown_.end(), others_.begin(), others_.end());
  std::ranges::stable_partition(shown_,
                                [](const Problem& problem) { return problem.diagnostic.severity == Severity::Error; });
  for (const Problem& problem : shown_) {
    const bool isError = problem.diagnostic.severity == Severity::Error;
    auto* item =
        new QListWidgetItem(isError ? theme::icon("error", theme::kError) : theme::icon("warning", theme::kWarning),
                            sentenceFor(problem.diagnostic), this);
    QStringList location{breadcrumbOf(*document_, problem), toQt(problem.diagnostic.pointer)};
    location.removeAll(QString());
    item->setData(DetailDelegate::kDetailRole, location.join("  ·  "));
    item->setToolTip("<qt>" + item->text().toHtmlEscaped() + "<br>" + toQt(problem.diagnostic.pointer).toHtmlEscaped());
  }
  viewport()->update();
}

void ProblemsList::jump(const QListWidgetItem* item) {
  const Problem problem = shown_[row(item)];
  document_->reveal(problem.item, problem.item.kind == Item::Kind::Value ? "value" : problem.property);
}

void ProblemsList::paintEvent(QPaintEvent* event) {
  QListWidget::paintEvent(event);
  if (count() > 0 || !document_) return;
  QPainter painter(viewport());
  painter.setPen(theme::kDimText);
  painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No problems"));
}

}  // namespace motes::editor
