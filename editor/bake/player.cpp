#include "bake/player.h"

#include "authoring/summary.h"

namespace motes::bake {
namespace {

constexpr std::size_t kStepsPerSlice = 8;
/// Far less than a step, and far more than a tick.
constexpr double kInstant = 1e-6;

}  // namespace

Player::Player(const Effect& effect, const Settings& settings, const Watch& watch, const std::optional<Wrap>& wrap)
    : watch_(watch), playback_({.threads = 0}), wrap_(wrap), prewarm_(authoring::summarizeAsPlayed(effect).prewarm) {
  // `advance` asks again for any time that this limit drops. The prewarm is played in slices too, for cancelling.
  world().setBudget({.stepsPerUpdate = kStepsPerSlice});
  int age = wrap ? wrap->copies : 1;
  const stage::Playback::Instance each{settings.seed.value_or(effect.seed())};
  playback_.start(effect, {.instances = std::vector(age, each),
                           .parameters = settings.parameters,
                           .prewarm = prewarm_,
                           .watched = age - 1});
  for (const Handle copy : copies()) world().setPaused(copy, true);
  if (!wrap) return;
  for (const Handle copy : copies()) {
    const bool startsLate = wrap->from + prewarm_ > 0;
    if (startsLate) {
      world().stop(copy);
      advance(copy, wrap->from);
      world().resume(copy);
    }
    if (--age == 0) continue;
    // A burst that falls on both ends of the stretch must be born at just one of them.
    advance(copy, wrap->from + wrap->length + (startsLate ? kInstant : -kInstant));
    world().stop(copy);
  }
  playback_.forgetFinish();
}

void Player::advanceTo(double time) {
  auto age = static_cast<double>(copies().size());
  for (const Handle copy : copies()) advance(copy, time + --age * (wrap_ ? wrap_->length : 0));
}

void Player::advance(Handle copy, double time) {
  const auto left = [&] { return std::max(time + prewarm_ - world().time(copy), 0.0); };
  world().setPaused(copy, false);
  do {
    watch_.poll();
    playback_.advance(left());
  } while (left() > kInstant / 10);
  world().setPaused(copy, true);
}

void Player::playOut(double limit) {
  // In short frames, since a long one may jump past the very moment of the end.
  constexpr double kFrame = 1.0 / 60;
  const double start = world().time(copies().back()) - prewarm_;
  for (int frame = 1; !finishedAt() && start + (frame - 1) * kFrame < limit; ++frame)
    advanceTo(std::min(start + frame * kFrame, limit));
}

void Player::stop() {
  for (const Handle copy : copies()) world().stop(copy);
}

std::size_t Player::alive(int emitter) {
  std::size_t count = 0;
  for (const Handle copy : copies()) count += world().stats(copy, emitter).alive;
  return count;
}

}  // namespace motes::bake
