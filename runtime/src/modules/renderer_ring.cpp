// The ring: a band through three circles, which also makes discs, cones, funnels and columns.
#include <string>

#include "assets/ring_mesh.h"
#include "compile/orientation.h"
#include "compile/renderer_plan.h"
#include "modules/builtin.h"
#include "modules/renderers.h"
#include "program/range_reduction.h"

namespace motes {
namespace {

using namespace declare;

/// The outer, middle and inner circles' value of a property, such as "Radius".
Expr ofCircles(ParticleBuilder& builder, const BlockView& block, const std::string& property) {
  const Expr outer = finiteValue(builder, block, "outer" + property);
  const Expr inner = finiteValue(builder, block, "inner" + property);
  const std::string middle = "middle" + property;
  return vec({outer, block.has(middle) ? finiteValue(builder, block, middle) : (outer + inner) * 0.5F, inner});
}

Expr largestOf(const Expr& three) { return max(max(three[0], three[1]), three[2]); }

/// The ring's axes in the world or, if it faces the camera, in the camera's space. Its own axis is y.
Basis ringAxes(DrawnParticle& particle, const BlockView& block, const std::optional<WorldPose>& pose) {
  ParticleBuilder& builder = particle.builder;
  const std::string& facing = block.text("facing");
  const Basis turned = orientationOf(builder);
  const Basis upright{.y = vec({0, 0, 1}), .z = vec({0, -1, 0})};
  if (pose) return billboardAxes(*pose, facing == "camera") * upright;
  if (facing == "axis") return effectAxes(builder) * (turned * upright);
  const Basis spun = rotationByDegrees(builder.get(attributes::kRotation) * vec({0, 1, 0}));
  if (facing == "camera") return Basis{.x = vec({builder.handedness(), 0, 0})} * (turned * (upright * spun));
  const Basis frame = facing == "effect"     ? effectAxes(builder)
                      : facing == "velocity" ? headingAxes(particle)
                                             : surfaceAxes(builder, block);
  return frame * (turned * (block.text("about") == "z" ? upright * spun : spun));
}

std::vector<Expr> ringRecord(DrawnParticle& particle, const BlockView& block, CompiledRenderer& renderer) {
  ParticleBuilder& builder = particle.builder;
  const Facing facing = renderer.material.facing;
  // The axes take the ring's measures, so that it always fits the mesh's bounds, and is culled and sorted as a mesh.
  const Expr radii = ofCircles(builder, block, "Radius"), heights = ofCircles(builder, block, "Height");
  const Expr middle = facing == Facing::Plane ? (largestOf(heights) - largestOf(-heights)) * 0.5F : 0;
  const Expr width = max(largestOf(radii), 1e-6F), height = max(largestOf(abs(heights - middle)), width * 1e-4F);
  const std::optional<WorldPose> pose = facing == Facing::Plane ? std::nullopt : worldPoseOf(builder, block);
  Expr scale = pose ? pose->scale : builder.get(attributes::kScale);
  if (block.text("about") == "z") scale = vec({scale[0], scale[2], scale[1]});
  const Expr size = scale * (particle.size * finiteValue(builder, block, "scale"));
  const Basis axes = ringAxes(particle, block, pose);
  particle.radius = length(size * vec({width, height, width})) + abs(size[1] * middle);
  DrawnParticle centred = particle;
  centred.position = particle.position + axes.y * (size[1] * middle);
  std::vector<Expr> record = meshRecord(
      centred, block, renderer, {axes.x * (size[0] * width), axes.y * (size[1] * height), axes.z * (size[2] * width)});

  // One that swings does so about its z, so its rotation has to turn the arc and not the axes.
  const Expr start =
      finiteValue(builder, block, "arcStart") + (facing == Facing::Axis ? builder.get(attributes::kRotation) : 0);
  const Expr sweep = finiteValue(builder, block, "arc");
  const auto fade = [&](std::string_view name) { return finiteValue(builder, block, name) / max(abs(sweep), 1e-3F); };
  record.insert(record.end() - 1,
                {radii / width, radians(withoutWholePeriods(start, 360)), (heights - middle) / height, radians(sweep),
                 finiteValue(builder, block, "outerColor"), finiteValue(builder, block, "middleColor"),
                 finiteValue(builder, block, "innerColor"), vec({fade("arcFadeIn"), fade("arcFadeOut"), 0, 0})});
  return record;
}

void planRing(RendererPlan& plan, const BlockView& block) {
  CompiledRenderer renderer = startRenderer(plan, block, CompiledRenderer::Kind::Mesh);
  renderer.facesCamera = block.text("facing") == "camera";
  Material& material = renderer.material;
  material.geometry = Geometry::Ring;
  material.mesh = assets::ringMeshPath(static_cast<int>(block.integer("segments")));
  material.meshBounds = {{-1, -1, -1}, {1, 1, 1}};
  material.facing = renderer.facesCamera             ? Facing::Camera
                    : block.text("facing") == "axis" ? Facing::Axis
                                                     : Facing::Plane;
  material.doubleSided = block.flag("doubleSided");
  renderer.program = plan.program([&](DrawnParticle& particle) { return ringRecord(particle, block, renderer); });
  plan.emitter.compiled.renderers.push_back(std::move(renderer));
}

PropertyDecl radius(std::string_view name, double defaultValue, std::string_view help) {
  return number(name, defaultValue, help).atLeast(0).slider(0, 2);
}

PropertyDecl height(std::string_view name, std::string_view help) { return number(name, 0, help).slider(-2, 2); }

PropertyDecl degrees(std::string_view name, double defaultValue, std::string_view help) {
  return number(name, defaultValue, help).unit("°").slider(0, 360);
}

}  // namespace

BlockDecl ringRenderer() {
  return rendererLikeSprite(
      "ring", "A band through three circles for each particle: a shockwave, a slash, a cone, a funnel or a column.",
      {
          text(PropertyKind::Texture, "texture", "builtin:square",
               "The picture. It runs round the arc, with its top on the outer circle."),
          choice("facing", {"effect", "surface", "shape", "velocity", "camera", "axis"},
                 "Where its axis points: up the effect, out of the surface or the shape that it was born on, along its "
                 "velocity, or at the camera. With `axis` it stands upright and swings towards the camera."),
          choice("about", {"y", "z"},
                 "Which of the particle's axes it goes round. About z, it stands as a sprite does."),
          orientChoice(),
          radius("outerRadius", 0.5, "Of the outer circle, times the particle's size."),
          radius("middleRadius", 0.45, "Of the middle circle. Without it, halfway between the others.").optional(),
          radius("innerRadius", 0.3, "Of the inner circle. 0 closes it to a disc or a cone."),
          height("outerHeight", "Of the outer circle along the axis, times the particle's size."),
          height("middleHeight", "Of the middle circle. Without it, halfway between the others.").optional(),
          height("innerHeight", "Of the inner circle."),
          color("outerColor", {1, 1, 1, 0}, "Multiplies the particle's colour on the outer circle."),
          color("middleColor", {1, 1, 1, 1}, "Likewise on the middle circle."),
          color("innerColor", {1, 1, 1, 0}, "Likewise on the inner circle."),
          degrees("arc", 360, "How far round it goes: anticlockwise from above, or clockwise if negative.")
              .limits(-360, 360),
          degrees("arcStart", 0, "Where the arc starts, from +X."),
          degrees("arcFadeIn", 0, "How much of the arc's start fades in.").atLeast(0),
          degrees("arcFadeOut", 0, "How much of its end fades out.").atLeast(0),
          integer("segments", 48, "The straight pieces that make up the arc.")
              .limits(1, assets::kMostRingSegments)
              .slider(3, 96),
          flag("doubleSided", true,
               "Draws its back too: the underside of a flat one. A column faces outwards if its inner circle is on "
               "top."),
      },
      planRing);
}

}  // namespace motes
