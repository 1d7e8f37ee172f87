// Making the actions of menus and toolbars.
#pragma once

#include <QKeySequence>
#include <QString>
#include <functional>

class QAction;
class QMenu;
class QToolBar;

namespace motes::editor {

struct ActionSpec {
  const char* name;  ///< Its object name, by which it is found.
  QString text;
  const char* icon = "";
  QKeySequence shortcut{};
  bool isCheckable = false;
};

/// Adds an action whose tooltip names its shortcut. `run` is told whether it is now checked.
QAction* addAction(QMenu& menu, const ActionSpec& spec, const std::function<void(bool)>& run);
/// A button that drops a menu down.
void addMenuButton(QToolBar& bar, QMenu& menu, const char* icon);
/// Pushes what follows to the far end.
void addStretch(QToolBar& bar);

}  // namespace motes::editor
