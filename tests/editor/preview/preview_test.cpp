#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QPushButton>
#include <QTreeWidget>

#include "editor/app/window_fixture.h"
#include "library/library.h"

namespace motes::editor {
namespace {

std::uint64_t commandHash(const QString& file, const QStringList& options) {
  QProcess command;
  command.start(QCoreApplication::applicationDirPath() + "/motes", QStringList{"simulate", file, "--json"} + options);
  EXPECT_TRUE(command.waitForFinished(-1));
  EXPECT_EQ(command.exitCode(), 0) << command.readAllStandardError().toStdString();
  return QJsonDocument::fromJson(command.readAllStandardOutput()).object()["hash"].toString().toULongLong(nullptr, 16);
}

class Playing : public WindowTest {
 protected:
  /// Steps a combo box to the entry that starts so, with the arrow keys.
  void choose(const char* name, const QString& text) {
    auto* box = find<QComboBox>(name);
    const int by = box->findText(text, Qt::MatchStartsWith) - box->currentIndex();
    for (int i = 0; i < std::abs(by); ++i) QTest::keyClick(box, by > 0 ? Qt::Key_Down : Qt::Key_Up);
    ASSERT_TRUE(box->currentText().startsWith(text));
  }

  /// The times of the next frames of play.
  std::vector<double> frameTimes(std::size_t count) {
    std::vector<double> times;
    const QObject listener;
    QObject::connect(&preview(), &Preview::frameReady, &listener, [&] {
      if (times.empty() || preview().frame().time != times.back()) times.push_back(preview().frame().time);
    });
    EXPECT_TRUE(eventually([&] { return times.size() >= count; }));
    return times;
  }
};

constexpr const char* kEndless = R"({"motes": 1, "parameters": {"power": {"type": "float", "default": 1}},
  "emitters": [{"name": "a", "spawners": [{"type": "rate", "rate": 20}],
                "initial": {"speed": {"param": "power"}, "spread": 40}, "renderers": [{"type": "sprite"}]}]})";

TEST(LibraryHashes, ThePreviewOfEveryEffectEqualsTheCommand) {
  const QList<LibraryEntry> entries = libraryEffects(builtinCatalog());
  ASSERT_GE(entries.size(), 4);
  for (const LibraryEntry& entry : entries) {
    Document document(openEffect(builtinCatalog(), entry.path).effect.value(), entry.path);
    Preview preview(document);
    preview.setPlaying(false);
    preview.setActive(true);
    document.waitUntilCompiled();
    ASSERT_FALSE(document.isBroken()) << entry.path.toStdString();
    // There and back, so that checkpoints have their say.
    for (const double time : {1.1, 0.7}) {
      preview.seek(time);
      ASSERT_TRUE(eventually([&] { return preview.isSettled(); }));
    }
    EXPECT_EQ(preview.frame().hash, commandHash(entry.path, {"--time", "0.7"})) << entry.path.toStdString();
  }
}

TEST(Simulation, CheckpointsLeadToTheSameStateAsPlayingThrough) {
  const Effect effect = *loadEffectFromMemory(kTwoEmitters, "effect.json");
  Simulation scrubbed(1, {});
  scrubbed.load({effect});
  for (int frame = 1; frame <= 300; ++frame) scrubbed.approach(frame / 100.0);
  EXPECT_GT(scrubbed.checkpointCount(), 10U);
  EXPECT_LE(scrubbed.checkpointCount(), 128U);
  for (const double time : {2.5, 0.55, 1.5, 0.0, 2.9, 1.0}) {
    World world;
    const Handle instance = world.play(effect, {.seed = 0, .keep = true});
    world.update(time);
    ASSERT_TRUE(scrubbed.approach(time));
    EXPECT_EQ(scrubbed.world().hash(scrubbed.instances()[0]), world.hash(instance)) << time;
  }
}

TEST_F(Playing, TheTransportStepsJumpsAndRestarts) {
  start();
  click("jumpForward");
  for (int i = 0; i < 4; ++i) click("stepForward");
  click("stepBack");
  settle();
  EXPECT_DOUBLE_EQ(preview().frame().time, 1.05);
  EXPECT_EQ(preview().frame().hash, commandHash(path(), {"--time", "1.05"}));
  click("jumpBack");
  settle();
  EXPECT_NEAR(preview().frame().time, 0.05, 1e-9);

  press(Qt::Key_P);
  ASSERT_TRUE(eventually([&] { return preview().frame().time > 0.3; }));
  click("play");
  settle();
  EXPECT_EQ(preview().frame().hash, commandHash(path(), {"--time", QString::number(preview().time(), 'g', 17)}));
  click("restart");
  settle();
  EXPECT_EQ(preview().frame().time, 0);
}

TEST_F(Playing, AnEditWhilePausedShowsTheSameMomentChanged) {
  start(kEndless);
  goTo("600,5");
  settle();
  const std::uint64_t before = preview().frame().hash;
  document().setProperty(emitter().spawners[0].tag, "rate", numberValue(50));
  click("save");
  settle();
  EXPECT_EQ(preview().frame().time, 600.5);
  EXPECT_NE(preview().frame().hash, before);
  EXPECT_EQ(preview().frame().hash, commandHash(path(), {"--time", "600.5"}));
  document().setPreviewParameter("power", 4.0F);
  settle();
  EXPECT_EQ(preview().frame().hash, commandHash(path(), {"--time", "600.5", "--param", "power=4"}));
}

TEST_F(Playing, TheLastGoodEffectPlaysOnWhileTheDocumentIsBroken) {
  start(kEndless);
  document().setProperty(emitter().initial.tag, "speed", Value{Formula{"sin("}});
  settle();
  ASSERT_TRUE(document().isBroken());
  click("play");
  EXPECT_TRUE(eventually([&] { return preview().frame().stats.particles > 3; }));
}

TEST_F(Playing, AnEffectThatEndsStartsOverAndAnUnlockedSeedDiffers) {
  start();
  goTo("1");
  settle();
  const std::uint64_t locked = preview().frame().hash;
  click("seedLock");
  choose("speed", "4");
  EXPECT_EQ(preview().playback().speed, 4);
  click("play");
  ASSERT_TRUE(eventually([&] { return preview().time() < 1; }));
  goTo("1");
  settle();
  EXPECT_NE(preview().frame().hash, locked);
  click("seedLock");
  settle();
  EXPECT_EQ(preview().frame().hash, locked);
}

TEST_F(Playing, ALongSeekShowsProgressAndCanBeCancelled) {
  // Particles that outlive the seek leave the world nothing to skip.
  start(R"({"motes": 1, "emitters": [{"name": "a", "spawners": [{"type": "burst", "count": 50000}],
            "initial": {"lifetime": 1e6, "speed": 1, "spread": 180}, "modules": [{"type": "drag", "rate": 0.1}]}]})");
  goTo("80000");
  ASSERT_TRUE(eventually([&] { return find<QWidget>("seekProgress")->isVisible() && preview().seekProgress() > 0; }));
  const double shown = preview().frame().time;
  EXPECT_TRUE(eventually([&] { return preview().frame().time > shown; })) << "the viewport follows it";
  click("cancelSeek");
  settle();
  EXPECT_FALSE(find<QWidget>("seekProgress")->isVisible());
  EXPECT_GT(preview().time(), 0);
  EXPECT_LT(preview().time(), 80000);
  EXPECT_EQ(preview().frame().time, preview().time());
  EXPECT_EQ(preview().frame().stats.particles, 50000U);
}

TEST_F(Playing, SlowFramesAndHitchesReachTheSameState) {
  start(kEndless);
  find<QDockWidget>("conditionsDock")->raise();
  choose("frameRate", "10");
  QTest::mouseClick(find<QCheckBox>("hitches"), Qt::LeftButton, {}, {6, 8});
  settle();
  click("play");
  const std::vector<double> times = frameTimes(22);
  double longest = 0;
  for (std::size_t i = 1; i < times.size(); ++i) {
    EXPECT_GT(times[i] - times[i - 1], 0.08);
    longest = std::max(longest, times[i] - times[i - 1]);
  }
  EXPECT_GE(longest, 0.4);
  click("play");
  settle();
  EXPECT_EQ(preview().frame().hash, commandHash(path(), {"--time", QString::number(preview().time(), 'g', 17)}));
}

TEST_F(Playing, AMovingEmitterLeavesATrailAndATeleportingOneDoesNot) {
  start(R"({"motes": 1, "emitters": [{"name": "a", "spawners": [{"type": "rate", "rate": 50}],
                                      "initial": {"lifetime": 9}, "renderers": [{"type": "sprite"}]}]})");
  const auto places = [&] {
    settle();
    Camera everything = Camera::perspective({}, 45, 1);
    everything.culling = false;
    preview().setCamera(everything, false);
    settle();
    std::set<int> found;
    for (const Sprite& sprite : preview().frame().list.sprites()) found.insert(qRound(sprite.position.x * 100));
    return found.size();
  };
  goTo("2.5");
  EXPECT_EQ(places(), 1U);
  choose("motion", "Teleporting");
  EXPECT_EQ(places(), 3U);
  choose("motion", "Moving");
  EXPECT_GT(places(), 80U);
}

TEST_F(Playing, ThreeHundredCopiesShowEachEmittersCost) {
  start();
  find<QDockWidget>("conditionsDock")->raise();
  goTo("0.75");
  settle();
  const std::size_t one = preview().frame().stats.particles;
  choose("copies", "300");
  settle();
  EXPECT_EQ(preview().frame().stats.instances, 300U);
  const auto* costs = find<QTreeWidget>("costs");
  ASSERT_TRUE(eventually([&] {
    return costs->topLevelItem(1) && costs->topLevelItem(1)->text(1) == QLocale().toString(300 * static_cast<int>(one));
  }));
  EXPECT_EQ(costs->topLevelItem(1)->text(0), "jet");
  EXPECT_TRUE(costs->topLevelItem(1)->text(3).endsWith("iB"));
  click("play");
  EXPECT_TRUE(eventually([&] { return QLocale().toDouble(costs->topLevelItem(1)->text(2).chopped(3)) > 0; }));
  QTest::mouseClick(find<QPushButton>("resetConditions"), Qt::LeftButton);
  EXPECT_TRUE(eventually([&] { return preview().frame().stats.instances == 1; }));
}

}  // namespace
}  // namespace motes::editor
