// Changes to an effect that bring out what a plain trial of it can't show.
#pragma once

#include <string>

#include "check/sources.h"

namespace motes::check {

/// Turns up each number parameter that is 0 by default. Gives their new values in words, or nothing if there are none.
std::string raiseParameters(Sources& sources);

/// Makes each spawner give at most that share of its births. Reactions, whose births would not be fewer, are left out.
/// A run is left whole, since there will be fewer runs.
void thinSpawners(Sources& sources, double share);

/// A drawn value that isn't finite counts as 0. Stored in an attribute instead, it kills, and so can be found.
void storeDrawnValues(EmitterDesc& emitter);

/// Whether a parameter has a say in those parts of an emitter.
bool readsParameters(const EmitterDesc& parts, const EffectDesc& desc);

}  // namespace motes::check
