#include "document/history.h"

#include <QUndoStack>

#include "document/document.h"

namespace motes::editor {

void jumpInHistory(Document& document, int index) {
  if (index == document.undoStack()->index()) return;
  {
    const QSignalBlocker quiet(document);
    document.undoStack()->setIndex(index);
  }
  Change change{.structure = true, .layout = true, .playback = true};
  forEachBlock(document.effect(),
               [&](const Block& block, const BlockLocation&) { change.blocks.push_back(block.tag); });
  for (const NamedValue& named : document.effect().values) change.values.push_back(named.name);
  emit document.changed(change);
  emit document.selectionChanged();
}

}  // namespace motes::editor
