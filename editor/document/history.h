// Going to any step of a document's history.
#pragma once

namespace motes::editor {

class Document;

/// Undoes or redoes until `index` steps are done. Views hear of it once, and not for each step on the way.
void jumpInHistory(Document& document, int index);

}  // namespace motes::editor
