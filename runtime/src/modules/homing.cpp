// The module that steers particles to a target.
#include <algorithm>

#include "compile/placed_solid.h"
#include "compile/solid_path.h"
#include "compile/step.h"
#include "modules/builtin.h"
#include "motes/module.h"

namespace motes {
namespace {

using namespace declare;

/// A delay of a whole number of steps must not wait for one more because an age has rounded down.
constexpr float kDelaySlack = 1e-5F;

void applyHoming(ParticleBuilder& builder, const BlockView& block) {
  if (builder.moment() == ParticleBuilder::Moment::Draw) return;  // Only the drift is wanted then.
  const auto isHoming = [](const BlockView& module) { return module.declaration().type == "homing"; };
  if (std::ranges::find_if(builder.emitter().modules, isHoming)->pointer() != block.pointer())
    return builder.error(block.pointer(), R"(an emitter can have only one "homing" module)");

  const Expr seconds = sweptSeconds(builder);
  const Expr earlier = beforeEndOfSpan(builder, seconds).value(block, "target");
  const Expr atEnd = beforeEndOfSpan(builder, 0).value(block, "target");
  const Expr own = areSame(earlier, atEnd) ? vec({0, 0, 0}) : (atEnd - earlier) / seconds;
  const Expr velocity = builder.vectorFromEffect(own) + velocityOfPointInEffect(builder, earlier);

  const Expr delay = builder.value(block, "delay"), homedFor = builder.span.ageBefore - delay;
  const Expr arc = builder.value(block, "arc");
  Homing homing{.hasBegun = isConstant(delay, 0) ? Expr(1) : homedFor >= -kDelaySlack,
                .target = builder.pointFromEffect(atEnd) - velocity * builder.span.seconds,
                .targetVelocity = velocity,
                .radius = builder.lengthFromEffect(builder.value(block, "radius")),
                .arc = isConstant(arc, 0) ? arc : normalize(builder.vectorFromEffect(arc)) * length(arc),
                .speed = builder.lengthFromEffect(builder.value(block, "speed")),
                .turnRate = radians(builder.value(block, "turnRate"))};
  if (block.has("time")) {
    const Expr time = builder.value(block, "time");
    homing.deadline = Homing::Deadline{time - homedFor, time};
  }
  builder.forces.homing = homing;
}

}  // namespace

void declareHoming(Catalog& catalog) {
  constexpr Category kMotion{Family::Module, "Motion"};
  catalog.add(kMotion.block(
      "homing",
      "Steers particles to a target, from any start. One that reaches it dies and raises `arrive`. Other forces only "
      "bend its path.",
      {vec3("target", {3, 1, 0}, "Within the effect. For a place in the world, give it a `point` parameter.").unit("m"),
       number("speed", 5, "How fast they fly. They go faster only to catch a target that would outrun them.")
           .unit("m/s")
           .atLeast(0)
           .slider(0, 40),
       number("turnRate", 720, "How fast they turn. They turn harder only where they would otherwise miss.")
           .unit("°/s")
           .atLeast(0)
           .slider(0, 1440),
       number("time", 1, "In place of the speed and the turn rate: they arrive this long after the delay.")
           .optional()
           .unit("s")
           .limits(0.001, kLongestTime)
           .slider(0.1, 5),
       metres("radius", 0.1, "They arrive on coming this near.").slider(0, 2),
       vec3("arc", {0, 0, 0}, "Bows the path this way. At a length of 1 it sets off 45° from the straight line.")
           .slider(-1, 1),
       number("delay", 0, "The age at which they begin. Until then they fly freely.")
           .unit("s")
           .atLeast(0)
           .slider(0, 2)},
      ModuleBehaviour{Phase::Force, applyHoming}));
}

}  // namespace motes
