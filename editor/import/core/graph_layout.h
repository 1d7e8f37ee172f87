// Where a converted effect's nodes stand in the editor's graph.
#pragma once

#include <span>

#include "authoring/model.h"

namespace motes::foreign {

/// Sets each emitter down with its values to its left, and puts the warnings in a note above them all.
void layOut(EffectDesc& effect, std::span<const Diagnostic> warnings);

}  // namespace motes::foreign
