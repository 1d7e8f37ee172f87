#include "compile/reach_planner.h"

#include <algorithm>

#include "compile/long_play.h"
#include "compile/module_behaviour.h"
#include "compile/step.h"
#include "motes/module.h"
#include "program/growth.h"

namespace motes {
namespace {

static_assert(ReachPlan::kVelocity == attributes::kVelocity * ReachPlan::kSlotsOfAttribute &&
              ReachPlan::kLifetime == attributes::kLifetime * ReachPlan::kSlotsOfAttribute);

/// Streams past any attribute's, which stand for any value within their intervals.
enum : std::uint32_t { kAge = 1U << 30U, kSeconds, kAnywhere };

std::uint32_t slotOf(std::size_t attribute, int part) {
  return static_cast<std::uint32_t>(attribute) * ReachPlan::kSlotsOfAttribute + static_cast<std::uint32_t>(part);
}

/// Unlike EmitterContext::stored, it gives the emitter no new streams.
Expr attributeFromSlots(ParticleBuilder& builder, std::size_t which) {
  const Attribute& attribute = builder.emitter().attributes[which];
  return vectorOf(attribute.width, [&](int part) {
    if (attribute.constantAtBirth[part] && !attribute.changes[part]) return word(*attribute.constantAtBirth[part]);
    const Expr value =
        builder.graph().stream(slotOf(which, part), attribute.isWord ? Interval{} : Interval::anyFinite());
    return attribute.growth[part] == Growth::None ? value : asCoarse(value, attribute.growth[part]);
  });
}

/// A particle at any moment of its life, in a step or in any part of one.
ParticleBuilder anyParticle(EmitterContext& emitter, Graph& graph) {
  ParticleBuilder builder(emitter, graph, ParticleBuilder::Moment::Step, attributeFromSlots);
  const Expr age = graph.stream(kAge, Interval::between(0, Interval::kLargest));
  const Expr seconds = graph.stream(kSeconds, Interval::between(0, emitter.effect.stepSeconds));
  builder.span = {age, age, seconds, 0};
  builder.moveTo(ParticleBuilder::Moment::Step, age, timeBeforeEnd(builder, 0), seconds);
  return builder;
}

/// An orbit's drift grows with the distance, so its bounds would feed on themselves. What it turns about does instead.
std::vector<Expr> orbitOutputs(ParticleBuilder& builder, const BlockView& orbit) {
  return {builder.pointFromEffect(builder.value(orbit, "position")),
          builder.vectorFromEffect(directionOr(builder.value(orbit, "axis"), vec({0, 1, 0}))),
          radians(builder.value(orbit, "speed")), builder.lengthFromEffect(builder.value(orbit, "radialSpeed"))};
}

bool addSolidOutputs(const ParticleBuilder& builder, const Obstacle& obstacle, std::vector<Expr>& outputs) {
  constexpr float kFar = 1e9F;
  if (obstacle.isAnimated || obstacle.solid.cast || !obstacle.solid.nearest) return false;
  const Hit plane = obstacle.solid.nearest(vectorOf(3, [&](int axis) {
    return builder.graph().stream(kAnywhere + static_cast<std::uint32_t>(axis), Interval::between(-kFar, kFar));
  }));
  outputs.insert(outputs.end(), {plane.point, plane.normal, plane.advance, obstacle.bounce});
  return true;
}

bool planMotion(ParticleBuilder builder, ReachPlan& plan) {
  builder.set(attributes::kPosition, builder.position() + builder.velocity() * (builder.dt() * 0.5F));
  Expr acceleration = vec({0, 0, 0}), pushes = acceleration;
  std::vector<Expr> orbit, solids;
  for (const BlockView& module : builder.emitter().modules) {
    if (behaviourOf(module).phase != Phase::Force) continue;
    if (module.declaration().type == "orbit") {
      if (std::exchange(plan.orbits, true)) return false;
      orbit = orbitOutputs(builder, module);
      continue;
    }
    const bool collides = module.declaration().type == "collide";
    const std::string_view shape = collides ? std::string_view(module.nested("shape").declaration().type) : "";
    if (collides && shape != "plane" && shape != "sphere" && shape != "box" && shape != "none") return false;
    behaviourOf(module).apply(builder, module);
    if (collides && builder.obstacles.size() == plan.solidIsPlane.size()) continue;  // It has nothing to meet.
    const Expr push = std::exchange(builder.forces.acceleration, vec({0, 0, 0}));
    acceleration = acceleration + push;
    pushes = pushes + abs(push);
    if (collides) plan.solidIsPlane.push_back(shape == "plane");
    if (builder.obstacles.size() != plan.solidIsPlane.size()) return false;
    if (collides && !addSolidOutputs(builder, builder.obstacles.back(), solids)) return false;
  }
  const ParticleBuilder::Forces& forces = builder.forces;
  if (forces.homing) return false;
  const Expr limit = forces.speedLimit ? max(*forces.speedLimit, *forces.speedLimitAtEnd) : Interval::kInfinity;
  std::vector<Expr> outputs{acceleration, pushes, forces.drift, forces.drag, limit};
  outputs.insert(outputs.end(), orbit.begin(), orbit.end());
  outputs.insert(outputs.end(), solids.begin(), solids.end());
  plan.motion = IntervalProgram(outputs, builder.age());
  return true;
}

bool planChanges(ParticleBuilder builder, ReachPlan& plan) {
  const EmitterContext& emitter = builder.emitter();
  const Expr position = builder.position(), velocity = builder.velocity();
  for (const BlockView& module : emitter.modules) {
    // Dying early only keeps a particle nearer.
    if (behaviourOf(module).phase == Phase::Constraint && module.declaration().type != "kill")
      behaviourOf(module).apply(builder, module);
  }
  if (!areSame(builder.position(), position) || !areSame(builder.velocity(), velocity)) return false;
  std::vector<Expr> outputs;
  for (std::size_t i = attributes::kLifetime; i < emitter.attributes.size(); ++i) {
    for (int part = 0; part < emitter.attributes[i].width; ++part) {
      if (!emitter.attributes[i].changes[part]) continue;
      plan.changedSlots.push_back(slotOf(i, part));
      // One that no module has set gives its own slot, which may hold anything.
      outputs.push_back(builder.get(i)[part]);
    }
  }
  plan.changes = IntervalProgram(outputs, builder.age());
  return true;
}

void planBirth(ParticleBuilder& born, ReachPlan& plan) {
  const EmitterContext& emitter = born.emitter();
  std::vector<Expr> slots(slotOf(emitter.attributes.size(), 0), Expr(0));
  plan.slotOfStream.resize(emitter.compiled.streamCount);
  for (std::size_t i = 0; i < emitter.attributes.size(); ++i) {
    const Attribute& attribute = emitter.attributes[i];
    for (int part = 0; part < attribute.width; ++part) {
      slots[slotOf(i, part)] = attribute.isWord ? born.graph().stream(kAnywhere, {}) : born.get(i)[part];
      if (attribute.stream[part] && !attribute.coarseStream[part])
        plan.slotOfStream[*attribute.stream[part]] = slotOf(i, part);
    }
  }
  plan.birth = IntervalProgram(slots);
}

/// A placed emitter converts between the two spaces by itself, with frames that the plan doesn't hold.
bool hasChildrenInOtherSpace(const EmitterContext& emitter) {
  return std::ranges::any_of(emitter.compiled.events, [&](const CompiledEvent& event) {
    return event.target >= 0 && emitter.effect.emitterAt(event.target).local != emitter.compiled.local;
  });
}

}  // namespace

std::optional<ReachPlan> planReach(ParticleBuilder& born) {
  EmitterContext& emitter = born.emitter();
  const auto isSolver = [](const BlockView& module) { return behaviourOf(module).solver.has_value(); };
  if (emitter.effect.failed() || emitter.run || std::ranges::any_of(emitter.modules, isSolver) ||
      (emitter.isPlaced() && hasChildrenInOtherSpace(emitter)))
    return std::nullopt;

  ReachPlan plan;
  Graph graph;
  const ParticleBuilder particle = anyParticle(emitter, graph);
  if (!planMotion(particle, plan) || !planChanges(particle, plan)) return std::nullopt;
  planBirth(born, plan);
  if (!emitter.compiled.events.empty()) {
    ParticleBuilder drawn = presented(particle);
    plan.presented =
        IntervalProgram(std::array{drawn.position(), drawn.velocity(), drawn.get(attributes::kSize)}, particle.age());
  }
  const Frame& frame = particle.frame();
  const Expr shrink = 1 / max(frame.scale, 1e-12F);
  plan.axes = IntervalProgram(std::array{frame.basis.x * shrink, frame.basis.y * shrink, frame.basis.z * shrink});
  return plan;
}

}  // namespace motes
