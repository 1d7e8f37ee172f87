// What one update may spend on catching up, under the default budget.
#include "support/playing.h"

namespace motes::test {
namespace {

/// It can't skip time, since the game must hear its signals.
std::string unskippable(int count) {
  return emitters(
      {burst(count) + R"("initial": {"lifetime": 1e6, "speed": 1, "spread": 180}, "modules": [{"type": "noise"}],
      "events": [{"on": "death", "signal": "end"}])"});
}

Played withDefaultBudget(const std::string& keys, const PlayOptions& options = {}) {
  Played played(keys, options);
  played.world.setBudget({});
  return played;
}

double stepsPlayed(Played& played) { return std::round(played.particles().front().age * 60); }

TEST(WorkLimit, CheapEffectsStayExactThroughAnyFrame) {
  for (const std::string& keys : {unskippable(20), kFireworks}) {
    Played played = withDefaultBudget(keys);
    EXPECT_EQ(played.run(1).run(15, 0.001).hash(), Played(keys).run(16).hash());
    EXPECT_TRUE(played.events.empty());
  }
}

TEST(WorkLimit, ACostlyOneTakesTwelveFramesAndReportsTheRest) {
  for (const std::string& keys :
       {unskippable(60000),
        emitters({rate(20000) + R"("initial": {"lifetime": 5}, "modules": [{"type": "noise"}])"})}) {
    Played played = withDefaultBudget(keys);
    played.run(3).run(100, 0.001);
    EXPECT_DOUBLE_EQ(played.world.time(played.handle), 3.2);
    ASSERT_EQ(played.events.size(), 1U);
    EXPECT_EQ(played.events[0].type, Event::Type::TimeDropped);
    EXPECT_DOUBLE_EQ(played.events[0].seconds, 99.8);
    EXPECT_EQ(played.hash(), Played(keys).run(3.2).hash());
  }
}

TEST(WorkLimit, ACostlyNeighbourLeavesACheapOneExactAndManyCheapOnesShareIt) {
  Played played = withDefaultBudget(unskippable(20));
  const Handle costly = played.world.play(effectOf(unskippable(60000)));
  played.run(0.1).run(10, 0.001);
  EXPECT_DOUBLE_EQ(played.world.time(played.handle), 10.1);
  EXPECT_DOUBLE_EQ(played.world.time(costly), 0.3);
  for (int i = 0; i < 2000; ++i) played.world.play(played.effect);
  EXPECT_DOUBLE_EQ(played.run(0.1).run(10, 0.001).world.time(played.handle), 10.4);
}

TEST(WorkLimit, OneThatTurnsCostlyWithinTheFrameStopsThere) {
  std::string keys = unskippable(200000);
  keys.replace(keys.find("\"count\""), 0, R"("time": 2, )");
  Played played = withDefaultBudget(keys);
  played.run(0.1).run(20, 0.001);
  EXPECT_GT(played.world.time(played.handle), 2);
  EXPECT_LT(played.world.time(played.handle), 3);
  EXPECT_EQ(played.events.at(0).type, Event::Type::TimeDropped);
}

TEST(WorkLimit, OrdinaryFramesOfAFineOrFastEffectLoseNothing) {
  Played fine = withDefaultBudget(R"("stepRate": 1000, )" + unskippable(20000)),
         fast = withDefaultBudget(unskippable(60000), {.timeScale = 30});
  EXPECT_TRUE(fine.run(0.1, 30).events.empty());
  EXPECT_TRUE(fast.run(0.05).events.empty());
}

TEST(WorkLimit, ACostlyPrewarmIsSpreadOverUpdatesAndEndsWithTheSameBits) {
  const std::string keys = R"("prewarm": 2, )" + unskippable(200000);
  Played played = withDefaultBudget(keys), exact(keys);
  EXPECT_EQ(played.drawn().size(), 200000U);
  EXPECT_LE(stepsPlayed(played), 16);
  const double before = stepsPlayed(played);
  EXPECT_LE(stepsPlayed(played.run(1 / 60.0)) - before, 16);
  EXPECT_DOUBLE_EQ(played.world.time(played.handle), 1 / 60.0);

  ASSERT_TRUE(played.world.restore(played.handle, played.world.snapshot(played.handle)));
  EXPECT_EQ(played.run(0.25).hash(), exact.run(1 / 60.0).run(0.25).hash());
  EXPECT_TRUE(played.events.empty());
}

TEST(WorkLimit, WhatIsSpawnedBeforeAPrewarmIsBornAfterItAndDoesNotPreventAJump) {
  Played played = withDefaultBudget(R"("prewarm": 600, )" + emitters({rate(100) + R"("delay": 0)"}));
  played.world.spawn(played.handle, 0, 5);
  EXPECT_EQ(played.run(0.1).alive(), 105U);
  EXPECT_LT(played.world.stats(played.handle, 0).spawned, 200U);
}

TEST(WorkLimit, APrewarmEndsEvenIfEveryFrameIsLong) {
  Played played = withDefaultBudget(R"("prewarm": 1, )" + unskippable(200000));
  for (int frame = 0; frame < 12; ++frame) played.run(5, 0.001);
  EXPECT_EQ(stepsPlayed(played), std::round((1 + played.world.time(played.handle)) * 60));
}

TEST(WorkLimit, ALongPrewarmWithAVaryingRateIsSkippedInParts) {
  const std::string keys = R"("prewarm": 3000, )" +
                           emitters({R"json("spawners": [{"type": "rate", "rate": {"expr": "20 + sin(time)"}}])json"});
  Played played = withDefaultBudget(keys);
  EXPECT_EQ(played.run(0).alive(), 0U);
  EXPECT_EQ(played.run(0.2).hash(), Played(keys).run(0.2).hash());
}

TEST(WorkLimit, ASeekDropsNothingAndFinishesAPrewarm) {
  Played played = withDefaultBudget(R"("prewarm": 1, )" + unskippable(200000));
  ASSERT_TRUE(played.run(0).world.seek(played.handle, 0));
  EXPECT_EQ(stepsPlayed(played), 60);
}

}  // namespace
}  // namespace motes::test
