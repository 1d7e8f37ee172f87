#include "compile/birth_site.h"

#include <utility>

#include "compile/birth.h"
#include "compile/run_layout.h"
#include "compile/run_state.h"
#include "program/growth.h"

namespace motes {
namespace {

Expr inputVector(const ParticleBuilder& born, std::uint32_t row) {
  return vectorOf(3, [&](int i) { return born.graph().stream(row + i); });
}

Basis inputBasis(const ParticleBuilder& born) {
  return {inputVector(born, births::kBasis), inputVector(born, births::kBasis + 3),
          inputVector(born, births::kBasis + 6)};
}

/// Whether a run's source can give birth to it.
bool hasSource(const ParticleBuilder& born) { return born.emitter().run && born.emitter().spawns; }

/// 1 if it is born where the emitter is, and not where a parent or the game says.
Expr isAtEmitter(const ParticleBuilder& born) {
  if (!born.emitter().run) return born.graph().stream(births::kAtEmitter);
  return hasSource(born) ? runValue(born, runs::kGroupSize) > 0 : 0;
}

Expr sibling(const ParticleBuilder& born) {
  return born.graph().stream(births::kSibling, Interval::between(0, kMaxCapacity));
}

/// One of the emitter's own values, which are the same for all its particles at one time.
Expr valueOfEmitter(const ParticleBuilder& builder, std::string_view name, const Expr& time,
                    const std::optional<Expr>& parameterDelay = {}) {
  EmitterContext& emitter = builder.emitter();
  ParticleBuilder values = builder.withoutParticle(emitter.effect, builder.seedOfRun(), time, true);
  if (parameterDelay) values.parameterDelay = parameterDelay;
  return finiteOrZero(values.value(emitter.settings, name));
}

/// Within its file's effect.
Expr velocityOfEmitter(const ParticleBuilder& builder) {
  const float half = builder.emitter().effect.stepSeconds / 2;
  const Expr start = max(builder.time() - half, 0);
  const Expr from = valueOfEmitter(builder, "position", start, Expr(2 * half)),
             to = valueOfEmitter(builder, "position", start + 2 * half, Expr(0));
  return areSame(from, to) ? vec({0, 0, 0}) : (to - from) / (2 * half);
}

Basis choose(const Expr& condition, const Basis& a, const Basis& b) {
  return {select(condition, a.x, b.x), select(condition, a.y, b.y), select(condition, a.z, b.z)};
}

/// For an emitter that the world can't place by itself: one in a run, one in a link, or one that moves.
BirthSite workedOutSite(const ParticleBuilder& born) {
  const EmitterContext& emitter = born.emitter();
  const float timeScale = emitter.effect.timeScale;
  const ParticleBuilder then = born.earlierBy(secondsAfterBirth(born) / timeScale);
  const Frame& frame = then.frame();
  const Expr position = valueOfEmitter(born, "position", born.time(), secondsAfterBirth(born));
  const Expr ownVelocity = velocityOfEmitter(born), atEmitter = isAtEmitter(born);
  // A parent gives its children's positions in their own space and seconds. The game gives the instance's.
  BirthSite site{inputVector(born, births::kOrigin),
                 {},
                 inputVector(born, births::kSourceVelocity),
                 inputVector(born, births::kAddedVelocity) / timeScale};
  const Frame inInstance = emitter.run ? Frame{} : frameOf(then, FrameBase::Instance);
  if (emitter.compiled.local) {
    const Expr isChild = emitter.inherits.isTarget ? born.graph().stream(births::kDepth) > 0 : 0;
    site.origin = select(atEmitter, position, select(isChild, site.origin, inInstance.pointInside(site.origin)));
    site.sourceVelocity = select(atEmitter, ownVelocity, site.sourceVelocity);
    site.addedVelocity = inInstance.inverse(site.addedVelocity);
  } else if (emitter.run) {
    // A run that stays where it started still hands on the velocity that its parent had there.
    const Expr parents = emitter.run->isAttached ? 0 : runValues(born, runs::kVelocity, 3);
    const Expr travel = frame.velocity + (emitter.run->isCarried ? instanceFrame(born).basis(parents) : parents);
    site.origin = select(atEmitter, frame.point(position), site.origin);
    site.sourceVelocity = select(atEmitter, travel / timeScale + frame.basis(ownVelocity), site.sourceVelocity);
    site.axes = frame.basis;
  } else {
    // The rows follow the instance exactly through the step, as far as CompiledEmitter::position.
    const Basis instance = inputBasis(born);
    const Expr rest = emitter.hasFixedPosition ? vec({0, 0, 0}) : inInstance.point(position);
    const Expr travel = (site.sourceVelocity + instance(inInstance.velocity)) / timeScale;
    site.origin = select(atEmitter, site.origin + instance(rest), site.origin);
    site.sourceVelocity = select(atEmitter, travel + instance(inInstance.basis(ownVelocity)), site.sourceVelocity);
    site.axes = emitter.inherits.normal ? choose(atEmitter, instance * inInstance.basis, frame.basis)
                                        : instance * inInstance.basis;
  }
  if (!emitter.inherits.normal) return site;
  const Expr up = born.vectorToEffect(inputVector(born, births::kNormal));
  site.axes = site.axes * rotationUpTo(directionOr(up, vec({0, 1, 0})));
  return site;
}

}  // namespace

BirthSite birthSite(const ParticleBuilder& born) {
  const EmitterContext& emitter = born.emitter();
  if (emitter.isSource()) return {vec({0, 0, 0}), {}, vec({0, 0, 0}), vec({0, 0, 0})};
  BirthSite site =
      emitter.isPlaced() || !emitter.hasFixedPosition
          ? workedOutSite(born)
          : BirthSite{inputVector(born, births::kOrigin),
                      emitter.compiled.local && !emitter.inherits.normal ? Basis{} : inputBasis(born),
                      inputVector(born, births::kSourceVelocity), inputVector(born, births::kAddedVelocity)};
  site.axes = site.axes * rotationByDegrees(valueOfEmitter(born, "rotation", born.time()));
  return site;
}

Expr secondsAfterBirth(const ParticleBuilder& born) {
  const float timeScale = born.emitter().effect.timeScale;
  const Expr given = born.graph().stream(births::kRemaining, Interval::between(0, 1));
  if (!hasSource(born)) return given * timeScale;
  // The row is for the last group, and this one is some groups earlier.
  const Expr group = floor((sibling(born) + 0.5F) / max(runValue(born, runs::kGroupSize), 1));
  const Expr earlier = max(runValue(born, runs::kLastGroup) - group, 0) * runValue(born, runs::kGroupSpacing);
  return clamp(given + earlier, 0, born.emitter().effect.compiled.stepSeconds) * timeScale;
}

Expr indexAtBirth(const ParticleBuilder& born) {
  Graph& graph = born.graph();
  const Interval bounds = Interval::between(0, 0x1p64F);
  TwoParts index{graph.stream(births::kCoarseIndex, bounds), graph.stream(births::kIndex, bounds)};
  if (hasSource(born)) {
    const Expr isOwn = born.emitter().inherits.isTarget ? isAtEmitter(born) : 1;
    index = {select(isOwn, graph.stream(std::uint32_t{births::kRun} + runs::kCoarseIndex, bounds), index.coarse),
             select(isOwn, runValue(born, runs::kIndex) + sibling(born), index.fine)};
  }
  return asCoarse(index.coarse, Growth::Count) + index.fine;
}

Expr turnAtBirth(const ParticleBuilder& born, std::uint32_t period) {
  born.emitter().compiled.turnPeriod = period;
  if (period == 1) return 0;
  if (hasSource(born)) return mod(indexAtBirth(born), static_cast<float>(period));
  return born.graph().stream(births::kTurn, Interval::between(0, static_cast<float>(period - 1)));
}

Expr positionOfEmitter(const ParticleBuilder& builder) { return valueOfEmitter(builder, "position", builder.time()); }

std::optional<Vec3> fixedPosition(EmitterContext& emitter) {
  if (emitter.run) return std::nullopt;
  Graph graph;
  const ParticleBuilder builder = spawnerBuilder(emitter, graph);
  const Expr position = frameOf(builder, FrameBase::Instance).point(positionOfEmitter(builder));
  if (rateOf(position) != Rate::Constant) return std::nullopt;
  return Vec3{*constantOf(position[0]), *constantOf(position[1]), *constantOf(position[2])};
}

Expr speedOfEmitter(const ParticleBuilder& builder) {
  const Frame& frame = builder.frame();
  const Expr velocity = frame.velocity / builder.emitter().effect.timeScale + frame.basis(velocityOfEmitter(builder));
  return select(frame.scale > 0, length(velocity) / frame.scale, 0);
}

}  // namespace motes
