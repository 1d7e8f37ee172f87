#include "preview/conditions_panel.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QPushButton>

#include "preview/budget_list.h"
#include "preview/cost_table.h"
#include "preview/preview.h"
#include "theme/theme.h"
#include "widgets/quantities.h"

namespace motes::editor {
namespace {

QComboBox* makeChoice(const char* name, const QString& help, const QList<std::pair<QString, int>>& choices) {
  auto* box = new QComboBox;
  box->setObjectName(name);
  box->setToolTip(help);
  for (const auto& [text, value] : choices) box->addItem(text, value);
  return box;
}

QDoubleSpinBox* makeNumber(const char* name, const QString& unit, const QString& help) {
  auto* box = new QDoubleSpinBox;
  box->setObjectName(name);
  box->setRange(0, 999);
  box->setDecimals(0);
  box->setSuffix(unit);
  box->setToolTip(help);
  box->setKeyboardTracking(false);
  box->setButtonSymbols(QAbstractSpinBox::NoButtons);
  box->setMinimumHeight(theme::kRowHeight);
  return box;
}

}  // namespace

ConditionsPanel::ConditionsPanel(QWidget* parent) : QWidget(parent), costs_(new CostTable), budgets_(new BudgetList) {
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(makeControls(), 0, Qt::AlignTop);
  layout->addWidget(costs_, 1);
  layout->addWidget(budgets_, 0, Qt::AlignTop);
  connect(costs_, &CostTable::peaksChanged, budgets_, &BudgetList::showCosts);
}

QWidget* ConditionsPanel::makeControls() {
  using Motion = Conditions::Motion;
  frameRate_ = makeChoice("frameRate", tr("How often the game updates the world"),
                          {{tr("The display's"), 0},
                           {tr("30 a second"), 30},
                           {tr("20 a second"), 20},
                           {tr("10 a second"), 10},
                           {tr("5 a second"), 5}});
  motion_ = makeChoice("motion", tr("How the game moves the effect"),
                       {{tr("Still"), static_cast<int>(Motion::Still)},
                        {tr("Moving"), static_cast<int>(Motion::Circle)},
                        {tr("Teleporting"), static_cast<int>(Motion::Teleport)}});
  copies_ = makeChoice("copies", tr("How many play at once, each with a seed of its own"),
                       {{"1", 1}, {"10", 10}, {"100", 100}, {"300", 300}, {formatCount(1000), 1000}});
  quality_ = makeChoice("quality", tr("The game's quality tier. Emitters of a higher one don't play."),
                        {{tr("High"), static_cast<int>(Quality::High)},
                         {tr("Medium"), static_cast<int>(Quality::Medium)},
                         {tr("Low"), static_cast<int>(Quality::Low)}});
  hitches_ = new QCheckBox(tr("Hitches"));
  hitches_->setObjectName("hitches");
  hitches_->setToolTip(tr("Every two seconds, one frame takes 400 ms"));
  speed_ = makeNumber("motionSpeed", " m/s", tr("How fast it goes round its circle"));
  spacing_ = makeNumber("spacing", tr(" m apart"), tr("The distance between copies"));
  reset_ = new QPushButton(tr("Reset"));
  reset_->setObjectName("resetConditions");

  auto* controls = new QWidget;
  auto* grid = new QGridLayout(controls);
  grid->setHorizontalSpacing(theme::kMargin);
  grid->setVerticalSpacing(theme::kGap);
  const std::tuple<QString, QComboBox*, QWidget*> rows[] = {{tr("Frame rate"), frameRate_, hitches_},
                                                            {tr("Emitter"), motion_, speed_},
                                                            {tr("Copies"), copies_, spacing_},
                                                            {tr("Quality"), quality_, reset_}};
  for (int row = 0; const auto& [text, choice, extra] : rows) {
    auto* label = new QLabel(text);
    label->setProperty("dim", true);
    grid->addWidget(label, row, 0);
    grid->addWidget(choice, row, 1);
    grid->addWidget(extra, row++, 2);
    connect(choice, &QComboBox::activated, this, &ConditionsPanel::apply);
  }
  connect(hitches_, &QCheckBox::clicked, this, &ConditionsPanel::apply);
  for (const QDoubleSpinBox* box : {speed_, spacing_})
    connect(box, &QDoubleSpinBox::valueChanged, this, &ConditionsPanel::apply);
  connect(reset_, &QPushButton::clicked, this,
          [this] { preview_->changePlayback([](Preview::Playback& playback) { playback.conditions = {}; }); });
  return controls;
}

void ConditionsPanel::setPreview(Preview* preview) {
  preview_ = preview;
  connections_ = std::make_unique<QObject>();
  budgets_->setPreview(preview);
  costs_->setPreview(preview);
  if (!preview) return;
  connect(preview, &Preview::stateChanged, connections_.get(), [this] { showConditions(); });
  showConditions();
}

void ConditionsPanel::apply() {
  preview_->changePlayback([this](Preview::Playback& playback) {
    playback.conditions = {.framesPerSecond = frameRate_->currentData().toInt(),
                           .hitches = hitches_->isChecked(),
                           .motion = static_cast<Conditions::Motion>(motion_->currentData().toInt()),
                           .speed = speed_->value(),
                           .copies = copies_->currentData().toInt(),
                           .spacing = spacing_->value(),
                           .quality = static_cast<Quality>(quality_->currentData().toInt())};
  });
}

void ConditionsPanel::showConditions() {
  const Conditions& conditions = preview_->playback().conditions;
  frameRate_->setCurrentIndex(frameRate_->findData(conditions.framesPerSecond));
  motion_->setCurrentIndex(motion_->findData(static_cast<int>(conditions.motion)));
  copies_->setCurrentIndex(copies_->findData(conditions.copies));
  quality_->setCurrentIndex(quality_->findData(static_cast<int>(conditions.quality)));
  hitches_->setChecked(conditions.hitches);
  for (const auto& [box, value] : {std::pair(speed_, conditions.speed), std::pair(spacing_, conditions.spacing)}) {
    const QSignalBlocker blocker(box);
    if (box->value() != value) box->setValue(value);
  }
  speed_->setEnabled(conditions.motion == Conditions::Motion::Circle);
  spacing_->setEnabled(conditions.copies > 1);
  reset_->setEnabled(conditions != Conditions{});
}

}  // namespace motes::editor
