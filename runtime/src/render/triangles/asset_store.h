// The decoded textures and meshes from which triangles are made, kept while an effect that uses them exists.
#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "motes/draw_list.h"
#include "render/asset_holders.h"
#include "render/sampler.h"
#include "render/triangles/mesh_levels.h"

namespace motes::render {

/// An image, with the smaller copies that have been asked for. A host may have no mipmaps, so they are baked in.
class ImageLevels {
 public:
  explicit ImageLevels(Image image = {}) { levels_[{0, 0}] = std::move(image); }

  /// For reads that are that far apart in the texture's coordinates. With 0 it reads the image itself.
  Sampler sampler(const MaterialTexture& texture, Vec2 step = {});

 private:
  const Image& level(const MaterialTexture& texture, int across, int down);

  std::map<std::pair<int, int>, Image> levels_;  ///< By how many times each side has been halved.
};

struct StoredImage {
  ImageLevels levels{};
  std::vector<Diagnostic> problems{};
};

struct StoredMesh {
  MeshLevels levels;
  std::optional<Image> baseColor;
  std::vector<Diagnostic> problems;
};

/// What it gives is valid until `track` returns true, or until `forget`.
class AssetStore {
 public:
  explicit AssetStore(FileReader files) : files_(std::move(files)) {}

  /// Notes the effects that are about to be drawn. True if it has freed the assets of some that no longer exist.
  bool track(AssetHolders::Effects effects);
  /// An empty path means all.
  void forget(std::string_view path);

  StoredImage& image(const Material& material, const MaterialTexture& texture);
  StoredMesh& mesh(const Material& material);
  /// Stands in for a picture that the atlas holds.
  ImageLevels& white() { return white_; }

 private:
  template <class Test>
  void eraseIf(Test test);

  FileReader files_;
  AssetHolders holders_;
  /// By path, whether it is data, and the flipbook's columns and rows. For a mesh's own, the path is the mesh's.
  std::map<std::tuple<std::string, bool, int, int>, StoredImage> images_;
  /// By path, and whether another texture replaces its own.
  std::map<std::pair<std::string, bool>, StoredMesh> meshes_;
  ImageLevels white_{{1, 1, {255, 255, 255, 255}}};
};

}  // namespace motes::render
