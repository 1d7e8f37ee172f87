// Moving part of an effect into a file that it then links.
#pragma once

#include <QString>
#include <set>
#include <string>

#include "document/blocks.h"

namespace motes::editor {

struct Extraction {
  QString refusal{};  ///< Why it can't be done, as a sentence. If so, the rest is empty.
  EffectDesc file{};  ///< Its paths start from the same folder as the effect's.
  EffectDesc rest{};  ///< The new link is its last.
};

/// Takes out the emitters and links that have these names, with whatever they lead to and use. What the rest needs too
/// stays there as well. `link` names the new file.
Extraction extractParts(const Catalog& catalog, const EffectDesc& effect, const std::set<std::string>& names,
                        Block link);

}  // namespace motes::editor
