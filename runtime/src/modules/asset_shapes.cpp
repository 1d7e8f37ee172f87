// Shapes that come from a file: a mesh's surface or vertices, and an image's pixels.
#include <algorithm>
#include <cmath>

#include "assets/paths.h"
#include "compile/values.h"
#include "model/color.h"
#include "modules/builtin.h"
#include "modules/shape_sampling.h"
#include "motes/assets.h"

namespace motes {
namespace {

using namespace declare;

/// A larger image is sampled more coarsely.
constexpr std::size_t kMostPixels = std::size_t{1} << 20U;

/// An asset that fails is a warning, so that the effect still plays, with a placeholder.
template <class Asset, class Load>
Asset loadOr(Stage& stage, const BlockView& block, std::string_view name, Load load, Asset (*placeholder)()) {
  EffectContext& effect = stage.emitter().effect;
  Result<Asset> asset = load(resolveAssetPath(effect.compiled.path, block.text(name)), effect.files);
  if (asset) return std::move(*asset);
  for (const Diagnostic& problem : asset.error().diagnostics) {
    effect.report(Severity::Warning, block.pointerTo(name), problem.file + ": " + problem.cause);
  }
  return placeholder();
}

Point pointOf(Vec3 v) { return {v.x, v.y, v.z}; }

Table tableOf(std::vector<float> entries) { return std::make_shared<std::vector<float>>(std::move(entries)); }

double areaOf(const Point& a, const Point& b, const Point& c) {
  const Point u = {b[0] - a[0], b[1] - a[1], b[2] - a[2]}, v = {c[0] - a[0], c[1] - a[1], c[2] - a[2]};
  const Point n = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
  return std::sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]) / 2;
}

/// A corner that several faces share is in the mesh several times, and must count once.
void mergeCorners(std::vector<Point>& places, std::vector<Point>& normals) {
  std::map<Point, std::size_t> seen;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto [entry, isNew] = seen.try_emplace(places[i], seen.size());
    const Point normal = normals[i];
    places[entry->second] = places[i];
    for (std::size_t axis = 0; axis < 3; ++axis)
      normals[entry->second][axis] = normal[axis] + (isNew ? 0 : normals[entry->second][axis]);
  }
  places.resize(seen.size());
  normals.resize(seen.size());
}

/// The vertices' places (0 to 2) and normals (3 to 5); then, for a surface, each triangle's corners (6 to 8) and the
/// share of the area that comes before it (9).
std::vector<Table> meshTables(const Mesh& mesh, bool surface) {
  std::vector<Point> places, normals;
  for (const MeshVertex& vertex : mesh.vertices) {
    places.push_back(pointOf(vertex.position));
    normals.push_back(pointOf(vertex.normal));
  }
  if (!surface) mergeCorners(places, normals);
  std::vector<Table> tables = tablesOf(places);
  std::ranges::copy(tablesOf(normals), std::back_inserter(tables));
  if (!surface) return tables;

  std::vector<Point> corners;
  std::vector<double> before = {0};
  for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
    const std::uint32_t a = mesh.indices[i], b = mesh.indices[i + 1], c = mesh.indices[i + 2];
    corners.push_back({static_cast<double>(a), static_cast<double>(b), static_cast<double>(c)});
    before.push_back(before.back() + areaOf(places[a], places[b], places[c]));
  }
  std::vector<float> shares(corners.size());
  for (std::size_t i = 0; i < shares.size(); ++i)
    shares[i] = before.back() > 0 ? static_cast<float>(before[i] / before.back()) : 0;
  std::ranges::copy(tablesOf(corners), std::back_inserter(tables));
  tables.push_back(tableOf(std::move(shares)));
  return tables;
}

ShapeSample sampleMesh(Stage& stage, const BlockView& block) {
  const bool surface = block.text("from") == "surface";
  const std::span<const Table> tables = cachedTables(stage, block, [&] {
    const auto load = [](const std::string& path, const FileReader& files) { return loadMesh(path, files); };
    return meshTables(loadOr<Mesh>(stage, block, "mesh", load, placeholderMesh), surface);
  });
  const ShapeDraws draws(stage, block);
  const auto blended = [&](std::span<const Table> attribute) {
    if (!surface) return lookUp(stage, attribute, draws(0) * static_cast<float>(tables[0]->size()));
    const Expr corners = lookUp(stage, tables.subspan(6, 3), search(stage.graph(), tables[9], draws(0)));
    const Expr across = mix(lookUp(stage, attribute, corners[1]), lookUp(stage, attribute, corners[2]), draws(2));
    return mix(lookUp(stage, attribute, corners[0]), across, sqrt(draws(1)));
  };
  return {blended(tables.first(3)) * stage.value(block, "scale"),
          directionOr(blended(tables.subspan(3, 3)), vec({0, 1, 0}))};
}

/// The kept pixels' middles, in widths from the image's middle (0 and 1); their colours (2 to 5); a pixel's width (6).
std::vector<Table> imageTables(const Image& image, double threshold) {
  const auto width = static_cast<std::size_t>(image.width), height = static_cast<std::size_t>(image.height);
  std::size_t stride = 1;
  while (width * height > kMostPixels * stride * stride) ++stride;
  const auto pixelWidth = static_cast<float>(stride) / static_cast<float>(width);
  std::array<float, 256> linear{};
  for (std::size_t i = 0; i < linear.size(); ++i)
    linear[i] = static_cast<float>(linearFromSrgb(static_cast<double>(i) / 255));
  std::array<std::vector<float>, 6> columns;
  for (std::size_t y = 0; y < height; y += stride) {
    for (std::size_t x = 0; x < width; x += stride) {
      const std::uint8_t* pixel = &image.pixels[4 * (y * width + x)];
      if (pixel[3] == 0 || pixel[3] < threshold * 255) continue;
      columns[0].push_back((static_cast<float>(x) - static_cast<float>(width) / 2) / static_cast<float>(width) +
                           pixelWidth / 2);
      columns[1].push_back((static_cast<float>(height) / 2 - static_cast<float>(y)) / static_cast<float>(width) -
                           pixelWidth / 2);
      for (std::size_t channel = 0; channel < 3; ++channel) columns[2 + channel].push_back(linear[pixel[channel]]);
      columns[5].push_back(static_cast<float>(pixel[3]) / 255);
    }
  }
  std::vector<Table> tables;
  tables.reserve(columns.size() + 1);
  for (std::vector<float>& column : columns) tables.push_back(tableOf(std::move(column)));
  tables.push_back(tableOf({pixelWidth}));
  return tables;
}

ShapeSample sampleImage(Stage& stage, const BlockView& block) {
  const std::span<const Table> tables = cachedTables(stage, block, [&] {
    return imageTables(loadOr<Image>(stage, block, "image", loadImage, placeholderImage), block.number("threshold"));
  });
  if (tables[0]->empty()) {
    stage.emitter().effect.report(Severity::Warning, block.pointerTo("threshold"),
                                  "no pixel of the image is this opaque");
    return {};
  }
  const ShapeDraws draws(stage, block);
  const Expr pixel = draws(0) * static_cast<float>(tables[0]->size());
  Expr place = lookUp(stage, tables.first(2), pixel);
  if (!draws.even()) place = place + (vec({draws(1), draws(2)}) - 0.5F) * tables[6]->front();
  return {vec({place * stage.value(block, "width"), 0}), vec({0, 0, 1}),
          block.flag("useColors") ? lookUp(stage, tables.subspan(2, 4), pixel) : 1};
}

}  // namespace

void declareAssetShapes(Catalog& catalog) {
  catalog.add(orderedShape("mesh", "A mesh's surface, sampled by area, or its vertices. Its normal is the mesh's.",
                           {text(PropertyKind::Mesh, "mesh", "builtin:torus", "A glTF, GLB or OBJ file.").required(),
                            choice("from", {"surface", "vertices"}, "Where particles are born."),
                            number("scale", 1, "Multiplies the mesh's size.").atLeast(0).slider(0, 10)},
                           sampleMesh));
  catalog.add(
      orderedShape("image", "An image's pixels, upright and facing +Z, which is its normal.",
                   {text(PropertyKind::Texture, "image", "builtin:star", "The picture.").required(),
                    number("width", 1, "Its whole width. The height follows.").unit("m").atLeast(0).slider(0, 10),
                    number("threshold", 0.5, "Pixels less opaque than this are left out.").fixed().limits(0, 1),
                    flag("useColors", true, "Multiplies each particle's colour by its pixel's.")},
                   sampleImage));
}

}  // namespace motes
