// Modules that move, turn and limit particles directly, and the one that sets any attribute.
#include "compile/long_play.h"
#include "compile/particle_builder.h"
#include "model/custom_module.h"
#include "modules/builtin.h"
#include "modules/placement.h"
#include "modules/spline.h"
#include "motes/module.h"
#include "program/growth.h"

namespace motes {
namespace {

using namespace declare;

constexpr Category kMotion{Family::Module, "Motion"};

/// A velocity is measured over at least this long, since a step may have no length.
constexpr float kShortestSpan = 1e-3F;

BlockDecl velocity() {
  return kMotion.block("velocity",
                       "Carries particles along, on top of their own velocity. Give it a curve for velocity over life.",
                       {vec3("value", {0, 1, 0}, "The added velocity. Drag doesn't slow it.").unit("m/s"),
                        spaceChoice("effect", "world")},
                       ModuleBehaviour{Phase::Force, [](ParticleBuilder& builder, const BlockView& block) {
                                         builder.addDrift(inChosenSpace(builder, block, "value"));
                                       }});
}

void applyOrbit(ParticleBuilder& builder, const BlockView& block) {
  const Expr up = axisOf(builder, block), offset = fromCentre(builder, block);
  const Expr across = offset - up * dot(offset, up);
  // The chord of this step's arc, so that the radius holds at any speed.
  const Expr seconds = max(builder.dt(), kShortestSpan * kShortestSpan);
  const Expr half = builder.value(block, "speed") * (0.5F * kRadiansPerDegree) * seconds;
  const Expr chord = (cross(up, across) * cos(half) - across * sin(half)) * (2 * sin(half));
  const Expr radialSpeed = builder.value(block, "radialSpeed");
  // Going inward, it stops at the axis.
  const Expr outward = isConstant(radialSpeed, 0)
                           ? Expr(0)
                           : awayFromAxis(across + chord, offset, up) * max(radialSpeed, -length(across) / seconds);
  builder.addDrift(builder.vectorFromEffect(chord / seconds + outward));
}

BlockDecl orbit() {
  return kMotion.block("orbit", "Carries particles round an axis, on top of their own velocity.",
                       {centre(), axis(), number("speed", 90, "How fast they go round.").unit("°/s").slider(-720, 720),
                        number("radialSpeed", 0, "How fast they move away from the axis.").unit("m/s").slider(-5, 5)},
                       ModuleBehaviour{Phase::Force, applyOrbit});
}

void applyFollow(ParticleBuilder& builder, const BlockView& block) {
  const Spline spline(builder, block);
  const Expr seconds = max(builder.dt(), kShortestSpan);
  const auto positionAt = [&](const Expr& age) {
    ParticleBuilder then = builder;
    then.moveTo(builder.moment(), age, builder.time() + (age - builder.age()), builder.dt());
    return spline.at(block.has("speed")      ? then.value(block, "speed") * age / std::max(spline.length(), 1e-9F)
                     : block.has("progress") ? then.value(block, "progress")
                                             : then.life());
  };
  const Expr start = max(builder.age() - seconds * 0.5F, 0);
  Expr velocity = (positionAt(start + seconds) - positionAt(start)) / seconds;
  if (builder.moment() == ParticleBuilder::Moment::Step && growthOf(builder.age()) != Growth::None) {
    // Over a long life, rounding would carry it off the path unless each step starts just where the last one ended.
    const Expr from = positionAt(ageAfter(builder, stepsLivedBefore(builder)));
    velocity = (positionAt(ageAfter(builder, stepsLived(builder))) - from) / builder.emitter().effect.stepSeconds;
  }
  builder.addDrift(builder.vectorFromEffect(velocity));
}

std::optional<ValidationError> checkFollow(const BlockView& block) {
  if (!block.has("speed") || !block.has("progress")) return std::nullopt;
  return ValidationError{"progress", R"(give a "speed" or a "progress", not both)"};
}

BlockDecl follow() {
  std::vector<PropertyDecl> properties = Spline::properties();
  properties.push_back(
      number("speed", 1, "A steady speed along the path. Without it, the path takes the particle's life.")
          .optional()
          .unit("m/s")
          .slider(0, 10));
  properties.push_back(
      number("progress", 0, "In place of a speed: the share of the path's length covered, such as a curve over life.")
          .optional());
  return kMotion.block(
      "follow", "Carries particles along a smooth path at even speed. Each takes the path from its own place of birth.",
      std::move(properties), ModuleBehaviour{Phase::Force, applyFollow}, checkFollow);
}

BlockDecl speedLimit() {
  return kMotion.block("speedLimit", "Caps a particle's own speed, and so how far it travels.",
                       {number("speed", 5, "The most.").unit("m/s").atLeast(0).slider(0, 20)},
                       ModuleBehaviour{Phase::Force, [](ParticleBuilder& builder, const BlockView& block) {
                                         builder.limitSpeed(block);
                                       }});
}

BlockDecl spin() {
  return kMotion.block(
      "spin", "Turns particles. To stop one that has come to rest, make it a curve over speed.",
      {number("speed", 0, "Of its rotation, in the plane of a sprite.").unit("°/s").slider(-720, 720),
       vec3("tumble", {0, 0, 0}, "Of its orientation in 3D, about X, Y and Z.").unit("°/s").slider(-720, 720)},
      ModuleBehaviour{Phase::Constraint, [](ParticleBuilder& builder, const BlockView& block) {
                        for (const auto& [attribute, name] :
                             {std::pair{attributes::kRotation, "speed"}, {attributes::kOrientation, "tumble"}}) {
                          builder.set(attribute, builder.get(attribute) + builder.value(block, name) * builder.dt());
                        }
                      }});
}

void applySet(ParticleBuilder& builder, const BlockView& block) {
  const auto target = builder.findAttributeToSet(block.text("attribute"), block.pointerTo("attribute"));
  if (!target) return;
  const auto type = static_cast<ValueType>(builder.emitter().attributes[target->attribute].width - 1);
  builder.assign(*target, builder.value(block, "value", type));
}

BlockDecl set() {
  return {
      .type = "set",
      .category = "Attributes",
      .help =
          "Sets an attribute at the end of each step. Use `dt` in a formula for a steady change, as in `heat - dt`.",
      .properties = {text(PropertyKind::Text, "attribute", "size",
                          "One of the emitter's own, or position, velocity, lifetime, size, scale, color, rotation, "
                          "orientation, mass, charge, worldPosition or worldVelocity.")
                         .required(),
                     anyValue("value", "Its new value.").required()},
      .behaviour = ModuleBehaviour{Phase::Constraint, applySet}};
}

std::optional<ValidationError> checkCustom(const BlockView& module) {
  if (module.text("file").empty()) return ValidationError{"file", "a custom module needs the path of its file"};
  return std::nullopt;
}

/// It has no behaviour, since compile/module_expansion.h replaces it with its file's rows.
BlockDecl custom() {
  return {.type = std::string(kCustomModuleType),
          .category = "Custom",
          .help =
              "A module of your own, in a file that effects share. The file is an effect: its parameters are the "
              "inputs, and its first emitter holds the rows.",
          .properties = {text(PropertyKind::File, "file", "", "The module, relative to this file.").required(),
                         bindings("inputs", "Values for its inputs, by name. Each is worked out for each particle.")},
          .check = checkCustom};
}

}  // namespace

void declareMotion(Catalog& catalog) {
  for (const auto declaration : {velocity, orbit, follow, speedLimit, spin, set, custom}) catalog.add(declaration());
}

}  // namespace motes
