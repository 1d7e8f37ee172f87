// Textures and meshes on the GPU, by path, for as long as an effect uses them.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include "gl/renderer/texture_pages.h"
#include "motes/assets.h"
#include "motes/draw_list.h"
#include "render/asset_holders.h"
#include "render/drawn_mesh.h"
#include "render/texture_jobs.h"
#include "render/texture_page_sets.h"

namespace motes::gl {

struct FoundTexture {
  render::TextureDescriptor descriptor{};  ///< Of a placeholder if it failed.
  std::span<const Diagnostic> problems{};
};

struct CachedMesh {
  explicit CachedMesh(const Api& gl) : vertices(gl), indices(gl) {}

  Buffer vertices, indices;
  int indexCount = 0;
  std::vector<Diagnostic> problems;
};

/// For each list of materials: `begin`; then for each in order `startMaterial` and its assets; then `end`. An asset is
/// loaded when it is first asked for. What is given out is valid until the next `begin` or `forget`.
class AssetCache {
 public:
  AssetCache(const Api& gl, FileReader files) : gl_(gl), files_(std::move(files)), pages_(gl) {}

  /// `effects` own the materials, and must last until `end`.
  void begin(render::AssetHolders::Effects effects);
  void startMaterial() { pageSets_.startMaterial(); }
  /// An empty path gives plain white.
  FoundTexture texture(const std::string& path, const render::Sampling& sampling);
  /// The base colour in a material's mesh file, or plain white.
  FoundTexture meshTexture(const Material& material, const render::Sampling& sampling);
  /// Its coordinates suit the material's texture, if it names one, and otherwise the mesh's own.
  const CachedMesh& mesh(const Material& material) { return meshEntry(material).mesh; }
  /// Frees what no effect holds.
  void end();

  /// What a shader must hold to draw any of the list's materials.
  [[nodiscard]] render::SamplingFeatures features() const { return pageSets_.features(); }
  /// Call it before the first `bind`, and again when the texture units may have been changed by others.
  void forgetBindings() { pages_.forgetBindings(); }
  /// Binds the textures of a material, for the program in use. False if they are still being decoded.
  bool bind(const Program& program, std::uint32_t material);
  /// The same for as many of these sprites, from the first, as one draw call can take.
  render::SpriteRun bind(const Program& program, std::span<const Sprite> sprites);

  void setOptions(AssetOptions options);
  void supply(std::string_view path, const GameTexture& texture);
  /// An empty path means all.
  void forget(std::string_view path);
  [[nodiscard]] AssetStats stats() const;

 private:
  struct Entry {
    std::string path;  ///< Normalised.
    std::size_t bytes = 0;
    std::uint64_t lastUse = 0;
  };
  struct DecodedTexture {
    render::TextureSheet sheet{};
    std::vector<Diagnostic> problems{};
  };
  struct TextureEntry : Entry {
    render::TextureUse use;
    render::Pending<DecodedTexture> pending;
    std::optional<render::StoredSheet> stored;
    std::vector<Diagnostic> problems;
  };
  struct MeshEntry : Entry {
    explicit MeshEntry(const Api& gl) : mesh(gl) {}

    render::Pending<render::DrawnMesh> pending;
    CachedMesh mesh;
    bool hasBaseColor = false;
    std::optional<Image> baseColor;  ///< Until a texture is made of it.
  };

  MeshEntry& meshEntry(const Material& material);
  void use(Entry& entry, const std::string& path);
  /// `makeReader` is called if the texture is new, and gives a function that reads it on any thread.
  template <class MakeReader>
  FoundTexture find(const std::string& path, bool isInMesh, const render::Sampling& sampling, MakeReader makeReader);
  void uploadIfArrived(TextureEntry& entry);
  void uploadIfArrived(MeshEntry& entry);
  void freeUnheld();

  const Api& gl_;
  FileReader files_;
  TexturePages pages_;
  VertexArray forIndices_{gl_};
  std::map<std::tuple<std::string, bool, render::TextureUse>, TextureEntry, std::less<>> textures_;
  std::map<std::tuple<std::string, bool>, MeshEntry, std::less<>> meshes_;  ///< With their own textures or not.
  std::map<std::string, GameTexture> supplied_;
  render::AssetHolders holders_;
  render::PageSets pageSets_;
  render::DecodeJobs jobs_;
  std::size_t spareBytes_ = 0;
  std::vector<std::vector<Diagnostic>> crowded_;  ///< For textures that find no sampler left.
  std::uint64_t lists_ = 0, uploadedBytes_ = 0;
  bool isListing_ = false, mayHaveUnheld_ = false;
};

}  // namespace motes::gl
