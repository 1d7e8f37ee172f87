// A docked panel.
#pragma once

#include <QDockWidget>

class QMainWindow;

namespace motes::editor {

/// Among tabs, which already give its name, its title bar shrinks to a grip.
class Dock : public QDockWidget {
 public:
  Dock(const char* name, const QString& title, QWidget* panel, QMainWindow* window);

 private:
  void chooseTitleBar();

  QMainWindow* window_;
  QWidget* grip_;
};

}  // namespace motes::editor
