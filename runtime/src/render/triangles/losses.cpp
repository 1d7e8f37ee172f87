// What triangles can't show of an effect.
#include <algorithm>

#include "base/internal.h"
#include "effect/compiled_effect.h"
#include "effect/material_assets.h"
#include "motes/triangles.h"
#include "render/triangles/input_use.h"

namespace motes {
namespace {

void addLosses(const Material& material, std::vector<Diagnostic>& losses) {
  const auto lose = [&](bool isLost, std::string_view property, std::string_view what) {
    if (!isLost) return;
    Diagnostic loss{.severity = Severity::Warning,
                    .file = material.file,
                    .pointer = material.pointer + std::string(property),
                    .cause = "as triangles, " + std::string(what)};
    // An emitter is compiled once for each kind of run that it plays in.
    if (std::ranges::count(losses, loss) == 0) losses.push_back(std::move(loss));
  };
  if (material.blend == Blend::Distort) return lose(true, "/blend", "distortion isn't drawn");
  const render::InputUse use(material);
  lose(!material.shader.empty(), "/shader", "GLSL doesn't run; use \"pixelColor\", which is baked");
  lose(material.softDistance > 0, "/soft", "it has a hard edge where it meets anything solid");
  lose(material.geometry == Geometry::Decal, "", "a decal lies flat, and isn't projected on to the scene");
  lose(material.geometry == Geometry::Liquid, "", "a liquid is a disc for each particle, with no surface");
  lose(use.needsVertices(), "",
       "what depends on a pixel's position, normal or view is worked out at vertices, so fine patterns blur");
  // A tube's own normal map only makes it round, as its vertices do here.
  const bool isTube = std::ranges::count(material.textures, "builtin:round", &MaterialTexture::path) > 0;
  lose(use.gives(pixel_outputs::kNormal) && !isTube, "/normalMap", "light falls as if the surface had no bumps");
  lose(use.gives(pixel_outputs::kSixWay), "/sixWay", "smoke is shaded as if the sun were above and to the right");
}

}  // namespace

std::vector<Diagnostic> lossesAsTriangles(const Effect& effect) {
  std::vector<Diagnostic> losses;
  for (const Material* material : draw::materialsOf(effect)) addLosses(*material, losses);
  return losses;
}

}  // namespace motes
