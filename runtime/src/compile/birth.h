// A particle at its birth.
#pragma once

#include "compile/particle_builder.h"

namespace motes {

/// A builder over the birth inputs, with every attribute worked out.
ParticleBuilder bornParticle(EmitterContext& emitter, Graph& graph);

/// A builder for a spawner's values. Its inputs are the births::kIdLow row, which counts loops or bursts, and the time.
ParticleBuilder spawnerBuilder(EmitterContext& emitter, Graph& graph);

}  // namespace motes
