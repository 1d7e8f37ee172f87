#include "timeline/signal_sounds.h"

#include <QFileInfo>

#include "document/document.h"
#include "preview/preview.h"
#include "sound/sound.h"

namespace motes::editor {

void SignalSounds::setPreview(Preview* preview) {
  preview_ = preview;
  connections_ = std::make_unique<QObject>();
  for (const auto& [file, sound] : std::exchange(sounds_, {})) delete sound;
  if (!preview) return;
  connect(&preview->stage(), &StageLoader::changed, connections_.get(), [this] { load(); });
  connect(preview, &Preview::signalRaised, connections_.get(), [this](const std::string& name) { play(name); });
  connect(preview, &Preview::stateChanged, connections_.get(), [this] {
    if (!preview_->isPlaying()) stop();
  });
  load();
}

void SignalSounds::setMuted(bool isMuted) {
  isMuted_ = isMuted;
  if (isMuted) stop();
}

void SignalSounds::load() {
  std::map<QString, Sound*> old = std::exchange(sounds_, {});
  for (const auto& [signal, path] : preview_->stage().settings().sounds) {
    const QString file = preview_->document().assetFile(path);
    if (old.contains(file)) sounds_.insert(old.extract(file));
    if (!sounds_.contains(file)) sounds_[file] = new Sound(file, [this] { report(); }, this);
  }
  for (const auto& [file, sound] : old) delete sound;
  report();
}

void SignalSounds::report() {
  std::vector<Diagnostic> problems;
  for (const auto& [file, sound] : sounds_) {
    if (sound->error().isEmpty()) continue;
    const QString cause = tr("the sound %1 can't be played: %2").arg(QFileInfo(file).fileName(), sound->error());
    problems.push_back(
        {.severity = Severity::Warning, .pointer = "/editor/stage/sounds", .cause = cause.toStdString()});
  }
  preview_->reportProblems(Preview::Reporter::Sound, std::move(problems));
}

void SignalSounds::play(const std::string& signal) {
  const std::map<std::string, std::string>& paths = preview_->stage().settings().sounds;
  if (isMuted_ || !paths.contains(signal)) return;
  const auto sound = sounds_.find(preview_->document().assetFile(paths.at(signal)));
  if (sound != sounds_.end()) sound->second->play(preview_->playback().speed);
}

void SignalSounds::stop() {
  for (const auto& [file, sound] : sounds_) sound->stop();
}

}  // namespace motes::editor
