// How far an instance has played, and which of its steps are due. docs/time.md gives the rules.
#pragma once

#include <algorithm>
#include <utility>

#include "base/ticks.h"

namespace motes {

/// The time that is being stepped or previewed: after `begin`, up to and including `end`.
struct Window {
  Ticks begin = 0, end = 0;
  bool moves = false;  ///< Whether Path::from and Path::to hold.
};

/// Its times count from the start of the prewarm. `targetStep` is always the last step that ends by `now`.
struct InstanceClock {
  /// The `stopTime` of an instance that was played stopped: earlier than its bursts at time 0.
  static constexpr Ticks kBeforeStart = -1;

  Ticks now = 0;
  double carry = 0;  ///< The part of a tick left over.
  double timeScale = 1;
  double effectTimeScale = 1;  ///< The file's own. The game's seconds are multiplied by it to give this clock's.
  std::int64_t step = -1, targetStep = -1;  ///< The last step that was taken, and the last that is due.
  int stepRate = 0;
  bool paused = false;
  bool needsCatchUpPlan = false;
  bool hasOwnPrewarm = false;  ///< The game gave it, so a reload leaves it alone.
  Window window{};
  Ticks stopTime = kNever;
  Ticks prewarm = 0;
  Ticks silentUntil = -1;          ///< What is prewarmed or sought raises no signals.
  std::int64_t lastOwedStep = -1;  ///< The steps up to this one are never dropped: they wait for a later update.

  [[nodiscard]] Ticks endOfLastStep() const { return endOfStep(step, stepRate); }
  /// Whether it has started and still owes whole steps, as during a long prewarm.
  [[nodiscard]] bool isBehind() const { return step >= 0 && step < targetStep; }
  /// Of the present window.
  [[nodiscard]] bool raisesSignals() const { return window.end > silentUntil; }
  /// A time as the game counts it, from the end of the prewarm.
  [[nodiscard]] double playedSeconds(Ticks time, double secondsEarlier = 0) const {
    return (toSeconds(time - prewarm) - secondsEarlier) / effectTimeScale;
  }
  /// A length of time that the game gives.
  [[nodiscard]] Ticks ticksOf(double seconds) const {
    return toTicks(std::min(seconds * effectTimeScale, kMaxSeconds / 2));
  }

  /// Adds a frame, whose seconds have been scaled.
  void advance(double seconds, bool isFinished) {
    // The test saves a division, which thousands of instances would each wait for.
    if (now > kNever / 8 || seconds > kMaxSeconds / 2) [[unlikely]]
      seconds = std::min(seconds, kMaxSeconds - toSeconds(now));
    const double ticks = seconds * kTicksPerSecond + carry;
    // To the nearest, so that frames whose lengths were rounded still sum to a whole second.
    const auto whole = static_cast<Ticks>(std::max(ticks + 0.5, 0.0));
    carry = ticks - static_cast<double>(whole);
    now += whole;
    const std::int64_t lastOwed = std::exchange(targetStep, lastStepBy(now, stepRate));
    needsCatchUpPlan = isFinished || targetStep > step + 1;
    if (needsCatchUpPlan) lastOwedStep = lastOwed;
  }
  /// Makes every step up to that time due. Those steps raise no signals.
  void seek(Ticks time) {
    now = silentUntil = time;
    carry = 0;
    targetStep = lastStepBy(time, stepRate);
    needsCatchUpPlan = true;
  }
  /// Back to before the first step, with the prewarm owed.
  void rewind(Ticks effectPrewarm) {
    if (!hasOwnPrewarm) prewarm = effectPrewarm;
    seek(prewarm);
    if (prewarm <= 0) silentUntil = -1;
    step = -1;
    lastOwedStep = targetStep;
    stopTime = kNever;
  }
  /// Gives up the time after that step, and returns how much it was.
  Ticks dropTimeAfter(std::int64_t lastStep) {
    if (targetStep <= lastStep) return 0;
    targetStep = lastStep;
    const Ticks before = std::exchange(now, endOfStep(lastStep, stepRate));
    return before - now;
  }
};

}  // namespace motes
