// Modules that say outright where a particle is, how it is turned and when it ends, as an animator's keys do.
#include "compile/orientation.h"
#include "modules/builtin.h"
#include "motes/module.h"

namespace motes {
namespace {

using namespace declare;

constexpr Category kMotion{Family::Module, "Motion"}, kAppearance{Family::Module, "Appearance"};

/// The particle is carried by the change in `offset`. Its birth has added the first value: see compile/birth.cpp.
void applyMove(ParticleBuilder& builder, const BlockView& block) {
  // A step may have no length.
  constexpr float kShortestSpan = 1e-3F;
  const Expr seconds = max(builder.dt(), kShortestSpan), start = max(builder.age() - seconds * 0.5F, 0);
  const auto offsetAt = [&](const Expr& age) {
    ParticleBuilder then = builder;
    then.moveTo(builder.moment(), age, builder.time() + (age - builder.age()), builder.dt());
    return then.value(block, "offset");
  };
  const Expr way = offsetAt(start + seconds) - offsetAt(start);
  const Expr velocity = builder.vectorFromEffect(alignmentOf(builder)(way / seconds));
  builder.addDrift(velocity);
  if (block.flag("dragged")) builder.accelerate(velocity * -builder.forces.drag);
}

BlockDecl move() {
  return kMotion.block(
      "move", "Holds particles at an offset from where they would be. Give it a curve for position over life.",
      {vec3("offset", {0, 1, 0}, "Along the effect's axes, or the particle's own if it has an `align`.").unit("m"),
       flag("dragged", false, "The `drag` and `wind` modules above it resist this motion too.")},
      ModuleBehaviour{Phase::Force, applyMove});
}

void applyTurn(ParticleBuilder& builder, const BlockView& block) {
  for (const auto& [attribute, name] :
       {std::pair{attributes::kRotation, "rotation"}, {attributes::kOrientation, "orientation"}}) {
    if (block.has(name)) builder.set(attribute, builder.get(attribute) + builder.value(block, name));
  }
  if (!block.has("angle")) return;
  const Expr axis = directionOr(finiteOrZero(builder.value(block, "axis")), vec({0, 1, 0}));
  const Expr angle = radians(finiteOrZero(builder.value(block, "angle")));
  const auto turned = [&](const Expr& v) {
    return v * cos(angle) + cross(axis, v) * sin(angle) + axis * (dot(axis, v) * (1 - cos(angle)));
  };
  const Basis before = builder.turnAboutAxis.value_or(Basis{});
  builder.turnAboutAxis = Basis{turned(before.x), turned(before.y), turned(before.z)};
}

BlockDecl turn() {
  return kAppearance.block(
      "turn", "Turns particles as they are drawn: give it a curve for rotation over life.",
      {number("rotation", 0, "Added to its turn in the plane of a sprite.").unit("°").slider(-360, 360),
       angles("orientation", "Added to its turn in 3D."),
       number("angle", 0, "A further turn in 3D, about the axis.").unit("°").slider(-360, 360),
       vec3("axis", {0, 1, 0}, "What `angle` turns it about: anticlockwise, seen from the axis's tip.").slider(-1, 1)},
      ModuleBehaviour{Phase::Appearance, applyTurn});
}

BlockDecl killWhen() {
  return {
      .family = Family::Module,
      .type = "killWhen",
      .category = "Attributes",
      .help = "Kills particles at the end of a step in which a condition holds. Their curves keep their pace.",
      .properties = {number("condition", 0, "Above 0, they die. Give it a parameter, or a formula such as `age > 2`.")
                         .slider(0, 1)},
      .behaviour = ModuleBehaviour{Phase::Constraint, [](ParticleBuilder& builder, const BlockView& block) {
                                     builder.kill(builder.value(block, "condition") > 0);
                                   }}};
}

}  // namespace

void declareAnimation(Catalog& catalog) {
  for (const auto declaration : {move, turn, killWhen}) catalog.add(declaration());
}

}  // namespace motes
