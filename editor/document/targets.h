// What makes a new point or beam work from the moment that it is added.
#pragma once

#include <string>

#include "document/blocks.h"

namespace motes::editor {

/// Off to one side, where its handle is easy to take hold of. Returns its name.
std::string addPointParameter(EffectDesc& effect);
/// Gives an emitter what a `beam` module with default properties needs: bursts of whole beams in place of any other
/// spawner, one lifetime for all of their points, and a ribbon in place of sprites.
void prepareForBeam(EmitterDesc& emitter);
/// Call it before a property of one of the emitter's blocks changes. Bursts that made whole beams go on doing so with
/// other `points`, and those that renewed a beam as it died follow its `lifetime`.
void keepBeamsWhole(EmitterDesc& emitter, const Block& block, const std::string& property,
                    const std::optional<PropertyData>& data);

}  // namespace motes::editor
