// What a game does with handles, and the faults that users of other particle systems have met.
#include <gmock/gmock.h>

#include <limits>

#include "support/playing.h"

namespace motes::test {
namespace {

const std::string kStream = emitters({rate(1000) + R"("initial": {"lifetime": 9})"});
const std::string kOneShot = emitters({burst(10) + R"("initial": {"lifetime": 2})"});

std::size_t countAt(const std::vector<Sprite>& sprites, float x) {
  return std::ranges::count_if(sprites, [&](const Sprite& sprite) { return std::abs(sprite.position.x - x) < 1e-3; });
}

TEST(Control, StopMoveAndResumeLeavesNothingAtTheOldPlaceOrOnTheWay) {
  for (const int framesStopped : {0, 1, 9}) {
    for (const bool moveFirst : {true, false}) {
      Played played(kStream);
      played.run(0.507).world.stop(played.handle);
      if (moveFirst) played.world.move(played.handle, {.position = {50, 0, 0}});
      for (int frame = 0; frame < framesStopped; ++frame) played.run(0.011);
      played.world.resume(played.handle);
      if (!moveFirst) played.world.move(played.handle, {.position = {50, 0, 0}});
      const std::vector<Sprite> sprites = played.run(0.5, 47).drawn();
      EXPECT_LE(countAt(sprites, 0), 507U);
      EXPECT_GE(countAt(sprites, 50), 500U);
      EXPECT_EQ(countAt(sprites, 0) + countAt(sprites, 50), sprites.size());
    }
  }
}

TEST(Control, ATeleportOrAMoveWhilePausedLeavesNothingOnTheWay) {
  for (const bool paused : {false, true}) {
    Played played(emitters(
        {R"("spawners": [{"type": "rate", "rate": 1000}, {"type": "distance"}], "initial": {"lifetime": 9, "inheritVelocity": 1})"}));
    played.run(0.507).world.setPaused(played.handle, paused);
    ASSERT_TRUE(paused ? played.world.move(played.handle, {.position = {50, 0, 0}})
                       : played.world.teleport(played.handle, {.position = {50, 0, 0}}));
    played.run(0.01).world.setPaused(played.handle, false);
    const std::vector<Sprite> sprites = played.run(0.5).drawn();
    EXPECT_EQ(countAt(sprites, 0), 500U);
    EXPECT_EQ(countAt(sprites, 50), sprites.size() - 500);
  }
}

TEST(Control, EachPlayOfAOneShotHasItsOwnBurstAndItsOwnLook) {
  const Effect effect = effectOf(emitters({burst(10) + R"("initial": {"lifetime": 2, "size": {"min": 1, "max": 2}})"}));
  World world;
  const Handle first = world.play(effect);
  world.update(1);
  const std::array<Handle, 2> hits = {world.play(effect, {.position = {1, 0, 0}}),
                                      world.play(effect, {.position = {2, 0, 0}})};
  world.update(0.1);
  EXPECT_EQ(world.particleCount(), 30U);
  EXPECT_EQ(world.stats(first, 0).alive, 10U);
  std::vector<Particle> particles;
  for (std::size_t hit = 0; hit < 2; ++hit) {
    world.readParticles(hits[hit], 0, particles);
    for (const Particle& p : particles) EXPECT_TRUE(near(p.position, {static_cast<float>(hit + 1), 0, 0}));
  }
  EXPECT_NE(world.hash(hits[0]), world.hash(hits[1]));
}

TEST(Control, FinishedComesOnceAfterTheLastChildAndTrail) {
  const Effect effect =
      effectOf(emitters({burst(1) + R"("delay": 2, "events": [{"on": "death", "emitter": "b"}])",
                         R"("initial": {"speed": 1}, "renderers": [{"type": "trail", "lifetime": 0.5}])"}));
  for (const bool keep : {false, true}) {
    World world;
    const Handle handle = world.play(effect, {.keep = keep});
    std::vector<double> finishes;
    for (int frame = 1; frame <= 600; ++frame) {
      world.update(1 / 60.0);
      for (const Event& event : world.events())
        finishes.push_back(event.type == Event::Type::Finished && event.instance == handle ? frame / 60.0 : -1);
    }
    ASSERT_EQ(finishes.size(), 1U);
    EXPECT_TRUE(finishes[0] >= 4.5 && finishes[0] < 4.65) << finishes[0];
    EXPECT_EQ(world.isAlive(handle), keep);
  }
}

TEST(Control, ALongFrameFinishesAtTheSameMomentAsShortOnes) {
  const std::string lives = R"("initial": {"lifetime": {"min": 1, "max": 1.5}})";
  for (const std::string& emitter : {burst(20) + lives, rate(50) + R"("duration": 30, )" + lives,
                                     rate(50) + R"("duration": 30, "capacity": 75, )" + lives}) {
    Played stepped(emitters({emitter})), jumped(emitters({emitter}));
    jumped.world.setBudget({});
    ASSERT_EQ(stepped.run(40).events.size(), 1U);
    ASSERT_EQ(jumped.run(1000, 0.001).events.size(), 1U) << emitter;
    EXPECT_EQ(jumped.events[0].type, Event::Type::Finished);
    EXPECT_EQ(jumped.events[0].seconds, stepped.events[0].seconds) << emitter;
  }
}

TEST(Control, ATrailOutlivesItsReleasedProjectileAndThenFreesItself) {
  World world;
  const Handle shot = world.play(effectOf(emitters(
      {rate(20) +
       R"("initial": {"lifetime": 0.2, "inheritVelocity": 1}, "renderers": [{"type": "trail", "lifetime": 1}])"})));
  for (int frame = 1; frame <= 30; ++frame) {
    world.move(shot, {.position = {static_cast<float>(frame), 0, 0}});
    world.update(1 / 60.0);
  }
  world.stop(shot);
  world.update(0.5);
  EXPECT_EQ(world.particleCount(), 0U);
  EXPECT_TRUE(world.bounds(shot).has_value());
  world.update(1);
  EXPECT_FALSE(world.isAlive(shot));
  EXPECT_EQ(world.stats().usedBytes, 0U);
}

TEST(Control, AReusedSlotIsFreshAndAnInstanceIsTheSameAmongAThousand) {
  const Effect effect = effectOf(R"("parameters": {"p": {"type": "float"}}, )" + kFireworks);
  World world({.threads = 3});
  const Handle used = world.play(effect, {.scale = {2, 3, 4}, .timeScale = 3, .keep = true});
  world.setParameter(used, "p", 5);
  world.move(used, {.position = {9, 9, 9}});
  world.update(0.5);
  world.spawn(used, 1, 50);
  world.stop(used);
  world.setPaused(used, true);
  world.kill(used);

  const Handle reused = world.play(effect, {.seed = 0});
  ASSERT_EQ(reused.index, used.index);
  EXPECT_FALSE(world.kill(used));
  for (int i = 0; i < 1000; ++i) world.play(effect, {.timeScale = 0.2 + i / 1000.0});
  for (int frame = 0; frame < 45; ++frame) world.update(1 / 30.0);
  EXPECT_EQ(world.hash(reused), Played(effect).run(1.5).hash());
}

TEST(Control, RestartAndGroupSeedsRepeat) {
  Played played(kFireworks);
  const std::uint64_t first = played.run(2).hash();
  played.world.restart(played.handle);
  EXPECT_EQ(played.run(2).hash(), first);
  played.world.restart(played.handle, 9);
  EXPECT_EQ(played.run(2).hash(), Played(kFireworks, {.seed = 9}).run(2).hash());

  const auto playIn = [&](std::uint32_t seed) {
    played.world.setGroupSeed(4, seed);
    played.world.play(played.effect);
    return played.world.play(played.effect, {.group = 4});
  };
  const std::array<Handle, 3> handles = {playIn(1), playIn(1), playIn(2)};
  played.run(1);
  EXPECT_EQ(played.world.hash(handles[0]), played.world.hash(handles[1]));
  EXPECT_NE(played.world.hash(handles[0]), played.world.hash(handles[2]));
}

TEST(Control, SpawningByHandIsAtItsOwnMomentAndPlace) {
  World world;
  const Handle handle = world.play(effectOf(emitters({R"("position": [0, 1, 0], "initial": {"velocity": [0, 0, 1]})"})),
                                   {.position = {5, 0, 0}});
  world.update(10.005);
  ASSERT_TRUE(world.spawn(handle, 0, 2, {.position = Vec3{1, 2, 3}, .velocity = {2, 0, 0}}));
  ASSERT_TRUE(world.spawn(handle, 0, 1));
  world.update(0.495);
  std::vector<Particle> born;
  world.readParticles(handle, 0, born);
  ASSERT_EQ(born.size(), 3U);
  std::ranges::sort(born, {}, &Particle::id);
  EXPECT_TRUE(near(born[1].position, {1.99F, 2, 3.495F}));
  EXPECT_TRUE(near(born[2].position, {5, 1, 0.495F}));
}

TEST(Control, PlayedStoppedItHoldsOnlyWhatIsSpawnedUntilItIsResumed) {
  const std::string keys = emitters({R"("spawners": [{"type": "burst", "count": 10}, {"type": "rate", "rate": 100}],
                                        "initial": {"lifetime": 9})"});
  for (const double prewarm : {0., 2.}) {
    Played played(keys, {.prewarm = prewarm, .keep = true, .stopped = true});
    EXPECT_TRUE(played.world.isStopped(played.handle));
    EXPECT_THAT(played.run(0.005).drawn(), testing::IsEmpty());
    ASSERT_TRUE(played.world.spawn(played.handle, 0, 3));
    ASSERT_TRUE(played.world.restore(played.handle, played.run(0.495).world.snapshot(played.handle)));
    EXPECT_EQ(played.run(0.5).particles().size(), 3U);
    played.world.resume(played.handle);
    EXPECT_NEAR(static_cast<double>(played.run(0.5).particles().size()), 53, 1);
  }
}

TEST(Control, BadArgumentsAreRefusedAndChangeNothing) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN(), kInfinity = std::numeric_limits<float>::infinity();
  Played played(R"("parameters": {"p": {"type": "float", "max": 2}}, )" +
                emitters({rate(9) + R"("initial": {"size": {"param": "p"}})"}));
  World& world = played.run(1).world;
  const Handle handle = played.handle;
  const std::vector<std::byte> before = world.snapshot();
  for (const float bad : {-1.F, kNan, kInfinity}) {
    EXPECT_FALSE(world.update(bad) || world.seek(handle, bad) || world.setTimeScale(handle, bad) ||
                 world.setGroupTimeScale(0, bad));
    EXPECT_FALSE(world.play(played.effect, {.timeScale = bad}) || world.play(played.effect, {.prewarm = bad}));
  }
  for (const Transform& bad : {Transform{.position = {kNan, 0, 0}}, Transform{.rotation = {0, 0, 0, 0}},
                               Transform{.scale = {1, kInfinity, 1}}}) {
    EXPECT_FALSE(world.move(handle, bad) || world.teleport(handle, bad) ||
                 world.play(played.effect, {bad.position, bad.rotation, bad.scale}));
  }
  EXPECT_FALSE(world.setParameter(handle, "q", 1) || world.setParameter(handle, "p", Vec3{}) ||
               world.setParameter(handle, "p", kNan) || world.setParameter(handle, ParameterId{7}, 1));
  EXPECT_FALSE(world.spawn(handle, 1, 1) || world.spawn(handle, -1, 1) ||
               world.spawn(handle, 0, 1, {.velocity = {kNan, 0, 0}}) || world.setMuted(handle, 1, true));
  EXPECT_FALSE(world.shiftOrigin({kInfinity, 0, 0}) || world.setColliders(handle, std::array{Collider{.radius = -1}}) ||
               world.stop(Handle{}) || world.stop(Handle{99, 1}));
  EXPECT_EQ(world.snapshot(), before);

  ASSERT_TRUE(world.setParameter(handle, *played.effect.findParameter("p"), 5));
  EXPECT_EQ(played.run(1).particles().back().size, 2) << "clamped to its max";
}

const std::string kSwirl = emitters(
    {rate(200) +
     R"("position": [1, 2, 0], "rotation": [0, 0, 30], "shape": {"type": "cone"}, "initial": {"lifetime": 2, "normalSpeed": 3},
    "modules": [{"type": "gravity"}, {"type": "noise", "strength": 2}, {"type": "vortex"}, {"type": "drag"}])"});

template <class Map>
void expectMapped(const WorldOptions& worldOptions, const PlayOptions& options, Map map) {
  const std::vector<Particle> plain = Played(kSwirl).run(1).particles(),
                              placed = Played(effectOf(kSwirl), worldOptions, options).run(1).particles();
  ASSERT_EQ(placed.size(), plain.size());
  for (std::size_t i = 0; i < plain.size(); ++i) ASSERT_TRUE(near(placed[i].position, map(plain[i].position), 1e-3));
}

TEST(Placement, TheWholeEffectMirrorsScalesTurnsAndStandsUp) {
  expectMapped({}, {.scale = {-1, 1, 1}}, [](Vec3 p) { return Vec3{-p.x, p.y, p.z}; });
  expectMapped({}, {.position = {5, 0, 0}, .scale = {3, 3, 3}},
               [](Vec3 p) { return Vec3{5 + 3 * p.x, 3 * p.y, 3 * p.z}; });
  expectMapped({}, {.rotation = {0, 1, 0, 1}}, [](Vec3 p) { return Vec3{p.z, p.y, -p.x}; });
  expectMapped({.up = UpAxis::Z}, {.position = {0, 7, 0}, .rotation = {0, 0, 1, 1}},
               [](Vec3 p) { return Vec3{p.z, 7 + p.x, p.y}; });
}

TEST(Placement, GravityStaysDownWhenALocalEmitterIsTurned) {
  Played played(
      emitters({burst(1) + R"("space": "local", "initial": {"lifetime": 2}, "modules": [{"type": "gravity"}])"}),
      {.rotation = {0, 0, 1, 1}});
  EXPECT_TRUE(near(played.run(1).only().position, {0, -4.9F, 0}));
}

TEST(Placement, DistanceFromTheOriginCostsNoPrecision) {
  Played shifted(kSwirl), plain(kSwirl), far(kSwirl, {.position = {1e4, 0, -1e4}});
  shifted.run(0.5).world.shiftOrigin({1e4, 0, 0});
  EXPECT_EQ(shifted.run(0.5).hash(), plain.run(1).hash());
  EXPECT_EQ(far.run(1).hash(), plain.hash());
  EXPECT_NEAR(shifted.particles()[0].position.x - 1e4, plain.particles()[0].position.x, 1e-3);

  Played flown(emitters({rate(60) + R"("initial": {"lifetime": 99, "velocity": [0, 0, 0.01]})"}));
  const std::vector<Particle> wake = flown.run(10, 60, Vec3{600, 0, 0}).particles();
  for (std::size_t i = 0; i < wake.size(); ++i)
    ASSERT_TRUE(near(wake[i].position, {10 * static_cast<float>(i + 1), 0, 0.01F * wake[i].age}, 2e-3));
}

TEST(Signals, ComeInOrderOfTimeWithPlaceVelocityAndNormal) {
  Played played(
      emitters(
          {burst(3) +
           R"json("initial": {"lifetime": 9, "velocity": {"expr": "vec3(1, -1 - index, 0)"}}, "position": [0, 1.2, 0],
      "modules": [{"type": "collide"}], "events": [{"on": "collision", "signal": "thud"}])json"}),
      {.position = {5, 0, 0}});
  played.run(2, 0.5);
  ASSERT_EQ(played.events.size(), 3U);
  for (std::size_t i = 0; i < 3; ++i) {
    const Event& event = played.events[i];
    const auto fall = static_cast<float>(3 - i);
    EXPECT_EQ(event.signal, "thud");
    EXPECT_NEAR(event.seconds, 1.2 / fall, 1e-5);
    EXPECT_TRUE(near(event.position, {5 + 1.2F / fall, 0, 0}) && near(event.velocity, {1, -fall, 0}) &&
                near(event.normal, {0, 1, 0}));
  }
  played.world.seek(played.handle, 0);
  played.world.seek(played.handle, 0.7);
  EXPECT_EQ(played.run(2).events.size(), 4U) << "a seek is silent";
}

std::string falling(const std::string& solid) {
  return emitters(
      {burst(40) +
       R"("position": [0, 5, 0], "shape": {"type": "box", "size": 0.2}, "initial": {"lifetime": 99}, "events": [{"on": "collision", "signal": "tap"}],
      "modules": [{"type": "gravity"}, {"type": "collide", "friction": 0.5, "shape": {"type": ")" +
       solid + R"("}}])"});
}

void expectToRestAt(Played& played, float height) {
  const std::size_t taps = played.run(6).events.size();
  EXPECT_GE(taps, 80U);
  for (const Particle& p : played.run(2).particles()) ASSERT_NEAR(p.position.y, height, 0.003);
  EXPECT_EQ(played.events.size(), taps);
}

TEST(GameCollision, RaysGoToTheGameInBatches) {
  std::size_t largest = 0;
  const RayCaster floorAtTwo = [&](std::span<const Ray> rays, std::span<RayHit> hits) {
    largest = std::max(largest, rays.size());
    for (std::size_t i = 0; i < rays.size(); ++i) {
      if (rays[i].from.y >= 2 && rays[i].to.y < 2)
        hits[i] = {(rays[i].from.y - 2) / (rays[i].from.y - rays[i].to.y), {0, 1, 0}};
    }
  };
  Played played(effectOf(falling("world")), {.threads = 2, .rayCaster = floorAtTwo});
  expectToRestAt(played, 2);
  EXPECT_EQ(largest, 40U);
}

TEST(GameCollision, EachInstanceHasItsOwnColliders) {
  using Shape = Collider::Shape;
  for (const Collider& collider :
       {Collider{.position = {0, 1, 0}}, Collider{.shape = Shape::Sphere, .position = {0, -999, 0}, .radius = 1000},
        Collider{.shape = Shape::Box, .size = {2, 9, 9}, .rotation = {0, 0, 1, 1}}}) {
    Played played(falling("instance"));
    ASSERT_TRUE(played.world.setColliders(played.handle, {&collider, 1}));
    const Handle other = played.world.play(played.effect);
    expectToRestAt(played, 1);
    EXPECT_LT(played.world.bounds(other)->max.y, -100);
  }
}

TEST(Control, AMutedEmitterPlaysOnUnseen) {
  Played played(kOneShot);
  played.world.setMuted(played.handle, 0, true);
  EXPECT_TRUE(played.run(1).drawn().empty());
  played.world.setMuted(played.handle, 0, false);
  EXPECT_EQ(played.drawn().size(), 10U);
}

}  // namespace
}  // namespace motes::test
