// The table of keys and mouse gestures.
#pragma once

class QMainWindow;

namespace motes::editor {

/// The keys are read from the window's menus, so they can't go out of date.
void showShortcuts(QMainWindow& window);

}  // namespace motes::editor
