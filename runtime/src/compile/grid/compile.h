// A build without MOTES_GRIDS has left_out/grids.cpp in place of this folder.
#pragma once

#include "compile/context.h"

namespace motes {

/// Fills in the effect's `grids`. Its emitters must have their settings.
void compileGrids(EffectContext& context);

}  // namespace motes
