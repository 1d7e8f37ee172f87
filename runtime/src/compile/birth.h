// A particle at its birth.
#pragma once

#include "compile/stage.h"

namespace motes {

/// A stage over the birth inputs, with every attribute worked out.
Stage bornParticle(EmitterContext& emitter, Graph& graph);

/// A stage for a spawner's values. Its inputs are the births::kIdLow row, which counts loops or bursts, and the time.
Stage spawnerStage(EmitterContext& emitter, Graph& graph);

}  // namespace motes
