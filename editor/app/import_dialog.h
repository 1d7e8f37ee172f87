// Opening an effect from another tool: how to convert it, what that loses, and where it goes.
#pragma once

#include <QString>

class QWidget;

namespace motes::editor {

/// Judges by content. A file that only has such a suffix counts too, so that the user hears what is wrong with it.
bool isForeignEffect(const QString& path);

struct ImportOutcome {
  QString effect{};  ///< The file that was written. Empty if the user backed out.
  QString error{};   ///< Why the source can't be converted at all.
};

ImportOutcome importWithDialog(const QString& source, QWidget& window);

}  // namespace motes::editor
