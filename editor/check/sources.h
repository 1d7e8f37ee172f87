// An effect's own file and those that it links, as data that a trial may change.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "authoring/model.h"
#include "motes/effect.h"

namespace motes::check {

/// An `emitter` here is an index in Effect::emitterNames. Links to one file share its emitters' descriptions.
class Sources {
 public:
  struct File {
    std::string path;
    EffectDesc desc;
  };
  struct Origin {
    std::size_t file = 0, index = 0;  ///< In `files`, and among that file's emitters.
    bool isSpawnedInto = false;       ///< By an event or a reaction.
    bool isPlayed = false;            ///< An event plays it, or a link that it is within.
  };

  /// `effect` is `desc`, compiled. None if a linked file no longer is what was compiled.
  static std::optional<Sources> read(const EffectDesc& desc, const Catalog& catalog, const Effect& effect);

  [[nodiscard]] int emitterCount() const { return static_cast<int>(origins_.size()); }
  [[nodiscard]] const Origin& origin(int emitter) const { return origins_[emitter]; }
  [[nodiscard]] const File& fileOf(int emitter) const { return files[origin(emitter).file]; }
  [[nodiscard]] File& fileOf(int emitter) { return files[origin(emitter).file]; }
  [[nodiscard]] const EmitterDesc& emitter(int index) const { return fileOf(index).desc.emitters[origin(index).index]; }
  [[nodiscard]] EmitterDesc& emitter(int index) { return fileOf(index).desc.emitters[origin(index).index]; }
  /// Within its own file.
  [[nodiscard]] std::string pointerOf(int emitter) const {
    return "/emitters/" + std::to_string(origin(emitter).index);
  }

  [[nodiscard]] Result<Effect> compile(const Catalog& catalog) const;

  std::vector<File> files;  ///< The effect's own comes first.

 private:
  /// Notes the origins of the emitters of a file that plays under `prefix`, and counts them.
  std::size_t addOrigins(std::size_t file, const std::string& prefix, bool isRun, const Catalog& catalog,
                         const Effect& effect);
  std::optional<std::size_t> findOrRead(const std::string& path, const Catalog& catalog);

  std::vector<Origin> origins_;
};

}  // namespace motes::check
