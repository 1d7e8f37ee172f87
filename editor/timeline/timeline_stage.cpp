// The stage on the timeline: a bar for the model's animation, and a row of marks for each signal, with its sound.
#include <QFileDialog>
#include <QMenu>
#include <QPainter>

#include "document/document.h"
#include "theme/theme.h"
#include "timeline/timeline.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

/// A flag whose pole stands at `foot`.
void paintFlag(QPainter& painter, QPointF foot, double height) {
  const double x = std::round(foot.x()), top = foot.y() - height;
  painter.fillRect(QRectF(x, top, 1, height), theme::kWarning);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::kWarning);
  painter.drawPolygon(QPolygonF({{x, top}, {x + height / 2, top + height / 4}, {x, top + height / 2}}));
}

}  // namespace

void Timeline::addStageTracks() {
  const std::optional<stage::Scenery>& scenery = preview_->stage().scenery();
  if (scenery && scenery->model->duration() > 0) {
    tracks_.insert(tracks_.begin(), {.kind = Track::Kind::Animation,
                                     .name = toQt(scenery->model->animation()),
                                     .color = theme::kDimText,
                                     .hasSpawners = true,
                                     .delay = scenery->start,
                                     .duration = scenery->model->duration(),
                                     .loops = scenery->loops});
  }
  // Those of linked files are known only once they have been seen.
  std::set<std::string> names = signalsOf(preview_->document().effect());
  for (const auto& [name, times] : survey_.signalTimes) names.insert(name);
  for (const auto& [name, sound] : preview_->stage().settings().sounds) names.insert(name);
  for (const std::string& name : names)
    tracks_.push_back({.kind = Track::Kind::Signal, .name = toQt(name), .color = theme::kWarning});
}

void Timeline::chooseSound(const Track& track) {
  Document& document = preview_->document();
  const std::string signal = track.name.toStdString();
  const std::map<std::string, std::string>& sounds = preview_->stage().settings().sounds;
  const QString file =
      QFileDialog::getOpenFileName(this, tr("Sound for “%1”").arg(track.name),
                                   sounds.contains(signal) ? document.assetFile(sounds.at(signal)) : document.folder(),
                                   tr("Sounds (*.wav *.ogg *.mp3 *.flac)"));
  if (file.isEmpty()) return;
  editStage(document, tr("Choose a sound"),
            [&](StageSettings& stage) { stage.sounds[signal] = document.assetPath(file); });
}

void Timeline::addSoundActions(QMenu& menu, const Track& track) {
  const std::string signal = track.name.toStdString();
  menu.addAction(tr("Choose a Sound…"), [this, track] { chooseSound(track); });
  const auto remove = [this, signal] {
    editStage(preview_->document(), tr("Remove a sound"), [&](StageSettings& stage) { stage.sounds.erase(signal); });
  };
  menu.addAction(tr("Remove the Sound"), remove)->setEnabled(preview_->stage().settings().sounds.contains(signal));
  menu.addSeparator();
}

void Timeline::paintSignalHeader(QPainter& painter, int row) const {
  const bool hasSound = preview_->stage().settings().sounds.contains(tracks_[row].name.toStdString());
  paintFlag(painter, {11, rowRect(row).bottom() - 6}, 12);
  painter.setBrush(hasSound ? theme::kWarning : theme::kRaised);
  painter.drawRoundedRect(muteRect(row), 3, 3);
  theme::icon("sound", hasSound ? theme::kWindow : theme::kDimText)
      .paint(&painter, muteRect(row).adjusted(3, 2, -3, -2).toRect());
}

void Timeline::paintSignal(QPainter& painter, int row) const {
  const std::string name = tracks_[row].name.toStdString();
  const QRectF rect = rowRect(row);
  const std::map<std::string, std::string>& sounds = preview_->stage().settings().sounds;
  if (sounds.contains(name)) {
    painter.setPen(theme::kDimText);
    painter.drawText(rect.adjusted(0, 0, -12, 0), Qt::AlignVCenter | Qt::AlignRight,
                     QFileInfo(toQt(sounds.at(name))).fileName());
  }
  const auto times = survey_.signalTimes.find(name);
  if (times == survey_.signalTimes.end()) return;
  for (double last = 0; const double time : times->second) {
    if (xOf(time) - last >= 2) paintFlag(painter, {last = xOf(time), rect.bottom() - 4}, 16);
  }
}

void Timeline::paintSignalsOnRuler(QPainter& painter) const {
  for (const auto& [name, times] : survey_.signalTimes) {
    for (double last = 0; const double time : times) {
      if (xOf(time) - last >= 4) paintFlag(painter, {last = xOf(time), kRulerHeight}, 8);
    }
  }
}

}  // namespace motes::editor
