// An instance within a snapshot. Particles are saved by the names of their fields, never by their layout in memory.
#pragma once

#include "world/archive.h"
#include "world/instance.h"

namespace motes {

void writeInstance(ArchiveWriter& out, const Instance& instance, const WorldSpace& space);

/// Fills an instance that has just been attached to the effect that the snapshot was taken of.
void readInstance(ArchiveReader& in, Instance& instance, Pool& pool, const WorldSpace& space);

}  // namespace motes
