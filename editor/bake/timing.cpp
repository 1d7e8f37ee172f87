#include "bake/timing.h"

#include <algorithm>
#include <cmath>

#include "authoring/summary.h"
#include "authoring/text.h"

namespace motes::bake {
namespace {

/// An effect or a particle that lasts longer than this many seconds counts as endless.
constexpr double kPatience = 20;
constexpr double kStride = 0.25;
constexpr double kShortestDefault = 2, kLongestDefault = 4, kLongestPeriod = 10;
constexpr int kMaxCopies = 256;

double roundUp(double value, double unit) { return unit * std::ceil(value / unit - 1e-6); }

/// The longest time after which one of its emitters or bursts repeats, or 0.
double periodOf(const authoring::EffectSummary& effect) {
  double period = 0;
  for (const double each : effect.periods) period = std::max(period, each <= kLongestPeriod ? each : 0);
  return period;
}

class Survey {
 public:
  Survey(const Effect& effect, const Settings& settings, const Watch& watch)
      : effect_(effect), summary_(authoring::summarizeAsPlayed(effect)), settings_(settings), watch_(watch) {}

  [[nodiscard]] const authoring::EffectSummary& summary() const { return summary_; }

  /// When it ends, if that is by `limit`.
  [[nodiscard]] std::optional<double> endBy(double limit) const {
    if (!summary_.spawnDuration || *summary_.spawnDuration > limit) return std::nullopt;
    Player player(effect_, settings_, watch_);
    player.advanceTo(*summary_.spawnDuration);
    player.playOut(limit);
    return player.finishedAt();
  }

  /// How long what is born at one time goes on dying, which is also how long an endless effect takes to fill out.
  [[nodiscard]] double tail() const {
    // Just after a repeat has begun, so that its bursts are seen through.
    const double period = periodOf(summary_);
    const double stopTime = (period > 0 ? roundUp(kLongestDefault, period) : kLongestDefault) + 1e-3;
    Player player(effect_, settings_, watch_);
    player.advanceTo(stopTime);
    player.stop();
    double lastChange = 0;
    // Particles that live on unchanged, as a galaxy's do, are given up on early.
    for (int i = 1; i * kStride <= std::min(kPatience, lastChange + kLongestPeriod) && !player.finishedAt(); ++i) {
      const std::size_t before = player.world().particleCount();
      player.advanceTo(stopTime + i * kStride);
      if (player.world().particleCount() != before) lastChange = i * kStride;
    }
    return lastChange;
  }

  /// None if what is born in the stretch never ends, or if repeating it would look unlike the effect.
  [[nodiscard]] std::optional<Wrap> wrap(double from, double length) const {
    // The copies couldn't act on one another, and a ribbon would break where one copy's particles meet the next's.
    if (summary_.hasSolvers || summary_.hasStreamedRibbons || !effect_.grids().empty()) return std::nullopt;
    Wrap found{from, length};
    Player player(effect_, settings_, watch_, found);
    player.advanceTo(from + length);
    player.stop();
    player.playOut(from + length + kPatience);
    if (!player.finishedAt()) return std::nullopt;
    const double copies = std::max(std::ceil((*player.finishedAt() - from) / length), 1.0);
    if (copies > kMaxCopies) return std::nullopt;
    found.copies = static_cast<int>(copies);
    return keepsItsNumbers(found) ? std::optional(found) : std::nullopt;
  }

 private:
  /// A wrap loses a particle that was born before the stretch and lasts, and piles up one that is born in it.
  [[nodiscard]] bool keepsItsNumbers(const Wrap& wrap) const {
    constexpr int kSamples = 16;
    const auto count = [&](const std::optional<Wrap>& how, double start) {
      Player player(effect_, settings_, watch_, how);
      std::vector<std::size_t> sums(effect_.emitterNames().size());
      for (int i = 0; i < kSamples; ++i) {
        player.advanceTo(start + wrap.length * (i + 0.5) / kSamples);
        for (std::size_t emitter = 0; emitter < sums.size(); ++emitter)
          sums[emitter] += player.alive(static_cast<int>(emitter));
      }
      return sums;
    };
    // An endless effect that is still filling out will look as it does later on.
    const bool isEndless = !summary_.spawnDuration;
    const double settled = isEndless ? std::max(wrap.from, (wrap.copies - 1) * wrap.length) : wrap.from;
    return std::ranges::equal(count(wrap, wrap.from), count(std::nullopt, settled),
                              [](std::size_t a, std::size_t b) { return a <= 2 * b + 2 && b <= 2 * a + 2; });
  }

  const Effect& effect_;
  authoring::EffectSummary summary_;
  const Settings& settings_;
  const Watch& watch_;
};

struct Range {
  double from, length;
};

/// The whole of an effect that ends, or a few seconds of an endless one in its steady state.
Range chooseRange(const Effect& effect, const Settings& settings, const Survey& survey) {
  std::optional<double> length;
  if (settings.to) return {settings.from.value_or(0), *settings.to - settings.from.value_or(0)};
  if (settings.frames && settings.framesPerSecond) length = *settings.frames / *settings.framesPerSecond;
  if (length && settings.from) return {*settings.from, *length};

  const double from = settings.from.value_or(0);
  if (const auto end = survey.endBy(from + kPatience)) {
    if (*end <= from && !length) {
      throw Failure(effect.path(), "the effect is over after " +
                                       numberText(std::round(std::max(*end, 0.0) * 100) / 100) +
                                       " s, so there is nothing to bake from " + numberText(from) + " s on");
    }
    return {from, length.value_or(*end - from)};
  }
  const double tail = survey.tail(), period = periodOf(survey.summary()), unit = period > 0 ? period : 0.5;
  const double toSettle = std::max(tail - survey.summary().prewarm, 0.0);
  const double usual = tail > 0 ? std::clamp(tail, kShortestDefault, kLongestDefault) : kLongestDefault;
  return {settings.from.value_or(std::abs(roundUp(toSettle, unit))), length.value_or(roundUp(usual, unit))};
}

void closeLoop(Timing& timing, const Settings& settings, const Survey& survey) {
  if (!settings.crossfade) {
    if (timing.from == 0 && survey.endBy(timing.length())) return;
    timing.wrap = survey.wrap(timing.from, timing.length());
    if (timing.wrap) return;
  }
  const double seconds = std::min(settings.crossfade.value_or(timing.length() / 3), timing.length());
  timing.crossfadeFrames = std::max(static_cast<int>(std::lround(seconds * timing.framesPerSecond)), 1);
}

}  // namespace

Timing chooseTiming(const Effect& effect, const Settings& settings, const Watch& watch) {
  const Survey survey(effect, settings, watch);
  const auto [from, length] = chooseRange(effect, settings, survey);
  const bool isGif = settings.format == Format::Gif;
  const double rate = settings.framesPerSecond.value_or(settings.frames ? *settings.frames / length : isGif ? 25 : 30);
  const double frames = settings.frames ? *settings.frames : std::max(roundUp(length * rate, 1), 1.0);
  if (frames > kMaxFrames) {
    throw Failure(settings.output,
                  "that is " + numberText(frames) + " frames, and the most is " + numberText(kMaxFrames));
  }
  if (const double most = isGif ? kMaxGifFramesPerSecond : kMaxFramesPerSecond;
      !settings.isPng() && rate > most + 1e-6) {
    throw Failure(settings.output, "that is " + numberText(std::ceil(rate)) +
                                       " frames a second, and players of this format show at most " + numberText(most));
  }
  Timing timing{.from = from, .framesPerSecond = rate, .frames = static_cast<int>(frames)};
  if (settings.loops) closeLoop(timing, settings, survey);
  return timing;
}

}  // namespace motes::bake
