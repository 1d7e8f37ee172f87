#include "render/triangles/asset_store.h"

#include "assets/paths.h"
#include "render/drawn_mesh.h"

namespace motes::render {
namespace {

/// How many times to halve a side, so that reads a step apart skip no texel.
int halvings(int texels, float step) {
  int count = 0;
  for (; texels > 1 && static_cast<float>(texels) * step > 1.5F; texels = (texels + 1) / 2) ++count;
  return count;
}

}  // namespace

Sampler ImageLevels::sampler(const MaterialTexture& texture, Vec2 step) {
  const Sampler whole(texture, level(texture, 0, 0));
  return {texture, level(texture, halvings(whole.width(), step.x), halvings(whole.height(), step.y))};
}

const Image& ImageLevels::level(const MaterialTexture& texture, int across, int down) {
  if (const auto found = levels_.find({across, down}); found != levels_.end()) return found->second;
  const bool halvesAcross = across > down;
  const Image& larger = halvesAcross ? level(texture, across - 1, down) : level(texture, across, down - 1);
  return levels_.try_emplace({across, down}, Sampler(texture, larger).halved(halvesAcross)).first->second;
}

template <class Test>
void AssetStore::eraseIf(Test test) {
  const auto hasPath = [&](const auto& entry) { return test(std::get<0>(entry.first)); };
  std::erase_if(images_, hasPath);
  std::erase_if(meshes_, hasPath);
}

bool AssetStore::track(AssetHolders::Effects effects) {
  if (!holders_.track(effects)) return false;
  eraseIf([&](const std::string& path) { return !holders_.isHeld(path); });
  return true;
}

void AssetStore::forget(std::string_view path) {
  const std::string wanted = normalizePath(std::string(path));
  eraseIf([&](const std::string& each) { return path.empty() || each == wanted; });
}

StoredImage& AssetStore::image(const Material& material, const MaterialTexture& texture) {
  const bool isInMesh = texture.path.empty() && !material.mesh.empty() && mesh(material).baseColor;
  const std::string path = normalizePath(isInMesh               ? material.mesh
                                         : texture.path.empty() ? "builtin:square"
                                                                : texture.path);
  holders_.hold(path);
  const std::tuple key(path, texture.isData, texture.columns, texture.rows);
  if (const auto found = images_.find(key); found != images_.end()) return found->second;
  Result<Image> loaded = isInMesh ? *mesh(material).baseColor : loadImage(path, files_);
  StoredImage stored{ImageLevels(loaded ? std::move(*loaded) : placeholderImage()), loaded.error().diagnostics};
  return images_.try_emplace(key, std::move(stored)).first->second;
}

StoredMesh& AssetStore::mesh(const Material& material) {
  const std::pair key(normalizePath(material.mesh), !material.texture.empty());
  holders_.hold(key.first);
  if (const auto found = meshes_.find(key); found != meshes_.end()) return found->second;
  DrawnMesh drawn = loadDrawnMesh(key.first, material.texture.empty(), files_);
  std::optional<Image> baseColor = std::exchange(drawn.mesh.baseColor, std::nullopt);
  StoredMesh stored{MeshLevels(std::move(drawn.mesh)), std::move(baseColor), std::move(drawn.problems)};
  return meshes_.try_emplace(key, std::move(stored)).first->second;
}

}  // namespace motes::render
