// Runs: their clocks, what they take from their parents, and how they end.
#include <gtest/gtest.h>

#include <set>

#include "support/playing.h"

namespace motes::test {
namespace {

/// One particle from the origin at 2 m/s along x, that lives for a second.
std::string comet(const std::string& event, const std::string& more = R"("modules": [])") {
  return burst(1) +
         R"("initial": {"lifetime": 1, "velocity": [2, 0, 0], "size": 1}, "renderers": [], "events": [{"on": "birth", "play": "b", )" +
         event + "}], " + more;
}

const std::string kMoon = burst(1) + R"("space": "local", "initial": {"lifetime": 9, "offset": [0, 1, 0], "size": 1})";
const std::string kGrowing = R"("modules": [{"type": "size", "value": {"curve": [[0, 2], [1, 4]]}},
    {"type": "color", "value": {"gradient": [[0, [1, 0, 0, 1]], [1, [0, 0, 1, 1]]]}}, {"type": "spin", "speed": 180}])";

bool hasFinished(const Played& played) {
  return std::ranges::count(played.events, Event::Type::Finished, &Event::type) > 0;
}

TEST(Runs, EachHasItsOwnClockAndIndex) {
  Played played(
      emitters({R"("spawners": [{"type": "burst", "count": 1, "cycles": 2, "interval": 0.333}], "renderers": [],
                             "events": [{"on": "birth", "play": "b"}])",
                rate(10) + R"json("delay": 0.25, "duration": 0.5,
                             "initial": {"lifetime": 9, "offset": {"expr": "vec3(index, time, 0)"}})json"}));
  EXPECT_EQ(played.run(0.3).alive(1), 0U);
  std::vector<Particle> all = played.run(2.7).particles(1);
  ASSERT_EQ(all.size(), 10U);
  std::ranges::sort(all, {}, [](const Particle& each) { return std::pair(each.position.x, -each.age); });
  for (int i = 0; i < 10; ++i) {
    const int index = i / 2;
    const float time = 0.1F * static_cast<float>(index + 1);
    EXPECT_TRUE(near(all[i].position, {static_cast<float>(index), time, 0})) << i;
    EXPECT_NEAR(all[i].age, 3 - 0.25 - time - 0.333 * (i % 2), 1e-4) << i;
  }
  EXPECT_EQ(played.world.particleCount(), 10U);
}

TEST(Runs, AFastRateIsSpreadThroughEachStep) {
  Played played(emitters({comet(R"("attach": true)"), rate(30000) + R"("initial": {"lifetime": 9})"}));
  std::vector<Particle> all = played.run(0.1).particles(1);
  ASSERT_EQ(all.size(), 3000U);
  std::ranges::sort(all, {}, [](const Particle& each) { return each.position.x; });
  for (std::size_t i = 0; i < all.size(); i += 37)
    EXPECT_NEAR(all[i].position.x, 2.0 * static_cast<double>(i + 1) / 30000, 1e-5);
}

TEST(Runs, ALoopKeepsItsBeatAfterHours) {
  Played played(
      R"("stepRate": 4, )" +
      emitters(
          {burst(1) + R"("renderers": [], "events": [{"on": "birth", "play": "b"}])",
           R"json("duration": 0.7, "loop": true, "spawners": [{"type": "burst", "count": 1, "cycles": 2, "interval": 0.3}],
         "initial": {"lifetime": 0.69, "size": {"expr": "1 + time"}})json"}));
  played.run(7000.5, 0.001);
  EXPECT_EQ(played.world.stats(played.handle, 1).spawned, 20002U);
  for (const Particle& each : played.particles(1)) EXPECT_NEAR(each.size + each.age, 1.5, 2e-3);
}

TEST(Runs, AnUnattachedRunStaysInItsParentsSpace) {
  for (const bool isLocal : {false, true}) {
    Played played(emitters({comet(R"("count": 1)", isLocal ? R"("space": "local")" : R"("space": "world")"), kMoon}));
    EXPECT_TRUE(near(played.run(2, 60, Vec3{0, 0, 3}).only(1).position, {0, 1, isLocal ? 6.F : 0.F}));
  }
}

TEST(Runs, AnAttachedRunIsDrawnWithItsParentBetweenSteps) {
  Played played(R"("stepRate": 10, )" +
                emitters({comet(R"("attach": true)", R"("modules": [{"type": "gravity"}])"), kMoon}));
  for (const float time : {0.03F, 0.36F, 0.95F, 1.04F, 2.F}) {
    played.world.update(time - played.world.time(played.handle));
    const float flown = std::min(time, 1.F);
    EXPECT_TRUE(near(played.drawn().at(0).position, {2 * flown, 1 - 4.9F * flown * flown, 0})) << time;
  }
}

TEST(Runs, TakesRotationScaleAndColourLiveOrAsAtBirth) {
  const auto moonWith = [](const std::string& how) {
    const std::string taken = R"("attach": true, "parentRotation": ")" + how + R"(", "parentScale": ")" + how +
                              R"(", "parentColor": ")" + how + '"';
    return Played(emitters({comet(taken, kGrowing), kMoon})).run(0.5).only(1);
  };
  const Particle none = moonWith("none"), birth = moonWith("birth"), live = moonWith("live");
  EXPECT_TRUE(near(none.position, {1, 1, 0}));
  EXPECT_EQ(std::pair(none.size, none.color), std::pair(1.F, Color{}));
  EXPECT_TRUE(near(birth.position, {1, 2, 0}));
  EXPECT_EQ(std::pair(birth.size, birth.color), std::pair(2.F, Color{1, 0, 0, 1}));
  EXPECT_TRUE(near(live.position, {-2, 0, 0}));
  EXPECT_TRUE(near({live.size, live.color.r, live.color.b}, {3, 0.5F, 0.5F}));
}

TEST(Runs, CanPointAlongTheSurfaceThatWasHit) {
  Played played(emitters({burst(1) + R"("initial": {"velocity": [4, 0, 0]}, "renderers": [],
      "modules": [{"type": "collide", "position": [2, 0, 0], "shape": {"type": "plane", "normal": [-1, 0, 0]}}],
      "events": [{"on": "collision", "play": "b", "inheritNormal": true}])",
                          kMoon}));
  EXPECT_TRUE(near(played.run(1).only(1).position, {1, 0, 0}, 1e-3));
}

TEST(Runs, AttachToAnyDepthWhateverTheOrderOfEmitters) {
  const auto limb = [](const char* next) {
    return burst(1) +
           R"("space": "local", "initial": {"lifetime": 9, "velocity": [1, 0, 0]}, "events": [{"on": "birth", "attach": true, "play": ")" +
           next + "\"}]";
  };
  EXPECT_TRUE(near(Played(emitters({kMoon, limb("a"), limb("b"), limb("c")})).run(2).only(0).position, {6, 1, 0}));

  Played recursive(emitters({comet(R"("attach": true)"), limb("b")}));
  std::multiset<float> reached;
  for (const Particle& each : recursive.run(0.5).particles(1)) reached.insert(std::round(each.position.x * 10));
  EXPECT_EQ(reached, (std::multiset<float>{15, 20, 25, 30}));
}

TEST(Runs, ParentsWithTheSameIdInTwoEmittersKeepTheirOwnRuns) {
  const std::string other =
      burst(1) + R"("initial": {"velocity": [0, 0, 2]}, "events": [{"on": "birth", "play": "b", "attach": true}])";
  std::vector<Particle> moons = Played(emitters({comet(R"("attach": true)"), kMoon, other})).run(0.5).particles(1);
  ASSERT_EQ(moons.size(), 2U);
  std::ranges::sort(moons, {}, [](const Particle& each) { return each.position.x; });
  EXPECT_TRUE(near(moons[0].position, {0, 1, 1}));
  EXPECT_TRUE(near(moons[1].position, {1, 1, 0}));
}

TEST(Runs, ThoseOfOneParentEachTakeWhatTheirEventSays) {
  Played played(emitters({burst(40) + R"json("renderers": [],
      "initial": {"velocity": [2, 0, 0], "size": 3, "offset": {"expr": "vec3(0, 0, index)"}},
      "events": [{"on": "birth", "play": "b", "attach": true}, {"on": "birth", "play": "c", "attach": true},
                 {"on": "birth", "play": "d", "attach": true, "parentScale": "live"}])json",
                          kMoon, kMoon, kMoon}));
  played.run(0.5);
  for (const int emitter : {1, 2, 3}) {
    std::vector<Particle> moons = played.particles(emitter);
    ASSERT_EQ(moons.size(), 40U);
    std::ranges::sort(moons, {}, [](const Particle& each) { return each.position.z; });
    for (std::size_t i = 0; i < moons.size(); ++i)
      EXPECT_TRUE(near(moons[i].position, {1, emitter == 3 ? 3.F : 1.F, static_cast<float>(i)})) << emitter << ' ' << i;
  }
}

TEST(Runs, CanEndWithTheParent) {
  Played played(emitters({comet(R"("attach": true, "endWithParent": true)"), kMoon}));
  EXPECT_EQ(played.run(0.95).alive(1), 1U);
  EXPECT_EQ(played.run(0.05).alive(1), 0U);
  EXPECT_TRUE(hasFinished(played.run(0.1)));
}

TEST(Runs, AParentCanWaitForItsRun) {
  Played played(
      emitters({comet(R"("attach": true, "wait": true)"), rate(2) + R"("duration": 2, "initial": {"lifetime": 0.2})"}));
  EXPECT_TRUE(near(played.run(2.1).only(0).position, {4.2F, 0, 0}));
  EXPECT_TRUE(near(played.only(1).position, {4, 0, 0}));
  EXPECT_TRUE(hasFinished(played.run(0.2)));
}

TEST(Runs, WhatLivesForEverEndsWithItsParentOrAStop) {
  const std::string lasting = burst(1) + R"("initial": {"lifetime": 0.1, "forever": true})";
  Played attached(emitters({comet(R"("attach": true)"), lasting})), alone(emitters({lasting}));
  EXPECT_EQ(attached.run(0.9).alive(1), 1U);
  EXPECT_TRUE(hasFinished(attached.run(0.2)));
  EXPECT_EQ(alone.run(50, 1).alive(), 1U);
  alone.world.stop(alone.handle);
  EXPECT_TRUE(hasFinished(alone.run(0.1)));
}

TEST(Runs, AStopEndsEndlessRunsAndLetsOthersPlayWhole) {
  const std::string thrower = burst(1) + R"("events": [{"on": "birth", "play": "b"}, {"on": "death", "play": "c"}])";
  Played played(emitters({thrower, rate(10) + R"("initial": {"lifetime": 0.2})",
                          rate(10) + R"("duration": 1, "initial": {"lifetime": 0.2})"}));
  played.run(0.55).world.stop(played.handle);
  EXPECT_TRUE(hasFinished(played.run(2)));
  EXPECT_EQ(played.world.stats(played.handle, 1).spawned, 5U);
  EXPECT_EQ(played.world.stats(played.handle, 2).spawned, 10U);
}

TEST(Runs, AfterAStopAnAttachedRunGoesOnUnlessItsParentWaitsForIt) {
  for (const bool waits : {false, true}) {
    Played played(emitters({comet(waits ? R"("attach": true, "wait": true)" : R"("attach": true)"),
                            rate(9.5) + R"("initial": {"lifetime": 0.2})"}));
    played.run(0.5).world.stop(played.handle);
    EXPECT_TRUE(hasFinished(played.run(1)));
    EXPECT_EQ(played.world.stats(played.handle, 1).spawned, waits ? 4U : 9U);
  }
}

TEST(Runs, EventsThatCannotDoAsTheySayGetAWarning) {
  const auto warnedAt = [](const std::string& event) {
    const Effect effect = effectOf(emitters({burst(1) + R"("events": [{"on": "death", )" + event + "}]"}));
    return effect.warnings().size() == 1 ? effect.warnings()[0].pointer : "not one warning";
  };
  EXPECT_EQ(warnedAt(R"("play": "a")"), "/emitters/0/events/0/play");
  EXPECT_EQ(warnedAt(R"("emitter": "a", "attach": true)"), "/emitters/0/events/0/attach");
}

TEST(Runs, EachHasItsOwnRibbon) {
  Played played(emitters(
      {burst(2) +
           R"json("renderers": [], "initial": {"velocity": [1, 0, 0], "offset": {"expr": "vec3(0, index * 5, 0)"}},
                            "events": [{"on": "birth", "play": "b", "attach": true}])json",
       rate(10) + R"("renderers": [{"type": "ribbon"}])"}));
  DrawList list;
  played.run(0.5).world.extract(Camera::perspective({.eye = {0, 0, 50}}, 45, 1), list);
  ASSERT_EQ(list.sprites().size(), 8U);
  for (const Sprite& segment : list.sprites()) {
    const auto first = static_cast<std::size_t>(segment.frame);
    EXPECT_FLOAT_EQ(list.ribbonPoints()[first].position.y, list.ribbonPoints()[first + 1].position.y);
  }
}

TEST(Runs, SignalsComeFromWhereTheRunIs) {
  Played played(emitters({comet(R"("attach": true)"), burst(1) + R"("space": "local",
      "initial": {"lifetime": 0.51, "offset": [0, 1, 0]}, "events": [{"on": "death", "signal": "pop"}])"}),
                {.position = {0, 0, 7}});
  const Event signal = played.run(0.6).events.at(0);
  EXPECT_TRUE(near(signal.position, {1.02F, 1, 7}));
  EXPECT_TRUE(near(signal.velocity, {2, 0, 0}));
}

TEST(Runs, KeepTheirPlaceWhenTheInstanceTravelsFar) {
  Played played(emitters({comet(R"("count": 1)"), kMoon}));
  EXPECT_TRUE(near(played.run(3, 60, Vec3{1000, 0, 0}).only(1).position, {0, 1, 0}, 1e-3));
}

const std::string kVolley = emitters(
    {rate(9) + R"("initial": {"lifetime": {"min": 0.3, "max": 0.8}, "speed": 5, "spread": 60},
    "modules": [{"type": "noise"}], "events": [{"on": "birth", "play": "b", "attach": true, "parentScale": "live"},
                                               {"on": "death", "play": "c", "count": 2}, {"on": "birth", "play": "c", "wait": true}])",
     rate(31) +
         R"("space": "local", "initial": {"lifetime": 0.4, "speed": 1, "spread": 180}, "renderers": [{"type": "trail", "lifetime": 0.1}])",
     R"("duration": 0.5, "spawners": [{"type": "rate", "rate": {"min": 5, "max": 50}}], "initial": {"lifetime": 0.3, "speed": 1, "spread": 180})"});

TEST(Runs, ALongFrameIsSkippedToTheSameBits) {
  const Effect effect =
      effectOf(R"("stepRate": 20, )" + std::string(kVolley).replace(kVolley.find(R"(, "wait": true)"), 14, ""));
  Played stepped(effect), jumped(effect);
  EXPECT_EQ(jumped.run(30, 0.01).hash(), stepped.run(30, 20).hash());
  EXPECT_LT(jumped.world.stats(jumped.handle, 1).spawned * 3, stepped.world.stats(stepped.handle, 1).spawned);
}

TEST(Runs, ASnapshotHoldsThem) {
  Played straight(kVolley), restored(kVolley, {.seed = 9});
  ASSERT_TRUE(restored.world.restore(restored.handle, straight.run(1.37, 47).world.snapshot(straight.handle)));
  EXPECT_EQ(restored.drawn().size(), straight.drawn().size());
  EXPECT_EQ(restored.run(1).hash(), straight.run(1, 13).hash());
}

TEST(Runs, ManyInstancesShareBatchesWithoutMixingTheirHosts) {
  Played played(kVolley);
  for (std::uint32_t seed = 1; seed < 20; ++seed)
    played.world.play(played.effect, {.position = {9, 0, 0}, .seed = seed});
  EXPECT_EQ(played.run(1).hash(), Played(kVolley).run(1).hash());
}

TEST(Emitters, MoveAndTurnAlongCurves) {
  Played played(emitters({rate(7) + R"("duration": 2, "position": {"curve": [[0, [0, 0, 0]], [1, [6, 0, 0]]]},
      "rotation": {"curve": [[0, [0, 0, 0]], [1, [0, 0, 90]]], "over": "time"},
      "initial": {"lifetime": 9, "offset": [0, 1, 0]})"}));
  const std::vector<Particle> all = played.run(1).particles();
  ASSERT_EQ(all.size(), 7U);
  for (const Particle& each : all) {
    const float born = 1 - each.age, angle = born * 1.5707964F;
    EXPECT_TRUE(near(each.position, {3 * born - std::sin(angle), std::cos(angle), 0}));
  }
}

}  // namespace
}  // namespace motes::test
