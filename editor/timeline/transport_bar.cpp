#include "timeline/transport_bar.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QMenu>
#include <QProgressBar>

#include "preview/preview.h"
#include "theme/theme.h"
#include "timeline/signal_sounds.h"
#include "widgets/actions.h"

namespace motes::editor {
namespace {

using Playback = Preview::Playback;

/// Takes a decimal comma or point, whatever the locale.
class TimeBox : public QDoubleSpinBox {
 public:
  QValidator::State validate(QString& text, int& position) const override {
    text.replace(',', '.').replace(".", locale().decimalPoint());
    return QDoubleSpinBox::validate(text, position);
  }
};

}  // namespace

TransportBar::TransportBar() : menu_(new QMenu(tr("&Playback"), this)), sounds_(new SignalSounds(this)) {
  addTransport();
  menu_->addSeparator();
  addSeparator();
  addOptions();

  addProgress();
}

void TransportBar::addTransport() {
  const auto add = [this](const ActionSpec& spec, void (*run)(Preview&)) {
    QAction* action = editor::addAction(*menu_, spec, [this, run](bool) { run(*preview_); });
    addAction(action);
    return action;
  };
  add({"restart", tr("Restart"), "restart", Qt::CTRL | Qt::Key_R}, [](Preview& preview) { preview.restart(); });
  add({"jumpBack", tr("Back One Second"), "jump-back", Qt::Key_BracketLeft},
      [](Preview& preview) { preview.seek(preview.time() - 1); });
  add({"stepBack", tr("Back One Frame"), "step-back", Qt::Key_Comma}, [](Preview& preview) { preview.step(-1); });
  play_ = add({"play", tr("Play or Pause"), "pause", Qt::Key_P},
              [](Preview& preview) { preview.setPlaying(!preview.isPlaying()); });
  add({"stepForward", tr("Forward One Frame"), "step-forward", Qt::Key_Period},
      [](Preview& preview) { preview.step(1); });
  add({"jumpForward", tr("Forward One Second"), "jump-forward", Qt::Key_BracketRight},
      [](Preview& preview) { preview.seek(preview.time() + 1); });

  time_ = new TimeBox;
  time_->setObjectName("time");
  time_->setToolTip(tr("The time. Type one to go there."));
  time_->setRange(0, Preview::kMaxSeconds);
  time_->setSuffix(" s");
  time_->setButtonSymbols(QAbstractSpinBox::NoButtons);
  time_->setAlignment(Qt::AlignRight);
  time_->setKeyboardTracking(false);
  time_->setFocusPolicy(Qt::ClickFocus);
  time_->setFixedHeight(theme::kRowHeight);
  connect(time_, &QDoubleSpinBox::valueChanged, this, [this](double time) {
    preview_->setPlaying(false);
    preview_->seek(time);
  });
  connect(time_, &QDoubleSpinBox::editingFinished, this, [this] {
    if (time_->hasFocus()) time_->clearFocus();
  });
  addWidget(time_);
}

void TransportBar::addOptions() {
  const auto add = [this](const ActionSpec& spec, void (*change)(Playback&, bool, double)) {
    return editor::addAction(*menu_, spec, [this, change](bool on) {
      preview_->changePlayback([&](Playback& playback) { change(playback, on, preview_->time()); });
    });
  };
  loop_ = add({"loop", tr("Loop"), "loop", Qt::Key_L, true},
              [](Playback& playback, bool on, double) { playback.loops = on; });
  add({"loopStart", tr("Start Loop Here"), "", Qt::Key_I}, [](Playback& playback, bool, double now) {
    playback.range = {now, playback.range && playback.range->to > now ? playback.range->to : now + 1};
    playback.loops = true;
  });
  add({"loopEnd", tr("End Loop Here"), "", Qt::Key_O}, [](Playback& playback, bool, double now) {
    playback.range = {playback.range && playback.range->from < now ? playback.range->from : 0, std::max(now, 0.05)};
    playback.loops = true;
  });
  add({"loopClear", tr("Clear Loop Range")}, [](Playback& playback, bool, double) { playback.range.reset(); });
  menu_->addSeparator();
  seedLock_ = add({"seedLock", tr("Lock Seed"), "lock", {}, true},
                  [](Playback& playback, bool on, double) { playback.isSeedLocked = on; });
  seedLock_->setToolTip(
      tr("Locked, every restart plays the same. Unlocked, each differs, as each play does in a game."));
  editor::addAction(*menu_, {"muteSounds", tr("Mute Sounds"), "", {}, true},
                    [this](bool on) { sounds_->setMuted(on); });

  speed_ = new QComboBox;
  speed_->setObjectName("speed");
  speed_->setToolTip(tr("Playback speed"));
  speed_->setFocusPolicy(Qt::TabFocus);
  for (const double speed : {0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0})
    speed_->addItem(locale().toString(speed) + "×", speed);
  connect(speed_, &QComboBox::activated, this, [this] {
    preview_->changePlayback([&](Playback& playback) { playback.speed = speed_->currentData().toDouble(); });
  });
  // In a bar of their own, which can give way to a seek's progress while the actions stay in the menu.
  auto* options = new QToolBar;
  options->setStyleSheet("QToolBar { padding: 0; }");
  options->addWidget(speed_);
  options->addActions({loop_, seedLock_});
  options_ = addWidget(options);
}

void TransportBar::addProgress() {
  progress_ = new QProgressBar;
  progress_->setObjectName("seekProgress");
  progress_->setTextVisible(false);
  progress_->setFixedWidth(80);
  whileSeeking_ = {addWidget(new QLabel(tr("Seeking  "))), addWidget(progress_),
                   editor::addAction(*menu_, {"cancelSeek", tr("Cancel Seek"), "close", Qt::Key_Escape},
                                     [this](bool) { preview_->cancelSeek(); })};
  addAction(whileSeeking_.last());
}

void TransportBar::setPreview(Preview* preview) {
  preview_ = preview;
  connections_ = std::make_unique<QObject>();
  sounds_->setPreview(preview);
  setEnabled(preview != nullptr);
  if (!preview) return;
  connect(preview, &Preview::stateChanged, connections_.get(), [this] { showState(); });
  connect(preview, &Preview::frameReady, connections_.get(), [this] { showTime(); });
  showState();
}

void TransportBar::showState() {
  const Playback& playback = preview_->playback();
  play_->setIcon(theme::icon(preview_->isPlaying() ? "pause" : "play"));
  loop_->setChecked(playback.loops);
  seedLock_->setChecked(playback.isSeedLocked);
  seedLock_->setIcon(theme::icon(playback.isSeedLocked ? "lock" : "unlock"));
  speed_->setCurrentIndex(speed_->findData(playback.speed));
  const std::optional<double> progress = preview_->seekProgress();
  for (QAction* action : whileSeeking_) action->setVisible(progress.has_value());
  options_->setVisible(!progress);
  progress_->setValue(qRound(progress.value_or(0) * 100));
  showTime();
}

void TransportBar::showTime() {
  if (time_->hasFocus()) return;
  const QSignalBlocker blocker(time_);
  time_->setValue(preview_->time());
}

}  // namespace motes::editor
