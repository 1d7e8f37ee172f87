// An effect's course is all that decides what its particles and cells do, as opposed to how they look.
#pragma once

#include <cstdint>

#include "model/effect_desc.h"
#include "motes/effect.h"

namespace motes::editor {

/// The same effect, with a fingerprint of its course alone. So it takes the snapshots of one that only looks different,
/// and an edit to its looks needs no replay. `assetVersion` must change whenever an asset's file may have.
Effect knownByCourse(const Effect& effect, EffectDesc desc, unsigned assetVersion);

}  // namespace motes::editor
