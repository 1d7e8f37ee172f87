// A docked panel.
#pragma once

#include <QDockWidget>

class QMainWindow;

namespace motes::editor {

/// When the dock is among tabs, its title bar shrinks to a grip, since the tab shows the name.
class Dock : public QDockWidget {
 public:
  Dock(const char* name, const QString& title, QWidget* panel, QMainWindow* window);

 private:
  void chooseTitleBar();

  QMainWindow* window_;
  QWidget* grip_;
};

/// Opens a dock, in front of the others among its tabs.
void bringForward(QWidget* dock);

}  // namespace motes::editor
