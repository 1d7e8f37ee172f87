// Homing always arrives, and says exactly when and where.
#include "support/playing.h"

namespace motes::test {
namespace {

const std::string kAim = R"("parameters": {"aim": {"type": "point", "default": [8, 2, -3]}}, )";
constexpr Vec3 kTarget{8, 2, -3};

/// Missiles that set off every way, and leave a particle in the second emitter where they arrive.
std::string volley(const std::string& homing, const std::string& modules = "", const std::string& keys = "") {
  return kAim + emitters({burst(16) + keys + R"("initial": {"lifetime": 20, "speed": 30, "spread": 180},
      "shape": {"type": "sphere", "radius": 12}, "events": [{"on": "arrive", "emitter": "b"}], "modules": [)" +
                              modules + R"({"type": "homing", "target": {"param": "aim"}, )" + homing + "}]",
                          R"("initial": {"lifetime": 99})"});
}

TEST(Homing, ArrivesOnTheRadiusAtAnyStepRateInEitherSpaceWhateverElseActs) {
  const std::string forces = R"({"type": "gravity", "acceleration": [0, -500, 0]}, {"type": "drag", "rate": 9},
      {"type": "vortex", "position": {"param": "aim"}, "strength": 900}, {"type": "velocity", "value": [-40, 0, 0]}, )";
  for (const std::string homing : {R"("speed": 20, "turnRate": 0, "arc": [0, 9, 0])", R"("time": 1.3, "arc": 1)"}) {
    for (const char* stepRate : {R"("stepRate": 1, )", R"("stepRate": 60, )"}) {
      for (const char* space : {R"("space": "world", )", R"("space": "local", )"}) {
        SCOPED_TRACE(testing::Message() << homing << stepRate << space);
        Played played(stepRate + volley(homing + R"(, "radius": 0.3)", forces, space));
        const std::vector<Particle> hits = played.run(6, 10, Vec3{3, 0, 0}).particles(1);
        EXPECT_EQ(hits.size(), 16U);
        for (const Particle& hit : hits) EXPECT_NEAR(distance(hit.position, kTarget), 0.3, 0.005);
      }
    }
  }
}

TEST(Homing, HitsAPointOfNoSizeAtAnySpeed) {
  EXPECT_EQ(Played(volley(R"("speed": 5000, "radius": 0)")).run(0.1).alive(1), 16U);
  EXPECT_EQ(Played(volley(R"("speed": 10, "radius": 0)")).run(4).alive(1), 16U);
}

TEST(Homing, CatchesATargetThatWouldOutrunIt) {
  Played played(volley(R"("speed": 10)"));
  for (int frame = 1; frame <= 150; ++frame) {
    played.world.setParameter(played.handle, "aim", Vec3{static_cast<float>(frame), 0, 0});
    played.run(1.0 / 25, 25);
  }
  EXPECT_EQ(played.alive(1), 16U);
}

TEST(Homing, CatchesATargetThatTheInstanceWhirlsRound) {
  for (const char* space : {R"("space": "world", )", R"("space": "local", )"}) {
    Played played(kAim + emitters({burst(1) + space + R"("initial": {"lifetime": 20},
        "modules": [{"type": "homing", "target": {"param": "aim"}, "speed": 5}],
        "events": [{"on": "arrive", "emitter": "b"}])",
                                   R"("initial": {"lifetime": 99})"}));
    for (int frame = 1; frame <= 240; ++frame) {
      const float half = 0.02F * static_cast<float>(frame);
      played.world.move(played.handle, {.rotation = {0, std::sin(half), 0, std::cos(half)}});
      played.run(1.0 / 60);
    }
    EXPECT_NEAR(distance(played.only(1).position, kTarget), 0.1, 0.02) << space;
  }
}

TEST(Homing, ATargetThatJumpsFlingsNothing) {
  Played played(volley(R"("speed": 2)"));
  played.world.setParameter(played.handle, "aim", Vec3{100, 0, 0});
  played.run(0.5).world.setParameter(played.handle, "aim", Vec3{0, 100, 0});
  for (const Particle& missile : played.run(1.0 / 60).particles()) EXPECT_LT(distance(missile.velocity), 2.2);
}

std::string shot(const std::string& initial, const std::string& homing) {
  return emitters({burst(1) + R"("initial": {)" + initial + R"(}, "modules": [{"type": "homing", )" + homing + R"(}],
      "events": [{"on": "arrive", "signal": "arrive"}, {"on": "death", "signal": "death"}])"});
}

TEST(Homing, ArriveAndDeathComeAtTheMomentOfEntering) {
  Played played(shot(R"("lifetime": 9)", R"("target": [10, 0, 0], "speed": 7, "radius": 0.5)"));
  played.run(2);
  ASSERT_EQ(played.events.size(), 3U);
  for (const Event& event : std::span(played.events).first(2)) {
    EXPECT_NEAR(event.seconds, 9.5 / 7, 1e-4);
    EXPECT_TRUE(near(event.position, {9.5F, 0, 0}, 1e-3));
  }
}

TEST(Homing, ExpiryIsNoArrival) {
  Played played(shot(R"("lifetime": 1)", R"("target": [10, 0, 0], "speed": 7)"));
  ASSERT_EQ(played.run(2).events.size(), 2U);
  EXPECT_EQ(played.events[0].signal, "death");
}

TEST(Homing, KeepsItsTimeAfterTheDelayEvenAtTheEndOfLife) {
  Played played(shot(R"("lifetime": 1.23, "speed": 5)", R"("target": [9, 0, 0], "delay": 0.5, "time": 0.73)"));
  EXPECT_TRUE(near(played.run(0.5).only().position, {0, 2.5F, 0}));
  ASSERT_EQ(played.run(1).events.size(), 3U);
  EXPECT_NEAR(played.events[0].seconds, 1.23, 1e-3);
}

TEST(Homing, TurnsAtItsRateAndBowsTowardsItsArc) {
  Played turning(shot(R"("lifetime": 9, "speed": 10)", R"("target": [1000, 0, 0], "speed": 10, "turnRate": 60)"));
  EXPECT_TRUE(near(turning.run(0.5).only().velocity, {5, 8.66F, 0}, 0.01));
  Played lobbed(shot(R"("lifetime": 9)", R"("target": [10, 0, 0], "speed": 10, "arc": [0, 1, 0])"));
  EXPECT_TRUE(near(lobbed.run(1.0 / 60).only().velocity, {7.07F, 7.07F, 0}, 0.01));
}

TEST(Homing, AWallStopsIt) {
  Played played(emitters({burst(1) + R"("initial": {"lifetime": 9}, "events": [{"on": "arrive", "emitter": "b"}],
      "modules": [{"type": "homing", "target": [10, 0, 0], "speed": 900},
                  {"type": "collide", "position": [9, 0, 0], "shape": {"type": "plane", "normal": [-1, 0, 0]}}])",
                          R"("initial": {"lifetime": 99})"}));
  EXPECT_LE(played.run(0.5).only().position.x, 9.001);
  EXPECT_EQ(played.alive(1), 0U);
}

TEST(Homing, KeepsTheSameBitsThroughFramesSeeksAndJumps) {
  const Effect effect = effectOf(kAim + emitters({rate(9) + R"("initial": {"speed": 9, "spread": 180},
      "modules": [{"type": "homing", "target": {"param": "aim"}, "speed": 20}],
      "events": [{"on": "arrive", "emitter": "b", "count": 2}])",
                                                  R"("initial": {"lifetime": 0.5})"}));
  Played stepped(effect), leapt(effect, {.simd = false}), sought(effect);
  sought.run(8, 1).world.seek(sought.handle, 6);
  EXPECT_GT(stepped.run(6).alive(1), 0U);
  EXPECT_EQ(leapt.run(6, 0.1).hash(), stepped.hash());
  EXPECT_EQ(sought.hash(), stepped.hash());
}

TEST(Homing, TwoInOneEmitterAreRefused) {
  const auto effect = tryEffect(emitters({R"("modules": [{"type": "homing"}, {"type": "homing"}])"}));
  ASSERT_FALSE(effect);
  EXPECT_EQ(effect.error().diagnostics[0].pointer, "/emitters/0/modules/1");
}

}  // namespace
}  // namespace motes::test
