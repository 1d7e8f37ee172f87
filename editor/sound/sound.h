// One sound file, ready to play at a moment's notice. Only this folder knows Qt Multimedia.
#pragma once

#include <QElapsedTimer>
#include <QList>
#include <QObject>
#include <functional>

namespace motes::editor {

/// It is decoded ahead and handed to the speakers whole. A QMediaPlayer, started again and again, misses short sounds.
class Sound : public QObject {
 public:
  /// `onError` is called later, when `error` has changed.
  Sound(const QString& file, std::function<void()> onError, QObject* parent);

  /// Over itself, if it is still sounding, up to a few times.
  void play(double speed);
  void stop();
  /// Why it can't be played, or nothing.
  [[nodiscard]] const QString& error() const { return error_; }
  /// Of what has been decoded so far.
  [[nodiscard]] double seconds() const;
  /// How often it has started, whether or not there are speakers.
  [[nodiscard]] int starts() const { return starts_; }

 private:
  void decode(const QString& file);
  void fail(const QString& reason);

  QString error_;
  std::function<void()> onError_;
  QByteArray frames_;
  QList<QObject*> voices_;  ///< The oldest first.
  int starts_ = 0;
  QElapsedTimer sinceStart_;
};

}  // namespace motes::editor
