#include <QApplication>
#include <QMainWindow>

#include "app/theme.h"

int main(int argc, char** argv) {
  QApplication application(argc, argv);
  motes::editor::theme::apply(application);
  QMainWindow window;
  window.show();
  return QApplication::exec();
}
