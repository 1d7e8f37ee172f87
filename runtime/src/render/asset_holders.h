// Which assets are still wanted: those of any effect that a renderer has drawn or prepared, for as long as that effect
// exists.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>

namespace motes {
struct CompiledEffect;
}  // namespace motes

namespace motes::render {

/// Its paths are normalised.
class AssetHolders {
 public:
  using Effects = std::span<const std::shared_ptr<const CompiledEffect>>;

  /// Notes the effects that are about to be drawn, and drops those that no longer exist. True if it dropped any.
  bool track(Effects effects);
  /// Keeps an asset for as long as one of the last tracked effects that names it exists. If none names it, the game set
  /// it as a parameter, so those with a texture parameter keep it. All keep a built-in one, which is the white that
  /// stands in for no texture.
  void hold(const std::string& path);
  [[nodiscard]] bool isHeld(const std::string& path) const { return holderCounts_.contains(path); }

 private:
  void add(std::set<std::string>& paths, const std::string& path);

  Effects current_;
  std::map<std::weak_ptr<const CompiledEffect>, std::set<std::string>, std::owner_less<>> pathsByEffect_;
  std::map<std::string, int> holderCounts_;
};

}  // namespace motes::render
