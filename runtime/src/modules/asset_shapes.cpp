// Shapes that come from a file: a mesh's surface or vertices, and an image's pixels.
#include "compile/look_parameters.h"
#include "modules/builtin.h"
#include "modules/image_shape.h"
#include "modules/mesh_shape.h"
#include "motes/assets.h"

namespace motes {
namespace {

using namespace declare;

ShapeSample sampleImage(ParticleBuilder& builder, const BlockView& block) {
  EffectContext& effect = builder.emitter().effect;
  const std::string path = textureOf(effect, block, "image").path;
  std::shared_ptr<ImageShape>& shape = effect.shared.imageShapes[path];
  if (!shape) shape = std::make_shared<ImageShape>(loadImage(path, effect.files));
  effect.warnOfAsset(block.pointerTo("image"), shape->errors());
  const PackedColumns& pixels = shape->pixels(block.number("threshold"));
  if (pixels.rows() == 0) {
    effect.report(Severity::Warning, block.pointerTo("threshold"), "no pixel of the image is this opaque");
    return {};
  }
  const ShapeDraws draws(builder, block);
  const Expr pixel = draws(0) * static_cast<float>(pixels.rows());
  Expr position = pixels.lookUp(builder.graph(), ImageShape::kPosition, 2, pixel);
  if (!draws.even()) position = position + (vec({draws(1), draws(2)}) - 0.5F) * shape->pixelWidth();
  return {vec({position * builder.value(block, "width"), 0}), vec({0, 0, 1}),
          block.flag("useColors") ? pixels.lookUp(builder.graph(), ImageShape::kColor, 4, pixel) : 1};
}

}  // namespace

void declareAssetShapes(Catalog& catalog) {
  catalog.add(orderedShape(
      "mesh",
      "A mesh's surface, sampled by area, or its vertices, as its animation poses them. Its normal is the mesh's.",
      withMeshProperties({text(PropertyKind::Mesh, "mesh", "builtin:torus", "A glTF, GLB or OBJ file.").required()},
                         false),
      sampleMesh));
  catalog.add(orderedShape("image", "An image's pixels, upright and facing +Z, which is its normal.",
                           {text(PropertyKind::Texture, "image", "builtin:star", "The picture.").required(),
                            metres("width", 1, "Its whole width. The height follows."),
                            number("threshold", 0.5, "Pixels less opaque than this are left out.").fixed().limits(0, 1),
                            flag("useColors", true, "Multiplies each particle's colour by its pixel's.")},
                           sampleImage));
}

}  // namespace motes
