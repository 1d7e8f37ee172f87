// The rows that a spawn program reads (see `births` in compile/inputs.h).
#pragma once

#include "world/birth_run.h"

namespace motes {

/// Fills `count` lanes of the rows that the emitter's spawn program uses, for the run's births from `first` on.
/// `rows` points at the first of those lanes.
void writeBirthInputs(const CompiledEmitter& emitter, const BirthRun& run, std::uint64_t first, int count, float* rows);

}  // namespace motes
