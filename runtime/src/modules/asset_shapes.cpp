// Shapes that come from a file: a mesh's surface or vertices, and an image's pixels.
#include <algorithm>
#include <cmath>

#include "assets/mesh_geometry.h"
#include "compile/look_parameters.h"
#include "compile/values.h"
#include "modules/builtin.h"
#include "modules/image_shape.h"
#include "modules/shape_sampling.h"
#include "motes/assets.h"

namespace motes {
namespace {

using namespace declare;

Point pointOf(Vec3 v) { return {v.x, v.y, v.z}; }

double areaOf(const Point& a, const Point& b, const Point& c) {
  const Point u = {b[0] - a[0], b[1] - a[1], b[2] - a[2]}, v = {c[0] - a[0], c[1] - a[1], c[2] - a[2]};
  const Point n = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
  return std::sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]) / 2;
}

/// A corner that several faces share is in the mesh several times, and must count once.
void mergeCorners(std::vector<Point>& positions, std::vector<Point>& normals) {
  std::map<Point, std::size_t> seen;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const auto [entry, isNew] = seen.try_emplace(positions[i], seen.size());
    const Point normal = normals[i];
    positions[entry->second] = positions[i];
    for (std::size_t axis = 0; axis < 3; ++axis)
      normals[entry->second][axis] = normal[axis] + (isNew ? 0 : normals[entry->second][axis]);
  }
  positions.resize(seen.size());
  normals.resize(seen.size());
}

/// The vertices' positions (0 to 2) and normals (3 to 5); then, for a surface, each triangle's corners (6 to 8) and the
/// share of the area that comes before it (9).
std::vector<Table> meshTables(const Mesh& mesh, bool surface) {
  std::vector<Point> positions, normals;
  for (const MeshVertex& vertex : mesh.vertices) {
    positions.push_back(pointOf(vertex.position));
    normals.push_back(pointOf(vertex.normal));
  }
  if (!surface) mergeCorners(positions, normals);
  std::vector<Table> tables = tablesOf(positions);
  std::ranges::copy(tablesOf(normals), std::back_inserter(tables));
  if (!surface) return tables;

  std::vector<Point> corners;
  std::vector<double> before = {0};
  for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
    const std::uint32_t a = mesh.indices[i], b = mesh.indices[i + 1], c = mesh.indices[i + 2];
    corners.push_back({static_cast<double>(a), static_cast<double>(b), static_cast<double>(c)});
    before.push_back(before.back() + areaOf(positions[a], positions[b], positions[c]));
  }
  std::vector<float> shares(corners.size());
  for (std::size_t i = 0; i < shares.size(); ++i)
    shares[i] = before.back() > 0 ? static_cast<float>(before[i] / before.back()) : 0;
  std::ranges::copy(tablesOf(corners), std::back_inserter(tables));
  tables.push_back(std::make_shared<std::vector<float>>(std::move(shares)));
  return tables;
}

ShapeSample sampleMesh(ParticleBuilder& builder, const BlockView& block) {
  const bool surface = block.text("from") == "surface";
  EffectContext& effect = builder.emitter().effect;
  const std::string path = effect.assetPath(block.text("mesh"));
  const MeshGeometry& geometry = effect.mesh(path);
  effect.warnOfAsset(block.pointerTo("mesh"), geometry.errors);
  const std::span<const Table> tables =
      cachedTables(effect, block.text("from") + " of " + path, [&] { return meshTables(geometry.mesh, surface); });
  const ShapeDraws draws(builder, block);
  const auto blended = [&](std::span<const Table> attribute) {
    if (!surface) return lookUp(builder, attribute, draws(0) * static_cast<float>(tables[0]->size()));
    const Expr corners = lookUp(builder, tables.subspan(6, 3), search(builder.graph(), tables[9], draws(0)));
    const Expr across = mix(lookUp(builder, attribute, corners[1]), lookUp(builder, attribute, corners[2]), draws(2));
    return mix(lookUp(builder, attribute, corners[0]), across, sqrt(draws(1)));
  };
  return {blended(tables.first(3)) * builder.value(block, "scale"),
          directionOr(blended(tables.subspan(3, 3)), vec({0, 1, 0}))};
}

ShapeSample sampleImage(ParticleBuilder& builder, const BlockView& block) {
  EffectContext& effect = builder.emitter().effect;
  const std::string path = textureOf(effect, block, "image").path;
  std::shared_ptr<ImageShape>& shape = effect.imageShapes[path];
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
  catalog.add(orderedShape("mesh", "A mesh's surface, sampled by area, or its vertices. Its normal is the mesh's.",
                           {text(PropertyKind::Mesh, "mesh", "builtin:torus", "A glTF, GLB or OBJ file.").required(),
                            choice("from", {"surface", "vertices"}, "Where particles are born."),
                            number("scale", 1, "Multiplies the mesh's size.").atLeast(0).slider(0, 10)},
                           sampleMesh));
  catalog.add(orderedShape("image", "An image's pixels, upright and facing +Z, which is its normal.",
                           {text(PropertyKind::Texture, "image", "builtin:star", "The picture.").required(),
                            metres("width", 1, "Its whole width. The height follows."),
                            number("threshold", 0.5, "Pixels less opaque than this are left out.").fixed().limits(0, 1),
                            flag("useColors", true, "Multiplies each particle's colour by its pixel's.")},
                           sampleImage));
}

}  // namespace motes
