#include <QDockWidget>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QStandardPaths>
#include <QToolButton>
#include <QUndoStack>
#include <csignal>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

#include "document/assets.h"
#include "editor/app/window_fixture.h"
#include "editor/widgets/input.h"
#include "library/library.h"
#include "timeline/timeline.h"
#include "viewport/viewport.h"

namespace motes::editor {
namespace {

using Notice = DocumentFile::Notice;

class Files : public WindowTest {
 protected:
  /// Drags the first emitter's bar along the timeline.
  void delayByOneSecond() {
    auto* timeline = find<Timeline>();
    const double y = timeline->rowRect(0).center().y();
    const double from = number(emitter().settings, "delay") + 0.25;
    dragMouse(timeline->viewport(), {timeline->xOf(from), y}, {timeline->xOf(from + 1), y}, Qt::ControlModifier);
  }

  void writePicture(const QString& name, const QColor& color) {
    QDir().mkpath(QFileInfo(path(name)).absolutePath());
    QImage image(8, 8, QImage::Format_RGB32);
    image.fill(color);
    ASSERT_TRUE(image.save(path(name)));
  }

  [[nodiscard]] std::string texture() const {
    return std::get<std::string>(emitter().renderers[0].find("texture")->data);
  }
};

TEST_F(Files, OpensOnPlayingFireworks) {
  launch({});
  EXPECT_EQ(file().title(), "fireworks.json");
  EXPECT_TRUE(eventually([&] { return preview().frame().time > 0.2 && preview().frame().stats.particles > 0; }));
  EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Files, SavingALibraryEffectAsksWhereAndLeavesTheLibraryAlone) {
  launch({});
  const QString starter = document().path();
  const QByteArray original = readBytes(starter);
  expectFileDialog(path());
  press(Qt::CTRL | Qt::Key_S);
  EXPECT_EQ(document().path(), path());
  EXPECT_EQ(readBytes(path()), original);
  EXPECT_EQ(readBytes(starter), original);
}

TEST_F(Files, TheFirstSaveSuggestsTheEffectsName) {
  start();
  press(Qt::CTRL | Qt::Key_W);
  for (const auto& [name, wanted] :
       {std::pair("Campfire", "campfire.json"), {"../Frost Bolt: 2", "frost-bolt-2.json"}, {"?", "effect.json"}}) {
    document().setProperty(document().effect().settings.tag, "name", std::string(name));
    QString suggested;
    expectDialog([&](QWidget* dialog) { suggested = dialog->findChild<QLineEdit*>("fileNameEdit")->text(); });
    press(Qt::CTRL | Qt::Key_S);
    EXPECT_EQ(suggested.toStdString(), wanted);
  }
}

TEST_F(Files, SavingCopiesWhatATemplateBroughtFromTheUsersLibrary) {
  writePicture("art/spark.png", Qt::red);
  writeBytes(path("art/chip.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  writeBytes(path("art/puff.json"), kTwoEmitters);
  start(R"({"motes": 1, "links": [{"name": "puff", "file": "art/puff.json"}],
      "emitters": [{"name": "a", "events": [{"on": "death", "play": "puff"}],
                    "renderers": [{"type": "mesh", "mesh": "art/chip.obj", "texture": "art/spark.png"}]}]})");
  ASSERT_EQ(saveTemplate(document(), {emitter().settings.tag}, "Mine"), QString());
  press(Qt::CTRL | Qt::Key_W);
  EXPECT_EQ(addEmittersOf(emitterTemplates(builtinCatalog()).at(0), document()), QString());
  writePicture("game/spark.png", Qt::blue);
  expectFileDialog(path("game/hit.json"));
  press(Qt::CTRL | Qt::Key_S);
  QDir(userTemplateFolder()).removeRecursively();

  const QStringList used = assetFiles(openEffect(builtinCatalog(), path("game/hit.json")).effect.value(), path("game"));
  EXPECT_EQ(QSet(used.begin(), used.end()),
            (QSet{path("game/chip.obj"), path("game/puff.json"), path("game/spark-2/spark.png")}));
  for (const QString& copy : used) EXPECT_EQ(readBytes(copy), readBytes(path("art/" + QFileInfo(copy).fileName())));
  EXPECT_EQ(QImage(path("game/spark.png")).pixelColor(0, 0), Qt::blue);
}

TEST_F(Files, OpenEditUndoSaveAndReload) {
  start();
  const QByteArray original = readBytes(path());
  press(Qt::CTRL | Qt::Key_W);
  EXPECT_EQ(file().title(), "Untitled");
  expectFileDialog(path());
  press(Qt::CTRL | Qt::Key_O);
  ASSERT_EQ(file().title(), "effect.json");

  delayByOneSecond();
  EXPECT_EQ(number(emitter().settings, "delay"), 1);
  EXPECT_TRUE(window->isWindowModified());
  press(Qt::CTRL | Qt::Key_Z);
  EXPECT_FALSE(window->isWindowModified());
  press(Qt::CTRL | Qt::Key_S);
  EXPECT_EQ(readBytes(path()), original);

  press(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
  click("save");
  EXPECT_FALSE(window->isWindowModified());
  EXPECT_EQ(readBytes(path()),
            QByteArray(original).replace("      \"duration\"", "      \"delay\": 1,\n      \"duration\""));

  press(Qt::CTRL | Qt::Key_W);
  auto* recent = find<QMenu>("recent");
  recent->popup({100, 100});
  QTest::mouseClick(recent, Qt::LeftButton, {}, recent->actionGeometry(recent->actions().at(0)).center());
  EXPECT_EQ(document().path(), path());
  EXPECT_EQ(number(emitter().settings, "delay"), 1);
}

TEST_F(Files, TabsKeepTheirOwnHistoryAndClosingAsks) {
  start();
  delayByOneSecond();
  click("new");
  EXPECT_FALSE(find<QAction>("undo")->isEnabled());
  drop(path());
  EXPECT_EQ(window->workspace().count(), 2) << "a file that is open gets no second tab";
  EXPECT_TRUE(find<QAction>("undo")->isEnabled());

  const QByteArray original = readBytes(path());
  expectMessage("Save the changes", QMessageBox::Cancel);
  EXPECT_FALSE(window->close());
  expectMessage("Save the changes", QMessageBox::Discard);
  QTest::mouseClick(window->workspace().tabButton(0, QTabBar::RightSide), Qt::LeftButton);
  EXPECT_EQ(window->workspace().count(), 1);
  EXPECT_EQ(readBytes(path()), original);

  click("addEmitter");
  expectMessage("Save the changes", QMessageBox::Save);
  expectFileDialog(path("new"));
  EXPECT_TRUE(window->close());
  EXPECT_EQ(openEffect(builtinCatalog(), path("new.json")).effect.value().emitters.size(), 2U);
}

TEST_F(Files, ABadFileSaysWhereAndLeavesTheWindowAsItWas) {
  start();
  writeBytes(path("bad.json"), "{\n\"motes\": 1,\n\"emitters\": [}");
  expectMessage("bad.json:3", QMessageBox::Ok);
  drop(path("bad.json"));
  EXPECT_EQ(window->workspace().count(), 1);
}

TEST_F(Files, SavingWarnsOfCommentsAndKeepsUnknownKeys) {
  const QByteArray text =
      R"({"motes": 1, /* why */ "studio": {"owner": [1, "x"]}, "emitters": [{"name": "a", "tint": 3}]})";
  writeBytes(path(), text);
  launch({path()});
  expectMessage("comments", QMessageBox::Cancel);
  click("save");
  EXPECT_EQ(readBytes(path()), text);
  expectMessage("comments", QMessageBox::Ok);
  click("save");
  EXPECT_FALSE(readBytes(path()).contains("why"));
  EXPECT_TRUE(readBytes(path()).contains(R"("studio": {"owner": [1, "x"]})"));
  EXPECT_TRUE(readBytes(path()).contains(R"("tint": 3)"));
  click("save");
}

TEST_F(Files, ASaveIntoAFolderThatHasGoneSaysWhyAndKeepsTheEdits) {
  writeBytes(path("gone/effect.json"), kTwoEmitters);
  launch({path("gone/effect.json")});
  delayByOneSecond();
  ASSERT_TRUE(QDir(path("gone")).removeRecursively());
  expectMessage("its folder doesn't exist", QMessageBox::Ok);
  click("save");
  EXPECT_TRUE(file().isModified());
  EXPECT_EQ(number(emitter().settings, "delay"), 1);
}

#ifdef Q_OS_UNIX
TEST_F(Files, ASaveThatRunsOutOfRoomLeavesTheOldFileWhole) {
  start();
  const QByteArray original = readBytes(path());
  delayByOneSecond();
  // A limit on the size of files fails a write part of the way through, as a full disk does.
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tight{100, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  expectDialog([&](QWidget* dialog) {
    setrlimit(RLIMIT_FSIZE, &before);
    EXPECT_TRUE(qobject_cast<QMessageBox*>(dialog)->informativeText().contains("File too large"));
  });
  setrlimit(RLIMIT_FSIZE, &tight);
  click("save");
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);

  EXPECT_EQ(readBytes(path()), original);
  EXPECT_EQ(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"effect.json"});
  EXPECT_TRUE(file().isModified());
}

TEST_F(Files, AutosaveBringsBackEditsAfterAKill) {
  const QString shared = qEnvironmentVariable("MOTES_TEST_HOME") + "/killed.json";
  const QDir autosaves(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/autosave");
  const auto editAndDie = [&] {
    writeBytes(shared, kTwoEmitters);
    launch({shared});
    delayByOneSecond();
    click("new");
    click("addEmitter");
    if (eventually([&] { return autosaves.entryList({"*.json"}).size() == 2; })) std::raise(SIGKILL);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  ASSERT_EXIT(editAndDie(), testing::KilledBySignal(SIGKILL), "");

  launch({});
  Workspace& tabs = window->workspace();
  ASSERT_EQ(tabs.count(), 2);
  const int saved = tabs.indexOf(shared);
  ASSERT_GE(saved, 0);
  EXPECT_EQ(tabs.at(1 - saved).file->document().effect().emitters.size(), 2U);
  EXPECT_TRUE(tabs.at(1 - saved).file->isModified());
  QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(saved).center());
  EXPECT_EQ(file().notice(), Notice::Recovered);
  EXPECT_EQ(number(emitter().settings, "delay"), 1);
  EXPECT_EQ(readBytes(shared), kTwoEmitters);
  EXPECT_TRUE(Autosave::abandoned().empty()) << "a second editor would take the edits of one that is running";
  click("undo");
  EXPECT_EQ(number(emitter().settings, "delay"), 0);
  window.reset();
  EXPECT_TRUE(Autosave::abandoned().empty());
}
#endif

TEST_F(Files, AChangeOnDiskReloadsOrAsks) {
  start();
  const QByteArray original = readBytes(path());
  const auto withRate = [&](const char* rate) { return QByteArray(original).replace("100", rate); };
  const auto rate = [&] { return number(emitter().spawners[0], "rate"); };
  // Twice, since an atomic save ends a watch on the file.
  for (const char* next : {"7", "8"}) {
    writeBytes(path(), withRate(next));
    ASSERT_TRUE(eventually([&] { return rate() == QString(next).toInt(); }));
    EXPECT_FALSE(file().isModified());
  }

  writeBytes(path(), "{ half written");
  ASSERT_TRUE(eventually([&] { return file().notice() == Notice::Unreadable; }));
  EXPECT_EQ(rate(), 8);
  writeBytes(path(), withRate("9"));
  ASSERT_TRUE(eventually([&] { return rate() == 9 && file().notice() == Notice::None; }));

  delayByOneSecond();
  writeBytes(path(), withRate("10"));
  ASSERT_TRUE(eventually([&] { return find<QWidget>("reloadFromDisk")->isVisible(); }));
  EXPECT_EQ(rate(), 9);
  EXPECT_TRUE(eventually(
      [&] { return find<QLabel>("noticeText")->width() >= find<QLabel>("noticeText")->sizeHint().width(); }));
  expectMessage("Another program", QMessageBox::Cancel);
  click("save");
  QTest::mouseClick(find<QWidget>("reloadFromDisk"), Qt::LeftButton);
  EXPECT_EQ(rate(), 10);
  click("undo");
  EXPECT_EQ(number(emitter().settings, "delay"), 1);

  writeBytes(path(), withRate("11"));
  ASSERT_TRUE(eventually([&] { return file().notice() == Notice::ChangedOnDisk; }));
  QTest::mouseClick(find<QWidget>("dismissNotice"), Qt::LeftButton);
  click("save");
  EXPECT_EQ(readBytes(path()).toStdString(), document().text());
  EXPECT_EQ(rate(), 9);
}

TEST_F(Files, ADroppedTextureIsUsedAndFollowedOnDisk) {
  start(R"({"motes": 1, "emitters": [{"name": "a", "position": [0, 5, 0], "spawners": [{"type": "burst", "count": 1}],
                                      "initial": {"size": 4, "lifetime": 9}, "renderers": [{"type": "sprite"}]}]})");
  const auto middle = [&] {
    const QImage image = picture();
    return image.pixelColor(image.rect().center());
  };
  writePicture("art/tile.png", Qt::red);
  drop(path("art/tile.png"));
  EXPECT_EQ(texture(), "art/tile.png");
  settle();
  EXPECT_GT(middle().red(), middle().blue() + 100);
  writePicture("art/tile.png", Qt::blue);
  EXPECT_TRUE(eventually([&] { return middle().blue() > middle().red() + 100; }));
  QFile::remove(path("art/tile.png"));
  EXPECT_TRUE(eventually([&] { return find<QToolButton>("problemCount")->text() == "1 error"; }));
}

TEST_F(Files, SaveAsKeepsAssetPathsWorkingThroughUndo) {
  start();
  writePicture("one.png", Qt::red);
  writePicture("two.png", Qt::red);
  document().select(Item::block(emitter().settings.tag));
  drop(path("one.png"));
  drop(path("two.png"));
  QDir().mkpath(path("deep/er"));
  expectFileDialog(path("deep/er/moved.json"));
  press(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
  EXPECT_EQ(file().title(), "moved.json");
  EXPECT_FALSE(file().isModified());
  EXPECT_TRUE(readBytes(path("deep/er/moved.json")).contains(R"("../../two.png")"));
  click("undo");
  EXPECT_EQ(texture(), "../../one.png");
}

TEST_F(Files, ExportMakesAFolderThatStandsAlone) {
  writePicture("source/effects/own/dot.png", Qt::red);
  writePicture("source/a/dot.png", Qt::green);
  writePicture("source/b/dot.png", Qt::blue);
  writePicture("source/models/skin.png", Qt::white);
  writeBytes(path("source/models/rock.mtl"), "newmtl stone\nmap_Kd skin.png\n");
  writeBytes(path("source/models/rock.obj"),
             "mtllib rock.mtl\nusemtl stone\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  writeBytes(path("source/effects/fx.json"), R"({"motes": 1, "emitters": [{"name": "a", "renderers": [
      {"type": "sprite", "texture": "own/dot.png"}, {"type": "sprite", "texture": "../a/dot.png"},
      {"type": "sprite", "texture": "../b/dot.png"}, {"type": "mesh", "mesh": "../models/rock.obj"}]}]})");
  launch({path("source/effects/fx.json")});
  QDir().mkpath(path("game"));
  expectMessage("source/models/rock.mtl", QMessageBox::Ok);
  expectFileDialog(path("game"));
  click("export");
  window.reset();
  ASSERT_TRUE(QDir(path("source")).removeRecursively());

  const Result<Effect> exported = loadEffect(path("game/fx/fx.json").toStdString());
  ASSERT_TRUE(exported) << exported.error().message();
  EXPECT_EQ(Error{checkAssets(*exported)}.message(), "");
  const QStringList files = assetFiles(*openEffect(builtinCatalog(), path("game/fx/fx.json")).effect, path("game/fx"));
  ASSERT_EQ(files.size(), 4);
  EXPECT_EQ(files[0], path("game/fx/own/dot.png"));
  EXPECT_EQ(QImage(files[1]).pixelColor(0, 0), QColor(Qt::green));
  EXPECT_EQ(QImage(files[2]).pixelColor(0, 0), QColor(Qt::blue));
  EXPECT_TRUE(QFileInfo(files[3]).dir().exists("skin.png"));
}

TEST_F(Files, ExportWritesNothingWhenAnAssetIsMissing) {
  start(R"({"motes": 1, "emitters": [{"name": "a", "renderers": [{"type": "sprite", "texture": "lost.png"}]}]})");
  expectMessage("lost.png", QMessageBox::Ok);
  click("export");
  EXPECT_FALSE(QFileInfo::exists(path("effect")));
}

TEST_F(Files, ShareWritesAPageOrSaysHowToGetTheWebRuntime) {
  start();
  qputenv("MOTES_PLAYER", path("player.html").toUtf8());
  expectMessage("./run web", QMessageBox::Ok);
  click("share");
  writeBytes(path("player.html"), "{{title}} {{effects}} {{stamp}}");
  expectFileDialog(path("page.html"));
  expectMessage("ready to send", QMessageBox::Close);
  click("share");
  qunsetenv("MOTES_PLAYER");
  const QByteArray text = QByteArray::fromStdString(writeEffect(document().effect(), builtinCatalog()));
  EXPECT_TRUE(readBytes(path("page.html")).contains(text.toBase64()));
}

TEST_F(Files, PanelsAreRemembered) {
  start();
  find<QDockWidget>("graphDock")->close();
  click("figure");
  click("onlyViewport");
  EXPECT_FALSE(find<QDockWidget>("timelineDock")->isVisible());
  ASSERT_TRUE(window->close());
  launch({path()});
  EXPECT_FALSE(find<QDockWidget>("graphDock")->isVisible());
  EXPECT_TRUE(find<QDockWidget>("timelineDock")->isVisible());
  EXPECT_TRUE(find<Viewport>()->display().stage.figure);
  EXPECT_EQ(window->width(), 1200);
  click("resetLayout");
  EXPECT_TRUE(find<QDockWidget>("graphDock")->isVisible());
}

TEST_F(Files, RecoveredEditsAskBeforeReplacingAFileThatChangedSince) {
  const QDir autosaves(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/autosave");
  for (const QByteArray& since : {QByteArray(kTwoEmitters).replace("100", "7"), QByteArray("{ half merged")}) {
    start();
    delayByOneSecond();
    ASSERT_TRUE(eventually([&] { return !autosaves.entryList({"*.json"}).isEmpty(); }));
    const QByteArray copy = readBytes(autosaves.filePath(autosaves.entryList({"*.json"}).at(0)));
    window.reset();
    writeBytes(autosaves.filePath("left.json"), copy);
    writeBytes(path(), since);

    launch({});
    EXPECT_EQ(number(emitter().settings, "delay"), 1);
    EXPECT_EQ(file().notice(), Notice::ChangedOnDisk);
    expectMessage("Another program", QMessageBox::Cancel);
    click("save");
    EXPECT_EQ(readBytes(path()), since);
  }
}

TEST_F(Files, WhatIsBeingTypedSurvivesAShortcutAndADrop) {
  start();
  writePicture("tile.png", Qt::red);
  const auto typeDuration = [&](const char* text) {
    window->activateWindow();
    ASSERT_TRUE(eventually([&] { return window->isActiveWindow(); }));
    document().reveal(Item::block(emitter().settings.tag), "duration");
    input::type(text);
  };
  typeDuration("3");
  press(Qt::CTRL | Qt::SHIFT | Qt::Key_N);
  EXPECT_EQ(number(emitter().settings, "duration"), 3);
  EXPECT_EQ(document().effect().emitters.size(), 3U);

  typeDuration("4");
  QWidget fileManager;
  input::show(fileManager);
  drop(path("tile.png"));
  EXPECT_EQ(number(emitter().settings, "duration"), 4);
  EXPECT_EQ(texture(), "tile.png");
}

TEST_F(Files, ExportNeverReplacesWhatItIsMadeFrom) {
  writePicture("dot.png", Qt::red);
  writePicture("fx/assets/dot.png", Qt::blue);
  const QByteArray text =
      R"({"motes": 1, "emitters": [{"name": "a", "renderers": [{"type": "sprite", "texture": "../dot.png"},
                              {"type": "sprite", "texture": "../fx/assets/dot.png"}]}]})";
  writeBytes(path("fx/fx.json"), text);
  writeBytes(path("source/fx.json"), text);
  launch({path("fx/fx.json")});
  expectMessage("outside", QMessageBox::Ok);
  expectFileDialog(folder.path());
  expectMessage("which you are editing", QMessageBox::Ok);
  click("export");

  launch({path("source/fx.json")});
  expectMessage("outside", QMessageBox::Ok);
  expectFileDialog(folder.path());
  expectMessage("the effect is made from it", QMessageBox::Ok);
  click("export");
  EXPECT_EQ(readBytes(path("fx/fx.json")), text);
  EXPECT_EQ(QImage(path("fx/assets/dot.png")).pixelColor(0, 0), QColor(Qt::blue));
}

TEST_F(Files, SaveAsOntoAnotherTabsFileKeepsItsEditsOrTakesItsPlace) {
  start();
  const QByteArray original = readBytes(path());
  delayByOneSecond();
  click("new");
  const auto chooseIt = [&] {
    expectDialog([&](QWidget* dialog) {
      auto* files = qobject_cast<QFileDialog*>(dialog);
      files->setOption(QFileDialog::DontConfirmOverwrite);
      dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path());
      QTest::keyClick(dialog, Qt::Key_Return);
    });
  };
  chooseIt();
  expectMessage("another tab", QMessageBox::Ok);
  click("saveAs");
  EXPECT_EQ(readBytes(path()), original);

  window->workspace().at(0).file->document().undoStack()->undo();
  chooseIt();
  click("saveAs");
  EXPECT_TRUE(eventually([&] { return window->workspace().count() == 1; }));
  EXPECT_EQ(emitter().name(), "emitter");
  EXPECT_EQ(document().path(), path());
}

}  // namespace
}  // namespace motes::editor
