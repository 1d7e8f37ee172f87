#include "compile/step.h"

#include <algorithm>

#include "compile/drawn_state.h"
#include "compile/long_play.h"
#include "compile/module_behaviour.h"
#include "compile/run_state.h"
#include "compile/solver_plan.h"
#include "compile/values.h"
#include "motes/module.h"

namespace motes {
namespace {

void runModules(ParticleBuilder& builder, Phase phase) {
  for (const BlockView& module : builder.emitter().modules) {
    const ModuleBehaviour& behaviour = behaviourOf(module);
    if (behaviour.solver || behaviour.phase != phase) continue;
    if (builder.graph().nodes().size() <= kMaxGraphNodes) behaviour.apply(builder, module);
  }
  applySolvers(builder, phase);
}

Expr timeAfter(const ParticleBuilder& builder, const Span& span, const Expr& elapsed) {
  return timeBeforeEnd(builder, span.seconds - elapsed);
}

/// The same for all particles, and too small to overflow a position within the longest lifetime.
bool isGentle(const Expr& force) {
  constexpr float kLargest = 1e18F;
  for (int i = 0; i < force.width(); ++i) {
    const Interval known = intervalOf(force[i]);
    if (known.maybeNan || known.low < -kLargest || known.high > kLargest) return false;
  }
  return rateOf(force) != Rate::Particle;
}

}  // namespace

ParticleBuilder storedParticle(EmitterContext& emitter, Graph& graph) {
  ParticleBuilder builder(emitter, graph, ParticleBuilder::Moment::Step,
                          [](ParticleBuilder& asking, std::size_t attribute) {
                            return asking.emitter().stored(asking.graph(), attribute);
                          });
  builder.moveTo(ParticleBuilder::Moment::Step, ageAfter(builder, stepsLived(builder)), timeBeforeEnd(builder, 0), 0);
  return builder;
}

Span wholeStep(ParticleBuilder& builder) {
  return {ageAfter(builder, stepsLivedBefore(builder)), builder.age(), builder.emitter().effect.stepSeconds,
          stepsLived(builder)};
}

Span aheadOfStep(ParticleBuilder& builder) {
  const Expr ahead =
      builder.graph().uniform(uniforms::kAhead, Interval::between(0, builder.emitter().effect.compiled.stepSeconds)) *
      builder.emitter().effect.timeScale;
  return {builder.age(), builder.age() + ahead, ahead, stepsLived(builder) + 1};
}

ParticleBuilder beforeEndOfSpan(const ParticleBuilder& builder, const Expr& seconds) {
  Expr time = timeBeforeEnd(builder, seconds);
  if (const CompiledEmitter& emitter = builder.emitter().compiled;
      emitter.loop && !emitter.isInRun && !isConstant(seconds, 0)) {
    // Before the start of a loop comes the end of the last one. The margin is for a step that rounds to just before it.
    const Expr steps = abs(apply(Op::Difference, {builder.graph().uniform(uniforms::kStep, {}), word(0)}));
    const Expr hasLooped = steps * builder.emitter().effect.compiled.stepSeconds >
                           static_cast<float>(toSeconds(emitter.delay + emitter.duration / 2));
    const Expr early = seconds - timeBeforeEnd(builder, 0);
    time = select(hasLooped && early > 1e-6F, static_cast<float>(builder.emitter().duration()) - early, time);
  }
  ParticleBuilder then = builder;
  then.moveTo(builder.moment(), max(builder.span.ageAfter - seconds, 0), time, builder.dt());
  then.parameterDelay = seconds;
  return then;
}

ParticleBuilder::Forces findForces(ParticleBuilder& builder, ParticleBuilder::Moment moment, const Span& span,
                                   const Expr& seconds) {
  const Expr half = seconds * 0.5F;
  builder.span = span;
  builder.moveTo(moment, span.ageBefore + half, timeAfter(builder, span, half), seconds);
  builder.set(attributes::kPosition, builder.position() + builder.velocity() * half);
  runModules(builder, Phase::Force);
  return builder.forces;
}

StepResult advance(ParticleBuilder& builder, ParticleBuilder::Moment moment, const Span& span) {
  EmitterContext& emitter = builder.emitter();
  if (emitter.run && builder.runInputs() == ParticleBuilder::RunInputs::Stored)
    builder.readRunFrom(ParticleBuilder::RunInputs::Live);
  const Expr lifetime = endOfLife(builder, span);
  const Expr expired = span.ageAfter >= lifetime;
  // Only events can tell where within its last step a particle died.
  const bool exact = !emitter.events.empty();
  const Expr seconds =
      exact ? select(expired, clamp(lifetime - span.ageBefore, 0, span.seconds), span.seconds) : span.seconds;

  const Expr position = builder.position(), velocity = builder.velocity();
  const ParticleBuilder::Forces forces = findForces(builder, moment, span, seconds);
  emitter.drifts = emitter.drifts || !isConstant(forces.drift, 0);

  const Flight flight = integrateWithinLimit(position, velocity, forces, seconds);
  const Landing landing = forces.homing ? flyHome(builder, *forces.homing, flight) : collide(builder, flight);
  const Expr lived = seconds - landing.secondsLeft;
  const Expr endAge =
      select(landing.killed, span.ageBefore + lived, exact ? min(span.ageAfter, lifetime) : span.ageAfter);
  const Expr startVelocity = limited(velocity, forces.speedLimit);
  const Expr ownVelocity = landing.velocity - forces.drift;
  builder.set(attributes::kPosition, landing.position);
  builder.set(attributes::kVelocity, ownVelocity);
  builder.moveTo(moment, endAge, timeAfter(builder, span, lived), lived);
  builder.stepStart = position;
  builder.startVelocity = startVelocity;
  if (!isConstant(forces.acceleration, 0) || !isConstant(forces.drag, 0))
    builder.velocityFromForces = select(landing.contact.happens, 0, ownVelocity - startVelocity);
  runModules(builder, Phase::Constraint);
  // A module or a moving solid may have broken the limit.
  if (forces.speedLimitAtEnd) builder.set(attributes::kVelocity, limited(builder.velocity(), forces.speedLimitAtEnd));
  const bool mayStop = !builder.obstacles.empty() || forces.speedLimit || !isConstant(forces.drift, 0) ||
                       rateOf(forces.acceleration) == Rate::Particle || !areSame(builder.velocity(), ownVelocity);
  advanceDrawnState(builder, {position, velocity + forces.drift, lived, mayStop});
  builder.forces = {};
  builder.velocityFromForces = vec({0, 0, 0});

  Contact contact = landing.contact;
  contact.secondsLeft = contact.secondsLeft + (span.seconds - seconds);
  const Expr early = landing.killed || builder.killed;
  CompiledEmitter& compiled = emitter.compiled;
  compiled.mayDieEarly = compiled.mayDieEarly || compiled.lifespan.endsWithHost || !isConstant(early, 0) ||
                         emitter.attributes[attributes::kLifetime].changes[0];
  if (moment == ParticleBuilder::Moment::Step)
    compiled.diesOnAnyContact = std::ranges::all_of(builder.obstacles, &Obstacle::kills);
  return {.span = span,
          .from = position,
          .lived = lived,
          .endAge = endAge,
          .dead = expired || early,
          .arrived = landing.arrived,
          .drift = forces.drift,
          .contact = contact,
          .staysFinite = builder.obstacles.empty() && !forces.homing && isGentle(forces.acceleration) &&
                         isGentle(forces.drag) && isGentle(forces.drift) &&
                         areSame(builder.position(), landing.position) && areSame(builder.velocity(), ownVelocity)};
}

ParticleBuilder presented(const ParticleBuilder& particle) {
  ParticleBuilder builder = particle;
  builder.moveTo(ParticleBuilder::Moment::Draw, builder.age(), builder.time(), 0);
  if (builder.emitter().drifts) {
    runModules(builder, Phase::Force);
    builder.set(attributes::kVelocity, finiteOrZero(builder.velocity() + builder.forces.drift));
  }
  constexpr std::array<std::size_t, 6> kDrawn = {attributes::kPosition, attributes::kSize,
                                                 attributes::kScale,    attributes::kColor,
                                                 attributes::kRotation, attributes::kOrientation};
  std::array<Expr, kDrawn.size()> before;
  std::ranges::transform(kDrawn, before.begin(), [&](std::size_t attribute) { return builder.get(attribute); });
  runModules(builder, Phase::Appearance);
  for (std::size_t i = 0; i < kDrawn.size(); ++i) {
    if (const Expr now = builder.get(kDrawn[i]); !areSame(now, before[i])) builder.set(kDrawn[i], finiteOrZero(now));
  }
  return builder;
}

}  // namespace motes
