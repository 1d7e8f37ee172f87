#include "effect/material_variation.h"

#include <cmath>

#include "motes/assets.h"

namespace motes {

void MaterialVariation::setNumbers(Material& material, const float* uniforms, std::span<ScalarValue> scratch) const {
  runScalar(numbers, scratch, [&](const Statement& statement, const auto& arguments) {
    return ScalarValue{statement.op == Op::Table ? tableEntry(*numbers.tables[statement.immediate], arguments[0])
                                                 : uniforms[statement.immediate]};
  });
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const float number = scratch[numbers.outputs[i]][0];
    material.numbers[targets[i]] = std::isfinite(number) ? number : 0;
  }
}

void MaterialVariation::setTexture(Material& material, const Texture& texture, std::string_view path) {
  MaterialTexture& changed = material.textures[texture.index];
  if (changed.path == path) return;
  changed.path = path;
  if (texture.takesGrid) {
    const std::span<const BuiltinAsset> builtins = builtinImages();
    const auto found = std::ranges::find(builtins, path, &BuiltinAsset::path);
    changed.columns = found == builtins.end() ? 1 : found->columns;
    changed.rows = found == builtins.end() ? 1 : found->rows;
    changed.frames = changed.columns * changed.rows;
  }
  if (texture.index != 0) return;
  material.texture = path;
  material.columns = changed.columns;
  material.rows = changed.rows;
  material.frames = changed.frames;
}

}  // namespace motes
