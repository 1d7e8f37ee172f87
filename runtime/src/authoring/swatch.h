// A small picture of what a value comes to across a sprite.
#pragma once

#include <string>

#include "model/declaration.h"
#include "motes/assets.h"

namespace motes::authoring {

struct SwatchOptions {
  int side = 48;
  float life = 0.5F;  ///< Of the particle, which lives for a second.
  /// The renderer whose picture, slots and `textures` the value reads. With none, it is a plain white square that has
  /// the `textures` of all the effect's renderers.
  const Block* renderer = nullptr;
  std::string path{};  ///< The effect's, which its textures are relative to.
  FileReader files{};
};

/// The value as the `pixelColor` of a ball that faces the camera, with the parameters at their defaults. A number is
/// grey, and a vec2 is red and green. It needs no GL, and is safe on any thread. The effect must have been read without
/// errors.
Result<Image> swatchOf(const Value& value, const EffectDesc& effect, const Catalog& catalog,
                       const SwatchOptions& options = {});

}  // namespace motes::authoring
