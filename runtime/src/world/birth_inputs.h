// The rows that a spawn program reads (see `births` in effect/inputs.h).
#pragma once

#include <array>

#include "world/birth_run.h"

namespace motes {

using BirthInputs = std::array<float, births::kRun>;

/// One of `runs::` for a birth that no parent gives, as when the game spawns one: a run that began with the instance,
/// where that is now. `ofInstance` is its uniforms.
float defaultPayload(const CompiledEmitter& emitter, const float* ofInstance, std::uint32_t row);

/// What is the same for the whole run, as if the instance stood still: the rows from births::kOrigin to kRun.
BirthInputs sharedBirthInputs(const CompiledEmitter& emitter, const BirthRun& run);

/// Fills `count` lanes of the rows that the emitter's spawn program uses, for the run's births from `first` on.
/// `rows` points at the first of those lanes, and BirthRun::payload is an index into `payloads`.
void writeBirthInputs(const CompiledEmitter& emitter, const BirthRun& run, std::uint64_t first, int count, float* rows,
                      std::span<const std::uint32_t> payloads = {});

}  // namespace motes
