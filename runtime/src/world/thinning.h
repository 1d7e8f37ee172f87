// How quality tiers and levels of detail thin births out.
#pragma once

#include "world/admission.h"

namespace motes {

/// The share of an emitter's births that take place, from 0 to 1.
double birthShare(const CompiledEmitter& emitter, const Instance& instance, const Detail& detail);
/// Keeps about that share of a run that starts at its first birth, spread over the same time.
void thin(BirthRun& run, double share);

}  // namespace motes
