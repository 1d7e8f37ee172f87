// The shape and the solids that the game supplies as the effect plays. Each has a stand-in until then.
#include "assets/mesh_geometry.h"
#include "compile/supplies.h"
#include "model/json.h"
#include "modules/mesh_shape.h"

namespace motes {
namespace {

using namespace declare;

constexpr Category kSolids{Family::Solid, "Solids"};

PropertyDecl supplyName(std::string_view defaultValue) {
  return text(PropertyKind::Text, "name", defaultValue, "What the game supplies it as.");
}

ShapeSample sampleSupplied(ParticleBuilder& builder, const BlockView& block) {
  const SupplyAccess supply = askForSupply(builder, block, SupplyKind::Surface);
  const ShapeDraws draws(builder, block);
  const Expr seconds = builder.moment() == ParticleBuilder::Moment::Birth ? builder.get(attributes::kBirthOffset) : 0;
  const Expr manner =
      vec({block.text("from") == "vertices" ? 1.F : 0.F, builder.emitter().compiled.local ? 1.F : 0.F, 0});
  const auto ask = [&](CastTarget target, const Expr& choice) {
    return supply.cast(target, vec({choice, draws(1), draws(2)}), manner, seconds);
  };
  const auto lastThree = [](const Expr& result) { return vec({result[1], result[2], result[3]}); };
  const auto inEffect = [&](const Expr& vector) {
    return select(supply.isInWorld, builder.vectorToEffect(builder.vectorFromWorld(vector)), vector);
  };
  const Expr point = ask(CastTarget::SurfacePoint, draws(0)), position = lastThree(point);
  const Expr color = ask(CastTarget::SurfaceColor, point[0]);
  const Expr normal = inEffect(lastThree(ask(CastTarget::SurfaceNormal, point[0])));

  const ShapeSample standIn = sampleMesh(builder, block);
  return {supply.givenOr(select(supply.isInWorld, builder.pointToEffect(pointFromWorld(builder, position)), position),
                         standIn.position + builder.value(block, "offset")),
          supply.givenOr(directionOr(normal, vec({0, 1, 0})), standIn.normal),
          block.flag("useColors") ? supply.givenOr(vec({lastThree(color), color[0]}), standIn.color) : 1,
          supply.givenOr(inEffect(lastThree(ask(CastTarget::SurfaceVelocity, point[0]))), standIn.velocity),
          supply.isInWorld};
}

Solid heightField(ParticleBuilder& builder, const BlockView& block) {
  EffectContext& effect = builder.emitter().effect;
  const std::string path = effect.assetPath(block.text("image"));
  const Vec3 size = block.vec3("size");
  const std::string source = numberText(size.x) + ' ' + numberText(size.y) + ' ' + numberText(size.z) + ' ' + path;
  return fieldSolid(askForSupply(builder, block, SupplyKind::Heights, source, [&] {
    const Result<Image> image = loadImage(path, effect.files);
    effect.warnOfAsset(block.pointerTo("image"), image.error().diagnostics);
    return image ? heightsOf(*image, size) : heightsOf({1, 1, {0, 0, 0, 0}}, size);
  }));
}

Solid distanceField(ParticleBuilder& builder, const BlockView& block) {
  EffectContext& effect = builder.emitter().effect;
  const std::string path = effect.assetPath(block.text("mesh"));
  const MeshGeometry& geometry = effect.mesh(path);
  effect.warnOfAsset(block.pointerTo("mesh"), geometry.errors);
  const auto cells = static_cast<int>(block.integer("cells"));
  const std::string source = numberText(block.number("scale")) + ' ' + std::to_string(cells) + ' ' + path;
  return fieldSolid(askForSupply(builder, block, SupplyKind::Distances, source,
                                 [&] { return distancesOf(geometry.mesh, block.real("scale"), cells); }));
}

}  // namespace

void declareSupplied(Catalog& catalog) {
  catalog.add(orderedShape(
      "supplied",
      "A mesh or points that the game supplies, such as a character's skin. Until then, a mesh from a file.",
      withMeshProperties({supplyName("surface"),
                          text(PropertyKind::Mesh, "mesh", "builtin:figure", "The stand-in: a glTF, GLB or OBJ file."),
                          vec3("offset", {0, 0, 0}, "Moves the stand-in.").unit("m")},
                         true),
      sampleSupplied));
  catalog.add(
      kSolids.block("heightField", "Ground that the game supplies. Until then, an image's.",
                    {supplyName("ground"),
                     text(PropertyKind::Texture, "image", "builtin:noise", "The stand-in. Its red is the height."),
                     vec3("size", {10, 0.5, 10}, "The stand-in's width, greatest height and depth.")
                         .fixed()
                         .unit("m")
                         .atLeast(1e-6)
                         .slider(0.1, 20)},
                    heightField));
  catalog.add(kSolids.block(
      "distanceField", "A solid of any shape that the game supplies. Until then, what a mesh encloses.",
      {supplyName("solid"), text(PropertyKind::Mesh, "mesh", "builtin:rock", "The stand-in: a closed mesh, at rest."),
       number("scale", 1, "Multiplies the stand-in's size.").fixed().atLeast(1e-6).slider(0.1, 10),
       integer("cells", 24, "Along the stand-in's longest side. What is thinner than one may be lost.")
           .limits(4, 128)
           .slider(8, 64)},
      distanceField));
}

}  // namespace motes
