#include "compile/run_source.h"

#include <algorithm>

#include "base/hashing.h"
#include "compile/birth_site.h"
#include "compile/emitter_compiler.h"
#include "compile/long_play.h"
#include "compile/run_clock.h"
#include "compile/run_layout.h"
#include "compile/run_state.h"
#include "compile/spawner_plan.h"
#include "program/range_reduction.h"

namespace motes {
namespace {

using Kind = CompiledSpawner::Kind;

/// More bursts than this are as good as endless.
constexpr std::int64_t kEndlessCycles = 1 << 22;

float secondsOf(Ticks ticks) { return static_cast<float>(toSeconds(ticks)); }

/// A source's own attributes follow the designer's: its delay, and then these two for each spawner.
enum : std::uint8_t { kBirths, kCarry, kSpawnerAttributes };

std::size_t delayAttribute(const EmitterContext& source) {
  return attributes::kBuiltinCount + source.desc.attributes.size();
}

std::size_t attributeOf(const EmitterContext& source, std::size_t spawner, std::size_t which) {
  return delayAttribute(source) + 1 + kSpawnerAttributes * spawner + which;
}

/// Groups of births within a span.
struct Groups {
  Expr count, size, spacing;
  Expr sinceLast;  ///< Seconds from the last to the source's death, or else to the end of the span.
};

class SpawnerStep {
 public:
  SpawnerStep(ParticleBuilder& source, const StepResult& step, const EventPlan& event)
      : source_(source),
        step_(step),
        block_(*event.block),
        spawner_(*event.compiled.spawner),
        index_(static_cast<std::size_t>(&event - emitter_.events.data())),
        before_(step.span.ageBefore - source.get(delayAttribute(emitter_))),
        after_(step.endAge - source.get(delayAttribute(emitter_))) {}

  Groups groups() {
    if (spawner_.kind == Kind::Burst) return bursts();
    const Expr overrun = emitter_.compiled.loop || !ends_ ? 0 : max(after_ - duration_, 0);
    const Expr seconds = max(step_.lived - max(-before_, 0) - overrun, 0);
    return block_.declaration().type == "sequence" ? sequence(seconds, overrun) : stream(seconds, overrun);
  }

  [[nodiscard]] std::size_t index() const { return index_; }

 private:
  /// The spawner runs for `seconds` of the span, and stops `overrun` before its end. The carry is the wait still to go.
  Groups sequence(const Expr& seconds, const Expr& overrun) {
    const std::size_t carry = attributeOf(emitter_, index_, kCarry);
    const Expr born = source_.get(attributeOf(emitter_, index_, kBirths)), wait = source_.get(carry);
    const Expr time = max(after_, 0);
    const auto intervalAfter = [&](const Expr& births) {
      return max(finiteOrZero(valuesAt(time, births).value(block_, "interval")), 1e-7F);
    };
    const Expr left =
        block_.has("count") ? finiteOrZero(valuesAt(time, 0).value(block_, "count")) - born : kMaxCapacity;
    const Expr margin = select(after_ + kClockMargin >= 0, min(intervalAfter(born) * 0.5F, kClockMargin), -1);
    // The first few births of a step each draw their own wait. Any more share the mean of as many further draws.
    constexpr int kDraws = 4;
    Expr count = 0, next = wait, last = wait, mean = 0;
    for (int i = 0; i < kDraws; ++i) {
      const Expr isDue = next <= seconds + margin && count < left;
      last = select(isDue, next, last);
      next = next + select(isDue, intervalAfter(born + static_cast<float>(i)), 0);
      count = count + isDue;
      mean = mean + intervalAfter(born + static_cast<float>(kDraws + i)) * (1.F / kDraws);
    }
    const Expr more = clamp(min(floor((seconds + margin - next) / mean) + 1, left - count), 0, kMaxCapacity);
    last = select(more > 0, next + (more - 1) * mean, last);
    source_.set(carry, max(next + more * mean - seconds, 0));
    return {count + more, 1, (last - wait) / max(count + more - 1, 1), overrun + clamp(seconds - last, 0, seconds)};
  }

  Groups stream(const Expr& seconds, const Expr& overrun) {
    const Expr middle = max(after_ - overrun - seconds * 0.5F, 0);
    const Expr rate = amountAt(middle, emitter_.compiled.loop ? floor(middle / duration_) : 0);
    const std::size_t carry = attributeOf(emitter_, index_, kCarry);
    const Expr phase = source_.get(carry) + rate * seconds;
    // The margin lets 10 a second reach 10 at one second, though its sixty parts are rounded.
    const Expr count = select(seconds > 0, clamp(floor(phase + min(rate * 1e-4F, 0.01F)), 0, kMaxCapacity), 0);
    source_.set(carry, min(phase - count, 1));
    const Expr spacing = 1 / max(rate, 1e-9F);
    return {count, 1, spacing, overrun + clamp((phase - count) * spacing, 0, seconds)};
  }

  Groups bursts() {
    const bool isNewborn = source_.runInputs() == ParticleBuilder::RunInputs::Birth;
    const Expr passed = isNewborn ? 0 : burstsBy(before_);
    const Expr count = clamp(burstsBy(after_) - passed, 0, kMaxCapacity);
    const Expr sinceFirst = withinLoop(after_) - first_;
    const Expr last =
        spawner_.cycles < kEndlessCycles ? secondsOf((spawner_.cycles - 1) * spawner_.interval) : kEndlessLifetime;
    const Expr inTrain =
        spawner_.interval > 0 ? select(sinceFirst < last, mod(sinceFirst, interval_), sinceFirst - last) : sinceFirst;
    const Expr since =
        emitter_.compiled.loop ? select(sinceFirst < 0, sinceFirst + duration_ - last, inTrain) : inTrain;
    const Expr sinceLast = clamp(since - kClockMargin, 0, step_.lived);
    const Expr size = floor(amountAt(max(after_ - sinceLast, 0), passed)) * static_cast<float>(spawner_.draws);
    return {count, size, spawner_.interval > 0 ? interval_ : emitter_.compiled.loop ? duration_ : 0, sinceLast};
  }

  [[nodiscard]] Expr withinLoop(const Expr& time) const {
    return emitter_.compiled.loop ? mod(time + kClockMargin, duration_) : time + kClockMargin;
  }

  [[nodiscard]] Expr burstsBy(const Expr& time) const {
    const Expr sinceFirst = withinLoop(time) - first_;
    const auto cycles = static_cast<float>(spawner_.cycles);
    Expr count = spawner_.interval > 0 ? floor(sinceFirst / interval_) + 1 : 1;
    count = select(sinceFirst < 0, 0, spawner_.cycles < kEndlessCycles ? min(count, cycles) : count);
    if (emitter_.compiled.loop) count = count + floor((time + kClockMargin) / duration_) * cycles;
    return select(time + kClockMargin < 0, 0, count);
  }

  /// `draw` counts loops, bursts or births, for each of which a range is drawn again.
  [[nodiscard]] ParticleBuilder valuesAt(const Expr& time, const Expr& draw) const {
    const Expr seed = apply(Op::Advance, {source_.seedOfRun(), wrappedCount(draw), word(kMixFirst)});
    return source_.withoutParticle(emitter_.effect, seed, max(withinLoop(time) - kClockMargin, 0), true);
  }

  /// Births a second, or in each burst.
  [[nodiscard]] Expr amountAt(const Expr& time, const Expr& draw) const {
    ParticleBuilder values = valuesAt(time, draw);
    const Schedule schedule = std::get<SpawnerBehaviour>(block_.declaration().behaviour)(values, block_);
    const Expr amount = schedule.kind == Kind::Distance ? schedule.amount * speedOfEmitter(values) : schedule.amount;
    return clamp(finiteOrZero(amount), 0, 1e9F);
  }

  ParticleBuilder& source_;
  EmitterContext& emitter_ = source_.emitter();
  const StepResult& step_;
  const BlockView& block_;
  const CompiledSpawner& spawner_;
  std::size_t index_;
  Expr before_, after_;  ///< The emitter's clock at the ends of the span, before it is cut into loops.
  bool ends_ = emitter_.compiled.duration != kNever;
  Expr duration_ = preciseConstant(emitter_.duration());
  Expr first_ = preciseConstant(toSeconds(spawner_.firstBurst)),
       interval_ = preciseConstant(toSeconds(spawner_.interval));
};

/// When the last spawner is done, from the end of the delay. None if one is endless.
std::optional<float> endOfSpawners(const EmitterContext& source) {
  float end = 0;
  for (const EventPlan& event : source.events) {
    const CompiledSpawner& spawner = *event.compiled.spawner;
    const bool bursts = spawner.kind == Kind::Burst;
    if (source.compiled.loop || (bursts ? spawner.cycles >= kEndlessCycles : source.compiled.duration == kNever))
      return std::nullopt;
    end = std::max(end, bursts ? secondsOf(spawner.firstBurst + (spawner.cycles - 1) * spawner.interval)
                               : static_cast<float>(source.duration()));
  }
  return end;
}

}  // namespace

SpawnerBirths spawnerBirths(ParticleBuilder& source, const StepResult& step, const EventPlan& event) {
  const EmitterContext& emitter = source.emitter();
  SpawnerStep spawner(source, step, event);
  const Groups groups = spawner.groups();
  Expr count = min(groups.count * groups.size, kMaxCapacity);
  if (emitter.compiled.lifespan.pausesWhenStopped) count = select(isInstanceStopped(source), 0, count);

  Expr index = 0;
  for (std::size_t i = 0; i < emitter.events.size(); ++i) index = index + source.get(attributeOf(emitter, i, kBirths));
  const std::size_t own = attributeOf(emitter, spawner.index(), kBirths);
  const Expr ordinal = source.get(own);
  source.set(own, ordinal + count);

  std::vector<Expr> payload = payloadForChild(source);
  const TwoParts parts = splitInTwo(index);
  payload[runs::kCoarseIndex] = parts.coarse;
  payload[runs::kIndex] = parts.fine;
  payload[runs::kLastGroup] = groups.count - 1;
  payload[runs::kGroupSize] = groups.size;
  payload[runs::kGroupSpacing] = groups.spacing / emitter.effect.timeScale;
  return {count, ordinal, groups.sinceLast + (step.span.seconds - step.lived), std::move(payload)};
}

void compileRunSource(const EmitterContext& emitter, int emitterIndex, CompiledEmitter& compiled) {
  // Its spawners' formulas may name the designer's attributes.
  EmitterDesc desc{.settings = emitter.desc.settings};
  for (const NamedBlock& own : emitter.desc.attributes) desc.attributes.push_back({own.name, {.type = own.block.type}});
  EmitterContext source(emitter.effect, desc, emitter.pointer, compiled);
  source.run = emitter.run;
  source.inherits.isTarget = true;
  source.attributes.push_back({.name = "delay", .atBirth = [](ParticleBuilder& born) { return delayInRun(born); }});
  for (const BlockView& block :
       emitter.effect.enabledBlocks(emitter.desc.spawners, Family::Spawner, emitter.pointer + "/spawners")) {
    CompiledSpawner spawner = describeSpawner(source, block);
    if (spawner.cycles == 0) continue;
    const auto zero = [](ParticleBuilder&) { return Expr(0); };
    source.attributes.push_back({.name = "births:" + block.key(), .atBirth = zero, .changes = {true}});
    source.attributes.push_back(
        {.name = "carry:" + block.key(), .atBirth = zero, .changes = {spawner.kind != Kind::Burst}});
    source.events.push_back({.compiled = {.key = combine(compiled.key, spawner.firstId),
                                          .target = emitterIndex,
                                          .maxDepth = kAnyDepth,
                                          .spawner = std::move(spawner)},
                             .block = block});
  }

  const std::optional<float> end = endOfSpawners(source);
  compiled.lifespan.endsWithHost = emitter.run->isAttached;
  // An attached run ends with its host, unless that waits for it in turn.
  const bool endsWithHost = emitter.run->isAttached && !emitter.run->rollTable;
  compiled.lifespan.pausesWhenStopped = emitter.run->startsWithEffect || (!end && !endsWithHost);
  source.hiddenLifetime = [&](ParticleBuilder& born) {
    // A little longer, so that rounding can't cut the last birth off.
    return end ? (born.get(delayAttribute(source)) + *end) * 1.000001F : kEndlessLifetime;
  };
  for (std::size_t i = 0; i < source.events.size() && !end; ++i)
    source.attributes[attributeOf(source, i, kBirths)].growth[0] = Growth::Sum;
  if (emitter.run->startsWithEffect)
    compiled.spawners = {{.kind = Kind::Burst, .amount = 1, .amountEstimate = Expr(1)}};
  compileParticles(source, [] {});
  // Its programs keep the emitter's times. To the world, it has none.
  compiled.delay = 0;
  compiled.duration = kNever;
  compiled.loop = false;
}

}  // namespace motes
