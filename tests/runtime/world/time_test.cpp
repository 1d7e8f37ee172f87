// Fixed steps, catch-up, smooth drawing and the same bits everywhere.
#include <cfenv>

#include "base/ticks.h"
#include "support/playing.h"

namespace motes::test {
namespace {

std::uint64_t spawned(const Played& played) { return played.world.stats(played.handle, 0).spawned; }

TEST(Ticks, StepsAndTimesAgreeAtEveryRate) {
  for (int stepRate = 1; stepRate <= 1000; ++stepRate) {
    for (const std::int64_t step : {std::int64_t{1}, std::int64_t{997}, std::int64_t{2'000'000'011}}) {
      ASSERT_EQ(lastStepBy(endOfStep(step, stepRate), stepRate), step);
      ASSERT_EQ(lastStepBy(endOfStep(step, stepRate) - 1, stepRate), step - 1);
    }
  }
}

TEST(Time, AnyFrameRateThreadCountAndTargetGiveTheSameBits) {
  std::string dense = kFireworks;
  dense.replace(dense.find("7.0"), 1, "900");
  const Effect effect = effectOf(dense);
  Played want(effect);
  ASSERT_GT(want.run(2).alive(1), 30000U);
  for (const double fps : {0.5, 13.0, 144.0}) EXPECT_EQ(Played(effect).run(2, fps).hash(), want.hash()) << fps;
  for (const int threads : {2, 7})
    EXPECT_EQ(Played(effect, {.threads = threads}).run(2).hash(), want.hash()) << threads;
  EXPECT_EQ(Played(effect, {.simd = false}).run(2).hash(), want.hash());
  EXPECT_NE(Played(effect, {}, {.seed = 1}).run(2).hash(), want.hash());

  int calls = 0;
  const JobRunner backwards = [&](int count, const std::function<void(int)>& job) {
    ++calls;
    while (count-- > 0) job(count);
  };
  EXPECT_EQ(Played(effect, {.threads = 4, .jobs = backwards}).run(2).hash(), want.hash());
  EXPECT_GT(calls, 0);
}

TEST(Time, TheHostsRoundingModeIsIgnoredAndKept) {
  const std::uint64_t want = Played(kFireworks).run(2).hash();
  const Effect effect = effectOf(kFireworks);
  std::fesetround(FE_UPWARD);
  Played played(effect);
  played.world.update(2);
  const volatile float one = 1, tiny = 1e-20F;
  const volatile float sum = one + tiny;
  std::fesetround(FE_TONEAREST);
  EXPECT_GT(sum, 1.F);
  EXPECT_EQ(played.hash(), want);
}

TEST(Time, ALifetimeOfWholeStepsEndsOnItsStepAndAgesNeverDrift) {
  for (const int stepRate : {7, 25, 50, 60, 144}) {
    Played played("\"stepRate\": " + std::to_string(stepRate) + ", " +
                  emitters({burst(1) + R"("initial": {"lifetime": 3})"}));
    EXPECT_EQ(played.run(2.999).alive(), 1U) << stepRate;
    EXPECT_EQ(played.run(0.001).alive(), 0U) << stepRate;
  }
  EXPECT_NEAR(Played(emitters({burst(1) + R"("initial": {"lifetime": 1e6})"})).run(1000, 0.01).only().age, 1000, 2e-4);
}

TEST(CatchUp, JumpingGivesTheBitsOfStepping) {
  const std::vector<std::string> effects = {
      kFireworks,
      emitters({rate(9) + R"("events": [{"on": "death", "emitter": "b", "count": 10, "probability": 0.5}])",
                rate(3) + R"("shape": {"type": "sphere", "order": "even", "count": 5})"}),
      emitters(
          {R"("spawners": [{"type": "rate", "rate": {"curve": [[0, 5], [1, 90]]}}, {"type": "burst", "count": {"min": 1, "max": 9}, "cycles": 2, "interval": 0.3}],
          "duration": 0.7, "loop": true, "initial": {"size": {"expr": "index"}})"}),
      emitters(
          {rate(30) +
               R"("initial": {"speed": 3, "spread": 60}, "modules": [{"type": "gravity"}, {"type": "collide", "kill": true}],
          "events": [{"on": "collision", "emitter": "b", "count": 5}, {"on": "time", "emitter": "b"}], "renderers": [{"type": "trail"}])",
           R"("delay": 0)"})};
  for (const std::string& keys : effects) {
    Played stepped(keys), jumped(keys);
    stepped.run(41);
    jumped.run(1).run(40, 0.001);
    EXPECT_EQ(jumped.hash(), stepped.hash()) << keys;
    EXPECT_LT(spawned(jumped), spawned(stepped) / 4) << "it didn't jump: " << keys;
    EXPECT_EQ(jumped.run(1).hash(), stepped.run(1).hash());
  }
}

TEST(CatchUp, ACapacityThatCouldBeReachedButIsNotStillAllowsAJump) {
  const std::vector<std::string> effects = {
      emitters({rate(100) + R"("capacity": 90, "initial": {"lifetime": {"min": 0.5, "max": 1}})"}),
      emitters({rate(50) + R"("position": [0, 1, 0], "modules": [{"type": "gravity"}, {"type": "collide"}],
          "events": [{"on": "collision", "emitter": "b", "count": 2}])",
                R"("capacity": 500, "initial": {"lifetime": 0.3})"}),
      emitters({rate(20) + R"("initial": {"lifetime": {"min": 0.2, "max": 0.4}},
          "events": [{"on": "death", "emitter": "a", "count": 20, "probability": 0.04}])"})};
  for (const std::string& keys : effects) {
    Played stepped(keys), jumped(keys);
    EXPECT_EQ(jumped.run(1).run(60, 0.001).hash(), stepped.run(61).hash()) << keys;
    EXPECT_LT(spawned(jumped), spawned(stepped) / 4) << "it didn't jump: " << keys;
    EXPECT_EQ(jumped.run(1).hash(), stepped.run(1).hash());
    jumped.world.kill(jumped.handle);
    EXPECT_EQ(jumped.world.stats().usedBytes, 0U);
  }
}

TEST(CatchUp, ACapacityThatIsReachedNowAndThenGivesTheBitsOfStepping) {
  for (int capacity = 50; capacity < 70; ++capacity) {
    const std::string keys = emitters(
        {rate(100) + R"("initial": {"lifetime": {"min": 0.1, "max": 1}}, "capacity": )" + std::to_string(capacity)});
    Played stepped(keys), atOnce(keys);
    for (int frame = 0; frame < 5; ++frame) ASSERT_EQ(atOnce.run(7, 0.001).hash(), stepped.run(7).hash()) << capacity;
    atOnce.world.kill(atOnce.handle);
    EXPECT_EQ(atOnce.world.stats().usedBytes, 0U);
  }
}

TEST(CatchUp, NothingIsSkippedWhereThePastStillMatters) {
  const std::vector<std::string> effects = {
      emitters({rate(100) + R"("capacity": 70, "initial": {"lifetime": {"min": 0.5, "max": 1}})"}),
      emitters(
          {rate(9) + R"("events": [{"on": "death", "emitter": "b"}])", R"("initial": {"size": {"expr": "index"}})"}),
      emitters(
          {rate(9) + R"("modules": [{"type": "set", "attribute": "lifetime", "value": {"expr": "lifetime + dt"}}])"}),
      emitters({rate(9) + R"("events": [{"on": "death", "emitter": "b", "count": 3}])",
                R"("shape": {"type": "sphere", "order": "even", "count": 7})"}),
      emitters({rate(9) + R"("events": [{"on": "death", "signal": "pop"}])"})};
  for (const std::string& keys : effects) {
    Played stepped(keys), atOnce(keys);
    EXPECT_EQ(atOnce.run(30, 0.001).hash(), stepped.run(30).hash()) << keys;
    EXPECT_EQ(spawned(atOnce), spawned(stepped)) << keys;
    EXPECT_EQ(atOnce.events.size(), stepped.events.size());
  }
}

TEST(CatchUp, ParticlesFromAnEarlierParameterSurviveALongFrame) {
  Played played(R"("parameters": {"span": {"type": "float", "default": 100}}, )" +
                emitters({rate(10) + R"("initial": {"lifetime": {"param": "span"}})"}));
  played.run(1).world.setParameter(played.handle, "span", 1);
  EXPECT_EQ(played.run(50, 0.001).alive(), 20U);
}

TEST(CatchUp, AnHourCostsOneLifetime) {
  Played played(emitters({rate(20000) + R"("initial": {"lifetime": 1})"}));
  played.world.setBudget({});
  EXPECT_NEAR(played.run(3600, 1e-9).alive(), 20000, 1);
  EXPECT_LT(spawned(played), 23000U);
  EXPECT_TRUE(played.events.empty());
}

TEST(CatchUp, WhatCannotBeSkippedIsCappedAndReported) {
  Played played(emitters({rate(100) + R"("capacity": 10)"}));
  played.world.setBudget({.stepsPerUpdate = 30});
  played.run(1).run(10, 0.001);
  ASSERT_EQ(played.events.size(), 1U);
  EXPECT_EQ(played.events[0].type, Event::Type::TimeDropped);
  EXPECT_DOUBLE_EQ(played.events[0].seconds, 9.5);
  EXPECT_DOUBLE_EQ(played.world.time(played.handle), 1.5);
}

TEST(CatchUp, PrewarmAndSeekAreTimePlayed) {
  const std::uint64_t want = Played(kFireworks).run(12).hash();
  EXPECT_EQ(Played(R"("prewarm": 11, )" + kFireworks).run(1).hash(), want);
  EXPECT_EQ(Played(kFireworks, {.prewarm = 12}).run(0).hash(), want);
  Played sought(kFireworks);
  for (const double time : {30.0, 2.5, 0.0, 11.99, 12.0}) ASSERT_TRUE(sought.world.seek(sought.handle, time));
  EXPECT_EQ(sought.hash(), want);
}

TEST(Time, ScalesMultiplyAndPauseStops) {
  Played played(kFireworks, {.timeScale = 4, .group = 3});
  played.world.setGroupTimeScale(3, 0.5);
  played.world.setGroupTimeScale(2, 0);
  played.run(1).world.setPaused(played.handle, true);
  EXPECT_EQ(played.run(1).hash(), Played(kFireworks).run(2).hash());
}

TEST(Drawing, ABurstShowsOnTheFrameThatPlaysItAndOnTheFrameOfItsTime) {
  EXPECT_EQ(Played(emitters({burst(5) + R"("delay": 0)"})).drawn().size(), 5U);
  Played played(
      R"("stepRate": 2, )" +
      emitters(
          {R"("spawners": [{"type": "burst", "count": 1, "time": 0.1}], "initial": {"lifetime": 0.5, "velocity": [1, 0, 0]},
      "events": [{"on": "death", "emitter": "b", "count": 3}])",
           R"("initial": {"velocity": [0, 1, 0]})"}));
  EXPECT_TRUE(played.run(0.09).drawn().empty());
  EXPECT_TRUE(near(played.run(0.02).drawn().at(0).position, {0.01F, 0, 0}));
  const std::vector<Sprite> children = played.run(0.59).drawn();
  ASSERT_EQ(children.size(), 3U);
  EXPECT_TRUE(near(children[0].position, {0.5F, 0.1F, 0}));
}

TEST(Drawing, FollowsTheTrueFlightBetweenStepsAndChangesNothing) {
  const std::string keys =
      R"("stepRate": 5, )" +
      emitters({burst(1) + R"("position": [0, 4.9, 0], "initial": {"lifetime": 9, "velocity": [1, 0, 0]},
      "modules": [{"type": "gravity"}, {"type": "collide", "bounce": 1}], "delay": 0.03)"});
  Played played(keys);
  played.run(0.03);
  for (int frame = 1; frame < 200; ++frame) {
    const float t = static_cast<float>(frame) / 100, fall = std::min(t, 2 - t);
    ASSERT_TRUE(near(played.run(0.01).drawn().at(0).position, {t, 4.9F * (1 - fall * fall), 0}, 1e-3)) << t;
  }
  Played watched(kFireworks);
  for (int frame = 0; frame < 288; ++frame) watched.run(1 / 144.0, 1).drawn();
  EXPECT_EQ(watched.hash(), Played(kFireworks).run(2).hash());
}

TEST(Drawing, IsStillAtTimeScaleZeroAndMovesOnEveryFrameAtATenth) {
  Played played(kFireworks);
  const auto same = [](const std::vector<Sprite>& a, const std::vector<Sprite>& b) {
    return std::ranges::equal(a, b, [](const Sprite& p, const Sprite& q) {
      return p.position == q.position && p.width == q.width && p.color == q.color;
    });
  };
  played.run(1.507).world.setTimeScale(played.handle, 0);
  std::vector<Sprite> last = played.drawn();
  ASSERT_GT(last.size(), 100U);
  EXPECT_TRUE(same(played.run(0.5).drawn(), last));
  played.world.setTimeScale(played.handle, 0.1);
  for (int frame = 0; frame < 30; ++frame) {
    const std::vector<Sprite> now = played.run(1 / 60.0).drawn();
    ASSERT_FALSE(same(now, last)) << frame;
    last = now;
  }
}

TEST(Drawing, ParticlesThatInheritTheVelocitySitOnTheEmitterAtAnyFractionOfAStep) {
  for (const std::string keys : {R"("initial": {"inheritVelocity": 1})", R"("space": "local")"}) {
    Played played(emitters({R"("spawners": [{"type": "rate", "rate": 500}, {"type": "burst", "count": 1}], )" + keys}));
    for (int frame = 1; frame <= 100; ++frame) {
      const std::vector<Sprite> sprites = played.run(1 / 143.0, 1, Vec3{30, 0, 0}).drawn();
      ASSERT_EQ(sprites.size(), 1U + 500 * frame / 143);
      for (const Sprite& sprite : sprites)
        ASSERT_TRUE(near(sprite.position, {30 * static_cast<float>(frame) / 143, 0, 0}, 2e-3)) << frame;
    }
  }
}

TEST(Drawing, AFastEmitterLeavesNoClumps) {
  for (const double fps : {9.0, 144.0}) {
    const std::vector<Particle> trail =
        Played(emitters({rate(1000) + R"("initial": {"lifetime": 5})"})).run(1, fps, Vec3{100, 0, 0}).particles();
    ASSERT_EQ(trail.size(), 1000U);
    for (std::size_t i = 0; i < trail.size(); ++i)
      ASSERT_NEAR(trail[i].position.x, 0.1 * static_cast<double>(i + 1), 1e-4);
  }
}

}  // namespace
}  // namespace motes::test
