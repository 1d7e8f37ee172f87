#pragma once

#include <cstdint>

#include "model/effect_desc.h"

namespace motes {

/// A digest of what an effect says, however its file is laid out. Its name, its `editor` part and unknown keys don't
/// count. Snapshots store it, so it must stay the same in every release.
std::uint64_t fingerprintOf(const EffectDesc& effect);

}  // namespace motes
