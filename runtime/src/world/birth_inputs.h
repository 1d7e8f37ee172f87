// The rows that a spawn program reads (see `births` in effect/inputs.h).
#pragma once

#include <array>

#include "world/birth_run.h"

namespace motes {

using BirthInputs = std::array<float, births::kCount>;

/// What is the same for the whole run, as if the instance stood still: the rows from births::kOrigin on.
BirthInputs sharedBirthInputs(const CompiledEmitter& emitter, const BirthRun& run);

/// Fills `count` lanes of the rows that the emitter's spawn program uses, for the run's births from `first` on.
/// `rows` points at the first of those lanes.
void writeBirthInputs(const CompiledEmitter& emitter, const BirthRun& run, std::uint64_t first, int count, float* rows);

}  // namespace motes
