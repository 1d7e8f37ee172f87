#include "compile/long_play.h"

#include "compile/birth_site.h"
#include "compile/run_clock.h"
#include "effect/clock.h"
#include "program/range_reduction.h"

namespace motes {
namespace {

/// A float holds whole numbers to twice this.
constexpr float kHalfOfExactCounts = 0x1p23F;

Interval clockBounds() { return Interval::between(0, static_cast<float>(kMaxSeconds)); }

bool clockGrows(const CompiledEmitter& emitter) { return !emitter.loop || emitter.duration > kLongestFineClock; }

bool mayLiveLong(const EmitterContext& emitter) {
  const Attribute& lifetime = emitter.attributes[attributes::kLifetime];
  return emitter.compiled.lifespan.mayOutliveLifetime() || lifetime.changes[0] ||
         lifetime.intervalAtBirth[0].high > kLargeValue;
}

Expr stepsSinceBirth(ParticleBuilder& builder, const Expr& step) {
  const Expr steps = apply(Op::Difference, {step, builder.get(attributes::kBirthStep)});
  return mayLiveLong(builder.emitter()) ? asCoarse(steps, Growth::Clock) : steps;
}

/// An attribute gets a coarse stream only if its low digits can matter, and nothing but programs touches it.
bool mayHaveTwoParts(const EmitterContext& emitter, std::size_t attribute) {
  const Attribute& named = emitter.attributes[attribute];
  return attribute == attributes::kIndex || attribute == attributes::kRotation ||
         attribute == attributes::kOrientation || named.declaration || (named.atBirth && !named.changes[0]);
}

/// The base index, and how far the particle's is beyond it.
TwoParts fromBaseIndex(ParticleBuilder& builder, CompiledRenderer& renderer) {
  EmitterContext& emitter = builder.emitter();
  const TwoParts index = splitInTwo(emitter.stored(builder.graph(), attributes::kIndex));
  if (!renderer.baseIndex) {
    renderer.baseIndex = {emitter.effect.compiled.uniformCount++,
                          *emitter.attributes[attributes::kIndex].coarseStream[0]};
  }
  const Expr base = builder.graph().uniform(renderer.baseIndex->slot, Interval::between(0, 0x1p64F));
  return {base, (index.coarse - base) + index.fine};
}

}  // namespace

Expr timeAtBirth(const ParticleBuilder& builder) {
  const EmitterContext& emitter = builder.emitter();
  if (emitter.run) return timeInRun(builder, secondsAfterBirth(builder));
  Expr time = builder.graph().stream(births::kTime, clockBounds());
  if (clockGrows(emitter.compiled))
    time = asCoarse(builder.graph().stream(births::kCoarseTime, clockBounds()), Growth::Clock) + time;
  return time * emitter.effect.timeScale;
}

Expr timeBeforeEnd(const ParticleBuilder& builder, const Expr& seconds) {
  if (builder.emitter().run) return timeInRun(builder, seconds);
  const CompiledEmitter& emitter = builder.emitter().compiled;
  Expr time = max(builder.graph().uniform(emitter.clockSlot + 1, clockBounds()) - seconds / emitter.timeScale, 0);
  if (clockGrows(emitter))
    time = asCoarse(builder.graph().uniform(emitter.clockSlot, clockBounds()), Growth::Clock) + time;
  return time * emitter.timeScale;
}

Expr stepsLived(ParticleBuilder& builder) {
  return stepsSinceBirth(builder, builder.graph().uniform(uniforms::kStep, {}));
}

Expr stepsLivedBefore(ParticleBuilder& builder) {
  if (!mayLiveLong(builder.emitter())) return stepsLived(builder) - 1;
  // It must split as it did then. Otherwise an event that falls right between two steps could come in both.
  return stepsSinceBirth(builder, apply(Op::Advance, {builder.graph().uniform(uniforms::kStep, {}), -1, word(1)}));
}

Expr ageAfter(ParticleBuilder& builder, const Expr& steps) {
  const EffectContext& file = builder.emitter().effect;
  const double exact = double{file.timeScale} / file.compiled.stepRate;
  return steps * exprOf(roundedFrom(exact, file.stepSeconds)) + builder.get(attributes::kBirthOffset);
}

Expr birthOrder(ParticleBuilder& builder, CompiledRenderer& renderer) {
  return max(fromBaseIndex(builder, renderer).fine + kHalfOfExactCounts, 0);
}

Expr indexFromBase(ParticleBuilder& builder, CompiledRenderer& renderer) {
  const TwoParts index = fromBaseIndex(builder, renderer);
  return asCoarse(index.coarse, Growth::Count) + index.fine;
}

Expr wrappedCount(const Expr& count) {
  return growthOf(count) == Growth::None ? count : mod(count, kHalfOfExactCounts);
}

Expr rolledOver(const Expr& number) {
  if (growthOf(number) == Growth::None) return number;
  // The strides hide the seam from most patterns. 28,400 is 4,520 times 2π, and 1 to 16 all divide 14,414,400.
  const bool counts = growthOf(number) == Growth::Count;
  const float limit = counts ? 2 * kHalfOfExactCounts : 32768, stride = counts ? 14414400 : 28400;
  const Expr least = select(number < 0, -limit, limit - stride);
  return select(abs(number) < limit, number, least + mod(number - least, stride));
}

void noteGrowthAtBirth(ParticleBuilder& born) {
  EmitterContext& emitter = born.emitter();
  for (std::size_t i = 0; i < emitter.attributes.size(); ++i) {
    Attribute& attribute = emitter.attributes[i];
    if (!mayHaveTwoParts(emitter, i)) continue;
    for (int part = 0; part < attribute.width; ++part) attribute.growth[part] = growthOf(born.get(i)[part]);
  }
  if (mayLiveLong(emitter)) emitter.attributes[attributes::kTravelled].growth[0] = Growth::Sum;
}

bool noteGrowthInStep(EmitterContext& emitter, std::size_t attribute, int part, const Expr& before, const Expr& after) {
  Growth& growth = emitter.attributes[attribute].growth[part];
  if (growth != Growth::None || areSame(after, before) || !mayHaveTwoParts(emitter, attribute)) return false;
  growth = growthOf(after);
  if (growth == Growth::None && mayLiveLong(emitter) && isSumWith(after, before)) growth = Growth::Sum;
  return growth != Growth::None;
}

}  // namespace motes
