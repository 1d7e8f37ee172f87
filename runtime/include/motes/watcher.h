// Live tuning: what is saved in the editor shows in the running game.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "motes/effect.h"
#include "motes/world.h"

namespace motes {

/// Gives a number that changes whenever the file at a UTF-8 path does, or none if there is no such file.
using FileStamper = std::function<std::optional<std::uint64_t>(const std::string& path)>;

struct WatchOptions {
  /// The least seconds between two looks at the files. A file is read when two looks in a row find it the same.
  double interval = 0.1;
  /// Empty: a file's time and size on disk or, for one that comes through a FileReader, a digest of all its bytes.
  FileStamper stamps{};
};

/// What one poll has found.
struct Changes {
  /// The effects that were read again, as they now are. Look their ids up again.
  std::vector<Effect> effects{};
  /// The paths of the textures and meshes that have changed and load well, for each renderer's `reload`.
  std::vector<std::string> assets{};
  /// The errors of each save that was refused, and the warnings of each that was taken. They come once for a save.
  std::vector<Diagnostic> diagnostics{};
};

/// Watches effects, and the links, textures, meshes and other files that they need. It works only within its calls, and
/// starts no thread. A file that is broken, half written or missing changes nothing: the last good version plays on.
/// One thread at a time may use it, and no member function throws.
class Watcher {
 public:
  explicit Watcher(WatchOptions options = {});
  ~Watcher();
  Watcher(Watcher&&) noexcept;
  Watcher& operator=(Watcher&&) noexcept;

  /// Watches for changes from now on. Give the options that it was loaded with, whose registry must outlive the
  /// watching. False for an empty effect, or if there is no memory.
  bool watch(const Effect& effect, const LoadOptions& options = {});
  /// For a texture that no file names, such as one that the game sets as a parameter.
  bool watchTexture(const std::string& path, const FileReader& files = {});
  /// Takes any version of the effect. False if it wasn't watched.
  bool unwatch(const Effect& effect);
  /// The newest good version of a watched effect, given any. One that isn't watched comes back as it is.
  [[nodiscard]] Effect latest(const Effect& effect) const;

  /// Call it once a frame, before World::update, with each gl::Renderer or TriangleBuilder. It does a `poll`, an
  /// `apply` and the renderers' `reload`. The result is valid until the next poll.
  template <class... Renderers>
  const Changes& update(World& world, Renderers&... renderers) {
    const Changes& changes = poll();
    apply(world);
    for ([[maybe_unused]] const std::string& path : changes.assets) (renderers.reload(path), ...);
    return changes;
  }

  /// Looks at the files, if it is time to, and reads those that have changed. The result is valid until the next poll.
  const Changes& poll();
  /// Moves the instances of older versions to the newest, as World::replace does, so the game may go on playing the
  /// Effect that it first loaded. Call it for each world. A failure adds to the last poll's diagnostics.
  void apply(World& world);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace motes
