#include "preview/playhead.h"

#include <algorithm>

namespace motes::editor {
namespace {

constexpr int kNoticeableMs = 250;
constexpr int kMsBeforeGlimpses = 500, kMsBetweenGlimpses = 150;
constexpr int kMsBetweenHitches = 1500;
constexpr int kHitchMs = 400;
/// A machine that can't keep up plays slowly, rather than falling ever further behind.
constexpr double kLongestFrame = 0.25;

}  // namespace

void Playhead::seek(double time) {
  time_ = time;
  if (!isSeeking()) sinceSeek_.start();
  ++seekNumber_;
  hasGlimpsed_ = false;
  nextGlimpse_.setRemainingTime(kMsBeforeGlimpses);
}

bool Playhead::takeGlimpse() {
  // One that is nearly over would only flicker.
  if (!isSeeking() || !nextGlimpse_.hasExpired() || (!hasGlimpsed_ && reached_ >= time_ / 2)) return false;
  nextGlimpse_.setRemainingTime(kMsBetweenGlimpses);
  return hasGlimpsed_ = true;
}

std::optional<double> Playhead::seekProgress() const {
  if (!isSeeking() || sinceSeek_.elapsed() < kNoticeableMs) return std::nullopt;
  return reached_ < time_ ? reached_ / time_ : 0;
}

void Playhead::cancelSeek() {
  sinceSeek_.invalidate();
  time_ = reached_;
}

void Playhead::follow(const PreviewWorker::Reply& reply) {
  reached_ = reply.time;
  const bool isOnTheWay = isSeeking() && reply.kind == PreviewWorker::Kind::Seek && !reply.hasArrived;
  if (reply.seekNumber != seekNumber_ || isOnTheWay) return;
  sinceSeek_.invalidate();
  time_ = reply.time;
}

std::optional<double> FramePacer::takeFrame(const Conditions& conditions) {
  const double elapsed = static_cast<double>(sinceFrame_.nsecsElapsed()) * 1e-9;
  if (conditions.framesPerSecond > 0 && elapsed < 1.0 / conditions.framesPerSecond - kFrameSeconds / 2)
    return std::nullopt;
  if (conditions.hitches && sinceHitch_.elapsed() > kMsBetweenHitches) {
    if (elapsed * 1000 < kHitchMs) return std::nullopt;
    sinceHitch_.start();
  }
  restart();
  return std::min(elapsed, kLongestFrame + (conditions.hitches ? kHitchMs / 1000.0 : 0));
}

}  // namespace motes::editor
