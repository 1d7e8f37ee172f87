// Signals on the timeline, and their sounds.
#include <QDataStream>

#include "editor/app/window_fixture.h"
#include "graph/problems_list.h"
#include "sound/sound.h"
#include "timeline/timeline.h"

namespace motes::editor {
namespace {

/// A tenth of a second of silence.
QByteArray wave() {
  constexpr quint32 kBytes = 1600;
  QByteArray bytes;
  QDataStream out(&bytes, QIODevice::WriteOnly);
  out.setByteOrder(QDataStream::LittleEndian);
  out.writeRawData("RIFF", 4);
  out << kBytes + 36;
  out.writeRawData("WAVEfmt ", 8);
  out << quint32{16} << quint16{1} << quint16{1} << quint32{8000} << quint32{16000} << quint16{2} << quint16{16};
  out.writeRawData("data", 4);
  out << kBytes;
  return bytes + QByteArray(kBytes, '\0');
}

class Signals : public WindowTest {
 protected:
  void SetUp() override {
    WindowTest::SetUp();
    start(R"({"motes": 1, "emitters": [{"name": "a", "spawners": [{"type": "burst", "count": 5}],
        "initial": {"lifetime": 0.5}, "events": [{"on": "birth", "signal": "go"}, {"on": "death", "signal": "hit"}]}]})");
    timeline = find<Timeline>();
    ASSERT_TRUE(eventually([&] { return timeline->survey().finishedAt && timeline->survey().interval < 0.03; }));
  }
  void chooseSound(int row, const QString& sound) {
    expectFileDialog(sound);
    QTest::mouseClick(timeline->viewport(), Qt::LeftButton, {}, timeline->muteRect(row).center().toPoint());
  }

  Timeline* timeline = nullptr;
};

TEST_F(Signals, AreMarkedWhereTheyHappen) {
  ASSERT_EQ(timeline->tracks().size(), 3U);
  EXPECT_EQ(timeline->tracks()[2].name, "hit");
  ASSERT_EQ(timeline->survey().signalTimes.size(), 2U);
  EXPECT_EQ(timeline->survey().signalTimes.at("go"), std::vector{0.0});
  ASSERT_EQ(timeline->survey().signalTimes.at("hit").size(), 1U) << "five at once are one mark";
  EXPECT_NEAR(timeline->survey().signalTimes.at("hit")[0], 0.5, 1e-4);
  const auto isFlagged = [&](double time) {
    const QPoint flag(qRound(timeline->xOf(time)) + 2, qRound(timeline->rowRect(2).top()) + 8);
    return timeline->viewport()->grab().toImage().pixelColor(flag).red() > 200;
  };
  EXPECT_TRUE(isFlagged(0.5));
  EXPECT_FALSE(isFlagged(0.7));
}

TEST_F(Signals, AreRaisedOnceByEachPlayAndNeverByASeek) {
  std::vector<std::string> raised;
  const QObject listener;
  QObject::connect(&preview(), &Preview::signalRaised, &listener,
                   [&](const std::string& name) { raised.push_back(name); });
  goTo("0.8");
  settle();
  EXPECT_TRUE(raised.empty());
  click("restart");
  settle();
  click("play");
  ASSERT_TRUE(eventually([&] { return raised.size() >= 4; }));
  raised.resize(4);
  EXPECT_EQ(raised, (std::vector<std::string>{"go", "hit", "go", "hit"}));
}

TEST_F(Signals, PlayTheirSounds) {
  writeBytes(path("sounds/hit.wav"), wave());
  chooseSound(2, path("sounds/hit.wav"));
  EXPECT_EQ(stageOf(document().effect()).sounds.at("hit"), "sounds/hit.wav");
  const Sound* sound = find<Sound>();
  ASSERT_TRUE(eventually([&] { return sound->seconds() > 0.09; }));
  EXPECT_LT(sound->seconds(), 0.11);
  click("muteSounds");
  click("play");
  ASSERT_TRUE(eventually([&] { return preview().time() > 0.6; }));
  EXPECT_EQ(sound->starts(), 0);
  click("muteSounds");
  EXPECT_TRUE(eventually([&] { return sound->starts() > 0; }));
  click("undo");
  EXPECT_TRUE(stageOf(document().effect()).sounds.empty());
}

TEST_F(Signals, ASoundThatCantBePlayedIsAProblem) {
  writeBytes(path("hit.wav"), "This is no sound, whatever its name says.");
  chooseSound(2, path("hit.wav"));
  ASSERT_TRUE(eventually([&] { return find<ProblemsList>()->count() == 1; }));
  EXPECT_TRUE(find<ProblemsList>()->item(0)->text().contains("hit.wav"));
  click("undo");
  EXPECT_EQ(find<ProblemsList>()->count(), 0);
}

TEST_F(Signals, ASoundIsReadAgainWhenItsFileChanges) {
  writeBytes(path("hit.wav"), "Not finished yet.");
  chooseSound(2, path("hit.wav"));
  ASSERT_TRUE(eventually([&] { return find<ProblemsList>()->count() == 1; }));
  writeBytes(path("hit.wav"), wave());
  EXPECT_TRUE(eventually([&] { return find<ProblemsList>()->count() == 0 && find<Sound>()->seconds() > 0.09; }));
}

TEST_F(Signals, KeepTheirSoundsThroughARename) {
  writeBytes(path("hit.wav"), wave());
  chooseSound(2, path("hit.wav"));
  document().setProperty(emitter().events[1].tag, "signal", std::string("impact"));
  using Sounds = std::map<std::string, std::string>;
  EXPECT_EQ(stageOf(document().effect()).sounds, (Sounds{{"impact", "hit.wav"}}));
  document().setProperty(emitter().events[0].tag, "signal", std::string("impact"));
  document().setProperty(emitter().events[1].tag, "signal", std::string("end"));
  EXPECT_EQ(stageOf(document().effect()).sounds, (Sounds{{"impact", "hit.wav"}})) << "another event still raises it";
}

}  // namespace
}  // namespace motes::editor
