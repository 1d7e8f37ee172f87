// The textures and meshes that materials name. Each is loaded when it is first needed, and kept while an effect names
// it.
#pragma once

#include <map>

#include "paint/row_texture.h"
#include "paint/texture_pages.h"
#include "render/asset_holders.h"
#include "render/texture_page_sets.h"

namespace motes::godot {

/// The server's mesh has only triangles, and each vertex's index as its x. Shaders look the rest up, since Godot's 2D
/// ones get neither depths nor normals.
struct IndexMesh {
  IndexMesh(std::size_t vertexCount, const std::vector<std::int32_t>& indices);

  OwnedRid mesh{"mesh_create"_n};
  std::optional<RowTexture> vertices{};
};

/// The path by which a material names one of Godot's Texture2Ds.
std::string pathOfTexture(const Object& texture);

class AssetCache {
 public:
  explicit AssetCache(FileReader files) : files_(std::move(files)) {}

  /// Says which effects the next materials belong to.
  void track(render::AssetHolders::Effects effects);
  /// Adds a material to both. An asset that fails is reported once, and drawn in magenta.
  void load(const Material& material, render::MaterialRows& rows, render::PageSets& pageSets);
  std::shared_ptr<const IndexMesh> meshOf(const Material& material) { return meshEntry(material).mesh; }
  /// It is read again when it is next needed.
  void forget(const std::string& path);
  /// Sends what is new, and frees what is no longer wanted.
  void endFrame();
  [[nodiscard]] const TexturePages& pages() const { return pages_; }

 private:
  struct TextureEntry {
    render::StoredSheet sheet;
    bool isBroken = false;
    std::uint64_t lastUse = 0;
  };
  struct MeshEntry {
    std::shared_ptr<const IndexMesh> mesh;
    std::optional<Image> baseColor;
    bool isBroken = false;
  };

  MeshEntry& meshEntry(const Material& material);
  TextureEntry& textureEntry(const Material& material, std::size_t index);

  FileReader files_;
  TexturePages pages_;
  render::AssetHolders holders_;
  std::map<std::tuple<std::string, render::TextureUse>, TextureEntry, std::less<>> textures_;
  std::map<std::tuple<std::string, bool>, MeshEntry, std::less<>> meshes_;
  std::vector<render::TextureDescriptor> descriptors_;
  std::uint64_t frame_ = 0;
  bool mayHaveUnheld_ = false;
};

}  // namespace motes::godot
