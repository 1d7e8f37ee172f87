// Taking emitters, links and grids out of one effect, and putting them into another.
#pragma once

#include <string>

#include "document/blocks.h"

namespace motes::editor {

/// Adds to `part` the emitters, links and grids of `whole` that its events and reactions lead to, however indirectly.
void addEventTargets(EffectDesc& part, const EffectDesc& whole);
/// Adds to `part` the parameters and named values of `whole` that it uses, however indirectly.
void addVariablesUsed(EffectDesc& part, const EffectDesc& whole);
bool usesVariable(EffectDesc& effect, const std::string& name);

/// Renames whatever in `guest` would clash in `host`, and clears its tags.
void renameClashes(EffectDesc& guest, const EffectDesc& host);
/// Adds the parameters, values, emitters, links and grids of a guest that has no such clashes.
void addParts(EffectDesc& host, const EffectDesc& guest);

}  // namespace motes::editor
