// One sound file, ready to play at a moment's notice. Only this folder knows Qt Multimedia.
#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <functional>
#include <vector>

class QMediaPlayer;

namespace motes::editor {

class Sound : public QObject {
 public:
  /// `onError` is called later, when `error` has changed.
  Sound(QString file, std::function<void()> onError, QObject* parent);

  /// Over itself, if it is still sounding, up to a few times.
  void play(double speed);
  void stop();
  /// Why it can't be played, or nothing.
  [[nodiscard]] const QString& error() const { return error_; }

 private:
  QMediaPlayer* addVoice();

  QString file_, error_;
  std::function<void()> onError_;
  std::vector<QMediaPlayer*> voices_;  ///< The one that started last is at the end.
  QElapsedTimer sinceStart_;
};

}  // namespace motes::editor
