#include "gl/renderer/asset_cache.h"

#include "assets/paths.h"

namespace motes::gl {
namespace {

template <class T>
void fill(const Api& gl, Name buffer, const std::vector<T>& values) {
  gl.BindBuffer(kArrayBuffer, buffer);
  gl.BufferData(kArrayBuffer, static_cast<Size>(values.size() * sizeof(T)), values.data(), kStaticDraw);
}

}  // namespace

const CachedTexture& AssetCache::texture(const std::string& path, Content content) {
  const auto [entry, isNew] = textures_[static_cast<std::size_t>(content)].try_emplace(path);
  CachedTexture& cached = entry->second;
  if (!isNew) return cached;

  Result<Image> image = loadImage(path, files_);
  cached.image = atlas_.add(image ? std::move(*image) : placeholderImage(), content);
  cached.problems = image.error().diagnostics;
  return cached;
}

const CachedMesh& AssetCache::mesh(const Material& material) {
  const bool usesOwnTexture = material.texture.empty();
  const auto [entry, isNew] = meshes_[usesOwnTexture ? 1 : 0].try_emplace(material.mesh, gl_);
  CachedMesh& cached = entry->second;
  if (!isNew) return cached;

  Result<Mesh> loaded = loadMesh(material.mesh, files_, &cached.problems);
  if (!loaded) cached.problems = loaded.error().diagnostics;
  Mesh mesh = loaded ? std::move(*loaded) : placeholderMesh();
  if (!usesOwnTexture) {
    mesh.baseColor.reset();
    for (std::size_t i = 0; i < mesh.originalUvs.size(); ++i) mesh.vertices[i].uv = mesh.originalUvs[i];
  }
  fill(gl_, cached.vertices, mesh.vertices);
  fill(gl_, cached.indices, mesh.indices);
  cached.indexCount = static_cast<int>(mesh.indices.size());
  if (mesh.baseColor) cached.baseColor = atlas_.add(std::move(*mesh.baseColor), Content::Color);
  return cached;
}

void AssetCache::forget(std::string_view path) {
  const auto matches = [wanted = normalizePath(path)](const auto& entry) {
    return wanted.empty() || normalizePath(entry.first) == wanted;
  };
  for (auto& textures : textures_) std::erase_if(textures, matches);
  for (auto& meshes : meshes_) std::erase_if(meshes, matches);
}

}  // namespace motes::gl
