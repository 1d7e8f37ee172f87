// An emitter's spawners within runs.
//
// The world schedules an instance's spawners, one by one. Runs are too many for that, and may start on a GPU. So an
// emitter that plays in runs gets a hidden emitter of sources: one particle for each run, born when the run starts,
// whose events are the spawners. Like any other particles, sources are stepped in batches, skipped, hashed and saved.
// One that only has a burst at the start is over within its first step, and is never stored.
#pragma once

#include "compile/particle_builder.h"
#include "compile/step.h"

namespace motes {

/// Compiles the sources of an emitter that has itself been compiled.
void compileRunSource(const EmitterContext& emitter, int emitterIndex, CompiledEmitter& compiled);

/// The births that one spawner gives in one step. They come in groups, evenly spaced in time.
struct SpawnerBirths {
  Expr count, ordinal;
  Expr remaining;             ///< Seconds from the last group to the end of the span.
  std::vector<Expr> payload;  ///< All of `runs::`.
};

/// Also moves the source's counts on.
SpawnerBirths spawnerBirths(ParticleBuilder& source, const StepResult& step, const EventPlan& event);

}  // namespace motes
