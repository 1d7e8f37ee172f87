// Digests that tell effects apart. Snapshots store both, so they must stay the same in every release. That is why they
// are of what the file says, and not of the programs that it compiles to.
#pragma once

#include <cstdint>

#include "model/declaration.h"

namespace motes {

/// Of all that an effect says, however its file is laid out. Its name, its `editor` part and unknown keys don't count.
std::uint64_t fingerprintOf(const EffectDesc& effect);

/// The same without its appearance: only what decides when particles are born, how they move and when they die, and
/// what cells do.
std::uint64_t simulationHashOf(const EffectDesc& effect, const Catalog& catalog);

}  // namespace motes
