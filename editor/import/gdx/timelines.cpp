#include "import/gdx/timelines.h"

#include <algorithm>
#include <map>

#include "authoring/model.h"
#include "import/core/text.h"

namespace motes::foreign::gdx {
namespace {

/// A first particle that is missing for less than this can't be seen to be.
constexpr double kUnseenSeconds = 0.05;

std::vector<Key> keysOf(const Scaled& value, double seconds) {
  std::vector<Key> keys;
  keys.reserve(value.timeline.size());
  for (const TimelinePoint& point : value.timeline) keys.push_back({point.at * seconds, Term(point.scaling).value});
  std::ranges::stable_sort(keys, {}, &Key::x);
  return keys;
}

double at(const Scaled& value, double low, double high, double scaling) {
  return low + (value.relative ? high : high - low) * scaling;
}

double secondsOf(Span span, const std::string& section, const EmitterDraft& draft) {
  if (span.min != span.max) draft.approximate("a " + section + " that is drawn for each cycle", "its middle is used");
  return std::max(span.middle(), 0.0) * kMillisecond;
}

/// The player keeps these draws as whole numbers.
Scaled truncated(Scaled value) {
  for (double* end : {&value.low.min, &value.low.max, &value.high.min, &value.high.max}) *end = std::trunc(*end);
  return value;
}

/// The least that it can be.
double troughOf(const Scaled& value) {
  double trough = peakOf(value);
  for (const TimelinePoint& point : value.timeline) {
    trough = std::min(trough, at(value, std::min(value.low.min, value.low.max),
                                 std::min(value.high.min, value.high.max), point.scaling));
  }
  return trough;
}

/// A cycle is a delay and then a duration. Motes waits only once, so a loop ends with the next cycle's delay.
class Emission {
 public:
  Emission(const Emitter& emitter, const EmitterDraft& draft)
      : emitter_(emitter),
        draft_(draft),
        rate_(truncated(emitter.emission)),
        delay_(wholeFrames(secondsOf(emitter.delay, "Delay", draft))),
        duration_(std::max(secondsOf(emitter.duration, "Duration", draft), kMillisecond)),
        // The player emits through the frame that passes the duration, on a timer that starts at -1 ms. A loop also
        // emits in the frame that it takes to start over.
        emitting_(emitter.continuous ? duration_ + kFrame : wholeFrames(duration_ + kMillisecond)),
        most_(std::trunc(emitter.count.max)),
        least_(std::min(std::max(std::trunc(emitter.count.min), 0.0), most_)),
        life_(std::max(typicalAt(emitter.life, 0) - typicalAt(emitter.lifeOffset, 0), 1.0) * kMillisecond) {
    if (most_ < 0 || most_ > 16'777'216)
      throw ImportError("a Count must be from 0 to 16,777,216, not " + numberText(most_));
    const bool cyclesDiffer =
        delay_ > 0 || rate_.low.min != rate_.low.max || rate_.high.min != rate_.high.max || variesInTime(rate_) ||
        variesInTime(emitter.life) || variesInTime(emitter.lifeOffset) ||
        (emitter.shape != Shape::Point && (variesInTime(emitter.width) || variesInTime(emitter.height)));
    loops_ = emitter.continuous && cyclesDiffer;
    endless_ = emitter.continuous && !cyclesDiffer;
  }

  double run() {
    draft_.set({"delay", delay_});
    if (!endless_) draft_.set({"duration", emitting_ + (loops_ ? delay_ : 0)});
    draft_.set({"loop", loops_});
    // With no rate, the minimum is all that there ever are.
    const bool onlyRefills = least_ > 0 && (least_ == most_ || peakOf(rate_) <= 0);
    draft_.set({"capacity", onlyRefills ? least_ : most_});
    if (onlyRefills) {
      refill();
    } else {
      stream();
    }
    return duration_;
  }

 private:
  /// How many bursts, so far apart, fit within the duration. 0 is endless.
  [[nodiscard]] double burstsWithin(double interval) const {
    return endless_ ? 0 : std::ceil(duration_ / interval - 1e-6);
  }

  void refill() const {
    const Scaled& life = emitter_.life;
    const bool livesDiffer = variesInTime(life) || emitter_.lifeOffset.active ||
                             (life.independent && (life.low.min != life.low.max || life.high.min != life.high.max));
    const bool outlives = !emitter_.continuous && duration_ <= (livesDiffer ? kFrame : life_);
    const double cycles = outlives ? 1 : burstsWithin(kFrame);
    draft_.addSpawner("burst", {{"count", least_}, {"cycles", cycles}, {"interval", cycles == 1 ? 0 : kFrame}});
  }

  /// Nothing during the delay that ends a loop.
  [[nodiscard]] Term pausing(const Term& rate) const {
    if (!loops_ || delay_ == 0) return rate;
    return rate * curveOf({{0, Term(1).value, Ease::Step}, {emitting_, Term(0).value}}, Over::Time);
  }

  void stream() const {
    const double first = std::min(std::max(least_, 1.0), most_);
    const bool emptiesBetweenCycles = least_ > 0 && delay_ >= life_;
    if (!loops_ || emptiesBetweenCycles) {
      draft_.addSpawner("burst", {{"count", first}});
    } else if (least_ > 1 || typicalAt(rate_, 0) * kUnseenSeconds < 1) {
      setOff("start", first, 0, 0);
    }
    draft_.addSpawner(
        "rate", {{"rate", pausing(valueOf(rate_, timelineOf(rate_, Over::Time, duration_), 1, "emission", draft_))}});
    if (variesInTime(rate_)) addBacklogs();

    // Once the first ones have died, the minimum makes up whatever the rate doesn't keep alive.
    double slowest = typicalAt(rate_, 0);
    for (const TimelinePoint& point : rate_.timeline) slowest = std::min(slowest, typicalAt(rate_, point.at));
    const double briefest = std::max(troughOf(emitter_.life) - peakOf(emitter_.lifeOffset), 1.0) * kMillisecond;
    if (least_ <= std::max(slowest, 0.0) * life_ || (!emitter_.continuous && duration_ <= briefest)) return;
    const double shortfall = std::round(least_ - (typicalAt(rate_, 0.25) + typicalAt(rate_, 0.75)) / 2 * life_);
    if (loops_ && !emptiesBetweenCycles) {
      draft_.addSpawner("rate", {{"rate", pausing(shortfall / life_)}});
    } else if (endless_ || burstsWithin(life_) > 1) {
      const double cycles = endless_ ? 0 : burstsWithin(life_) - 1;
      draft_.addSpawner("burst", {{"count", shortfall}, {"time", life_}, {"cycles", cycles}, {"interval", life_}});
    }
    draft_.approximate("keeping the least Count alive", "the usual shortfall is emitted");
  }

  /// The player counts the time since its last birth, and pays for all of it at the rate of the moment. So a rate that
  /// jumps after a pause lets out a backlog. Gives one cycle's, by their times; `waited` carries over to the next.
  [[nodiscard]] std::map<double, double> backlogs(double& waited) const {
    constexpr double kMostFrames = 36'000;
    const double frame = std::max(kFrame, emitting_ / kMostFrames);
    const std::vector<Key> keys = keysOf(rate_, duration_);
    std::map<double, double> found;
    for (int passed = 0; (passed + 0.5) * frame < emitting_; ++passed) {
      const double scaling = evaluateCurve(keys, (passed + 1) * frame - kMillisecond);
      const double rate = at(rate_, rate_.low.middle(), rate_.high.middle(), scaling);
      if (waited * rate >= 2) found[passed * frame] = std::min(std::round(waited * rate), most_);
      waited = rate > 0 ? std::fmod(waited + frame, 1 / rate) : waited + frame;
    }
    return found;
  }

  void addBacklogs() const {
    double waited = 0;
    std::map<double, double> first = backlogs(waited);
    for (const auto& [time, count] : first) draft_.addSpawner("burst", {{"count", count}, {"time", time}});
    if (!loops_) return;
    // Later cycles also pay for the pause at the end of the one before.
    const std::map<double, double> later = backlogs(waited);
    if (later.empty()) return;
    const auto [time, count] = *later.begin();
    const double period = emitting_ + delay_;
    if (count - first[time] >= 2) setOff("backlog", count - first[time], period + time, period);
  }

  /// A burst of its own would come in every loop, so another emitter sets these off: once, or at an interval.
  void setOff(const std::string& role, double count, double time, double interval) const {
    const EmitterDraft starter(draft_.conversion, draft_.name() + ' ' + role);
    starter.set({"delay", delay_ + time});
    starter.addSpawner("burst", {{"count", 1}, {"cycles", interval > 0 ? 0 : 1}, {"interval", interval}});
    starter.setInitial({"lifetime", kMillisecond});
    starter.desc().events.push_back(blockOf("", {{"on", "birth"}, {"emitter", draft_.name()}, {"count", count}}));
  }

  const Emitter& emitter_;
  const EmitterDraft& draft_;
  Scaled rate_;
  double delay_, duration_, emitting_, most_, least_, life_;
  bool loops_ = false, endless_ = false;
};

}  // namespace

bool variesInTime(const Scaled& value) {
  const auto isOnly = [](Span span, double number) { return span.min == number && span.max == number; };
  const bool moves =
      value.relative ? !isOnly(value.high, 0) : !isOnly(value.low, value.low.min) || !isOnly(value.high, value.low.min);
  return moves && timelineOf(value, Over::Life).hasCurve();
}

double typicalAt(const Scaled& value, double where) {
  return at(value, value.low.middle(), value.high.middle(), evaluateCurve(keysOf(value, 1), where));
}

double peakOf(const Scaled& value) {
  double peak = 0;
  for (const TimelinePoint& point : value.timeline) {
    peak = std::max(peak, at(value, std::max(value.low.min, value.low.max), std::max(value.high.min, value.high.max),
                             point.scaling));
  }
  return peak;
}

Term timelineOf(const Scaled& value, Over over, double seconds) { return curveOf(keysOf(value, seconds), over); }

Term valueOf(const Scaled& value, const Term& timeline, double factor, const std::string& role,
             const EmitterDraft& draft) {
  const Term low = between(value.low.min, value.low.max) * factor,
             high = between(value.high.min, value.high.max) * factor;
  if (value.relative) return low + high * timeline;
  if (low.number()) return low + (high - low) * timeline;
  if (timeline.number()) return low * (1 - timeline) + high * timeline;
  return formula("mix({}, {}, {})", {draft.share(role + "Low", low), draft.share(role + "High", high),
                                     draft.share(role + "Timeline", timeline)});
}

Scaled settled(Scaled value, const std::string& section, const EmitterDraft& draft) {
  if (section.starts_with("Life")) value = truncated(value);
  if (value.independent) return value;
  const bool lowCounts = value.relative || !timelineOf(value, Over::Life).is(1);
  if (value.high.min != value.high.max || (lowCounts && value.low.min != value.low.max)) {
    draft.approximate("a " + section + " that is drawn for each cycle", "its middle is used");
  }
  for (Span* span : {&value.low, &value.high}) *span = {span->middle(), span->middle()};
  return value;
}

double convertEmission(const Emitter& emitter, const EmitterDraft& draft) { return Emission(emitter, draft).run(); }

}  // namespace motes::foreign::gdx
