#include "timeline/timeline.h"

#include <QUndoStack>

#include "document/operations.h"
#include "editor/app/window_fixture.h"

namespace motes::editor {
namespace {

class TimelineTest : public WindowTest {
 protected:
  void SetUp() override {
    WindowTest::SetUp();
    start();
    timeline = find<Timeline>();
    // The effect ends at 3.5 seconds, and the view fits itself to that.
    ASSERT_TRUE(eventually([&] { return timeline->survey().finishedAt && timeline->survey().interval < 0.03; }));
  }

  /// With Ctrl held, which snaps to tenths of a second at this scale.
  void drag(double from, double to, double y, Qt::KeyboardModifiers modifiers = Qt::ControlModifier) {
    dragMouse(timeline->viewport(), {timeline->xOf(from), y}, {timeline->xOf(to), y}, modifiers);
  }
  [[nodiscard]] double row() const { return timeline->rowRect(0).center().y(); }
  [[nodiscard]] double ruler() const { return timeline->rulerRect().center().y(); }

  Timeline* timeline = nullptr;
};

TEST_F(TimelineTest, SeveralBarsDragTogetherInOneStep) {
  start(R"({"motes": 1, "emitters": [
      {"name": "a", "delay": 0.2, "duration": 1, "spawners": [{"type": "burst", "time": 0.1}]},
      {"name": "b", "delay": 0.5, "duration": 2, "spawners": [{"type": "burst", "time": 0.3}]},
      {"name": "c", "delay": 0.3, "duration": 1, "spawners": [{"type": "rate"}]}]})");
  timeline = find<Timeline>();
  ASSERT_TRUE(eventually([&] { return timeline->survey().finishedAt && timeline->survey().interval < 0.03; }));
  const auto clickName = [&](int index, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(timeline->viewport(), Qt::LeftButton, modifiers,
                      {60, qRound(timeline->rowRect(index).top() + 5)});
  };
  clickName(0, {});
  clickName(2, Qt::ShiftModifier);
  EXPECT_EQ(document().selection().size(), 3U);
  clickName(2, Qt::ControlModifier);
  const EffectDesc before = document().effect();
  const double second = timeline->rowRect(1).center().y();
  const auto both = [&](const char* name) {
    return std::pair(number(emitter(0).settings, name), number(emitter(1).settings, name));
  };

  drag(1.5, 1.9, second);
  EXPECT_EQ(both("delay"), std::pair(0.6, 0.9));
  drag(1.9, 0.2, second);
  EXPECT_EQ(both("delay"), std::pair(0.0, 0.3)) << "they stop together";
  drag(2.3, 2.5, second);
  EXPECT_EQ(both("duration"), std::pair(1.2, 2.2));
  drag(0.3, 0.4, second);
  EXPECT_EQ(both("duration"), std::pair(1.1, 2.1));
  drag(0.7, 0.9, second);
  EXPECT_EQ(number(emitter(0).spawners[0], "time"), 0.3);
  EXPECT_EQ(emitter(2), before.emitters[2]);
  QTest::mouseClick(timeline->viewport(), Qt::LeftButton, {}, timeline->muteRect(0).center().toPoint());
  EXPECT_EQ(preview().playback().muted.size(), 2U);
  for (int step = 0; step < 5; ++step) click("undo");
  EXPECT_EQ(document().effect(), before);
  drag(1.5, 1.5, second, {});
  EXPECT_EQ(document().selection().size(), 1U) << "a click takes just one";
}

TEST_F(TimelineTest, BarsAndBurstsDragInOneStepEach) {
  drag(0.5, 0.8, row());
  EXPECT_EQ(number(emitter().spawners[1], "time"), 0.8);
  EXPECT_EQ(document().current().tag, emitter().spawners[1].tag);
  drag(1.8, 1.4, row());
  EXPECT_EQ(number(emitter().spawners[1], "interval"), 0.6);
  drag(2, 2.5, row());
  EXPECT_EQ(number(emitter().settings, "duration"), 2.5);
  drag(0.3, 0.7, row());
  EXPECT_EQ(number(emitter().settings, "delay"), 0.4);
  drag(0.4, 1, row());
  EXPECT_EQ(number(emitter().settings, "delay"), 1);
  EXPECT_EQ(number(emitter().settings, "duration"), 1.9);
  drag(1.3, 0, row());
  EXPECT_FALSE(emitter().settings.find("delay")) << "it stops at the start";
  drag(0.3, 0.3, row());
  EXPECT_EQ(document().undoStack()->count(), 6);
}

TEST_F(TimelineTest, TargetKeysAndTheirHoldsDragInOneStepEach) {
  Block targets = makeBlock(builtinCatalog(), Family::Module, "targets");
  std::get<std::vector<Block>>(targets.find("keys")->data).push_back({.properties = {{"time", numberValue(2.6)}}});
  document().edit("Add", [&](EffectDesc& effect) { effect.emitters[0].modules = {targets}; });
  const auto key = [&] { return std::get<std::vector<Block>>(emitter().modules[0].find("keys")->data)[0]; };
  drag(1, 1.2, row());
  EXPECT_EQ(number(key(), "time"), 1.2);
  EXPECT_EQ(document().current().tag, emitter().modules[0].tag);
  drag(timeline->timeAt(timeline->xOf(1.2) + 12), 1.6, row());
  EXPECT_EQ(number(key(), "hold"), 0.4);
  drag(1.6, 3, row());
  EXPECT_EQ(number(key(), "hold"), 1.38) << "it stops short of the next key";
  EXPECT_EQ(document().undoStack()->count(), 4);
}

TEST_F(TimelineTest, ScrubsBothWays) {
  drag(0.2, 1, ruler(), {});
  settle();
  EXPECT_EQ(preview().frame().time, 1);
  const std::uint64_t forward = preview().frame().hash;
  drag(1, 3, ruler(), {});
  settle();
  EXPECT_NE(preview().frame().hash, forward);
  drag(3, 1, ruler(), {});
  settle();
  EXPECT_EQ(preview().frame().hash, forward);

  const double before = timeline->xOf(2) - timeline->xOf(1);
  turnWheel(timeline->viewport(), {timeline->xOf(1), ruler()}, 1);
  EXPECT_NEAR(timeline->xOf(2) - timeline->xOf(1), before / 0.8, 1e-6);
}

TEST_F(TimelineTest, PlayStaysWithinTheLoopRange) {
  drag(1, 1.6, ruler(), Qt::ShiftModifier | Qt::ControlModifier);
  drag(1.6, 1.3, ruler());
  ASSERT_TRUE(preview().playback().range);
  EXPECT_NEAR(preview().playback().range->from, 1, 0.01);
  EXPECT_EQ(preview().playback().range->to, 1.3);
  click("restart");
  settle();
  int turns = 0;
  double last = 0;
  const QObject listener;
  QObject::connect(&preview(), &Preview::frameReady, &listener, [&] {
    EXPECT_NEAR(preview().frame().time, 1.15, 0.16);
    if (preview().frame().time < std::exchange(last, preview().frame().time)) ++turns;
  });
  QTest::keyClick(timeline, Qt::Key_Space);
  EXPECT_TRUE(eventually([&] { return turns >= 2; }));
}

TEST_F(TimelineTest, SoloAndMuteChangeOnlyWhatIsDrawn) {
  goTo("1.7");
  const auto drawn = [&](const QRectF& button) {
    if (!button.isNull()) QTest::mouseClick(timeline->viewport(), Qt::LeftButton, {}, button.center().toPoint());
    settle();
    std::set<std::string> names;
    for (const Sprite& sprite : preview().frame().list.sprites()) names.insert(sprite.color.r > 0 ? "jet" : "puff");
    return names;
  };
  using Names = std::set<std::string>;
  EXPECT_EQ(drawn({}), (Names{"jet", "puff"}));
  const std::uint64_t hash = preview().frame().hash;
  EXPECT_EQ(drawn(timeline->muteRect(0)), Names{"puff"});
  EXPECT_EQ(drawn(timeline->soloRect(0)), Names{"jet"});
  EXPECT_EQ(preview().frame().hash, hash);
  EXPECT_FALSE(file().isModified());
}

TEST_F(TimelineTest, TheGraphCountsAheadOfThePlayhead) {
  const Survey& survey = timeline->survey();
  const auto countAt = [&](double time) {
    return static_cast<double>(survey.counts.at(qRound(time / survey.interval)));
  };
  EXPECT_NEAR(countAt(0.4), 40, 3);
  EXPECT_NEAR(countAt(0.8), 130, 3);
  EXPECT_EQ(countAt(3.8), 0);
  EXPECT_NEAR(*survey.finishedAt, 3.5, 0.05);
}

TEST_F(TimelineTest, TimeRunsToTheRightHoweverNarrowItIs) {
  Timeline narrow;
  narrow.setPreview(&preview());
  narrow.show();
  for (const int width : {60, 176, 190, 196, 197}) {
    narrow.resize(width, 120);
    ASSERT_GT(narrow.xOf(2), narrow.xOf(1)) << "painting the ruler would never end at a width of " << width;
    EXPECT_EQ(narrow.grab().deviceIndependentSize().width(), width);
  }
}

}  // namespace
}  // namespace motes::editor
