// From an emitter's spawners to what the world schedules.
#pragma once

#include "compile/context.h"

namespace motes {

/// With its times in its file's seconds, and no program.
CompiledSpawner describeSpawner(EmitterContext& emitter, const BlockView& block);

/// Gives the emitter its spawners, unless they run in runs or not at all. Their mistakes are reported either way.
void planSpawners(EmitterContext& emitter);

}  // namespace motes
