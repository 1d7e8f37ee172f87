#include "files/inputs.h"

#include <algorithm>
#include <set>

#include "authoring/assets.h"
#include "authoring/summary.h"
#include "document/assets.h"
#include "motes/assets.h"

namespace motes::files {
namespace {

/// Each path, and whether it is used as a mesh.
using Assets = std::set<std::pair<std::string, bool>>;

void addAssets(EffectDesc& effect, const std::string& effectPath, Assets& assets) {
  editor::forEachAsset(effect, [&](const std::string& path, const editor::AssetLocation& location) {
    assets.emplace(resolveAssetPath(effectPath, path), location.isMesh);
  });
}

void addAssetsAtAnyDepth(EffectDesc& effect, const std::string& effectPath, const Catalog& catalog, Assets& assets) {
  addAssets(effect, effectPath, assets);
  editor::forEachLinkedEffect(
      effect, editor::effectFolder(QString::fromStdString(effectPath)), catalog,
      [&](const QString& file, EffectDesc& linked) { addAssets(linked, file.toStdString(), assets); });
}

std::vector<std::string> filesOf(const Assets& assets) {
  std::vector<std::string> all;
  for (const auto& [path, isMesh] : assets) {
    if (!isBuiltinPath(path)) std::ranges::move(filesOfAsset(path, isMesh), std::back_inserter(all));
  }
  return all;
}

}  // namespace

std::vector<std::string> filesOfAsset(const std::string& path, bool isMesh) {
  std::vector<std::string> files{path};
  if (!isMesh) return files;
  (void)loadMesh(path, [&](const std::string& wanted, std::size_t maxBytes) {
    Result<std::string> bytes = readFile(wanted, maxBytes);
    if (bytes && std::ranges::find(files, wanted) == files.end()) files.push_back(wanted);
    return bytes;
  });
  return files;
}

std::vector<std::string> inputsOf(EffectDesc effect, const std::string& folder, const Catalog& catalog) {
  Assets assets;
  addAssetsAtAnyDepth(effect, folder + "/effect.json", catalog, assets);
  return filesOf(assets);
}

std::vector<std::string> inputsOf(const Effect& effect, const Catalog& catalog) {
  Assets assets;
  for (const authoring::Asset& asset : authoring::assets(effect)) assets.emplace(asset.path, asset.isMesh);
  for (const std::string& file : effect.linkedFiles()) assets.emplace(file, false);
  // Only the file has the blocks that are switched off, and only the compiled effect has the editor's unsaved edits.
  if (const Result<std::string> bytes = readFile(effect.path(), kMaxFileBytes)) {
    assets.emplace(effect.path(), false);
    EffectFile file = readEffect(*bytes, effect.path(), catalog);
    if (file.effect) addAssetsAtAnyDepth(*file.effect, effect.path(), catalog, assets);
  }
  return filesOf(assets);
}

}  // namespace motes::files
