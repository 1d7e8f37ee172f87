#include "preview/conditions_panel.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

#include "preview/preview.h"
#include "theme/theme.h"
#include "widgets/quantities.h"

namespace motes::editor {
namespace {

enum Column { kName, kParticles, kTime, kMemory, kDropped, kColumns };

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

/// Nothing has been timed until the effect has played.
QString timeText(double seconds) { return seconds > 0 ? formatMilliseconds(seconds) : "–"; }

void fillRow(QTreeWidgetItem& row, const QString& name, const EmitterStats& stats) {
  row.setText(kName, name);
  row.setText(kParticles, formatCount(stats.alive));
  row.setText(kTime, timeText(stats.seconds));
  row.setText(kMemory, formatBytes(stats.bytes));
  row.setText(kDropped, formatCount(stats.dropped));
  row.setForeground(kDropped, stats.dropped > 0 ? theme::kWarning : theme::kDimText);
}

}  // namespace

ConditionsPanel::ConditionsPanel(QWidget* parent) : QWidget(parent), costs_(new QTreeWidget) {
  costs_->setObjectName("costs");
  costs_->setHeaderLabels({tr("Emitter"), tr("Particles"), tr("Time"), tr("Memory"), tr("Dropped")});
  costs_->headerItem()->setToolTip(
      kTime, tr("Processor time here for each 60th of a second played, summed over all threads and copies"));
  costs_->headerItem()->setToolTip(kDropped, tr("Births for which the emitter's capacity had no room"));
  for (int column = kParticles; column < kColumns; ++column) {
    costs_->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
  }
  costs_->header()->setSectionResizeMode(QHeaderView::Stretch);
  costs_->setRootIsDecorated(false);
  costs_->setFrameShape(QFrame::NoFrame);
  costs_->setSelectionMode(QAbstractItemView::NoSelection);
  costs_->setFocusPolicy(Qt::NoFocus);

  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(makeControls(), 0, Qt::AlignTop);
  layout->addWidget(costs_, 1);
  refresh_.setSingleShot(true);
  connect(&refresh_, &QTimer::timeout, this, &ConditionsPanel::showCosts);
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
  seconds_.clear();
  if (!preview) return;
  connect(preview, &Preview::stateChanged, connections_.get(), [this] { showConditions(); });
  connect(preview, &Preview::frameReady, connections_.get(), [this] { addFrame(); });
  showConditions();
  addFrame();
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

void ConditionsPanel::addFrame() {
  const Frame& frame = preview_->frame();
  seconds_.resize(frame.emitters.size() + 1);
  // Only frames of play are timed: a seek's last slice says nothing of what a game would pay.
  const double played = frame.time - std::exchange(lastTime_, frame.time);
  for (std::size_t i = 0; i < seconds_.size() && preview_->isPlaying() && played > 0 && played < 1; ++i) {
    const double seconds = i < frame.emitters.size() ? frame.emitters[i].stats.seconds * Preview::kFrameSeconds / played
                                                     : frame.extractSeconds;
    seconds_[i] += (seconds - seconds_[i]) * (seconds_[i] == 0 ? 1 : 0.15);
  }
  if (!refresh_.isActive()) refresh_.start(250);
}

void ConditionsPanel::showCosts() {
  if (!preview_ || seconds_.size() != preview_->frame().emitters.size() + 1) return;
  const std::vector<Frame::Emitter>& emitters = preview_->frame().emitters;
  const int count = static_cast<int>(emitters.size());
  const std::vector<Frame::Grid>& grids = preview_->frame().grids;
  const int rows = count + 2 + static_cast<int>(grids.size());
  if (std::exchange(emitterRows_, count) != count || costs_->topLevelItemCount() != rows) {
    costs_->clear();
    for (int i = 0; i < rows; ++i) {
      auto* row = new QTreeWidgetItem(costs_);
      row->setSizeHint(kName, {0, 20});
      for (int column = kParticles; column < kColumns; ++column)
        row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
      if (i > 0 && i <= count) row->setIcon(kName, theme::icon("emitter", theme::emitterColor(i - 1)));
      if (i > count + 1) row->setIcon(kName, theme::icon("sand", theme::kGrid));
    }
  }
  EmitterStats total{.seconds = seconds_.back()};
  for (int i = 0; i < count; ++i) {
    EmitterStats stats = emitters[i].stats;
    stats.seconds = seconds_[i];
    fillRow(*costs_->topLevelItem(i + 1), QString::fromStdString(emitters[i].name), stats);
    total.alive += stats.alive;
    total.seconds += stats.seconds;
    total.bytes += stats.bytes;
    total.dropped += stats.dropped;
  }
  costs_->topLevelItem(count + 1)->setText(kName, tr("Draw list"));
  costs_->topLevelItem(count + 1)->setText(kTime, timeText(seconds_.back()));
  for (int i = 0; i < std::ssize(grids); ++i) {
    QTreeWidgetItem& row = *costs_->topLevelItem(count + 2 + i);
    row.setText(kName, QString::fromStdString(grids[i].name));
    const GridStats& stats = grids[i].stats;
    row.setText(kParticles, tr("%1% awake").arg(100 * stats.awakeChunks / std::max<std::size_t>(stats.chunks, 1)));
    row.setText(kMemory, formatBytes(stats.bytes));
    total.bytes += stats.bytes;
  }
  fillRow(*costs_->topLevelItem(0), tr("Total"), total);
  QFont bold = font();
  bold.setWeight(QFont::DemiBold);
  for (int column = kName; column < kColumns; ++column) costs_->topLevelItem(0)->setFont(column, bold);
}

}  // namespace motes::editor
