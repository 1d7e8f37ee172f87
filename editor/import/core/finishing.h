// What every converted effect goes through, whatever its source.
#pragma once

#include "authoring/model.h"
#include "motes/result.h"

namespace motes::foreign {

/// Rounds numbers, keeps them within their properties' limits, gives flags and whole numbers their kinds, and drops
/// defaults and the named values that nothing uses.
void tidy(EffectDesc& effect);

}  // namespace motes::foreign
