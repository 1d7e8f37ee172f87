// An effect as the preview plays it, for views that draw its values.
#pragma once

#include "authoring/model.h"
#include "stage/scenery.h"

namespace motes::editor {

class Document;

/// The document's effect, in which each parameter's default is the value that is being tried. A point is as properties
/// read it at that time: within the effect, wherever the scenery has taken that.
EffectDesc previewedEffect(const Document& document, const std::optional<stage::Scenery>& scenery = {},
                           double time = 0);

}  // namespace motes::editor
