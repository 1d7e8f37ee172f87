#include "compile/renderer_plan.h"

#include "base/hashing.h"
#include "compile/drawn_state.h"
#include "compile/emitter_compiler.h"
#include "compile/run_state.h"
#include "compile/step.h"

namespace motes {

Executable drawProgram(EmitterContext& emitter, bool betweenSteps, const DrawOutputs& outputs) {
  Graph graph;
  ParticleBuilder stored = storedParticle(emitter, graph);
  Expr alive = 1;
  if (betweenSteps) {
    const StepResult step = advance(stored, ParticleBuilder::Moment::Extrapolate, aheadOfStep(stored));
    alive = !step.dead;
    if (const Expr nonFinite = nonFiniteAfter(stored, step); !isConstant(nonFinite, 0)) {
      alive = alive && !nonFinite;
      stored.set(attributes::kPosition, select(nonFinite, step.from, stored.position()));
      stored.set(attributes::kVelocity, select(nonFinite, 0, stored.velocity()));
    }
  }
  ParticleBuilder builder = presented(stored);
  // Only here, or a child that inherits its parent's colour would have the run's twice.
  if (emitter.run)
    builder.set(attributes::kColor, builder.get(attributes::kColor) * runValues(builder, runs::kTint, 4));
  Expr velocity = builder.vectorToWorld(builder.velocity());
  if (emitter.compiled.local) velocity = velocity + builder.levelToWorld(builder.travel());
  DrawnParticle particle{builder, builder.pointToWorld(builder.position()), velocity,
                         select(alive, builder.get(attributes::kSize) * builder.instanceScale(), 0), alive};
  const std::vector<Expr> results = outputs(particle);
  return finishProgram(emitter, graph, Layout::Chunks, {}, results);
}

DrawProgram RendererPlan::program(const DrawOutputs& outputs) const {
  std::optional<IntervalProgram> footprint;
  const auto withFootprint = [&](DrawnParticle& particle) {
    const Expr age = particle.builder.age();
    std::vector<Expr> record = outputs(particle);
    if (particle.radius) footprint.emplace(std::array{particle.position, *particle.radius}, age);
    return record;
  };
  return {drawProgram(emitter, false, withFootprint), drawProgram(emitter, true, outputs), std::move(footprint)};
}

TrailPoints RendererPlan::trail(const BlockView& renderer, const TrailRequest& request) const {
  EffectContext& effect = emitter.effect;
  const CompiledEmitter& owner = emitter.compiled;
  const auto index = static_cast<int>(effect.compiled.emitters.size() + effect.shared.hiddenEmitters.size());
  CompiledEmitter& compiled = effect.shared.hiddenEmitters.emplace_back(
      CompiledEmitter{.name = owner.name + '/' + renderer.key(),
                      .role = CompiledEmitter::Role::TrailPoints,
                      .file = owner.file,
                      .pointer = owner.pointer,
                      .fileIndex = owner.fileIndex,
                      .key = owner.key,
                      .identity = combine(owner.identity, hashText(renderer.key())),
                      .owner = owner.owner,
                      .local = request.local,
                      .timeScale = owner.timeScale,
                      .isInRun = owner.isInRun,
                      .isCarried = owner.isCarried,
                      .capacity = kMaxCapacity,
                      .delay = owner.delay,
                      .duration = owner.duration,
                      .loop = owner.loop,
                      .clockSlot = owner.clockSlot});
  EmitterDesc desc;
  desc.initial.set({"size", Value{Constant{{1}}}});
  for (const std::string_view name : {"delay", "duration"}) {
    if (const Property* given = emitter.desc.settings.find(name)) desc.settings.set(*given);
  }
  EmitterContext points(effect, desc, renderer.pointer(), compiled);
  points.inherits = {.isTarget = true, .color = true, .size = true};
  points.run = emitter.run;
  points.hiddenLifetime = request.pointLifetime;
  const std::optional<std::size_t> tiles = tilesOfTrail(emitter, renderer);
  if (tiles) receiveTiles(points, renderer);
  TrailPoints result{.emitter = index};
  compileParticles(points, [&] { result.program = RendererPlan{points}.program(request.outputs); });
  const bool passesTiles = tiles || points.attributes[attributes::kIndex].stream[0];

  for (const Trigger trigger : {Trigger::Birth, Trigger::Time, Trigger::Collision, Trigger::Death}) {
    const std::uint64_t key =
        combine(combine(owner.key, hashText(renderer.key())), static_cast<std::uint64_t>(trigger));
    emitter.events.push_back(
        {.compiled =
             {.trigger = trigger, .key = key, .target = index, .maxDepth = kAnyDepth, .passesTiles = passesTiles},
         .trailInterval = request.interval,
         .trailTiles = tiles});
  }
  return result;
}

}  // namespace motes
