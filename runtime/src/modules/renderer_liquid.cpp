// The liquid: all of an emitter's particles as one smooth surface.
#include <utility>

#include "compile/renderer_plan.h"
#include "modules/builtin.h"
#include "modules/renderers.h"

namespace motes {
namespace {

using namespace declare;

void planLiquid(RendererPlan& plan, const BlockView& block) {
  CompiledRenderer renderer = startRenderer(plan, block, CompiledRenderer::Kind::Sprite);
  Material& material = renderer.material;
  material.geometry = Geometry::Liquid;
  material.liquid = {.smoothing = block.real("smoothing"),
                     .clarity = block.real("clarity"),
                     .cloudiness = block.real("cloudiness"),
                     .highlight = block.real("glints"),
                     .roughness = block.real("roughness"),
                     .reflection = block.real("reflection"),
                     .lighting = std::exchange(material.lighting, 0)};
  renderer.program = plan.program([&](DrawnParticle& particle) { return spriteRecord(particle, block, renderer); });
  plan.emitter.compiled.renderers.push_back(std::move(renderer));
}

}  // namespace

BlockDecl liquidRenderer() {
  BlockDecl declaration = rendererLikeSprite(
      "liquid", "The particles as one smooth surface, for water, slime or lava. Their colours mix within it.",
      {
          text(PropertyKind::Texture, "texture", "builtin:square", "Colours each particle's share of it."),
          number("smoothing", 2, "How far the surface is evened out, in radii of a particle.")
              .fixed()
              .limits(0, 8)
              .slider(0, 4),
          metres("clarity", 0.25, "This much of it multiplies what is behind by its colour. Less is darker.")
              .fixed()
              .atLeast(0.001)
              .slider(0.01, 3),
          number("cloudiness", 0.3, "The share of what is behind that as much hides: 0 is clear, and 1 is paint.")
              .fixed()
              .limits(0, 1),
          number("glints", 1, "The strength of the highlights from the sun and point lights.")
              .fixed()
              .atLeast(0)
              .slider(0, 4),
          number("roughness", 0.25, "From 0, for tiny glints, to 1.").fixed().limits(0, 1),
          number("reflection", 1, "The strength of the sky's reflection, which makes its rim.")
              .fixed()
              .atLeast(0)
              .slider(0, 4),
      },
      planLiquid);
  propertyToAdjust(declaration, "blend") =
      choice("blend", {"alpha", "additive"},
             "With `additive` it only adds its light, and neither hides nor bends what is behind.");
  // These belong to blends that it lacks.
  std::erase_if(declaration.properties, [](const PropertyDecl& property) {
    return property.name == "additive" || property.name == "refraction";
  });
  PropertyDecl& distortion = propertyToAdjust(declaration, "distortion").when("blend", {"alpha"});
  distortion.help = "How far the scene behind its thick parts seems to shift.";
  propertyToAdjust(declaration, "scale").defaultValue = Value{Constant{{2}}};
  propertyToAdjust(declaration, "lighting").defaultValue = Value{Constant{{1}}};
  for (const char* name : {"layer", "sortBias"})
    propertyToAdjust(declaration, name).help = "Has no effect on a liquid, which is placed by the depth of each pixel.";
  return declaration;
}

}  // namespace motes
