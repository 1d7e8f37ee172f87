// Changes to an effect that bring out what a plain trial of it can't show.
#pragma once

#include <string>

#include "authoring/model.h"

namespace motes::check {

/// Turns up each number parameter that is 0 by default. Gives their new values in words, or nothing if there are none.
std::string raiseParameters(EffectDesc& desc);

/// Makes each spawner give at most that share of its births. Reactions, whose births would not be fewer, are left out.
void thinSpawners(EffectDesc& desc, double share);

/// A drawn value that isn't finite counts as 0. Stored in an attribute instead, it kills, and so can be found.
void storeDrawnValues(EmitterDesc& emitter);

/// Whether a parameter has a say in those parts of an emitter.
bool readsParameters(const EmitterDesc& parts, const EffectDesc& desc);

}  // namespace motes::check
