#include <QApplication>
#include <QCommandLineParser>
#include <QIcon>

#include "app/main_window.h"
#include "theme/theme.h"

int main(int argc, char** argv) {
  motes::editor::chooseOpenGlFormat();
  QApplication application(argc, argv);
  QApplication::setOrganizationName("Motes");
  QApplication::setApplicationName("motes-editor");
  QApplication::setApplicationVersion(MOTES_VERSION);
  QApplication::setDesktopFileName("motes-editor");
  QApplication::setWindowIcon(QIcon(":/motes-editor.svg"));

  QCommandLineParser parser;
  parser.setApplicationDescription("Edits particle effects, with a live preview.");
  parser.addHelpOption();
  parser.addVersionOption();
  parser.addPositionalArgument("files", "Effects to open. With none, the library's fireworks.", "[FILE...]");
  parser.process(application);

  motes::editor::theme::apply(application);
  motes::editor::MainWindow window(parser.positionalArguments());
  window.show();
  return QApplication::exec();
}
