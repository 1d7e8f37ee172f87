// Keeps a world within Budget::particles.
#pragma once

namespace motes {

struct WorldState;

/// Gives the room to the instances in order of importance. Of those that don't fit, an endless one is suspended until
/// it does, and any other is killed.
void enforceParticleBudget(WorldState& world);

}  // namespace motes
