#include "bake/player.h"

#include "base/internal.h"
#include "effect/compiled_effect.h"

namespace motes::bake {
namespace {

constexpr std::size_t kStepsPerSlice = 8;
/// Far less than a step, and far more than a tick.
constexpr double kInstant = 1e-6;

}  // namespace

Player::Player(const Effect& effect, const Settings& settings, const Watch& watch, const std::optional<Wrap>& wrap)
    : watch_(watch), world_({.threads = 0}), wrap_(wrap), prewarm_(toSeconds(Internal::compiled(effect)->prewarm)) {
  // What the cap drops is asked for again. The prewarm is played here, since the world's own would be one long slice.
  world_.setBudget({.stepsPerUpdate = kStepsPerSlice});
  for (int age = wrap ? wrap->copies - 1 : 0; age >= 0; --age) {
    const Handle copy =
        world_.play(effect, {.seed = settings.seed.value_or(effect.seed()), .prewarm = 0, .keep = true});
    copies_.push_back(copy);
    for (const auto& [name, value] : settings.parameters) world_.setParameter(copy, name, value);
    world_.setPaused(copy, true);
    if (!wrap) continue;

    const bool startsLate = wrap->from + prewarm_ > 0;
    if (startsLate) {
      world_.stop(copy);
      advance(copy, wrap->from);
      world_.resume(copy);
    }
    if (age == 0) continue;
    // A burst that falls on both ends of the stretch must be born at just one of them.
    advance(copy, wrap->from + wrap->length + (startsLate ? kInstant : -kInstant));
    world_.stop(copy);
  }
  finishedAt_.reset();
}

void Player::advanceTo(double time) {
  auto age = static_cast<double>(copies_.size());
  for (const Handle copy : copies_) advance(copy, time + --age * (wrap_ ? wrap_->length : 0));
}

void Player::advance(Handle copy, double time) {
  const auto left = [&] { return std::max(time + prewarm_ - world_.time(copy), 0.0); };
  world_.setPaused(copy, false);
  do {
    watch_.poll();
    world_.update(left());
    for (const Event& event : world_.events()) {
      if (event.type == Event::Type::Finished && event.instance == copies_.back())
        finishedAt_ = event.seconds - prewarm_;
    }
  } while (left() > kInstant / 10);
  world_.setPaused(copy, true);
}

void Player::playOut(double limit) {
  // In short frames, since a long one may jump past the very moment of the end.
  constexpr double kFrame = 1.0 / 60;
  const double start = world_.time(copies_.back()) - prewarm_;
  for (int frame = 1; !finishedAt_ && start + (frame - 1) * kFrame < limit; ++frame)
    advanceTo(std::min(start + frame * kFrame, limit));
}

void Player::stop() {
  for (const Handle copy : copies_) world_.stop(copy);
}

std::size_t Player::alive(int emitter) const {
  std::size_t count = 0;
  for (const Handle copy : copies_) count += world_.stats(copy, emitter).alive;
  return count;
}

}  // namespace motes::bake
