#include "sound/sound.h"

#include <QAudioOutput>
#include <QFileInfo>
#include <QMediaPlayer>
#include <QUrl>
#include <algorithm>

namespace motes::editor {
namespace {

constexpr std::size_t kMostVoices = 4;
/// Starts that are closer than this would be heard as one, only louder.
constexpr int kLeastGapMs = 40;

bool isSounding(const QMediaPlayer* voice) { return voice->playbackState() == QMediaPlayer::PlayingState; }

}  // namespace

Sound::Sound(QString file, std::function<void()> onError, QObject* parent)
    : QObject(parent), file_(std::move(file)), onError_(std::move(onError)) {
  if (QFileInfo(file_).isFile()) {
    addVoice();
  } else {
    error_ = tr("there is no such file");
  }
}

QMediaPlayer* Sound::addVoice() {
  auto* voice = new QMediaPlayer(this);
  voice->setAudioOutput(new QAudioOutput(voice));
  const auto fail = [this](QMediaPlayer::Error, const QString& reason) {
    error_ = reason.isEmpty() ? tr("it isn't a sound") : reason;
    onError_();
  };
  connect(voice, &QMediaPlayer::errorOccurred, this, fail, Qt::QueuedConnection);
  voice->setSource(QUrl::fromLocalFile(file_));
  return *voices_.insert(voices_.begin(), voice);
}

void Sound::play(double speed) {
  if (!error_.isEmpty() || (sinceStart_.isValid() && sinceStart_.elapsed() < kLeastGapMs)) return;
  sinceStart_.start();
  if (voices_.size() < kMostVoices && std::ranges::all_of(voices_, isSounding)) addVoice();
  // A silent one or, failing that, the one that has sounded longest.
  const auto silent = std::ranges::find_if_not(voices_, isSounding);
  const auto chosen = silent == voices_.end() ? voices_.begin() : silent;
  std::rotate(chosen, chosen + 1, voices_.end());
  QMediaPlayer& voice = *voices_.back();
  if (voice.position() > 0) voice.setPosition(0);
  voice.setPlaybackRate(speed);
  voice.play();
}

void Sound::stop() {
  for (QMediaPlayer* voice : voices_) {
    if (isSounding(voice)) voice->stop();
  }
}

}  // namespace motes::editor
