// Finding the tables that would hold the same rows.
#pragma once

#include "effect/compiled_effect.h"

namespace motes {

/// Sets CompiledEffect::tablesToRead, once all emitters have been compiled.
void findSharedTables(CompiledEffect& effect);

}  // namespace motes
