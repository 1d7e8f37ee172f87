#include "timeline/signal_sounds.h"

#include <QDateTime>
#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QTimer>

#include "document/document.h"
#include "preview/preview.h"
#include "sound/sound.h"

namespace motes::editor {
namespace {

/// Long enough for an audio editor to have finished writing.
constexpr int kQuietMs = 400;

/// For as long as `owner` lives, calls `onChange` after the file has appeared, changed or gone.
void watchFile(const QString& file, QObject* owner, const std::function<void()>& onChange) {
  const auto stamp = [file] { return std::pair(QFileInfo(file).lastModified(), QFileInfo(file).size()); };
  auto* watcher = new QFileSystemWatcher(owner);
  // Its folder too, since a file that is missing can't be watched itself.
  for (const QString& path : {file, QFileInfo(file).path()}) {
    if (QFileInfo::exists(path)) watcher->addPath(path);
  }
  auto* quiet = new QTimer(owner);
  quiet->setSingleShot(true);
  quiet->setInterval(kQuietMs);
  QObject::connect(watcher, &QFileSystemWatcher::fileChanged, quiet, qOverload<>(&QTimer::start));
  QObject::connect(watcher, &QFileSystemWatcher::directoryChanged, quiet, qOverload<>(&QTimer::start));
  QObject::connect(quiet, &QTimer::timeout, owner, [stamp, onChange, first = stamp()] {
    if (stamp() != first) onChange();
  });
}

}  // namespace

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
    if (sounds_.contains(file)) continue;
    Sound* sound = sounds_[file] = new Sound(file, [this] { report(); }, this);
    watchFile(file, sound, [this, file, sound] {
      const auto known = sounds_.find(file);
      if (known == sounds_.end() || known->second != sound) return;
      sounds_.erase(known);
      sound->deleteLater();
      load();
    });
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
