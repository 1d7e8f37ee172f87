#include "paint/asset_cache.h"

#include "assets/files.h"
#include "assets/paths.h"
#include "effect/material_assets.h"
#include "render/drawn_mesh.h"

namespace motes::godot {
namespace {

constexpr std::string_view kTexturePrefix = "Texture2D:";
/// No effect names a Texture2D, so it goes when it hasn't been used for this many frames.
constexpr std::uint64_t kFramesKept = 600;

Result<assets::StoredImage> imageOfTexture(const std::string& path) {
  const Object texture = Object::withId(InstanceId{std::stoull(path.substr(kTexturePrefix.size()))});
  Object image = texture ? texture.call<Object>("get_image"_n) : Object();
  if (!image || image.call<bool>("is_empty"_n)) return fileError(path, "the texture has no image");
  image = image.call<Object>("duplicate"_n);
  image.call("decompress"_n);
  image.call("clear_mipmaps"_n);
  image.call("convert"_n, WritableTexture::Format::Rgba8);
  if (image.call<bool>("is_compressed"_n)) return fileError(path, "this build of Godot can't decompress the texture");
  return assets::StoredImage(Image{image.call<int>("get_width"_n), image.call<int>("get_height"_n),
                                   image.call<Variant>("get_data"_n).unpacked<std::uint8_t>()});
}

void reportFor(const Material& material, const std::string& pointer, std::span<const Diagnostic> problems) {
  std::vector<Diagnostic> placed;
  draw::reportAssetProblems(material, pointer, problems, placed);
  report(placed);
}

}  // namespace

IndexMesh::IndexMesh(std::size_t vertexCount, const std::vector<std::int32_t>& indices) {
  constexpr int kArrays = 13, kTriangles = 3;
  std::vector<Vec3> positions(vertexCount);
  for (std::size_t i = 0; i < vertexCount; ++i) positions[i].x = static_cast<float>(i);
  std::array<Variant, kArrays> arrays{Variant::packed(positions)};
  arrays.back() = Variant::packed(indices);
  mesh.call("mesh_add_surface_from_arrays"_n, kTriangles, Variant::array(arrays));
}

std::string pathOfTexture(const Object& texture) {
  return std::string(kTexturePrefix) + std::to_string(static_cast<std::uint64_t>(texture.id()));
}

void AssetCache::track(render::AssetHolders::Effects effects) {
  if (holders_.track(effects)) mayHaveUnheld_ = true;
}

AssetCache::MeshEntry& AssetCache::meshEntry(const Material& material) {
  const bool usesOwnTexture = material.texture.empty();
  if (const auto found = meshes_.find(std::tie(material.mesh, usesOwnTexture)); found != meshes_.end())
    return found->second;
  auto [mesh, problems, isPlaceholder] = render::loadDrawnMesh(material.mesh, usesOwnTexture, files_);
  reportFor(material, material.pointer + "/mesh", problems);
  auto made = std::make_shared<IndexMesh>(mesh.vertices.size(),
                                          std::vector<std::int32_t>(mesh.indices.begin(), mesh.indices.end()));
  made->vertices.emplace().append(std::span<const MeshVertex>(mesh.vertices));
  made->vertices->upload();
  return meshes_[{material.mesh, usesOwnTexture}] = {std::move(made), std::move(mesh.baseColor), isPlaceholder};
}

AssetCache::TextureEntry& AssetCache::textureEntry(const Material& material, std::size_t index) {
  static const std::string white = "builtin:square";
  const MaterialTexture& texture = material.textures[index];
  const bool isInMesh = texture.path.empty() && !material.mesh.empty() && meshEntry(material).baseColor;
  const std::string& path = isInMesh ? material.mesh : texture.path.empty() ? white : texture.path;
  const render::Sampling sampling = render::samplingOf(material, index);
  const render::TextureUse& use = sampling;
  if (const auto found = textures_.find(std::tie(path, use)); found != textures_.end()) return found->second;

  Result<assets::StoredImage> image = isInMesh ? assets::StoredImage(*meshEntry(material).baseColor)
                                      : path.starts_with(kTexturePrefix) ? imageOfTexture(path)
                                                                         : assets::loadStoredImage(path, files_);
  std::vector<Diagnostic> problems = image.error().diagnostics;
  const render::TextureSheet sheet =
      render::makeSheet(image ? std::move(*image) : placeholderImage(), use, {}, path, problems);
  reportFor(material, texture.pointer, problems);
  if (isBuiltinPath(path)) holders_.hold(path);
  return textures_.try_emplace({path, use}, TextureEntry{pages_.store(sheet), !image}).first->second;
}

void AssetCache::load(const Material& material, render::MaterialRows& rows, render::PageSets& pageSets) {
  bool isBroken = !material.mesh.empty() && meshEntry(material).isBroken;
  pageSets.startMaterial();
  descriptors_.clear();
  for (std::size_t i = 0; i < material.textures.size(); ++i) {
    TextureEntry& entry = textureEntry(material, i);
    entry.lastUse = frame_;
    isBroken = !pageSets.need(entry.sheet.page(), false) || entry.isBroken || isBroken;
    descriptors_.push_back(entry.sheet.descriptor(render::samplingOf(material, i)));
  }
  rows.add(material, descriptors_, isBroken);
}

void AssetCache::forget(const std::string& path) {
  const auto matches = [&](const auto& entry) { return normalizePath(std::get<0>(entry.first)) == path; };
  std::erase_if(textures_, matches);
  std::erase_if(meshes_, matches);
}

void AssetCache::endFrame() {
  pages_.upload();
  track({});
  if (++frame_ % kFramesKept != 0 && !std::exchange(mayHaveUnheld_, false)) return;
  const auto isUnheld = [&](const auto& entry) { return !holders_.isHeld(normalizePath(std::get<0>(entry.first))); };
  std::erase_if(meshes_, isUnheld);
  std::erase_if(textures_,
                [&](const auto& entry) { return entry.second.lastUse + kFramesKept < frame_ && isUnheld(entry); });
}

}  // namespace motes::godot
