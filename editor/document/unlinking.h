// Putting the contents of a linked file in the place of its link.
#pragma once

#include <QString>

#include "document/blocks.h"

namespace motes::editor {

/// `linked` is the link's file, with its paths made to start from the effect's folder. Returns why the effect would no
/// longer play the same, as a sentence, and then changes nothing; or returns nothing.
[[nodiscard]] QString unlinkInto(const Catalog& catalog, EffectDesc& effect, Tag link, EffectDesc linked);

}  // namespace motes::editor
