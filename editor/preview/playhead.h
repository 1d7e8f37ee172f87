// The preview's time: where it is, whether it runs, and how far each tick moves it.
#pragma once

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <optional>

#include "preview/preview_worker.h"

namespace motes::editor {

class Playhead {
 public:
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] bool isPlaying() const { return isPlaying_; }
  void setPlaying(bool playing) { isPlaying_ = playing; }

  void seek(double time);
  [[nodiscard]] bool isSeeking() const { return sinceSeek_.isValid(); }
  [[nodiscard]] int seekNumber() const { return seekNumber_; }
  /// From 0 to 1, once a seek has lasted long enough to notice.
  [[nodiscard]] std::optional<double> seekProgress() const;
  /// Whether to show how far a seek has got: a few times a second, if it has a long way to go.
  bool takeGlimpse();
  /// Stays at the time that the seek has reached.
  void cancelSeek();
  /// Moves to where the worker has got, unless that is only part of the way, or a later seek has begun.
  void follow(const PreviewWorker::Reply& reply);

 private:
  bool isPlaying_ = true;
  double time_ = 0, reached_ = 0;
  int seekNumber_ = 0;       ///< Tells a reply to this seek from one to an earlier.
  QElapsedTimer sinceSeek_;  ///< Valid only during a seek.
  QDeadlineTimer nextGlimpse_;
  bool hasGlimpsed_ = false;
};

/// Cuts real time into frames, at the rate and with the hitches of the conditions.
class FramePacer {
 public:
  static constexpr double kFrameSeconds = 1.0 / 60;

  FramePacer() { sinceHitch_.start(); }

  /// The next frame starts now.
  void restart() { sinceFrame_.start(); }
  /// The length of the frame that is due, if one is.
  std::optional<double> takeFrame(const Conditions& conditions);

 private:
  QElapsedTimer sinceFrame_, sinceHitch_;
};

}  // namespace motes::editor
