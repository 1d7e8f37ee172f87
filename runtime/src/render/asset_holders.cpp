#include "render/asset_holders.h"

#include <algorithm>

#include "assets/paths.h"
#include "effect/compiled_effect.h"

namespace motes::render {

void AssetHolders::add(std::set<std::string>& paths, const std::string& path) {
  if (paths.insert(path).second) ++holderCounts_[path];
}

bool AssetHolders::track(Effects effects) {
  current_ = effects;
  for (const std::shared_ptr<const CompiledEffect>& effect : effects) {
    const auto [entry, isNew] = pathsByEffect_.try_emplace(effect);
    if (!isNew) continue;
    for (const AssetUse& asset : effect->assets) add(entry->second, normalizePath(asset.path));
    // The file doesn't name its defaults, nor the long smoke and fire that it may be given.
    for (const CompiledEmitter& emitter : effect->emitters) {
      for (const CompiledRenderer& renderer : emitter.renderers) {
        for (const MaterialTexture& texture : renderer.material.textures)
          add(entry->second, normalizePath(texture.path));
        add(entry->second, normalizePath(renderer.material.mesh));
      }
    }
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
  const auto takesTexture = [](const auto& parameter) {
    return parameter.fallback.type == ParameterValue::Type::Texture;
  };
  for (const std::shared_ptr<const CompiledEffect>& effect : current_) {
    if (isBuiltinPath(path) || std::ranges::any_of(effect->parameters, takesTexture)) add(pathsByEffect_[effect], path);
  }
}

}  // namespace motes::render
