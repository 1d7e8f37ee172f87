// From the effect's own space to the world's, as the preview has them.
#pragma once

#include "authoring/model.h"

namespace motes::editor {

class Document;

/// Where a position of the effect's lies in the world at the playhead, given the effect's scale and the bone that
/// carries it. It finds the preview among the document's children.
Constant pointInWorld(const Document& document, const std::array<double, 4>& position);

}  // namespace motes::editor
