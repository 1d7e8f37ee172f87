// Replacing each custom module with the rows that its file holds, so that the rest of the compiler knows nothing of it.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "compile/module_origins.h"
#include "model/block_view.h"

namespace motes {

/// A description in which no custom module is left.
struct Expansion {
  EffectDesc desc;
  ModuleOrigins origins;
};

/// The module that a row names, itself expanded and with only its first emitter. Null after an error has been reported.
using ModuleOpener = std::function<const Expansion*(const BlockView& use)>;

bool usesCustomModules(const EffectDesc& effect);

/// A module's inputs and values become named values, and its attributes the emitter's, all under fresh names. With
/// none, `diagnostics` has an error. The result refers to the origins of what `open` gave.
std::optional<Expansion> expandModules(EffectDesc effect, const std::string& path, const Catalog& catalog,
                                       const ModuleOpener& open, std::vector<Diagnostic>& diagnostics);

}  // namespace motes
