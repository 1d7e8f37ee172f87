// Which births take place by default: capacity, depth and repeated bursts.
#include "support/playing.h"
#include "support/text.h"

namespace motes::test {
namespace {

std::uint64_t dropped(const Played& played, int emitter = 0) {
  return played.world.stats(played.handle, emitter).dropped;
}

TEST(Capacity, ByDefaultIsAllThatIsAskedFor) {
  Played played(emitters({rate(50000) + R"("initial": {"lifetime": 4}, "events": [{"on": "birth", "emitter": "b"}])",
                          R"("initial": {"lifetime": 4})"}));
  played.run(3.9).world.spawn(played.handle, 0, 200000);
  EXPECT_EQ(played.run(1 / 60.0).alive(1), 395833U);
  EXPECT_EQ(dropped(played) + dropped(played, 1), 0U);
}

TEST(Capacity, ByDefaultFitsAnEmitterThatSplitsButBoundsAChainReaction) {
  Played splitting(emitters({burst(150000) + R"("initial": {"lifetime": 0.1},
      "events": [{"on": "death", "emitter": "a", "count": 2, "maxDepth": 1}])"}));
  EXPECT_EQ(splitting.run(0.15).alive(), 300000U);
  Played runaway(emitters({burst(1) + R"("events": [{"on": "birth", "emitter": "a", "count": 2, "maxDepth": 1000}])"}));
  EXPECT_EQ(runaway.run(0).alive(), 100000U);
  EXPECT_GT(dropped(runaway), 0U);
}

TEST(Capacity, OfAnEmitterThatNamesItselfFitsWhatTheGameAsksFor) {
  const std::string again = R"("events": [{"on": "death", "emitter": "a", "maxDepth": 1}])";
  Played raised(R"("parameters": {"n": {"type": "float", "default": 10}}, )" +
                emitters({R"("spawners": [{"type": "burst", "count": {"param": "n"}}], )" + again}));
  raised.world.setParameter(raised.handle, "n", 195000.F);
  raised.world.spawn(raised.handle, 0, 150000);
  EXPECT_EQ(raised.run(1 / 60.0).alive(), 345000U);
  Played brief(emitters({burst(50000) + R"("initial": {"lifetime": 0}, )" + again}));
  EXPECT_EQ(brief.run(0).world.stats(brief.handle, 0).spawned, 100000U);
}

TEST(Capacity, BoundsAChainReactionThatTheGameSetsOff) {
  Played played(
      R"("parameters": {"n": {"type": "float", "default": 0}}, )" +
      emitters({R"("events": [{"on": "birth", "emitter": "a", "count": {"param": "n"}, "maxDepth": 1000}])"}));
  played.world.setParameter(played.handle, "n", 2.F);
  played.world.spawn(played.handle, 0, 1);
  EXPECT_EQ(played.run(1 / 60.0).alive(), 100000U);
}

TEST(Occurrences, PastTheLimitOfAStepAreCountedAsDropped) {
  Played played(emitters({burst(1) + R"("initial": {"speed": 100},
      "events": [{"on": "distance", "spacing": 0.002, "emitter": "b", "count": 2}])",
                          R"("initial": {"lifetime": 9})"}));
  played.run(0.51).drawn();
  played.run(0.6);
  EXPECT_EQ(played.alive(1), 2U * 60 * 256);
  EXPECT_NEAR(played.alive(1) + dropped(played, 1), 100000, 4);
}

TEST(Capacity, LivesShorterThanAStepTakeNoRoom) {
  for (const std::string lifetime : {"0.001", R"({"min": 0.0005, "max": 0.0015})", R"({"param": "life"})"}) {
    const std::string keys = R"("parameters": {"life": {"type": "float", "default": 0.001}}, )";
    const std::string emitter =
        joined(rate(100000), R"("events": [{"on": "death", "emitter": "b"}], "initial": {"lifetime": )", lifetime, "}");
    Played limited(keys + emitters({joined(emitter, R"(, "capacity": 160)"), R"("delay": 0)"}));
    Played free(keys + emitters({emitter, R"("delay": 0)"}));
    EXPECT_EQ(limited.run(0.2).hash(), free.run(0.2).hash()) << lifetime;
    EXPECT_EQ(dropped(limited), 0U);
  }
  // With too little room, those that are alive at the step are still the ones that get it.
  Played tight(emitters({rate(100000) + R"("capacity": 10, "initial": {"lifetime": 0.001})"}));
  EXPECT_EQ(tight.run(0.2).alive(), 10U);
}

TEST(Capacity, TheEarliestOfManyOccurrencesGetIt) {
  const auto children = [](const std::string& capacity) {
    Played played(emitters({burst(3) + R"("initial": {"speed": {"min": 5, "max": 9}},
        "events": [{"on": "distance", "emitter": "b", "spacing": 0.002, "count": 2, "probability": 0.5}])",
                            capacity + R"("initial": {"size": {"expr": "index"}})"}));
    std::vector<Particle> found = played.run(1 / 60.0).particles(1);
    std::ranges::sort(found, {}, &Particle::size);
    return std::pair(found, dropped(played, 1));
  };
  const auto [all, noneDropped] = children("");
  const auto [some, someDropped] = children(R"("capacity": 50, )");
  ASSERT_GT(all.size(), 100U);
  EXPECT_TRUE(std::ranges::is_sorted(all, std::greater(), &Particle::age));
  EXPECT_TRUE(std::ranges::equal(some, std::span(all).first(50), {}, &Particle::id, &Particle::id));
  EXPECT_EQ(someDropped, all.size() - 50 + noneDropped);
}

TEST(Depth, IsLimitedByDefaultOnlyWhereAnEventLeadsBack) {
  const auto passOn = [](char to) {
    return R"("initial": {"lifetime": 0.1}, "events": [{"on": "death", "emitter": ")" + std::string(1, to) + "\"}]";
  };
  Played chain(emitters(
      {burst(1) + passOn('b'), passOn('c'), passOn('d'), passOn('e'), passOn('f'), passOn('g'), R"("delay": 0)"}));
  EXPECT_EQ(chain.run(1).alive(6), 1U);
  Played ring(emitters({burst(1) + passOn('b'), passOn('c'), passOn('a')}));
  EXPECT_EQ(ring.run(0.45).alive(1), 1U);
  EXPECT_EQ(ring.run(0.1).world.particleCount(), 0U);
}

TEST(Depth, AParticleWithNoLifetimeThatSpawnsItselfCostsABoundedStep) {
  for (const char* count : {"1", "2", "1000"}) {
    Played played(emitters({burst(100) + R"("initial": {"lifetime": 0},
        "events": [{"on": "death", "emitter": "a", "maxDepth": 1000, "count": )" +
                            count + "}]"}));
    EXPECT_EQ(played.run(0).world.stats(played.handle, 0).spawned, 16384U) << count;
  }
}

TEST(Bursts, WithNoIntervalDrawEachCycleAnew) {
  const Effect effect =
      effectOf(emitters({R"("spawners": [{"type": "burst", "count": {"min": 0, "max": 100}, "cycles": 100}])"}));
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    // The sum's standard deviation is 289. One draw for all would have 2,887.
    EXPECT_NEAR(Played(effect, {}, {.seed = seed}).run(0).alive(), 5000, 1000) << seed;
  }
  EXPECT_EQ(Played(emitters({R"("spawners": [{"type": "burst", "count": 7, "cycles": 3}])"})).run(0).alive(), 21U);
}

}  // namespace
}  // namespace motes::test
