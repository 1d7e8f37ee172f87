// From a renderer's fixed properties to its Material.
#include <algorithm>

#include "compile/context.h"
#include "model/curve_math.h"
#include "modules/renderers.h"
#include "motes/assets.h"

namespace motes {
namespace {

std::vector<Color> sampleGradient(const Value& value) {
  const auto* curve = std::get_if<Curve>(&value.form);
  std::vector<Key> keys = curve ? curve->keys : std::vector<Key>{{.y = value}};
  for (Key& key : keys) key.y.form = Constant{widen(std::get<Constant>(key.y.form), ValueType::Color), 4};

  std::vector<Color> colors(kGradientMapSize);
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const double x = static_cast<double>(i) / static_cast<double>(colors.size() - 1);
    const auto part = [&](int which) { return static_cast<float>(evaluateCurve(keys, x, which)); };
    colors[i] = {part(0), part(1), part(2), part(3)};
  }
  return colors;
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

Material readMaterial(const EffectContext& effect, const BlockView& block) {
  Material material{.file = effect.path,
                    .pointer = block.pointer(),
                    .shader = block.has("shader") ? block.text("shader") : std::string(),
                    .blend = static_cast<Blend>(block.choice("blend")),
                    .depthTest = block.flag("depthTest"),
                    .pixelated = block.flag("pixelated"),
                    .repeats = block.has("uvScale") || block.has("uvOffset") || block.has("uvScroll"),
                    .uvScale = block.vec2("uvScale"),
                    .erosionSoftness = block.real("erosionSoftness"),
                    .softDistance = block.real("soft"),
                    .distortion = block.real("distortion"),
                    .lighting = block.real("lighting"),
                    .blendsInGamma = effect.compiled.blendsInGamma};
  for (const auto& [property, path] : kTextureProperties) {
    const PropertyDecl* declared = block.declaration().find(property);
    if (declared && (block.has(property) || declared->defaultValue)) {
      material.*path = effect.assetPath(block.text(property));
    }
  }
  if (block.has("gradientMap")) material.gradientMap = sampleGradient(block.value("gradientMap"));
  readFlipbook(block, material);
  return material;
}

}  // namespace motes
