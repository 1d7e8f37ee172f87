// What can be done to a block, from the graph and the inspector alike. Each is one undo step.
#pragma once

#include "document/document.h"

class QMenu;

namespace motes::editor {

/// In place of a property for Document::reveal: whichever field comes first.
inline constexpr const char* kFirstField = "*";

bool canSwitch(const Catalog& catalog, const Block& block, Family family);
void switchBlock(Document& document, Tag tag, bool isOn);
/// Moves a spawner, module, event or renderer one step up (-1) or down (1) its list.
void shiftBlock(Document& document, Tag tag, int direction);

/// Switching, changing type and moving, as far as each applies.
void addBlockActions(QMenu& menu, Document& document, Tag tag);

}  // namespace motes::editor
