// What the editor's saves and exports replace. tests/files covers the rule itself.
#include <sys/stat.h>

#include <QFileDialog>
#include <QLineEdit>
#include <QListView>

#include "editor/app/window_fixture.h"

namespace motes::editor {
namespace {

class Replacing : public WindowTest {
 protected:
  /// As if the file dialog's own question had been answered with yes.
  void expectSaveAs(const QString& name) {
    expectDialog([chosen = path(name)](QWidget* dialog) {
      qobject_cast<QFileDialog*>(dialog)->setOption(QFileDialog::DontConfirmOverwrite);
      dialog->findChild<QListView*>("listView")->clearSelection();
      dialog->findChild<QLineEdit*>("fileNameEdit")->setText(chosen);
      QTest::keyClick(dialog, Qt::Key_Return);
    });
  }
};

TEST_F(Replacing, SaveAsKeepsWhatIsNoEffect) {
  writeBytes(path("dot.png"), "a texture");
  writeBytes(path("package.json"), "{}");
  ASSERT_TRUE(QFile::link(path("dot.png"), path("link.json")));
  start(R"({"motes": 1, "emitters": [{"name": "a", "renderers": [{"type": "sprite", "texture": "dot.png"}]}]})");
  for (const auto& [name, words] : {std::pair("dot.png", "must end in .json"), {"link.json", "made from it"}}) {
    expectSaveAs(name);
    expectMessage(words, QMessageBox::Ok);
    click("saveAs");
  }
  EXPECT_EQ(readBytes(path("dot.png")), "a texture");
  for (const auto answer : {QMessageBox::Cancel, QMessageBox::Ok}) {
    EXPECT_EQ(readBytes(path("package.json")), "{}");
    expectSaveAs("package.json");
    expectMessage("isn't an effect", answer);
    click("saveAs");
  }
  EXPECT_EQ(readBytes(path("package.json")).toStdString(), document().text());
}

TEST_F(Replacing, AFileThatBecomesAPipeIsNeitherReadNorReplaced) {
  start();
  ASSERT_TRUE(QFile::remove(path()));
  ASSERT_EQ(mkfifo(path().toUtf8(), 0600), 0);
  expectMessage("it is a pipe", QMessageBox::Ok);
  click("save");
  EXPECT_TRUE(std::filesystem::is_fifo(path().toStdString()));
}

TEST_F(Replacing, AnExportIsRepeatedSilentlyUntilItHasBeenEdited) {
  start();
  const QString exported = path("effect/effect.json");
  for (int i = 0; i < 2; ++i) {
    expectFileDialog(folder.path());
    click("export");
  }
  const QByteArray edited = readBytes(exported).replace("jet", "jat");
  writeBytes(exported, edited);
  expectFileDialog(folder.path());
  expectMessage("changed since the export", QMessageBox::Cancel);
  click("export");
  EXPECT_EQ(readBytes(exported), edited);
}

}  // namespace
}  // namespace motes::editor
