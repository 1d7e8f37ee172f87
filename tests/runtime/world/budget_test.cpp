// Memory, budgets, detail and costs.
#include "arena.h"
#include "base/jobs.h"
#include "support/playing.h"

namespace motes::test {
namespace {

TEST(Memory, AThousandSteadyFramesAllocateNothing) {
  const Effect shot =
      effectOf(emitters({burst(30) + R"("initial": {"lifetime": {"min": 0.2, "max": 0.5}, "speed": 3, "spread": 180},
      "events": [{"on": "death", "emitter": "b", "count": 3, "signal": "pop"}], "renderers": [{"type": "sprite"}, {"type": "trail"}])",
                         R"("initial": {"lifetime": 0.3})"}));
  const Effect stream = effectOf(emitters({rate(2000) + R"("initial": {"speed": 1})"}));
  Arena memory;
  {
    World world({.memory = &memory});
    DrawList list;
    const Handle fountain = world.play(stream);
    std::size_t finished = 0;
    const auto frames = [&](int count) {
      for (int frame = 0; frame < count; ++frame) {
        if (frame % 5 == 0) world.play(shot, {.seed = frame % 50});
        world.move(fountain, {.position = {static_cast<float>(frame % 2), 0, 0}});
        world.spawn(fountain, 0, 2);
        world.update(1 / 50.0);
        world.extract(Camera::perspective({.eye = {0, 0, 30}}, 45, 1), list);
        for (const Event& event : world.events()) finished += event.type == Event::Type::Finished ? 1 : 0;
      }
    };
    frames(400);
    const std::size_t before = memory.failures.count + heapFailures.count;
    frames(1000);
    EXPECT_EQ(memory.failures.count + heapFailures.count, before);
    EXPECT_GT(finished, 250U);
    EXPECT_GT(list.sprites().size(), 2000U);
  }
  EXPECT_GT(memory.peak, 0U);
  EXPECT_EQ(memory.held, 0U);
}

TEST(Memory, FollowsTheLivingAndCanBeReservedAndTrimmed) {
  Played played(emitters(
      {burst(100000) +
       R"("capacity": 16777216, "initial": {"lifetime": {"min": 1, "max": 2}, "speed": 5, "spread": 20}, "modules": [{"type": "gravity"}])"}));
  played.world.reserve(6 << 20);
  const std::size_t reserved = played.world.stats().poolBytes;
  EXPECT_GE(reserved, 6U << 20U);
  EXPECT_LE(played.run(0.5).world.stats(played.handle, 0).bytes, 48U * 100000);
  EXPECT_LE(played.world.stats().poolBytes, reserved + (1 << 17));
  played.run(2).world.trim();
  EXPECT_LT(played.world.stats().poolBytes, 1U << 16U);
}

TEST(Memory, BirthsPastTheLimitOrTheHostsMemoryAreDroppedAndReported) {
  const Effect effect = effectOf(emitters({burst(100000) + R"("delay": 0)"}));
  Arena memory;
  memory.limit = 2 << 20;
  Played limited(effect), starved(effect, {.memory = &memory});
  limited.world.setBudget({.bytes = 1 << 20});
  for (Played* played : {&limited, &starved}) {
    played->world.update(0);
    const EmitterStats stats = played->world.stats(played->handle, 0);
    EXPECT_GT(stats.alive, 15000U);
    EXPECT_GT(stats.dropped, 50000U);
    EXPECT_EQ(stats.alive + stats.dropped, 100000U);
    EXPECT_EQ(played->world.stats().birthsOverBudget, stats.dropped);
  }
  EXPECT_LE(limited.world.stats().poolBytes, 1U << 20U);
}

TEST(Memory, RunningOutInAJobNeverUnwindsThroughTheHostsJobSystem) {
  int returned = 0;
  const Jobs jobs(3, [&](int count, const std::function<void(int)>& job) {
    for (; returned < count; ++returned) job(returned);
  });
  EXPECT_THROW(jobs.forEach(9, [](int, std::size_t) { throw std::bad_alloc(); }), std::bad_alloc);
  EXPECT_EQ(returned, 3);
}

TEST(Budget, TheLeastImportantAndThenTheOldestGoFirst) {
  const Effect effect = effectOf(emitters({burst(100) + R"("delay": 0)"}));
  World world;
  world.setBudget({.particles = 250});
  const std::array<Handle, 4> handles = {world.play(effect, {.priority = 1}), world.play(effect), world.play(effect),
                                         world.play(effect, {.priority = -1})};
  world.update(0.1);
  EXPECT_EQ(world.particleCount(), 200U);
  ASSERT_EQ(world.events().size(), 2U);
  EXPECT_EQ(world.events()[0].type, Event::Type::OverBudget);
  EXPECT_EQ(world.events()[0].instance, handles[1]);
  EXPECT_EQ(world.events()[1].instance, handles[3]);
}

TEST(Budget, AFadingTrailIsNotKilledForNothing) {
  World world;
  world.setBudget({.particles = 50});
  const Handle trail = world.play(effectOf(emitters(
      {burst(1) + R"("initial": {"lifetime": 0.2, "speed": 5}, "renderers": [{"type": "trail", "lifetime": 2}])"})));
  world.update(0.5);
  const Handle large = world.play(effectOf(emitters({burst(100) + R"("delay": 0)"})));
  world.update(0.1);
  EXPECT_FALSE(world.isAlive(large));
  EXPECT_TRUE(world.isAlive(trail));
}

TEST(Budget, NothingDiesForABurstThatCannotFit) {
  World world;
  world.setBudget({.particles = 250});
  const Handle small = world.play(effectOf(emitters({burst(100) + R"("delay": 0)"})));
  const Handle huge = world.play(effectOf(emitters({burst(300) + R"("delay": 0)"})), {.priority = 1});
  world.update(0.1);
  EXPECT_TRUE(world.isAlive(small));
  EXPECT_FALSE(world.isAlive(huge));
}

TEST(Budget, NothingDiesForAStreamThatWillOutgrowIt) {
  Played old(emitters({burst(600) + R"("initial": {"lifetime": 99})"}));
  old.world.setBudget({.particles = 1000});
  const Handle hog = old.world.play(effectOf(emitters({rate(1000) + R"("initial": {"lifetime": 3})"})));
  EXPECT_EQ(old.run(5).alive(), 600U);
  EXPECT_EQ(old.world.particleCount(), 600U);
  ASSERT_EQ(old.events.size(), 1U);
  EXPECT_EQ(std::pair(old.events[0].type, old.events[0].instance), std::pair(Event::Type::Suspended, hog));

  old.world.setBudget({});
  EXPECT_EQ(old.run(4).world.particleCount(), 3600U);
}

TEST(Budget, NothingDiesForBurstsChildrenOrMortalsThatOutgrowIt) {
  const std::string longLived = R"("initial": {"lifetime": 3})";
  for (const std::string& hog : {
           emitters({R"("spawners": [{"type": "burst", "count": 50, "cycles": 50, "interval": 0.05}], )" + longLived}),
           emitters({rate(30) + R"("events": [{"on": "death", "emitter": "b", "count": 50}])", longLived}),
           emitters({rate(1000) + longLived + R"(, "modules": [{"type": "kill", "position": [0, -50, 0]}])"}),
       }) {
    Played old(emitters({burst(600) + R"("initial": {"lifetime": 99})"}));
    old.world.setBudget({.particles = 1000});
    old.world.play(effectOf(hog));
    EXPECT_EQ(old.run(5).alive(), 600U) << hog;
  }
}

TEST(Budget, AnEndlessEffectComesBackOnceItNeedsLess) {
  Played flare(emitters({R"("spawners": [{"type": "rate", "rate": {"expr": "time < 1 ? 5000 : 50"}}])"}));
  flare.world.setBudget({.particles = 2000});
  EXPECT_NEAR(flare.run(4).world.particleCount(), 50, 1);

  Played dimmed(R"("parameters": {"r": {"type": "float", "default": 5000}}, )" +
                emitters({R"("spawners": [{"type": "rate", "rate": {"param": "r"}}])"}));
  dimmed.world.setBudget({.particles = 2000});
  dimmed.world.play(effectOf(emitters({burst(1000) + R"("initial": {"lifetime": 99})"})));
  EXPECT_EQ(dimmed.run(1).world.particleCount(), 1000U);
  dimmed.world.setParameter(dimmed.handle, "r", 50.F);
  EXPECT_NEAR(dimmed.run(2).world.particleCount(), 1050, 1);
}

TEST(Budget, AnEndlessEffectWaitsUnseenAndComesBackWhole) {
  const std::string keys = emitters({rate(100) + R"("delay": 0)", burst(3) + R"("initial": {"lifetime": 1e6})"});
  Played torch(keys);
  torch.world.setBudget({.particles = 250});
  torch.run(2).world.play(effectOf(emitters({burst(200) + R"("delay": 0)"})));
  EXPECT_EQ(torch.run(0.5).drawn().size(), 200U);
  EXPECT_FALSE(torch.world.bounds(torch.handle));
  EXPECT_FALSE(torch.world.spawn(torch.handle, 0, 1));
  ASSERT_TRUE(torch.world.restore(torch.handle, torch.world.snapshot(torch.handle)));

  EXPECT_EQ(torch.run(1).drawn().size(), 103U);
  EXPECT_EQ(torch.hash(), Played(keys).run(torch.world.time(torch.handle)).hash());
  std::erase_if(torch.events, [&](const Event& event) { return event.instance != torch.handle; });
  EXPECT_TRUE(
      std::ranges::equal(torch.events, std::array{Event::Type::Suspended, Event::Type::Resumed}, {}, &Event::type));
}

TEST(Budget, OneThatIsStoppedWhileSuspendedFinishes) {
  Played played(emitters({rate(100) + R"("delay": 0)"}));
  played.world.setBudget({.particles = 50});
  played.run(1).world.stop(played.handle);
  EXPECT_EQ(played.run(0.1).events.back().type, Event::Type::Finished);
}

TEST(Budget, DistanceAndQualityThinBirthsOut) {
  const auto aliveAt = [](float distance, Quality quality) {
    Played played(emitters({rate(1000) + R"("lod": [10, 30], "quality": "medium", "initial": {"lifetime": 9})"}));
    played.world.setBudget({.quality = quality});
    played.world.setViewers(std::array{Vec3{0, 0, 500}, Vec3{distance, 0, 0}});
    return played.run(2).alive();
  };
  EXPECT_EQ(aliveAt(9, Quality::Medium), 2000U);
  EXPECT_NEAR(aliveAt(25, Quality::High), 500, 20);
  EXPECT_EQ(aliveAt(31, Quality::High), 0U);
  EXPECT_EQ(aliveAt(0, Quality::Low), 0U);
}

TEST(Budget, TimeIsMeasuredOnlyWhenAskedFor) {
  const Effect effect = effectOf(kFireworks);
  Played profiled(effect, {.profile = true}), plain(effect);
  EXPECT_GT(profiled.run(2).world.stats(profiled.handle, 1).seconds, 0);
  EXPECT_EQ(plain.run(2).world.stats(plain.handle, 1).seconds, 0);
}

}  // namespace
}  // namespace motes::test
