// listAssets: all that must ship with an effect.
#include <algorithm>

#include "assets/files.h"
#include "assets/paths.h"
#include "base/internal.h"
#include "effect/compiled_effect.h"
#include "motes/assets.h"

namespace motes {

std::vector<AssetInfo> listAssets(const Effect& effect, const FileReader& files) {
  std::vector<AssetInfo> list;
  const auto add = [&](const std::string& path, AssetInfo::Kind kind) {
    std::string normalized = normalizePath(path);
    if (std::ranges::find(list, normalized, &AssetInfo::path) != list.end()) return;
    list.push_back({std::move(normalized), kind, isBuiltinPath(path)});
  };
  for (const std::string& path : effect.linkedFiles()) add(path, AssetInfo::Kind::Effect);
  for (const AssetUse& use : Internal::compiled(effect)->assets) {
    add(use.path, use.isMesh          ? AssetInfo::Kind::Mesh
                  : use.isVectorField ? AssetInfo::Kind::VectorField
                                      : AssetInfo::Kind::Texture);
  }
  // Only reading a model tells which other files it needs.
  const FileReader noting = [&](const std::string& path, std::size_t maxBytes) {
    add(path, AssetInfo::Kind::MeshPart);
    return readThrough(files, path, maxBytes);
  };
  for (const AssetInfo& asset : std::vector(list)) {
    if (asset.kind == AssetInfo::Kind::Mesh && !asset.isBuiltin) static_cast<void>(loadMesh(asset.path, noting));
  }
  return list;
}

}  // namespace motes
