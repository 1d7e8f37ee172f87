#include "compile/step.h"

#include <algorithm>

#include "compile/long_play.h"
#include "compile/solver_plan.h"
#include "compile/values.h"
#include "motes/module.h"

namespace motes {
namespace {

void runModules(Stage& stage, Phase phase) {
  for (const BlockView& module : stage.emitter().modules) {
    const auto& behaviour = std::get<ModuleBehaviour>(module.declaration().behaviour);
    if (behaviour.solver || behaviour.phase != phase) continue;
    if (stage.graph().nodes().size() <= kMaxGraphNodes) behaviour.apply(stage, module);
  }
  applySolvers(stage, phase);
}

Expr timeAfter(const Stage& stage, const Span& span, const Expr& elapsed) {
  return timeBeforeEnd(stage, span.seconds - elapsed);
}

/// The same for all particles, and too small to overflow a place within the longest lifetime.
bool isGentle(const Expr& force) {
  constexpr float kLargest = 1e18F;
  for (int i = 0; i < force.width(); ++i) {
    const Interval known = intervalOf(force[i]);
    if (known.maybeNan || known.low < -kLargest || known.high > kLargest) return false;
  }
  return rateOf(force) != Rate::Particle;
}

}  // namespace

Stage storedParticle(EmitterContext& emitter, Graph& graph) {
  Stage stage(emitter, graph, Stage::Moment::Step,
              [](Stage& asking, std::size_t attribute) { return asking.emitter().stored(asking.graph(), attribute); });
  stage.moveTo(Stage::Moment::Step, ageAfter(stage, stepsLived(stage)), timeBeforeEnd(stage, 0), 0);
  return stage;
}

Span wholeStep(Stage& stage) {
  return {ageAfter(stage, stepsLivedBefore(stage)), stage.age(), stage.emitter().effect.compiled.stepSeconds,
          stepsLived(stage)};
}

Span aheadOfStep(Stage& stage) {
  const Expr ahead =
      stage.graph().uniform(uniforms::kAhead, Interval::between(0, stage.emitter().effect.compiled.stepSeconds));
  return {stage.age(), stage.age() + ahead, ahead, stepsLived(stage) + 1};
}

Stage beforeEndOfSpan(const Stage& stage, const Expr& seconds) {
  Expr time = timeBeforeEnd(stage, seconds);
  if (const CompiledEmitter& emitter = stage.emitter().compiled; emitter.loop && !isConstant(seconds, 0)) {
    // Before the start of a loop comes the end of the last one. The margin is for a step that rounds to just before it.
    const Expr steps = abs(apply(Op::Difference, {stage.graph().uniform(uniforms::kStep, {}), word(0)}));
    const Expr hasLooped = steps * stage.emitter().effect.compiled.stepSeconds >
                           static_cast<float>(toSeconds(emitter.delay + emitter.duration / 2));
    const Expr early = seconds - timeBeforeEnd(stage, 0);
    time = select(hasLooped && early > 1e-6F, static_cast<float>(toSeconds(emitter.duration)) - early, time);
  }
  Stage then = stage;
  then.moveTo(stage.moment(), max(stage.span.ageAfter - seconds, 0), time, stage.dt());
  then.parameterDelay = seconds;
  return then;
}

Stage::Forces findForces(Stage& stage, Stage::Moment moment, const Span& span, const Expr& seconds) {
  const Expr half = seconds * 0.5F;
  stage.span = span;
  stage.moveTo(moment, span.ageBefore + half, timeAfter(stage, span, half), seconds);
  stage.set(attributes::kPosition, stage.position() + stage.velocity() * half);
  runModules(stage, Phase::Force);
  return stage.forces;
}

StepResult advance(Stage& stage, Stage::Moment moment, const Span& span) {
  EmitterContext& emitter = stage.emitter();
  const Expr lifetime = stage.get(attributes::kLifetime);
  const Expr expired = span.ageAfter >= lifetime;
  // Only events can tell where within its last step a particle died.
  const bool exact = !emitter.events.empty();
  const Expr seconds =
      exact ? select(expired, clamp(lifetime - span.ageBefore, 0, span.seconds), span.seconds) : span.seconds;

  const Expr position = stage.position(), velocity = stage.velocity();
  const Stage::Forces forces = findForces(stage, moment, span, seconds);
  emitter.drifts = emitter.drifts || !isConstant(forces.drift, 0);

  const Landing landing = collide(stage, integrateWithinLimit(position, velocity, forces, seconds));
  const Expr lived = seconds - landing.secondsLeft;
  const Expr endAge =
      select(landing.killed, span.ageBefore + lived, exact ? min(span.ageAfter, lifetime) : span.ageAfter);
  const Expr startVelocity = limited(velocity, forces.speedLimit);
  const Expr ownVelocity = landing.velocity - forces.drift;
  stage.set(attributes::kPosition, landing.position);
  stage.set(attributes::kVelocity, ownVelocity);
  stage.moveTo(moment, endAge, timeAfter(stage, span, lived), lived);
  stage.stepStart = position;
  stage.startVelocity = startVelocity;
  if (!isConstant(forces.acceleration, 0) || !isConstant(forces.drag, 0))
    stage.velocityFromForces = select(landing.contact.happens, 0, ownVelocity - startVelocity);
  runModules(stage, Phase::Constraint);
  // A module or a moving solid may have broken the limit.
  if (forces.speedLimitAtEnd) stage.set(attributes::kVelocity, limited(stage.velocity(), forces.speedLimitAtEnd));
  stage.forces = {};
  stage.velocityFromForces = vec({0, 0, 0});

  Contact contact = landing.contact;
  contact.secondsLeft = contact.secondsLeft + (span.seconds - seconds);
  const Expr early = landing.killed || stage.killed;
  CompiledEmitter& compiled = emitter.compiled;
  compiled.mayDieEarly =
      compiled.mayDieEarly || !isConstant(early, 0) || emitter.attributes[attributes::kLifetime].changes[0];
  if (moment == Stage::Moment::Step) compiled.diesOnAnyContact = std::ranges::all_of(stage.obstacles, &Obstacle::kills);
  return {.span = span,
          .from = position,
          .lived = lived,
          .endAge = endAge,
          .dead = expired || early,
          .drift = forces.drift,
          .contact = contact,
          .staysFinite = stage.obstacles.empty() && isGentle(forces.acceleration) && isGentle(forces.drag) &&
                         isGentle(forces.drift) && areSame(stage.position(), landing.position) &&
                         areSame(stage.velocity(), ownVelocity)};
}

Stage presented(const Stage& particle) {
  Stage stage = particle;
  stage.moveTo(Stage::Moment::Draw, stage.age(), stage.time(), 0);
  if (stage.emitter().drifts) {
    runModules(stage, Phase::Force);
    stage.set(attributes::kVelocity, finiteOrZero(stage.velocity() + stage.forces.drift));
  }
  constexpr std::array<std::size_t, 6> kDrawn = {attributes::kPosition, attributes::kSize,
                                                 attributes::kScale,    attributes::kColor,
                                                 attributes::kRotation, attributes::kOrientation};
  std::array<Expr, kDrawn.size()> before;
  std::ranges::transform(kDrawn, before.begin(), [&](std::size_t attribute) { return stage.get(attribute); });
  runModules(stage, Phase::Appearance);
  for (std::size_t i = 0; i < kDrawn.size(); ++i) {
    if (const Expr now = stage.get(kDrawn[i]); !areSame(now, before[i])) stage.set(kDrawn[i], finiteOrZero(now));
  }
  return stage;
}

}  // namespace motes
