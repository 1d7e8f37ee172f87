// The Edit menu, the command palette, the history and the project's folder, in the real window.
#include <gmock/gmock.h>

#include <QClipboard>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QUndoStack>

#include "editor/app/window_fixture.h"
#include "editor/widgets/input.h"
#include "graph/graph_view.h"
#include "inspector/inspector.h"
#include "library/library.h"
#include "widgets/number_field.h"

namespace motes::editor {
namespace {

class Editing : public WindowTest {
 protected:
  void selectBoth() {
    document().select({Item::block(emitter(0).settings.tag), Item::block(emitter(1).settings.tag)});
    input::settle();
  }

  void command(const QString& text) {
    press(Qt::CTRL | Qt::Key_K);
    input::search(text);
  }
};

TEST_F(Editing, CutCopyAndPasteGoToTheGraphOrToTheFieldInUse) {
  start();
  document().select(Item::block(emitter().modules[0].tag));
  click("cut");
  EXPECT_TRUE(emitter().modules.empty());
  selectBoth();
  // The viewport has the keyboard.
  press(Qt::CTRL | Qt::Key_V);
  EXPECT_EQ(emitter(0).modules.size(), 1U);
  EXPECT_EQ(emitter(1).modules.size(), 1U);

  document().select(Item::block(emitter().spawners[0].tag));
  input::settle();
  input::click(input::find<NumberField>(find<Inspector>()));
  click("copy");
  EXPECT_EQ(QApplication::clipboard()->text(), "100");
}

TEST_F(Editing, ThePaletteRunsCommandsAddsAndGoes) {
  start();
  command("go to puff");
  EXPECT_EQ(document().current(), Item::block(emitter(1).settings.tag));
  command("add drag");
  EXPECT_EQ(emitter(1).modules.at(0).type, "drag");
  command("go to puff");
  command("send to back");
  EXPECT_EQ(emitter(0).name(), "puff");
  command("undo");
  EXPECT_EQ(emitter(0).name(), "jet");
}

TEST_F(Editing, TheHistoryJumpsBothWaysAndTellsTheViewsOnce) {
  start();
  EXPECT_FALSE(find<QDockWidget>("historyDock")->isVisible());
  const Tag rate = emitter().spawners[0].tag;
  for (const double value : {1, 2, 3}) document().setProperty(rate, "rate", numberValue(value));
  document().select(Item::block(rate));
  press(Qt::CTRL | Qt::Key_H);
  input::settle();
  auto* list = find<QListWidget>("history");
  ASSERT_EQ(list->count(), 4);
  EXPECT_EQ(list->item(1)->text(), "Change rate of jet");
  int changes = 0;
  const QObject receiver;
  QObject::connect(&document(), &Document::changed, &receiver, [&] { ++changes; });
  input::click(list->viewport(), list->visualItemRect(list->item(0)).center());
  EXPECT_EQ(number(emitter().spawners[0], "rate"), 100);
  EXPECT_FALSE(file().isModified());
  EXPECT_EQ(changes, 1);
  input::click(list->viewport(), list->visualItemRect(list->item(2)).center());
  EXPECT_EQ(number(emitter().spawners[0], "rate"), 2);
  click("redo");
  EXPECT_EQ(list->currentRow(), 3);
}

TEST_F(Editing, ATemplateAndADroppedPictureTakeAllThatIsSelected) {
  start(R"({"motes": 1, "emitters": [{"name": "a"}, {"name": "b"}, {"name": "c"}]})");
  QImage(4, 4, QImage::Format_Mono).save(path("spark.png"));
  selectBoth();
  drop(path("spark.png"));
  for (const int index : {0, 1}) EXPECT_EQ(givenText(emitter(index).renderers.at(0), "texture"), "spark.png");
  EXPECT_EQ(document().undoStack()->count(), 1);
  expectDialog([](QWidget* dialog) {
    QTest::keyClicks(dialog->findChild<QLineEdit*>(), "Pair");
    QTest::keyClick(dialog, Qt::Key_Return);
  });
  click("saveTemplate");
  const QList<LibraryEntry> templates = emitterTemplates(builtinCatalog());
  const auto saved = std::ranges::find(templates, "Pair", &LibraryEntry::title);
  ASSERT_NE(saved, templates.end());
  EXPECT_EQ(parseEffect(builtinCatalog(), saved->bytes, saved->path).effect.value().emitters.size(), 2U);
  QFile::remove(saved->path);
}

TEST_F(Editing, TheProjectTabShowsFilesAndWhatUsesThem) {
  QImage red(8, 8, QImage::Format_RGB32);
  red.fill(Qt::red);
  writeBytes(path("art/package.json"), R"({"name": "no effect"})");
  for (const char* name : {"art/red.png", "art/spare.png"}) red.save(path(name));
  writeBytes(path("spells/a&b.json"), R"({"motes": 1, "emitters": [{"name": "a", "spawners": [{"type": "rate"}],
    "renderers": [{"type": "sprite", "texture": "../art/red.png"}]}]})");
  start();
  find<QDockWidget>("libraryDock")->raise();
  auto* tabs = find<QTabBar>("libraryTabs");
  input::settle();
  input::click(tabs, tabs->tabRect(2).center());
  auto* list = find<QListWidget>("projectList");
  ASSERT_TRUE(eventually([&] { return list->count() == 4; }));
  const auto card = [&](const char* title) { return list->findItems(title, Qt::MatchExactly).at(0); };
  const auto pictureOf = [&](const char* title) { return card(title)->data(Qt::UserRole).value<QImage>(); };
  const auto usersOf = [&](const char* title) {
    input::click(list->viewport(), list->visualItemRect(card(title)).center());
    return find<QLabel>("projectUsers")->text().toStdString();
  };
  ASSERT_TRUE(eventually([&] { return !pictureOf("red.png").isNull() && !pictureOf("a&b").isNull(); }));
  EXPECT_EQ(pictureOf("red.png").pixelColor(4, 4), QColor(Qt::red));
  EXPECT_THAT(usersOf("red.png"), testing::HasSubstr(">spells/a&amp;b.json<"));
  EXPECT_EQ(usersOf("spare.png"), "No effect here names it");

  document().select(Item::block(emitter().settings.tag));
  input::doubleClick(list->viewport(), list->visualItemRect(card("spare.png")).center());
  EXPECT_EQ(givenText(emitter().renderers[0], "texture"), "art/spare.png");
  click("save");
  find<QDockWidget>("libraryDock")->raise();
  EXPECT_TRUE(eventually([&] { return find<QLabel>("projectUsers")->text().contains("effect.json"); }));

  QTest::keyClicks(find<QLineEdit>("projectSearch"), "red");
  EXPECT_FALSE(card("red.png")->isHidden() || card("a&b")->isHidden());
  EXPECT_TRUE(card("spare.png")->isHidden() && card("effect")->isHidden());
}

}  // namespace
}  // namespace motes::editor
