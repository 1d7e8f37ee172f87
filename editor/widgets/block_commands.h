// What can be done to a block, from the graph and the inspector alike. Each is one undo step, and acts
// on the block's peers too.
#pragma once

#include "document/document.h"
#include "document/properties.h"

class QMenu;

namespace motes::editor {

/// In place of a property for Document::reveal: whichever field comes first.
inline constexpr const char* kFirstField = "*";

bool canSwitch(const Catalog& catalog, const Block& block, Family family);
void switchBlock(Document& document, Tag tag, bool isOn);
/// Moves the block within its list. If it is selected, so does the rest of the selection.
void shiftBlock(Document& document, Tag tag, Shift shift);
/// The four ways to move an emitter, whose order decides what is drawn in front at equal depths.
void addOrderActions(QMenu& menu, const std::function<void(Shift)>& run);

/// Switching, changing type and moving, as far as each applies.
void addBlockActions(QMenu& menu, Document& document, Tag tag);

}  // namespace motes::editor
