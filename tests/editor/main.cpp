#include <gtest/gtest.h>

#include <QApplication>
#include <QTemporaryDir>
#include <optional>

#include "app/main_window.h"
#include "theme/theme.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  // Keeps the tests away from the user's own settings, autosaves and thumbnails.
  // The child of a test that kills its editor shares its parent's.
  std::optional<QTemporaryDir> home;
  if (qEnvironmentVariableIsEmpty("MOTES_TEST_HOME")) qputenv("MOTES_TEST_HOME", home.emplace().path().toUtf8());
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"}) {
    qputenv(name, qgetenv("MOTES_TEST_HOME"));
  }
  motes::editor::chooseOpenGlFormat();
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  QApplication application(argc, argv);
  QApplication::setOrganizationName("Motes");
  QApplication::setApplicationName("motes-editor-tests");
  motes::editor::theme::apply(application);
  return RUN_ALL_TESTS();
}
