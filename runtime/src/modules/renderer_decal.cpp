// The decal: a sprite that lies on a surface, and is projected on to the scene round it.
#include <algorithm>
#include <cmath>

#include "compile/drawn_state.h"
#include "compile/renderer_plan.h"
#include "modules/builtin.h"
#include "modules/renderers.h"

namespace motes {
namespace {

using namespace declare;

void planDecal(RendererPlan& plan, const BlockView& block) {
  CompiledRenderer renderer = startRenderer(plan, block, CompiledRenderer::Kind::Sprite);
  // Marks on one wall would change places as the camera moved, if they went by depth.
  renderer.order = CompiledRenderer::Order::NewestOnTop;
  Material& material = renderer.material;
  material.geometry = Geometry::Decal;
  material.facing = Facing::Plane;
  material.cameraOffset = block.real("cameraOffset");
  material.softDistance = 0;  // It is always on the scene's surface, where that would fade all of it.
  const Vec2 angles = block.vec2("angleFade");
  material.decal = {.depth = block.real("depth"),
                    .fadeStart = std::cos(std::min(angles.x, angles.y) * kRadiansPerDegree),
                    .fadeEnd = std::cos(std::max(angles.x, angles.y) * kRadiansPerDegree)};
  renderer.program = plan.program([&](DrawnParticle& particle) { return spriteRecord(particle, block, renderer); });
  plan.emitter.compiled.renderers.push_back(std::move(renderer));
}

}  // namespace

Basis surfaceAxes(ParticleBuilder& builder, const BlockView& block) {
  const Expr born = drawnAttribute(builder, block.text("facing") == "shape" ? kNormalAtBirth : kUpAtBirth);
  // On a wall, a picture's top is up. On a floor or a ceiling, it is away along the emitter's -z.
  const Expr lean = select(abs(born[1]) < 0.9F, vec({0, 1, 0}), -drawnAttribute(builder, kBackAtBirth));
  const Expr normal = directionOr(builder.vectorToWorld(born), vec({0, 1, 0}));
  const Expr right = directionOr(cross(builder.vectorToWorld(lean), normal), rotationUpTo(normal).x);
  return {right * builder.handedness(), normal, cross(right, normal)};
}

BlockDecl decalRenderer() {
  BlockDecl declaration = rendererLikeSprite(
      "decal", "A picture projected on to the scene round each particle: a scorch, a bullet hole or a splash.",
      {
          text(PropertyKind::Texture, "texture", "builtin:scorch", "The picture. On a wall, its top is up."),
          choice("facing", {"surface", "shape"},
                 "What it lies on: the ground of its emitter, which an event's `inheritNormal` turns to the surface "
                 "that was hit, or the emitter's shape. The particle's orientation turns it from there."),
          number("depth", 0.5, "How thick the box is in which it marks the scene, as a share of its shorter side.")
              .fixed()
              .limits(0.001, 1000)
              .slider(0.05, 2),
          vec2("angleFade", {55, 80},
               "It starts to fade on a surface that is this steep to it, and is gone at the second angle.")
              .fixed()
              .unit("°")
              .limits(0, 180)
              .slider(0, 180),
          metres("cameraOffset", 0.02, "Moves it towards the camera, so that its own surface doesn't hide it.")
              .fixed()
              .slider(0, 0.2),
      },
      planDecal);
  propertyToAdjust(declaration, "layer").help = "A higher layer is drawn over a lower one, among decals.";
  propertyToAdjust(declaration, "soft").help =
      "Has no effect on a decal, which fades towards the front and back of its box.";
  return declaration;
}

}  // namespace motes
