// Modules that accelerate particles.
#include "modules/builtin.h"
#include "modules/placement.h"
#include "motes/module.h"

namespace motes {
namespace {

using namespace declare;

constexpr Category kForces{Family::Module, "Forces"};

BlockDecl force(std::string_view type, std::string_view help, std::vector<PropertyDecl> properties,
                void (*apply)(ParticleBuilder&, const BlockView&)) {
  return kForces.block(type, help, std::move(properties), ModuleBehaviour{Phase::Force, apply});
}

PropertyDecl strength(std::string_view name, double defaultValue, std::string_view help) {
  return number(name, defaultValue, help).unit("m/s²").slider(-20, 20);
}

void applySteady(ParticleBuilder& builder, const BlockView& block) {
  builder.accelerate(inChosenSpace(builder, block, "acceleration"));
}

BlockDecl gravity() {
  return force("gravity", "A steady pull.",
               {vec3("acceleration", {0, -9.8, 0}, "The pull.").unit("m/s²"), spaceChoice("world", "effect")},
               applySteady);
}

BlockDecl push() {
  return force(
      "force", "Any acceleration: give it a curve or a formula for a force of your own.",
      {vec3("acceleration", {0, 1, 0}, "The push.").unit("m/s²"),
       choice("space", {"effect", "world", "aligned"},
              "Whether it turns and mirrors with the instance, keeps its direction in the world, or also turns "
              "as the particle's `align` does.")},
      applySteady);
}

BlockDecl drag() {
  return force("drag", "Slows particles.", {perSecond("rate", 1, "Velocity decays as exp(-rate · t).").slider(0, 10)},
               [](ParticleBuilder& builder, const BlockView& block) { builder.addDrag(builder.value(block, "rate")); });
}

void applyWind(ParticleBuilder& builder, const BlockView& block) {
  Expr air = inChosenSpace(builder, block, "velocity");
  if (const Expr gusts = builder.value(block, "gusts"); !isConstant(gusts, 0)) {
    air = air * (1 + gusts * noise(*builder.variable("time") * builder.value(block, "gustFrequency") +
                                   256 * builder.instanceRandom(block, "gusts")));
  }
  const Expr rate = builder.value(block, "rate");
  builder.addDrag(rate);
  builder.accelerate(air * rate);
}

BlockDecl wind() {
  return force("wind", "Drags particles towards the velocity of the air.",
               {vec3("velocity", {2, 0, 0}, "Of the air.").unit("m/s"),
                perSecond("rate", 1, "The difference from the air's velocity decays as exp(-rate · t).").slider(0, 10),
                number("gusts", 0, "The share by which its speed rises and falls.").atLeast(0).slider(0, 2),
                perSecond("gustFrequency", 0.5, "About how many gusts come in a second.").slider(0, 5),
                spaceChoice("world", "effect")},
               applyWind);
}

void applyNoise(ParticleBuilder& builder, const BlockView& block) {
  Expr position = builder.pointToEffect(builder.position());
  if (const Expr scroll = builder.value(block, "scroll"); !isConstant(scroll, 0))
    position = position - scroll * *builder.variable("time");
  position = position * builder.value(block, "frequency");
  const Expr offset = 64 * vec({builder.instanceRandom(block, "x"), builder.instanceRandom(block, "y"),
                                builder.instanceRandom(block, "z")});
  const Expr roughness = builder.value(block, "roughness");
  Expr sum = 0, weight = 1;
  for (std::int64_t octave = 0; octave < block.integer("octaves"); ++octave) {
    const Expr p = position * static_cast<float>(1 << octave) + (offset + 17.3F * static_cast<float>(octave));
    const Expr field =
        block.text("kind") == "curl" ? curlNoise(p) : vec({noise(p), noise(p + 31.7F), noise(p - 47.3F)});
    sum = sum + field * weight;
    weight = weight * roughness;
  }
  const Expr push = builder.vectorFromEffect(sum * builder.value(block, "strength"));
  if (block.text("as") == "velocity") return builder.addDrift(push);
  builder.accelerate(push);
}

BlockDecl turbulence() {
  return force("noise", "Turbulence: a smooth field of forces. Each seed has its own.",
               {strength("strength", 1, "About how hard it pushes.").slider(0, 20),
                number("frequency", 1, "Swirls for each metre.").unit("1/m").atLeast(0).slider(0, 5),
                choice("kind", {"curl", "perlin"},
                       "Curl noise swirls without gathering particles. Perlin noise also gathers and scatters them."),
                integer("octaves", 1, "Layers of detail, each twice as fine as the last.").limits(1, 8).slider(1, 4),
                number("roughness", 0.5, "Each layer's strength as a share of the last one's.").limits(0, 1),
                vec3("scroll", {0, 0, 0}, "How the field drifts.").unit("m/s").slider(-2, 2),
                choice("as", {"force", "velocity"},
                       "Whether it accelerates particles, or carries them along, with its strength in m/s.")},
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

Expr falloff(ParticleBuilder& builder, const BlockView& block, const Expr& offset) {
  if (block.text("falloff") == "none") return 1;
  const Expr reach = length(offset) / builder.value(block, "radius");
  return block.text("falloff") == "linear" ? clamp(1 - reach, 0, 1) : 1 / max(reach * reach, 1);
}

BlockDecl attractor() {
  return force("attractor", "Pulls towards a point.",
               withFalloff({centre(), strength("strength", 5, "The pull. A negative one repels.")}),
               [](ParticleBuilder& builder, const BlockView& block) {
                 const Expr offset = fromCentre(builder, block);
                 builder.accelerate(builder.vectorFromEffect(
                     awayFromCentre(offset) * -(builder.value(block, "strength") * falloff(builder, block, offset))));
               });
}

BlockDecl vortex() {
  return force("vortex", "Whirls particles round an axis, and pulls them towards it.",
               withFalloff({centre(), axis(), strength("strength", 5, "The push round the axis."),
                            strength("pull", 0, "The pull towards the axis.")}),
               [](ParticleBuilder& builder, const BlockView& block) {
                 const Expr up = axisOf(builder, block), offset = fromCentre(builder, block);
                 const Expr across = offset - up * dot(offset, up), out = awayFromAxis(across, offset, up);
                 const Expr whirl =
                     cross(up, out) * builder.value(block, "strength") - out * builder.value(block, "pull");
                 builder.accelerate(builder.vectorFromEffect(whirl * falloff(builder, block, across)));
               });
}

BlockDecl radial() {
  return force(
      "radial", "Accelerates particles away from a point, and sideways round it.",
      {centre(), strength("radial", 1, "Away from the centre."), strength("tangential", 0, "Round the axis."), axis()},
      [](ParticleBuilder& builder, const BlockView& block) {
        const Expr out = awayFromCentre(fromCentre(builder, block));
        builder.accelerate(builder.vectorFromEffect(out * builder.value(block, "radial") +
                                                    awayFromCentre(cross(axisOf(builder, block), out), 1e-4F) *
                                                        builder.value(block, "tangential")));
      });
}

}  // namespace

void declareForces(Catalog& catalog) {
  for (const auto declaration : {gravity, push, drag, wind, turbulence, attractor, vortex, radial})
    catalog.add(declaration());
}

}  // namespace motes
