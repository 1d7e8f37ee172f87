#pragma once

#include <cstdint>

#include "effect/compiled_effect.h"

namespace motes {

/// Two effects with the same digest hold the same state at every moment, so an editor can show one in place of the
/// other without playing it again. It is stricter than CompiledEffect::simulationHash, since appearance can reach the
/// state, as when a child inherits a colour. It is of the compiled programs, so it differs between releases.
std::uint64_t stateHashOf(const CompiledEffect& effect);

}  // namespace motes
