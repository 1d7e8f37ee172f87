// An effect with every file that it needs, to hand to somebody else.
#pragma once

#include <string>
#include <vector>

#include "authoring/model.h"
#include "files/policy.h"

namespace motes::files {

struct Bundle {
  struct Asset {
    std::string path;    ///< From the bundled effect's folder.
    std::string source;  ///< Where it was read, with links followed.
    std::string bytes;
    /// Whether it came from outside the effect's folder, by its path or through a link. An effect can name any file
    /// on the disk, so tell the user of these before they are passed on.
    bool isOutside = false;
  };

  EffectDesc effect;  ///< Its paths name the assets below.
  const Catalog* catalog;
  std::vector<Asset> assets{};
};

/// Reads what an effect in the absolute `folder` needs. Assets and linked effects within that keep their paths, and
/// others go under "assets/". A linked effect is rewritten only if the paths in it must change.
Result<Bundle> gather(EffectDesc effect, const Catalog& catalog, const std::string& folder);

/// Writes the effect at `path` and its assets round it, by the rule of policy.h. The effect lists their digests at
/// /editor/copies, by which the next export knows them. `source` is the file that it came from, if any.
[[nodiscard]] std::optional<WriteError> exportBundle(const Bundle& bundle, const std::string& path,
                                                     const std::string& source, bool force = false);

}  // namespace motes::files
