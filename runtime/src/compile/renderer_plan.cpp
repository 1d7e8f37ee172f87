#include "compile/renderer_plan.h"

#include "base/hashing.h"
#include "compile/drawn_state.h"
#include "compile/emitter_compiler.h"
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
  Expr velocity = builder.vectorToWorld(builder.velocity());
  if (emitter.compiled.local) velocity = velocity + builder.levelToWorld(builder.uniformVector(uniforms::kVelocity));
  DrawnParticle particle{builder, builder.pointToWorld(builder.position()), velocity,
                         select(alive, builder.get(attributes::kSize) * builder.instanceScale(), 0), alive};
  const std::vector<Expr> results = outputs(particle);
  return finishProgram(emitter, graph, Layout::Chunks, {}, results);
}

DrawProgram RendererPlan::program(const DrawOutputs& outputs) const {
  return {drawProgram(emitter, false, outputs), drawProgram(emitter, true, outputs)};
}

TrailPoints RendererPlan::trail(const BlockView& renderer, const TrailRequest& request) const {
  EffectContext& effect = emitter.effect;
  const CompiledEmitter& owner = emitter.compiled;
  const auto index = static_cast<int>(effect.desc.emitters.size() + effect.hiddenEmitters.size());
  CompiledEmitter& compiled =
      effect.hiddenEmitters.emplace_back(CompiledEmitter{.name = owner.name + '/' + renderer.key(),
                                                         .key = owner.key,
                                                         .identity = combine(owner.key, hashText(renderer.key())),
                                                         .owner = owner.owner,
                                                         .local = request.local,
                                                         .capacity = kMaxCapacity,
                                                         .delay = owner.delay,
                                                         .duration = owner.duration,
                                                         .loop = owner.loop,
                                                         .clockSlot = owner.clockSlot});
  EmitterDesc desc;
  desc.initial.set({"size", Value{Constant{{1}}}});
  EmitterContext points(effect, desc, renderer.pointer(), compiled);
  points.inherits = {.isTarget = true, .color = true, .size = true};
  points.trailLifetime = request.pointLifetime;
  const std::optional<std::size_t> tiles = tilesOfTrail(emitter, renderer);
  if (tiles) receiveTiles(points, renderer);
  TrailPoints result{.emitter = index};
  compileParticles(points, [&] { result.program = RendererPlan{points}.program(request.outputs); });

  for (const Trigger trigger : {Trigger::Birth, Trigger::Time, Trigger::Collision, Trigger::Death}) {
    const std::uint64_t key =
        combine(combine(owner.key, hashText(renderer.key())), static_cast<std::uint64_t>(trigger));
    emitter.events.push_back(
        {.compiled =
             {.trigger = trigger, .key = key, .target = index, .maxDepth = kAnyDepth, .passesTiles = tiles.has_value()},
         .trailInterval = request.interval,
         .trailTiles = tiles});
  }
  return result;
}

}  // namespace motes
