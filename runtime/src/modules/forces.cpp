// Modules that accelerate particles.
#include "modules/builtin.h"
#include "modules/placement.h"
#include "motes/module.h"

namespace motes {
namespace {

using namespace declare;

BlockDecl force(std::string_view type, std::string_view help, std::vector<PropertyDecl> properties,
                void (*apply)(Stage&, const BlockView&)) {
  return {.type = std::string(type),
          .category = "Forces",
          .help = std::string(help),
          .properties = std::move(properties),
          .behaviour = ModuleBehaviour{Phase::Force, apply}};
}

PropertyDecl strength(std::string_view name, double fallback, std::string_view help) {
  return number(name, fallback, help).unit("m/s²").slider(-20, 20);
}

void applySteady(Stage& stage, const BlockView& block) {
  stage.accelerate(inChosenSpace(stage, block, "acceleration"));
}

BlockDecl gravity() {
  return force("gravity", "A steady pull.",
               {vec3("acceleration", {0, -9.8, 0}, "The pull.").unit("m/s²"), spaceChoice("world", "effect")},
               applySteady);
}

BlockDecl push() {
  return force("force", "Any acceleration: give it a curve or a formula for a force of your own.",
               {vec3("acceleration", {0, 1, 0}, "The push.").unit("m/s²"), spaceChoice("effect", "world")},
               applySteady);
}

BlockDecl drag() {
  return force("drag", "Slows particles.",
               {number("rate", 1, "Velocity decays as exp(-rate · t).").unit("1/s").atLeast(0).slider(0, 10)},
               [](Stage& stage, const BlockView& block) { stage.addDrag(stage.value(block, "rate")); });
}

void applyWind(Stage& stage, const BlockView& block) {
  Expr air = inChosenSpace(stage, block, "velocity");
  if (const Expr gusts = stage.value(block, "gusts"); !isConstant(gusts, 0)) {
    air = air * (1 + gusts * noise(*stage.variable("time") * stage.value(block, "gustFrequency") +
                                   256 * stage.instanceRandom(block, "gusts")));
  }
  const Expr rate = stage.value(block, "rate");
  stage.addDrag(rate);
  stage.accelerate(air * rate);
}

BlockDecl wind() {
  return force(
      "wind", "Drags particles towards the velocity of the air.",
      {vec3("velocity", {2, 0, 0}, "Of the air.").unit("m/s"),
       number("rate", 1, "The difference from the air's velocity decays as exp(-rate · t).")
           .unit("1/s")
           .atLeast(0)
           .slider(0, 10),
       number("gusts", 0, "The share by which its speed rises and falls.").atLeast(0).slider(0, 2),
       number("gustFrequency", 0.5, "About how many gusts come in a second.").unit("1/s").atLeast(0).slider(0, 5),
       spaceChoice("world", "effect")},
      applyWind);
}

void applyNoise(Stage& stage, const BlockView& block) {
  Expr place = stage.pointToEffect(stage.position());
  if (const Expr scroll = stage.value(block, "scroll"); !isConstant(scroll, 0))
    place = place - scroll * *stage.variable("time");
  place = place * stage.value(block, "frequency");
  const Expr offset =
      64 * vec({stage.instanceRandom(block, "x"), stage.instanceRandom(block, "y"), stage.instanceRandom(block, "z")});
  const Expr roughness = stage.value(block, "roughness");
  Expr sum = 0, weight = 1;
  for (std::int64_t octave = 0; octave < block.integer("octaves"); ++octave) {
    const Expr p = place * static_cast<float>(1 << octave) + (offset + 17.3F * static_cast<float>(octave));
    const Expr field =
        block.text("kind") == "curl" ? curlNoise(p) : vec({noise(p), noise(p + 31.7F), noise(p - 47.3F)});
    sum = sum + field * weight;
    weight = weight * roughness;
  }
  stage.accelerate(stage.vectorFromEffect(sum * stage.value(block, "strength")));
}

BlockDecl turbulence() {
  return force("noise", "Turbulence: a smooth field of forces. Each seed has its own.",
               {strength("strength", 1, "About how hard it pushes.").slider(0, 20),
                number("frequency", 1, "Swirls for each metre.").unit("1/m").atLeast(0).slider(0, 5),
                choice("kind", {"curl", "perlin"},
                       "Curl noise swirls without gathering particles. Perlin noise also gathers and scatters them."),
                integer("octaves", 1, "Layers of detail, each twice as fine as the last.").limits(1, 8).slider(1, 4),
                number("roughness", 0.5, "Each layer's strength as a share of the last one's.").limits(0, 1),
                vec3("scroll", {0, 0, 0}, "How the field drifts.").unit("m/s").slider(-2, 2)},
               applyNoise);
}

std::vector<PropertyDecl> withFalloff(std::vector<PropertyDecl> properties) {
  properties.push_back(choice(
      "falloff", {"none", "linear", "inverseSquare"},
      "How it weakens with distance: not at all, to nothing at the radius, or as (radius / distance)² beyond it."));
  properties.push_back(number("radius", 2, "The reach of the falloff.")
                           .unit("m")
                           .atLeast(1e-6)
                           .slider(0.1, 10)
                           .when("falloff", {"linear", "inverseSquare"}));
  return properties;
}

Expr falloff(Stage& stage, const BlockView& block, const Expr& offset) {
  if (block.text("falloff") == "none") return 1;
  const Expr reach = length(offset) / stage.value(block, "radius");
  return block.text("falloff") == "linear" ? clamp(1 - reach, 0, 1) : 1 / max(reach * reach, 1);
}

BlockDecl attractor() {
  return force("attractor", "Pulls towards a point.",
               withFalloff({centre(), strength("strength", 5, "The pull. A negative one repels.")}),
               [](Stage& stage, const BlockView& block) {
                 const Expr offset = fromCentre(stage, block);
                 stage.accelerate(stage.vectorFromEffect(
                     awayFromCentre(offset) * -(stage.value(block, "strength") * falloff(stage, block, offset))));
               });
}

BlockDecl vortex() {
  return force("vortex", "Whirls particles round an axis, and pulls them towards it.",
               withFalloff({centre(), axis(), strength("strength", 5, "The push round the axis."),
                            strength("pull", 0, "The pull towards the axis.")}),
               [](Stage& stage, const BlockView& block) {
                 const Expr up = axisOf(stage, block), offset = fromCentre(stage, block);
                 const Expr across = offset - up * dot(offset, up), out = awayFromAxis(across, offset, up);
                 const Expr whirl = cross(up, out) * stage.value(block, "strength") - out * stage.value(block, "pull");
                 stage.accelerate(stage.vectorFromEffect(whirl * falloff(stage, block, across)));
               });
}

BlockDecl radial() {
  return force(
      "radial", "Accelerates particles away from a point, and sideways round it.",
      {centre(), strength("radial", 1, "Away from the centre."), strength("tangential", 0, "Round the axis."), axis()},
      [](Stage& stage, const BlockView& block) {
        const Expr out = awayFromCentre(fromCentre(stage, block));
        stage.accelerate(stage.vectorFromEffect(out * stage.value(block, "radial") +
                                                awayFromCentre(cross(axisOf(stage, block), out), 1e-4F) *
                                                    stage.value(block, "tangential")));
      });
}

}  // namespace

void declareForces(Catalog& catalog) {
  for (const auto declaration : {gravity, push, drag, wind, turbulence, attractor, vortex, radial})
    catalog.add(declaration());
}

}  // namespace motes
