// Baking a model's materials into its vertices and one texture, which is all that a renderer has to know.
#include <algorithm>
#include <limits>
#include <map>
#include <tuple>
#include <utility>

#include "assets/files.h"
#include "assets/mesh_file.h"
#include "assets/texture_atlas.h"

namespace motes::assets {
namespace {

/// All of a model's textures together may be as large as one image.
constexpr std::uint64_t kMaxTexturePixels = std::uint64_t{kMaxImageSide} * kMaxImageSide;

/// The tile of a surface is its image after its alpha mode has acted.
struct TileKey {
  int image = Surface::kUntextured;
  int leastAlpha = -1;  ///< Texels with at least this much become opaque, and the rest clear. At -1, alpha is kept.
  std::array<Wrap, 2> wrap{};

  friend bool operator<(const TileKey& a, const TileKey& b) {
    return std::tie(a.image, a.leastAlpha, a.wrap) < std::tie(b.image, b.leastAlpha, b.wrap);
  }
};

/// `tintAlpha` multiplies the texture's alpha before a mask tests it.
TileKey tileKeyOf(const Surface& surface, float tintAlpha) {
  if (surface.image == Surface::kUntextured) return {};
  TileKey key{.image = surface.image, .wrap = surface.wrap};
  if (surface.alphaMode == AlphaMode::Opaque) key.leastAlpha = 0;
  if (surface.alphaMode == AlphaMode::Mask) {
    key.leastAlpha = 0;
    while (key.leastAlpha < 256 && static_cast<float>(key.leastAlpha) / 255 * tintAlpha < surface.alphaCutoff) {
      ++key.leastAlpha;
    }
  }
  return key;
}

/// Returns the greatest alpha that each surface's vertices had.
std::vector<float> applyAlphaModesToVertices(Model& model) {
  std::vector<float> greatest(model.surfaces.size());
  for (std::size_t i = 0; i < model.mesh.vertices.size(); ++i) {
    const std::uint32_t index = model.surfaceOfVertex[i];
    const Surface& surface = model.surfaces[index];
    float& alpha = model.mesh.vertices[i].color.a;
    greatest[index] = std::max(greatest[index], alpha);
    if (surface.alphaMode == AlphaMode::Opaque) alpha = 1;
    if (surface.alphaMode == AlphaMode::Mask) alpha = alpha >= surface.alphaCutoff ? 1 : 0;
  }
  return greatest;
}

class TileSet {
 public:
  /// Finds the tiles and the coordinates that each is used at.
  TileSet(const Model& model, const std::vector<float>& tintAlphas) {
    for (std::size_t i = 0; i < model.surfaces.size(); ++i) {
      const TileKey key = tileKeyOf(model.surfaces[i], tintAlphas[i]);
      const auto [entry, isNew] = indices_.try_emplace(key, tiles.size());
      constexpr double kFar = std::numeric_limits<double>::max();
      if (isNew) tiles.push_back({{}, {{{key.wrap[0], kFar, -kFar}, {key.wrap[1], kFar, -kFar}}}});
      tileOfSurface.push_back(entry->second);
    }
    if (tiles.size() > kMaxAtlasTiles) {
      throw BadMesh{"it has more than the limit of " + std::to_string(kMaxAtlasTiles) + " textures"};
    }
    for (std::size_t i = 0; i < model.mesh.vertices.size(); ++i) {
      const Vec2 uv = uvInTile(model, i);
      auto& [u, v] = tiles[tileOfSurface[model.surfaceOfVertex[i]]].axes;
      u = {u.wrap, std::min<double>(u.low, uv.x), std::max<double>(u.high, uv.x)};
      v = {v.wrap, std::min<double>(v.low, uv.y), std::max<double>(v.high, uv.y)};
    }
  }

  /// An untextured vertex takes the middle of a white tile.
  static Vec2 uvInTile(const Model& model, std::size_t vertex) {
    const bool isTextured = model.surfaces[model.surfaceOfVertex[vertex]].image != Surface::kUntextured;
    return isTextured ? model.mesh.vertices[vertex].uv : Vec2{0.5F, 0.5F};
  }

  void readImages(const Model& model, const MeshSource& source) {
    // The keys are in order of image, so each is decoded once.
    int current = Surface::kUntextured;
    Image image;
    std::uint64_t pixels = 0;
    for (auto entry = indices_.begin(); entry != indices_.end(); ++entry) {
      const auto& [key, index] = *entry;
      if (key.image == Surface::kUntextured) {
        tiles[index].image = {1, 1, {255, 255, 255, 255}};
        continue;
      }
      if (key.image != std::exchange(current, key.image))
        image = imageOrPlaceholder(model.readImage(key.image), source);
      pixels += image.pixels.size() / 4;
      if (pixels > kMaxTexturePixels) {
        throw BadMesh{"its textures have more than the limit of " + std::to_string(kMaxTexturePixels) +
                      " pixels in all"};
      }
      const bool isNeededAgain = std::next(entry) != indices_.end() && std::next(entry)->first.image == key.image;
      tiles[index].image = isNeededAgain ? image : std::exchange(image, {});
      if (key.leastAlpha >= 0) cutOut(tiles[index].image, key.leastAlpha);
    }
  }

  std::vector<AtlasTile> tiles;
  std::vector<std::size_t> tileOfSurface;

 private:
  static Image imageOrPlaceholder(Result<Image> image, const MeshSource& source) {
    if (image) return std::move(*image);
    source.warn("its texture " + image.error().diagnostics.front().file + ": " + firstCause(image.error()));
    return placeholderImage();
  }

  static void cutOut(Image& image, int leastAlpha) {
    for (std::size_t i = 3; i < image.pixels.size(); i += 4) image.pixels[i] = image.pixels[i] >= leastAlpha ? 255 : 0;
  }

  std::map<TileKey, std::size_t> indices_;
};

/// Renderers repeat a mesh's texture. Another wrap mode looks the same until the coordinates leave the image.
bool looksRepeated(const TextureAxis& axis) { return axis.wrap == Wrap::Repeat || (axis.low >= 0 && axis.high <= 1); }

}  // namespace

void applySurfaces(Model& model, const MeshSource& source) {
  const std::vector<float> tintAlphas = applyAlphaModesToVertices(model);
  const auto isUntextured = [](const Surface& surface) { return surface.image == Surface::kUntextured; };
  if (std::ranges::all_of(model.surfaces, isUntextured)) return;

  TileSet set(model, tintAlphas);
  set.readImages(model, source);
  Mesh& mesh = model.mesh;
  if (set.tiles.size() == 1 && std::ranges::all_of(set.tiles[0].axes, looksRepeated)) {
    mesh.baseColor = std::move(set.tiles[0].image);
    return;
  }
  TextureAtlas atlas = packAtlas(set.tiles);
  mesh.baseColor = std::move(atlas.image);
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    const auto& [u, v] = atlas.mappings[set.tileOfSurface[model.surfaceOfVertex[i]]];
    const Vec2 uv = TileSet::uvInTile(model, i);
    mesh.originalUvs.push_back(std::exchange(mesh.vertices[i].uv, {u(uv.x), v(uv.y)}));
  }
}

}  // namespace motes::assets
