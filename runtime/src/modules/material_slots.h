// The ready-made parts of a material: their declarations, and the pixel that they build.
#pragma once

#include <string_view>
#include <vector>

#include "model/declaration.h"
#include "motes/expr.h"

namespace motes {

struct CompiledRenderer;

namespace declare {
/// A renderer's property that holds the slot of the same name.
PropertyDecl slot(std::string_view name, std::string_view help);
/// The slots and the other properties that every renderer with a material has, for its pixels.
std::vector<PropertyDecl> pixelProperties();
}  // namespace declare

/// The numbers of a record that a material can read.
struct RecordValues {
  Expr color, erosion, uvOffset, age;
  Expr custom = vec({0, 0, 0, 0});
};

/// Call it in each of a renderer's draw programs. The first call compiles the material, so set its facing, blend and
/// lighting before. It puts what the pixels need into those of `values` that the file leaves free, and returns whether
/// a sprite then needs a SpriteDetail.
bool fillRecordForMaterial(ParticleBuilder& builder, const BlockView& block, CompiledRenderer& renderer,
                           RecordValues& values);

}  // namespace motes
