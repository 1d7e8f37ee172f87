// The library in a game's level: a floor at y = 0, and a wall that fills all beyond x = 3.
#include <gmock/gmock.h>

#include <map>
#include <numbers>
#include <tuple>

#include "support/playing.h"

namespace motes::test {
namespace {

constexpr float kWall = 3, kFrame = 1.F / 60;
constexpr float kHalfRoot = std::numbers::sqrt2_v<float> / 2;
/// Turns an effect's +Y to the wall's normal.
const PlayOptions kOnWall{.position = {kWall - 0.002F, 1.2F, 0}, .rotation = {0, 0, kHalfRoot, kHalfRoot}};

void castAtLevel(std::span<const Ray> rays, std::span<RayHit> hits) {
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const auto meet = [&](float from, float to, Vec3 normal) {
      if (from >= 0 && to < 0 && from / (from - to) < hits[i].fraction) hits[i] = {from / (from - to), normal};
    };
    meet(rays[i].from.y, rays[i].to.y, {0, 1, 0});
    meet(kWall - rays[i].from.x, kWall - rays[i].to.x, {-1, 0, 0});
  }
}

Effect library(const std::string& name) { return *loadEffect("effects/" + name + ".json"); }
Played inLevel(const std::string& name, const PlayOptions& options) {
  return Played(library(name), {.rayCaster = castAtLevel}, options);
}
std::vector<Particle> particlesOf(Played& played, const std::string& emitter) {
  return played.particles(played.effect.findEmitter(emitter).value());
}
std::map<std::string, int> signalsOf(Played& played, double seconds) {
  std::map<std::string, int> counts;
  for (int frame = 0; frame < seconds * 60; ++frame) {
    played.world.update(kFrame);
    for (const Event& event : played.world.events()) {
      if (event.type == Event::Type::Signal) ++counts[std::string(event.signal)];
    }
  }
  return counts;
}

TEST(LibraryInLevel, WhatIsThrownStaysOutOfTheFloorAndTheWall) {
  struct Case {
    std::string effect;
    PlayOptions place;
    std::vector<std::string> emitters;
  };
  const PlayOptions inAir{.position = {1.5F, 1, 0}};
  const Case cases[]{{"bullet-impact", kOnWall, {"sparks", "chips"}},
                     {"explosion", kOnWall, {"sparks", "debris"}},
                     {"lightning", inAir, {"sparks"}},
                     {"ice-burst", inAir, {"splinters", "flakes"}},
                     {"confetti", kOnWall, {"paper", "streamers", "glitter"}},
                     {"coins", kOnWall, {"coins"}},
                     {"flamethrower", {}, {"fire", "billows", "smoke", "sparks"}},
                     {"muzzle-flash", {.position = {2.5F, 0.2F, 0}}, {"sparks", "casing"}},
                     {"sword-slash", {.position = {1.5F, -1.2F, 0}}, {"sparks"}},
                     {"laser", {.position = {0, 0.2F, 0}}, {"sparks"}}};
  for (const Case& each : cases) {
    Played played = inLevel(each.effect, each.place);
    played.world.setParameter(played.handle, "target", Vec3{kWall - 0.002F, 0.2F, 0});
    std::map<std::string, int> seen, inside;
    for (int look = 0; look < 40; ++look) {
      played.run(0.05);
      for (const std::string& emitter : each.emitters) {
        for (const Particle& particle : particlesOf(played, emitter)) {
          ++seen[emitter];
          if (particle.position.y < 0 || particle.position.x > kWall) ++inside[emitter];
        }
      }
    }
    EXPECT_EQ(seen.size(), each.emitters.size()) << each.effect;
    EXPECT_THAT(inside, testing::IsEmpty()) << each.effect;
  }
}

TEST(LibraryInLevel, ChipsFromAWallLandOnTheFloor) {
  Played played = inLevel("bullet-impact", kOnWall);
  const std::vector<Particle> chips = particlesOf(played.run(0.95), "chips");
  ASSERT_EQ(chips.size(), 12U);
  for (const Particle& chip : chips) EXPECT_NEAR(chip.position.y, 0.1, 0.1);
}

TEST(LibraryInLevel, AnAirBurstsDebrisRestsOnTheFloor) {
  Played played = inLevel("explosion", {.position = {-10, 2, 0}});
  const std::vector<Particle> debris = particlesOf(played.run(2.95), "debris");
  ASSERT_EQ(debris.size(), 12U);
  for (const Particle& piece : debris) EXPECT_NEAR(piece.position.y, 0.06, 0.01);
}

TEST(LibraryInLevel, MarksLieOnASurfaceOrAreLeftOut) {
  for (const auto& [effect, mark] :
       {std::pair{"explosion", "scorch"}, {"lightning", "scorch"}, {"ice-burst", "ground"}}) {
    SCOPED_TRACE(effect);
    const auto marks = [emitter = mark](Played played) { return particlesOf(played.run(0.1), emitter); };
    EXPECT_THAT(marks(inLevel(effect, {.position = {0, 2, 0}})), testing::IsEmpty());
    EXPECT_NEAR(marks(inLevel(effect, {.position = {0, 0.4F, 0}})).at(0).position.y, 0.01, 0.01);
    EXPECT_NEAR(marks(inLevel(effect, kOnWall)).at(0).position.x, kWall - 0.01, 0.01);
    EXPECT_NEAR(marks(Played(library(effect), {}, {.position = {0, 2, 0}})).at(0).position.y, 2.01, 0.01);
  }
}

TEST(LibraryInLevel, OnlyAnExplosionOnASurfaceRaisesADustRing) {
  const auto dust = [](const PlayOptions& place) {
    Played played = inLevel("explosion", place);
    return particlesOf(played.run(0.2), "dust ring");
  };
  EXPECT_THAT(dust({.position = {0, 2, 0}}), testing::IsEmpty());
  const std::vector<Particle> ring = dust({.position = {0, 0.8F, 0}});
  ASSERT_EQ(ring.size(), 28U);
  for (const Particle& puff : ring) EXPECT_NEAR(puff.position.y, 0.3, 0.1);
}

TEST(LibraryInLevel, HailBurstsOnWhatItHits) {
  Played played = inLevel("hailstorm", {.position = {-10, 3, 0}});
  int hits = 0;
  for (const Event& event : played.run(3).events) {
    if (event.type != Event::Type::Signal || event.normal.y != 1) continue;
    ++hits;
    EXPECT_NEAR(event.position.y, 0, 0.01);
  }
  EXPECT_GE(hits, 8);
}

TEST(LibraryInLevel, AProjectileLeavesNothingBehindTheGun) {
  for (const float speed : {4.F, 15.F, 80.F}) {
    Played played(library("projectile-trail"));
    EXPECT_GT(particlesOf(played.run(0), "head").at(0).color.a, 0.99) << "it is bright from the start";
    for (int look = 0; look < 30; ++look) {
      played.run(0.05, 60, Vec3{speed, 0, 0});
      for (const char* emitter : {"wake", "coils", "vapour"}) {
        for (const Particle& particle : particlesOf(played, emitter)) ASSERT_GE(particle.position.x, 0) << emitter;
      }
      // They have a sphere to be born in, and noise.
      for (const Particle& spark : particlesOf(played, "sparks")) ASSERT_GT(spark.position.x, -1);
    }
  }
  Played still(library("projectile-trail"));
  EXPECT_NEAR(particlesOf(still.run(2), "wake").at(0).position.x, -2.7, 0.1) << "standing still, it streams";
}

TEST(LibraryInLevel, EveryCoinIsCountedThoughAWallIsInItsWay) {
  for (const float counter : {0.F, kWall + 2}) {
    Played played = inLevel("coins", {});
    played.world.setParameter(played.handle, "count", 9.F);
    played.world.setParameter(played.handle, "counter", Vec3{counter, 2, 0});
    EXPECT_EQ(signalsOf(played, 4)["coin"], 9);
  }
}

TEST(LibraryInLevel, BothLancesStrikeTheirTarget) {
  for (const char* name : {"ice-lance", "fire-lance"}) {
    Played played = inLevel(name, {});
    ASSERT_TRUE(played.world.setParameter(played.handle, "target", Vec3{-5, 1, 2}));
    const auto isHit = [](const Event& event) { return distance(event.position, {-5, 1, 2}) < 0.06; };
    EXPECT_EQ(std::ranges::count_if(played.run(1.5).events, isHit), 1) << name;
  }
}

TEST(LibraryInLevel, ALanceBurstsOnceAndItsIceStandsOnWhatItMeets) {
  struct Case {
    const char* what;
    Vec3 target, up;
    float level;  ///< Of the ice's foot, along `up`.
  };
  for (const Case& each : {Case{"a wall in its way", {8, 1.5F, 0}, {-1, 0, 0}, -kWall},
                           Case{"a target on the wall", {kWall - 0.002F, 1.5F, 1}, {-1, 0, 0}, -kWall},
                           Case{"a target on the floor", {-6, 0.002F, 0}, {0, 1, 0}, 0},
                           Case{"a far target on the floor", {-20, 0, 0}, {0, 1, 0}, 0},
                           Case{"a target in the air", {-5, 2, 0}, {0, 1, 0}, 2}}) {
    SCOPED_TRACE(each.what);
    Played played = inLevel("ice-lance", {});
    played.world.setParameter(played.handle, "target", each.target);
    int hits = 0;
    for (int look = 0; look < 20 && hits == 0; ++look) hits = signalsOf(played, 0.25)["hit"];
    EXPECT_EQ(hits + signalsOf(played, 0.25)["hit"], 1);
    const std::vector<Particle> spikes = particlesOf(played, "impact/spikes");
    ASSERT_EQ(spikes.size(), 21U);
    const auto height = [up = each.up](Vec3 v) { return v.x * up.x + v.y * up.y + v.z * up.z; };
    for (const Particle& spike : spikes) {
      EXPECT_NEAR(height(spike.position), each.level, 0.07);
      EXPECT_GT(height(spike.velocity), 0) << "a spike points along its velocity";
    }
  }
}

TEST(LibraryInLevel, SignalsComeAtAnyTierAndDistance) {
  const std::map<std::string, std::map<std::string, int>> wanted{
      {"explosion", {{"blast", 1}}},
      {"bullet-impact", {{"impact", 1}}},
      {"muzzle-flash", {{"shot", 1}}},
      {"sword-slash", {{"hit", 1}}},
      {"lightning", {{"strike", 3}}},
      {"ice-burst", {{"shatter", 21}}},
      {"ice-lance", {{"launch", 1}, {"hit", 1}, {"shatter", 21}}}};
  for (const auto& [name, signals] : wanted) {
    Played played = inLevel(name, {.position = {-10, 0, 0}});
    played.world.setBudget({.quality = Quality::Low});
    played.world.setViewers(std::array{Vec3{0, 0, 1000}});
    EXPECT_EQ(signalsOf(played, 5), signals) << name;
  }
  Played near = inLevel("explosion", {});
  EXPECT_GE(signalsOf(near, 4)["debris"], 12);
}

TEST(LibraryInLevel, TheShowpiecesSignalEachStageAtAnyTierAndDistance) {
  const std::map<std::string, std::map<std::string, int>> wanted{
      {"meteor-strike", {{"warning", 1}, {"launch", 1}, {"impact", 1}}},
      {"summoning", {{"summon", 1}}},
      {"lightning-storm", {{"strike", 5}, {"charge", 1}, {"finale", 1}}}};
  for (const auto& [name, signals] : wanted) {
    Played played = inLevel(name, {.position = {-10, 0.002F, 0}});
    played.world.setBudget({.quality = Quality::Low});
    played.world.setViewers(std::array{Vec3{0, 0, 1000}});
    EXPECT_EQ(signalsOf(played, 8), signals) << name;
  }
}

TEST(LibraryInLevel, TheShowpiecesDebrisLandsOnTheFloorBelowThem) {
  for (const auto& [name, debris, seconds] : {std::tuple{"meteor-strike", "boulders", 5.5},
                                              {"summoning", "stones", 6.35},
                                              {"lightning-storm", "stones", 6.0}}) {
    SCOPED_TRACE(name);
    Played played = inLevel(name, {.position = {-20, 0.4F, 0}});
    const std::vector<Particle> pieces = particlesOf(played.run(seconds), debris);
    ASSERT_FALSE(pieces.empty());
    const auto height = [](const Particle& piece) { return piece.position.y; };
    EXPECT_NEAR(height(std::ranges::min(pieces, {}, height)), 0.1, 0.1);
  }
}

TEST(LibraryInLevel, EveryStarReachesItsCounter) {
  for (const int count : {1, 100}) {
    Played played(library("stars-to-counter-2d"));
    played.world.setParameter(played.handle, "count", static_cast<float>(count));
    played.world.setParameter(played.handle, "counter", Vec3{-30, 12, 0});
    EXPECT_EQ(signalsOf(played, 4)["star"], count);
  }
}

TEST(LibraryInLevel, LowerTiersAndDistanceThinItButLeaveSomething) {
  for (const char* name : {"explosion", "bullet-impact", "muzzle-flash", "ice-burst", "campfire", "torch", "rain"}) {
    SCOPED_TRACE(name);
    const auto births = [effect = library(name)](Quality quality, std::vector<Vec3> viewers) {
      Played played(effect);
      played.world.setBudget({.quality = quality});
      played.world.setViewers(viewers);
      played.run(2);
      std::uint64_t sum = 0;
      for (int i = 0; i < std::ssize(effect.emitterNames()); ++i) sum += played.world.stats(played.handle, i).spawned;
      return sum;
    };
    const std::uint64_t all = births(Quality::High, {}), low = births(Quality::Low, {});
    EXPECT_EQ(births(Quality::High, {{0, 2, 10}}), all);
    EXPECT_LT(births(Quality::Medium, {}), all);
    EXPECT_LT(low, births(Quality::Medium, {}));
    EXPECT_GT(low, 0U);
    const unsigned inEvenCircles = name == std::string("explosion") ? 12 + 28 : 0;  // Which never thin out.
    EXPECT_EQ(births(Quality::High, {{0, 2, 500}}), low + inEvenCircles);
  }
}

TEST(LibraryInLevel, AmbientLoopsCastNoRaysAndStillSleepAndJump) {
  for (const char* name : {"campfire", "torch", "smoke-column", "portal", "rain", "tornado"}) {
    SCOPED_TRACE(name);
    World world({.rayCaster = [](std::span<const Ray>, std::span<RayHit>) { ADD_FAILURE() << "it casts rays"; }});
    world.setViewers(std::array{Vec3{0, 2, 10}});
    world.play(library(name), {.prewarm = 0});
    DrawList list;
    for (int frame = 0; frame < 60; ++frame) {
      world.update(kFrame);
      world.extract(Camera::perspective({.eye = {0, 0, -5000}, .target = {0, 0, -6000}}, 45, 1), list);
    }
    EXPECT_EQ(world.stats().sleeping, 1U);
    world.update(3600);
    EXPECT_GT(world.particleCount(), 0U);
    EXPECT_THAT(world.events(), testing::IsEmpty());
  }
}

}  // namespace
}  // namespace motes::test
