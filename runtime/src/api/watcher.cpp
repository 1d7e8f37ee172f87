// Watcher. An effect, and each texture and mesh that it draws, is watched by the files that loading it reads.
#include "motes/watcher.h"

#include <algorithm>
#include <chrono>
#include <list>

#include "assets/compressed/texture_file.h"
#include "assets/file_set.h"
#include "assets/paths.h"
#include "base/internal.h"
#include "base/out_of_memory.h"
#include "effect/compiled_effect.h"
#include "motes/assets.h"

namespace motes {
namespace {

using Paths = std::set<std::string>;

void report(std::span<const Diagnostic> found, Changes& changes) {
  for (const Diagnostic& diagnostic : found) {
    // Several effects may link one broken file.
    if (std::ranges::count(changes.diagnostics, diagnostic) == 0) changes.diagnostics.push_back(diagnostic);
  }
}

struct AssetKey {
  std::string path;  ///< Normalised.
  bool isMesh = false;
  friend std::strong_ordering operator<=>(const AssetKey&, const AssetKey&) = default;
};

class WatchedAsset {
 public:
  WatchedAsset(AssetKey key, const FileReader& files, const FileStamper& stamps)
      : key_(std::move(key)), files_(files, stamps) {
    // Only reading a model tells which other files it needs.
    if (key_.isMesh) {
      static_cast<void>(load(soundWarnings_));
    } else {
      files_.add(key_.path);
    }
  }

  /// Adds its files to `broken` if their change is refused.
  void poll(Changes& changes, Paths& broken) {
    Paths changed = files_.look();
    if (changed.empty()) return;
    std::vector<Diagnostic> warnings;
    const Error error = load(warnings);
    report(error.diagnostics, changes);
    report(warnings, changes);
    // A model whose texture is half written loads with only a warning, and a placeholder.
    const bool losesAPart = !changed.contains(key_.path) && !warnings.empty() && warnings != soundWarnings_;
    if (!error.diagnostics.empty() || losesAPart) return broken.merge(changed);
    soundWarnings_ = std::move(warnings);
    changes.assets.push_back(key_.path);
  }

  bool isWanted = false;  ///< By the game itself, whatever the effects need.

 private:
  Error load(std::vector<Diagnostic>& warnings) {
    Error error;
    files_.record([&](const FileReader& files) {
      error = key_.isMesh ? loadMesh(key_.path, files, &warnings).error()
                          : assets::loadStoredImage(key_.path, files).error();
    });
    return error;
  }

  AssetKey key_;
  FileSet files_;
  std::vector<Diagnostic> soundWarnings_;
};

struct WatchedEffect {
  /// One that a newer has replaced. It is forgotten once the game and its worlds have let go of it.
  struct OldVersion {
    std::weak_ptr<const CompiledEffect> effect;
    bool isStuck = false;  ///< Its instances couldn't go over to the latest, and the game has been told.
  };

  [[nodiscard]] bool hasVersion(const Effect& effect) const {
    return effect == latest || std::ranges::any_of(older, [&](const OldVersion& old) {
             return old.effect.lock() == Internal::compiled(effect);
           });
  }

  /// True if it has a new version.
  bool poll(Changes& changes, const Paths& broken) {
    const Paths changed = files.look();
    if (changed.empty()) return false;
    if (std::ranges::includes(broken, changed)) {
      files.accept();
      return false;
    }
    Result<Effect> loaded = Error{};
    files.record([&](const FileReader& reader) {
      LoadOptions recorded = options;
      recorded.files = reader;
      loaded = loadEffect(latest.path(), recorded);
    });
    // Until its first reload it is watched by all its assets, though loading reads only some.
    if (std::ranges::none_of(changed, [&](const std::string& path) { return files.holds(path); })) return false;
    report(loaded ? loaded->warnings() : loaded.error().diagnostics, changes);
    if (!loaded) return false;
    older.push_back({Internal::compiled(latest)});
    for (OldVersion& old : older) old.isStuck = false;
    latest = *loaded;
    changes.effects.push_back(latest);
    return true;
  }

  Effect latest;
  LoadOptions options;
  FileSet files;
  std::vector<OldVersion> older{};
};

}  // namespace

struct Watcher::State {
  std::list<WatchedEffect>::iterator find(const Effect& effect) {
    return std::ranges::find_if(effects, [&](const WatchedEffect& each) { return each.hasVersion(effect); });
  }

  WatchedAsset& watchAsset(const AssetKey& key, const FileReader& files) {
    return assets.try_emplace(key, key, files, options.stamps).first->second;
  }

  /// Watches the textures and meshes that the effects now name, and no others.
  void followAssets() {
    std::set<AssetKey> named;
    for (const WatchedEffect& effect : effects) {
      for (const AssetUse& use : Internal::compiled(effect.latest)->assets) {
        if (use.isVectorField || isBuiltinPath(use.path)) continue;
        watchAsset(*named.insert({normalizePath(use.path), use.isMesh}).first, effect.options.files);
      }
    }
    std::erase_if(assets, [&](const auto& each) { return !each.second.isWanted && !named.contains(each.first); });
  }

  void look() {
    Paths broken;
    for (auto& [key, asset] : assets) asset.poll(changes, broken);
    bool anyIsNew = false;
    for (WatchedEffect& effect : effects) anyIsNew = effect.poll(changes, broken) || anyIsNew;
    if (anyIsNew) followAssets();
  }

  WatchOptions options;
  std::list<WatchedEffect> effects{};
  std::map<AssetKey, WatchedAsset> assets{};
  std::optional<std::chrono::steady_clock::time_point> lastLook{};
  Changes changes{};
};

Watcher::Watcher(WatchOptions options) : state_(new State{std::move(options)}) {}
Watcher::~Watcher() = default;
Watcher::Watcher(Watcher&&) noexcept = default;
Watcher& Watcher::operator=(Watcher&&) noexcept = default;

bool Watcher::watch(const Effect& effect, const LoadOptions& options) {
  if (!effect) return false;
  return fitsInMemory([&] {
    if (state_->find(effect) == state_->effects.end()) {
      FileSet files(options.files, state_->options.stamps);
      files.add(effect.path());
      for (const AssetInfo& asset : listAssets(effect, options.files)) {
        if (!asset.isBuiltin) files.add(asset.path);
      }
      state_->effects.push_back({effect, options, std::move(files)});
    }
    state_->followAssets();
  });
}

bool Watcher::watchTexture(const std::string& path, const FileReader& files) {
  return !path.empty() && !isBuiltinPath(path) &&
         fitsInMemory([&] { state_->watchAsset({normalizePath(path)}, files).isWanted = true; });
}

bool Watcher::unwatch(const Effect& effect) {
  const auto found = state_->find(effect);
  if (found == state_->effects.end()) return false;
  state_->effects.erase(found);
  fitsInMemory([&] { state_->followAssets(); });
  return true;
}

Effect Watcher::latest(const Effect& effect) const {
  const auto found = state_->find(effect);
  return found == state_->effects.end() ? effect : found->latest;
}

const Changes& Watcher::poll() {
  state_->changes = {};
  const auto now = std::chrono::steady_clock::now();
  if (state_->lastLook && now - *state_->lastLook < std::chrono::duration<double>(state_->options.interval))
    return state_->changes;
  fitsInMemory([&] { state_->look(); });
  // From its end, so that slow files still leave the game time between looks.
  state_->lastLook = std::chrono::steady_clock::now();
  return state_->changes;
}

void Watcher::apply(World& world) {
  for (WatchedEffect& effect : state_->effects) {
    std::erase_if(effect.older, [](const WatchedEffect::OldVersion& old) { return old.effect.expired(); });
    for (WatchedEffect::OldVersion& old : effect.older) {
      const Effect version = Internal::effect(old.effect.lock());
      if (!version || old.isStuck) continue;
      const Result<std::size_t> replaced = world.replace(version, effect.latest);
      old.isStuck = !replaced;
      fitsInMemory([&] { report(replaced.error().diagnostics, state_->changes); });
    }
  }
}

}  // namespace motes
