#include "render/texture_holders.h"

#include "assets/paths.h"
#include "effect/compiled_effect.h"

namespace motes::render {

void AssetHolders::add(std::set<std::string>& paths, const std::string& path) {
  if (paths.insert(path).second) ++holderCounts_[path];
}

bool AssetHolders::meet(Effects effects) {
  current_ = effects;
  for (const std::shared_ptr<const CompiledEffect>& effect : effects) {
    const auto [entry, isNew] = pathsByEffect_.try_emplace(effect);
    if (!isNew) continue;
    for (const AssetUse& asset : effect->assets) add(entry->second, normalizePath(asset.path));
  }
  const auto release = [this](const auto& entry) {
    if (!entry.first.expired()) return false;
    for (const std::string& path : entry.second) {
      if (--holderCounts_[path] == 0) holderCounts_.erase(path);
    }
    return true;
  };
  return std::erase_if(pathsByEffect_, release) > 0;
}

void AssetHolders::hold(const std::string& path) {
  if (isHeld(path)) return;
  for (const std::shared_ptr<const CompiledEffect>& effect : current_) add(pathsByEffect_[effect], path);
}

}  // namespace motes::render
