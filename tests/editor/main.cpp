#include <gtest/gtest.h>

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

#include "app/theme.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  // Keeps the tests away from the user's own settings, autosaves and thumbnails.
  const QTemporaryDir home;
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"}) qputenv(name, home.path().toUtf8());
  QApplication application(argc, argv);
  QApplication::setOrganizationName("Motes");
  QApplication::setApplicationName("motes-editor-tests");
  motes::editor::theme::apply(application);
  return RUN_ALL_TESTS();
}
