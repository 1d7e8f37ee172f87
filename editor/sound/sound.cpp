#include "sound/sound.h"

#include <QAudioDecoder>
#include <QAudioDevice>
#include <QAudioSink>
#include <QBuffer>
#include <QFileInfo>
#include <QMediaDevices>
#include <QTimer>
#include <QUrl>
#include <algorithm>

namespace motes::editor {
namespace {

constexpr int kMostVoices = 4;
/// Starts that are closer than this would be heard as one, only louder.
constexpr int kLeastGapMs = 40;
constexpr qsizetype kFramesPerSecond = 48000, kFrameBytes = 4;
/// The rest is left out.
constexpr qsizetype kMostFrames = 60 * kFramesPerSecond;
/// A sound server may wait for a full buffer before it starts.
constexpr qsizetype kSilentFrames = kFramesPerSecond / 2;

QAudioFormat stereo() {
  QAudioFormat format;
  format.setSampleRate(kFramesPerSecond);
  format.setChannelConfig(QAudioFormat::ChannelConfigStereo);
  format.setSampleFormat(QAudioFormat::Int16);
  return format;
}

/// Slower is lower, as on a tape.
QByteArray atSpeed(const QByteArray& frames, double speed) {
  const qsizetype given = frames.size() / kFrameBytes;
  const qsizetype count = std::min(static_cast<qsizetype>(static_cast<double>(given) / speed), kMostFrames);
  QByteArray played((count + kSilentFrames) * kFrameBytes, '\0');
  char* const into = played.data();
  for (qsizetype i = 0; i < count; ++i) {
    const qsizetype from = std::min(static_cast<qsizetype>(static_cast<double>(i) * speed), given - 1);
    std::copy_n(frames.constData() + from * kFrameBytes, kFrameBytes, into + i * kFrameBytes);
  }
  return played;
}

}  // namespace

Sound::Sound(const QString& file, std::function<void()> onError, QObject* parent)
    : QObject(parent), onError_(std::move(onError)) {
  if (QFileInfo(file).isFile()) {
    decode(file);
  } else {
    error_ = tr("there is no such file");
  }
}

void Sound::decode(const QString& file) {
  auto* decoder = new QAudioDecoder(this);
  decoder->setAudioFormat(stereo());
  connect(decoder, &QAudioDecoder::bufferReady, this, [this, decoder] {
    while (decoder->bufferAvailable()) {
      const QAudioBuffer buffer = decoder->read();
      frames_.append(buffer.constData<char>(), buffer.byteCount());
    }
    if (frames_.size() >= kMostFrames * kFrameBytes) decoder->stop();
  });
  const auto onFailure = [this, decoder] { fail(decoder->errorString()); };
  connect(decoder, qOverload<QAudioDecoder::Error>(&QAudioDecoder::error), this, onFailure, Qt::QueuedConnection);
  decoder->setSource(QUrl::fromLocalFile(file));
  decoder->start();
}

void Sound::fail(const QString& reason) {
  error_ = reason.isEmpty() ? tr("it isn't a sound") : reason;
  onError_();
}

double Sound::seconds() const { return static_cast<double>(frames_.size()) / (kFrameBytes * kFramesPerSecond); }

void Sound::play(double speed) {
  if (frames_.isEmpty() || (sinceStart_.isValid() && sinceStart_.elapsed() < kLeastGapMs)) return;
  sinceStart_.start();
  ++starts_;
  const QAudioDevice speakers = QMediaDevices::defaultAudioOutput();
  if (speakers.isNull()) return;
  if (voices_.size() == kMostVoices) delete voices_.takeFirst();
  auto* voice = new QAudioSink(speakers, stereo(), this);
  auto* source = new QBuffer(voice);
  source->setData(atSpeed(frames_, speed));
  source->open(QIODevice::ReadOnly);
  voices_.append(voice);
  voice->start(source);
  QTimer::singleShot(stereo().durationForBytes(static_cast<qint32>(source->size())) / 1000, voice, [this, voice] {
    voices_.removeOne(voice);
    voice->deleteLater();
  });
}

void Sound::stop() { qDeleteAll(std::exchange(voices_, {})); }

}  // namespace motes::editor
