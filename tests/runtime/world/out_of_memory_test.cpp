// A world comes through a failure at any allocation, and Budget::bytes covers all of it.
#include "arena.h"
#include "support/playing.h"

namespace motes::test {
namespace {

const std::string kBusy =
    R"("prewarm": 1.5, "parameters": {"p": {"type": "float", "default": 60}}, )" +
    emitters({R"("spawners": [{"type": "rate", "rate": {"param": "p"}}, {"type": "burst", "count": 9}], "capacity": 25,
        "initial": {"lifetime": {"min": 0.1, "max": 0.3}, "speed": 5, "spread": 180},
        "modules": [{"type": "collide", "shape": {"type": "instance"}}],
        "events": [{"on": "death", "emitter": "b", "count": 3, "signal": "pop"}, {"on": "distance", "emitter": "b", "spacing": 0.015}],
        "renderers": [{"type": "sprite"}, {"type": "trail", "lifetime": 0.1}])",
              R"("initial": {"lifetime": 0.05}, "renderers": [{"type": "mesh"}, {"type": "light"}])"});
const std::string kSolver =
    emitters({burst(40) + R"("shape": {"type": "sphere", "radius": 0.2}, "initial": {"lifetime": 0.4},
        "modules": [{"type": "fluid"}, {"type": "nbody", "gravity": 0.001}])"});
const std::string kSand =
    R"("grids": [{"name": "g", "size": [12, 12, 2],
        "fills": [{"material": "fire", "from": [0, 0, 0], "to": [11, 5, 1]}, {"material": "water", "from": [0, 6, 0], "to": [11, 8, 1]}],
        "reactions": [{"material": "fire", "touching": "water", "becomes": "steam", "emitter": "a", "signal": "hiss"}]}], )" +
    emitters({R"("initial": {"lifetime": 0.1}, "events": [{"on": "death", "material": "sand"}])"});

/// Calls everything that a game might. Nothing in it allocates but Motes, so that any failure is Motes's to survive.
void useEverything(World& world, DrawList& list, const Effect& effect, const LoadOptions* reloadWith) {
  const Camera camera = Camera::perspective({.eye = {0, 0, 9}}, 45, 1);
  const Handle first = world.play(effect, {.keep = true});
  world.extract(camera, list);
  const Collider floor;
  const Vec3 viewer;
  world.setColliders(first, {&floor, 1});
  world.setViewers({&viewer, 1});
  world.play(effect);
  for (const double seconds : {0.02, 0.03, 2.0, 0.01}) {
    world.spawn(first, 0, 3);
    world.update(seconds);
    world.extract(camera, list);
  }
  std::vector<Particle> particles;
  world.readParticles(first, 0, particles);
  std::ignore = world.bounds(first);
  std::ignore = world.hash(first);
  std::ignore = world.restore(world.snapshot(), {&effect, 1});
  std::ignore = world.restore(first, world.snapshot(first));
  world.seek(first, 0.1);
  if (reloadWith) std::ignore = world.reload(effect, *reloadWith);
  world.update(0.02);
  world.restart(first);
  world.update(0.02);
}

/// What was playing plays on, a new instance has its usual bits, and all the memory comes back.
void expectUsable(World& world, DrawList& list, const Effect& effect, std::uint64_t wantedHash) {
  const Handle fresh = world.play(effect, {.seed = 0, .prewarm = 0});
  ASSERT_TRUE(world.update(0.1));
  ASSERT_EQ(world.hash(fresh), wantedHash);
  ASSERT_TRUE(world.extract(Camera::perspective({.eye = {0, 0, 9}}, 45, 1), list));
  ASSERT_TRUE(world.restore(World().snapshot(), {}));
  ASSERT_EQ(world.stats().usedBytes, 0U);
}

void failEachAllocation(const std::string& keys, bool ofHeap, int threads = 1) {
  const std::string text = R"({"motes": 1, )" + keys + "}";
  const LoadOptions options{.files = [&](const std::string&, std::size_t) { return Result<std::string>(text); }};
  const Result<Effect> effect = loadEffect("test.json", options);
  if (!effect) GTEST_SKIP() << effect.error().message();
  const std::uint64_t wantedHash = Played(*effect, {}, {.prewarm = 0}).run(0.1).hash();
  for (const bool forGood : {false, true}) {
    for (std::size_t n = 0, used = 1; n < used; ++n) {
      Arena arena;
      {
        World world({.threads = threads, .memory = &arena});
        DrawList list(&arena);
        Failures& failures = ofHeap ? heapFailures : arena.failures;
        const std::size_t before = failures.count;
        failures.first = before + n;
        failures.end = forGood ? SIZE_MAX : before + n + 1;
        // A load takes thousands from the heap, which the next test goes through.
        useEverything(world, list, *effect, ofHeap ? nullptr : &options);
        failures.first = SIZE_MAX;
        used = failures.count - before;
        ASSERT_NO_FATAL_FAILURE(expectUsable(world, list, *effect, wantedHash)) << "allocation " << n;
      }
      ASSERT_EQ(arena.held, 0U) << "allocation " << n;
    }
  }
}

TEST(OutOfMemory, AnyOfTheGamesAllocationsMayFailWithParticles) { failEachAllocation(kBusy, false); }
TEST(OutOfMemory, AnyOfTheGamesAllocationsMayFailWithSolvers) { failEachAllocation(kSolver, false, 2); }
TEST(OutOfMemory, AnyOfTheGamesAllocationsMayFailWithSand) { failEachAllocation(kSand, false); }
TEST(OutOfMemory, AnyOnTheHeapMayFailWithParticles) { failEachAllocation(kBusy, true); }
TEST(OutOfMemory, AnyOnTheHeapMayFailWithSand) { failEachAllocation(kSand, true); }

TEST(OutOfMemory, AReloadThatFailsAnywhereLeavesTheOldEffectPlaying) {
  const std::string text =
      R"({"motes": 1, )" + emitters({burst(5) + R"("initial": {"lifetime": 9, "speed": 1})"}) + "}";
  const LoadOptions options{.files = [&](const std::string&, std::size_t) { return Result<std::string>(text); }};
  Played played(*loadEffect("test.json", options));
  const std::uint64_t hash = played.run(0.1).hash();
  std::size_t failed = 0;
  for (bool isReloaded = false; !isReloaded; ++failed) {
    heapFailures.first = heapFailures.count + failed;
    heapFailures.end = heapFailures.first + 1;
    isReloaded = static_cast<bool>(played.world.reload(played.effect, options));
    heapFailures.first = SIZE_MAX;
    ASSERT_EQ(played.hash(), hash) << failed;
  }
  EXPECT_GT(failed, 100U);
}

TEST(OutOfMemory, WithNoMemoryAtAllParticlesStillDieAndInstancesFinish) {
  Arena arena;
  World world({.memory = &arena});
  const Effect effect = effectOf(emitters({burst(20000) + R"("initial": {"lifetime": {"min": 0.1, "max": 0.5}},
      "events": [{"on": "death", "emitter": "b", "signal": "pop"}])",
                                           R"("initial": {"lifetime": 0.1})"}));
  Played reference(effect);
  const Handle handle = world.play(effect, {.seed = 0});
  world.update(0);
  arena.failures.first = 0;
  std::size_t finished = 0;
  for (int frame = 0; frame < 40; ++frame) {
    world.update(1 / 60.0);
    ASSERT_EQ(world.stats(handle, 0).alive, reference.run(1 / 60.0).alive()) << frame;
    finished += std::ranges::count(world.events(), Event::Type::Finished, &Event::type);
  }
  EXPECT_EQ(finished, 1U);
  EXPECT_EQ(world.stats().usedBytes, 0U);
  EXPECT_GT(world.stats().failedAllocations, 0U);
}

TEST(OutOfMemory, PlayingFromTheEventLoopLeavesTheEventsWhereTheyAre) {
  const Effect effect = effectOf(emitters({burst(1) + R"("initial": {"lifetime": 0})"}));
  World world;
  world.play(effect);
  world.update(0.1);
  const std::span<const Event> events = world.events();
  for (int i = 0; i < 100; ++i) world.play(effect);
  ASSERT_EQ(world.events().data(), events.data());
  world.update(0.1);
  EXPECT_EQ(world.events().size(), 100U);
}

const std::string kFlood =
    rate(60) + R"("initial": {"speed": 20}, "events": [{"on": "distance", "spacing": 0.001, "emitter": "a")";

TEST(Budget, BytesCoverAllOfAWorldWhichRecoversAfterAFlood) {
  constexpr std::size_t kBytes = 4 << 20;
  Arena arena;
  World world({.memory = &arena});
  world.setBudget({.bytes = kBytes});
  const Handle flood = world.play(effectOf(emitters({kFlood + R"(, "signal": "s"}])"})));
  for (int frame = 0; frame < 8; ++frame) world.update(1 / 60.0);
  EXPECT_GT(world.stats().birthsOverBudget, 0U);
  EXPECT_EQ(world.stats().bytes, arena.held);
  if (const Result<Effect> sand = tryEffect(R"("grids": [{"name": "g", "size": [2048, 2048, 1]}])")) {
    EXPECT_FALSE(world.play(*sand));
  }
  world.kill(flood);
  const Handle next = world.play(effectOf(emitters({burst(30000) + R"("delay": 0)"})));
  world.update(0);
  EXPECT_EQ(world.stats(next, 0).alive, 30000U);
  EXPECT_LE(arena.peak, kBytes);
}

TEST(Events, TakeMemoryForTheirParentsAndNotForEachOccurrence) {
  Arena arena;
  Played played(effectOf(emitters({kFlood + R"(}], "capacity": 5000)"})), {.memory = &arena});
  EXPECT_EQ(played.run(0.1).alive(), 5000U);
  EXPECT_GT(played.world.stats(played.handle, 0).dropped, 2000000U);
  EXPECT_LT(arena.peak, 5000U * 2000);
}

TEST(Events, SignalsPastTheLimitAreCountedAndReported) {
  Played played(emitters({burst(70000) + R"("events": [{"on": "birth", "signal": "pop"}])"}));
  const std::vector<Event>& events = played.run(0).events;
  ASSERT_EQ(events.size(), 65537U);
  EXPECT_EQ(events.back().type, Event::Type::SignalsDropped);
  EXPECT_EQ(events.back().count, 70000U - 65536);
  EXPECT_EQ(played.run(0.1).events.size(), 65537U);
}

}  // namespace
}  // namespace motes::test
