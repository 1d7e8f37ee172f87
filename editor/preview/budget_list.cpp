#include "preview/budget_list.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

#include "document/document.h"
#include "theme/theme.h"
#include "widgets/controls.h"
#include "widgets/number_field.h"

namespace motes::editor {
namespace {

struct Target {
  const char* key;
  const char* title;
  CostLimits usual;
};

// Starting points for one effect among the many of a frame. A team will have its own.
const Target kTargets[] = {{"desktop", QT_TR_NOOP("Desktop"), {20000, 1, 16, 10, 16, 1080}},
                           {"console", QT_TR_NOOP("Console"), {10000, 0.6, 8, 6, 12, 1080}},
                           {"web", QT_TR_NOOP("Web"), {5000, 0.4, 4, 3, 8, 900}},
                           {"mobile", QT_TR_NOOP("Mobile"), {1500, 0.2, 2, 1.5, 6, 720}}};

struct Measure {
  const char *name, *title, *unit;
  double CostLimits::* limit;
  bool isWhole;
};

const Measure kMeasures[] = {
    {"particles", QT_TR_NOOP("Particles"), "", &CostLimits::particles, true},
    {"milliseconds", QT_TR_NOOP("Time"), "ms", &CostLimits::milliseconds, false},
    {"mebibytes", QT_TR_NOOP("Memory"), "MiB", &CostLimits::mebibytes, false},
    {"megapixels", QT_TR_NOOP("Pixels"), QT_TR_NOOP("million"), &CostLimits::megapixels, false},
    {"drawCalls", QT_TR_NOOP("Draw calls"), "", &CostLimits::drawCalls, true},
    {"screenHeight", QT_TR_NOOP("Screen height"), "px", &CostLimits::screenHeight, true}};
const std::span kLimited(kMeasures, 5);

/// In the units of the limits.
CostLimits spentOf(const Costs& costs, const CostLimits& limits) {
  return {costs.particles, costs.seconds * 1000, costs.bytes / (1 << 20),
          costs.fill * limits.screenHeight * limits.screenHeight / 1e6, costs.drawCalls};
}

void colorText(QWidget& widget, const QColor& color) {
  const QString sheet = QString("%1 { color: %2; }").arg(widget.metaObject()->className(), color.name());
  if (widget.styleSheet() != sheet) widget.setStyleSheet(sheet);
}

}  // namespace

BudgetList::BudgetList() {
  QVBoxLayout* column = makeColumn(this, 0, {0, 4, theme::kGap, 0});
  column->addWidget(makeHint(tr("Budgets")));
  for (std::size_t target = 0; target < std::size(kTargets); ++target) {
    QToolButton* line = lines_.emplace_back(makeTextButton("check", {}));
    line->setObjectName(QString("budget ") + kTargets[target].key);
    line->setToolTip(tr("The most that it has cost since the last edit, against the nearest limit. Click to set them"));
    column->addWidget(line, 0, Qt::AlignLeft);
    connect(line, &QToolButton::clicked, this, [this, target] { showLimits(target); });
  }
  setFixedWidth(fontMetrics().horizontalAdvance(tr("Desktop: draw calls 1000%")) + 40);
}

void BudgetList::setPreview(Preview* preview) {
  preview_ = preview;
  connections_ = std::make_unique<QObject>();
  if (!preview) return;
  connect(&preview->stage(), &StageLoader::changed, connections_.get(), [this] { refresh(); });
  showCosts({});
}

void BudgetList::showCosts(const Costs& costs) {
  costs_ = costs;
  refresh();
}

CostLimits BudgetList::limitsOf(std::size_t target) const {
  const std::map<std::string, CostLimits>& own = preview_->stage().settings().budgets;
  CostLimits limits = kTargets[target].usual;
  const auto given = own.find(kTargets[target].key);
  for (const Measure& measure : kMeasures) {
    if (given != own.end() && given->second.*measure.limit > 0) limits.*measure.limit = given->second.*measure.limit;
  }
  return limits;
}

void BudgetList::refresh() {
  for (std::size_t target = 0; target < lines_.size(); ++target) {
    const CostLimits limits = limitsOf(target), spent = spentOf(costs_, limits);
    const auto shareOf = [&](const Measure& measure) { return spent.*measure.limit / limits.*measure.limit; };
    const Measure& nearest = *std::ranges::max_element(kLimited, {}, shareOf);
    const bool isOver = shareOf(nearest) > 1;
    QToolButton& line = *lines_[target];
    line.setText(tr("%1: %2 %3%")
                     .arg(tr(kTargets[target].title), tr(nearest.title).toLower(),
                          QLocale().toString(std::ceil(shareOf(nearest) * 100 - 1e-6) + 0.0, 'f', 0)));
    line.setIcon(isOver ? theme::icon("error", theme::kError) : theme::icon("check", theme::kGood));
    colorText(line, isOver ? theme::kError : theme::kText);
  }
}

void BudgetList::showLimits(std::size_t target) {
  auto* form = new QWidget;
  auto* grid = new QGridLayout(form);
  grid->setVerticalSpacing(theme::kGap);
  grid->addWidget(makeHint(tr("Limit")), 0, 1);
  grid->addWidget(makeHint(tr("Cost")), 0, 2, Qt::AlignRight);
  const CostLimits limits = limitsOf(target), spent = spentOf(costs_, limits);
  Document* document = &preview_->document();
  for (int row = 1; const Measure& measure : kMeasures) {
    auto* field = new NumberField({measure.isWhole ? 1 : 0.001, 1e9, 0, 2 * kTargets[target].usual.*measure.limit,
                                   measure.isWhole, tr(measure.unit)});
    field->setObjectName(measure.name);
    field->setValue(limits.*measure.limit);
    field->setMinimumWidth(130);
    grid->addWidget(new QLabel(tr(measure.title)), row, 0);
    grid->addWidget(field, row, 1);
    if (row <= std::ssize(kLimited)) {
      auto* cost = new QLabel(QLocale().toString(spent.*measure.limit, 'f', measure.isWhole ? 0 : 2));
      const auto judge = [cost, used = spent.*measure.limit](double limit) {
        colorText(*cost, used > limit ? theme::kError : theme::kDimText);
      };
      judge(field->value());
      connect(field, &NumberField::edited, cost, judge);
      grid->addWidget(cost, row, 2, Qt::AlignRight);
    }
    ++row;
    connect(field, &NumberField::edited, document, [this, document, target, limit = measure.limit](double value) {
      CostLimits changed = limitsOf(target);
      changed.*limit = value;
      const auto keep = [&](StageSettings& stage) {
        stage.budgets[kTargets[target].key] = changed;
        if (changed == kTargets[target].usual) stage.budgets.erase(kTargets[target].key);
      };
      editStage(*document, tr("Change budget"), keep, "budget");
    });
    connect(field, &NumberField::finished, document, &Document::endGesture);
  }
  showPopup(form, lines_[target]);
}

}  // namespace motes::editor
