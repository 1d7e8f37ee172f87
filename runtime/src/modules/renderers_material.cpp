// From a renderer's fixed properties to its Material. material_pixel.cpp adds the textures, the numbers and the
// program.
#include <algorithm>

#include "assets/paths.h"
#include "compile/look_parameters.h"
#include "modules/renderers.h"
#include "motes/assets.h"

namespace motes {
namespace {

/// The built-in motion vectors and six-way sheets match only the long smoke and fire.
std::string pictureOf(EffectContext& effect, const BlockView& block) {
  const TextureSource source = textureOf(effect, block, "texture");
  const auto isBuiltin = [&](std::string_view slot, std::string_view property) {
    return block.has(slot) && isBuiltinPath(textureOf(effect, block.nested(slot), property).path);
  };
  const bool hasLongForm = source.path == "builtin:smoke" || source.path == "builtin:fire";
  const bool takesLongForm = hasLongForm && !source.parameter && !block.has("flipbook") &&
                             (isBuiltin("motionVectors", "texture") || isBuiltin("sixWay", "positive"));
  return takesLongForm ? source.path + "-long" : source.path;
}

void readFlipbook(const BlockView& block, Material& material) {
  const std::span<const BuiltinAsset> builtins = builtinImages();
  if (block.has("flipbook")) {
    material.columns = static_cast<int>(block.parts("flipbook")[0]);
    material.rows = static_cast<int>(block.parts("flipbook")[1]);
  } else if (const auto found = std::ranges::find(builtins, material.texture, &BuiltinAsset::path);
             found != builtins.end()) {
    material.columns = found->columns;
    material.rows = found->rows;
  }
  material.frames = material.columns * material.rows;
  if (block.has("frames")) material.frames = std::min(material.frames, static_cast<int>(block.integer("frames")));
  material.blendFrames = material.frames > 1 && block.text("animate") != "none" && block.flag("blendFrames");
}

}  // namespace

Material readMaterial(EffectContext& effect, const BlockView& block) {
  Material material{.file = effect.path,
                    .pointer = block.pointer(),
                    .texture = pictureOf(effect, block),
                    .shader = block.has("shader") ? block.text("shader") : std::string(),
                    .blend = static_cast<Blend>(block.choice("blend")),
                    .depthTest = block.flag("depthTest"),
                    .pixelated = block.flag("pixelated"),
                    .repeats = block.has("uvScale") || block.has("uvOffset") || block.has("uvScroll"),
                    .uvScale = block.vec2("uvScale"),
                    .softDistance = block.real("soft"),
                    .distortion = block.real("distortion"),
                    .lighting = block.real("lighting"),
                    .blendsInGamma = effect.compiled.blendsInGamma};
  readFlipbook(block, material);
  return material;
}

}  // namespace motes
