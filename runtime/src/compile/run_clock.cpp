#include "compile/run_clock.h"

#include "compile/run_layout.h"
#include "compile/run_state.h"
#include "program/growth.h"

namespace motes {
namespace {

/// The instance's seconds since a step ended, plus `offset`.
Expr secondsSince(const ParticleBuilder& builder, const Expr& step, const Expr& offset) {
  Graph& graph = builder.graph();
  const CompiledEffect& effect = builder.emitter().effect.compiled;
  const Expr steps = asCoarse(apply(Op::Difference, {graph.uniform(uniforms::kStep, {}), step}), Growth::Clock);
  return steps * exprOf(roundedFrom(1.0 / effect.stepRate, effect.stepSeconds)) +
         (offset + graph.uniform(uniforms::kAhead));
}

Expr secondsOfInstance(const ParticleBuilder& builder) {
  builder.emitter().effect.compiled.readsClocks = true;
  const Interval bounds = Interval::between(0, static_cast<float>(kMaxSeconds));
  Graph& graph = builder.graph();
  return asCoarse(graph.uniform(uniforms::kClock, bounds), Growth::Clock) + graph.uniform(uniforms::kClock + 1, bounds);
}

/// The nearest linked file, this one or one above it, that an event plays. Null if all start with the effect.
const EffectContext* playedLink(const EffectContext& file) {
  const EffectContext* found = &file;
  while (found && !found->isPlayed) found = found->outer;
  return found;
}

Expr seedOf(const ParticleBuilder& builder, const EffectContext& file) {
  const EffectContext* played = playedLink(file);
  const Expr instance = builder.graph().uniform(uniforms::kSeed, {});
  const Expr own = apply(Op::Hash, {instance, word(static_cast<std::uint32_t>(file.key))});
  return played ? apply(Op::Hash, {own, runValue(builder, runs::kLinkSeed + played->linkLevel())}) : own;
}

/// The delays of the links from `file` up to `top`, in the instance's seconds.
Expr delaysBetween(const ParticleBuilder& builder, const EffectContext& file, const EffectContext* top) {
  Expr total = 0;
  for (const EffectContext* step = &file; step != top && step->outer; step = step->outer) {
    if (!step->link->has("delay")) continue;
    ParticleBuilder values = builder.withoutParticle(*step->outer, seedOf(builder, *step), 0);
    total = total + finiteOrZero(values.value(*step->link, "delay")) / step->outer->timeScale;
  }
  return total;
}

}  // namespace

Expr delayInRun(const ParticleBuilder& builder) {
  EmitterContext& emitter = builder.emitter();
  ParticleBuilder values = builder.withoutParticle(emitter.effect, builder.seedOfRun(), 0);
  return finiteOrZero(values.value(emitter.settings, "delay")) +
         delaysBetween(builder, emitter.effect, emitter.run->file) * emitter.effect.timeScale;
}

Expr timeInRun(const ParticleBuilder& builder, const Expr& seconds) {
  const EmitterContext& emitter = builder.emitter();
  const Expr elapsed = emitter.run->startsWithEffect ? secondsOfInstance(builder)
                                                     : secondsSince(builder, runValue(builder, runs::kStartStep),
                                                                    runValue(builder, runs::kStartOffset));
  const Expr time = max(elapsed * emitter.effect.timeScale - (delayInRun(builder) + seconds), 0);
  if (!emitter.compiled.loop) return time;
  return max(mod(time + kClockMargin, preciseConstant(emitter.duration())) - kClockMargin, 0);
}

Ticks fixedDelay(const EffectContext& file, const BlockView& settings) {
  const auto secondsOf = [](const BlockView& block) {
    return std::holds_alternative<Constant>(block.value("delay").form) ? block.number("delay") : 0;
  };
  double seconds = secondsOf(settings) / file.timeScale;
  for (const EffectContext* step = &file; step->outer; step = step->outer)
    seconds += secondsOf(*step->link) / step->outer->timeScale;
  return toTicks(std::min(seconds, kMaxSeconds));
}

Expr timeOfLink(const ParticleBuilder& builder) {
  const EffectContext& file = builder.file();
  const EffectContext* played = playedLink(file);
  const Expr elapsed = played ? secondsSince(builder, runValue(builder, runs::kLinkStep + played->linkLevel()),
                                             runValue(builder, runs::kLinkOffset + played->linkLevel()))
                              : secondsOfInstance(builder);
  const Expr delay = delaysBetween(builder, file, played ? played->outer : nullptr);
  return max(elapsed - (delay + builder.lag()), 0) * file.outer->timeScale;
}

Expr seedOfLink(const ParticleBuilder& builder) { return seedOf(builder, builder.file()); }

}  // namespace motes
