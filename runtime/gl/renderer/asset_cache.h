// Textures and meshes on the GPU, by path.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <unordered_map>

#include "gl/renderer/atlas.h"
#include "motes/draw_list.h"

namespace motes::gl {

struct CachedTexture {
  std::shared_ptr<const AtlasImage> image;  ///< A placeholder if it failed.
  std::vector<Diagnostic> problems;
};

struct CachedMesh {
  explicit CachedMesh(const Api& gl) : vertices(gl), indices(gl) {}

  Buffer vertices, indices;
  int indexCount = 0;
  std::shared_ptr<const AtlasImage> baseColor;  ///< It may have none.
  std::vector<Diagnostic> problems;
};

/// Each asset is loaded when it is first asked for. References are valid until `forget`.
class AssetCache {
 public:
  AssetCache(const Api& gl, FileReader files) : gl_(gl), files_(std::move(files)), atlas_(gl) {}

  const CachedTexture& texture(const std::string& path, Content content);
  /// Its coordinates suit the material's texture, if it names one, and otherwise the mesh's own.
  const CachedMesh& mesh(const Material& material);
  /// An empty path means all.
  void forget(std::string_view path);
  Atlas& atlas() { return atlas_; }

 private:
  const Api& gl_;
  FileReader files_;
  Atlas atlas_;
  std::array<std::unordered_map<std::string, CachedTexture>, 2> textures_;  ///< By Content.
  std::array<std::unordered_map<std::string, CachedMesh>, 2> meshes_;       ///< Without their own textures, and with.
};

}  // namespace motes::gl
