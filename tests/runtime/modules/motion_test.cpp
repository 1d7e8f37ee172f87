// Forces, motion and collision, against closed-form physics.
#include <numbers>

#include "support/playing.h"

namespace motes::test {
namespace {

/// One long-lived particle.
std::string thrown(const std::string& position, const std::string& velocity, const std::string& modules,
                   const std::string& more = "") {
  return burst(1) + more + R"("position": )" + position + R"(, "initial": {"lifetime": 100, "velocity": )" + velocity +
         R"(}, "modules": [)" + modules + "]";
}

Particle after(double seconds, const std::string& position, const std::string& velocity, const std::string& modules,
               int stepRate = 60) {
  return Played("\"stepRate\": " + std::to_string(stepRate) + ", " + emitters({thrown(position, velocity, modules)}))
      .run(seconds)
      .only();
}

/// The acceleration of a particle at rest, from one short step.
Vec3 pull(const std::string& position, const std::string& module) {
  const Vec3 v = after(0.001, position, "0", module, 1000).velocity;
  return {v.x * 1000, v.y * 1000, v.z * 1000};
}

const std::string kGravity = R"({"type": "gravity"}, )";

TEST(Forces, GravityAndDragAreExactAtAnyStepRate) {
  const auto decay = static_cast<float>(std::exp(-1.5 * 2)), terminal = -9.8F / 1.5F;
  for (const int stepRate : {1, 7, 60, 1000}) {
    EXPECT_TRUE(near(after(2, "0", "[3, 10, 0]", R"({"type": "gravity"})", stepRate).position, {6, 0.4F, 0}, 1e-3));
    const Particle p = after(2, "0", "[3, 10, 0]", kGravity + R"({"type": "drag", "rate": 1.5})", stepRate);
    EXPECT_TRUE(near(p.velocity, {3 * decay, terminal + (10 - terminal) * decay, 0}, 1e-3)) << stepRate;
    EXPECT_TRUE(near(p.position, {2 * (1 - decay), 2 * terminal + (10 - terminal) * (1 - decay) / 1.5F, 0}, 1e-3))
        << stepRate;
  }
}

TEST(Forces, WindDragsTowardsTheAir) {
  const Particle p = after(1, "0", "0", R"({"type": "wind", "velocity": [4, 0, 0], "rate": 2})");
  EXPECT_NEAR(p.velocity.x, 4 * (1 - std::exp(-2)), 1e-4);
  EXPECT_NEAR(p.position.x, 4 - 2 * (1 - std::exp(-2)), 1e-4);
  const float gusty =
      after(1, "0", "0", R"({"type": "wind", "velocity": [4, 0, 0], "rate": 50, "gusts": 0.5})").velocity.x;
  EXPECT_TRUE(gusty >= 2 && gusty <= 6 && std::abs(gusty - 4) > 1e-3) << gusty;
}

TEST(Forces, ASpringKeepsItsEnergyAndItsPeriod) {
  const Particle p = after(60, "[1, 0, 0]", "0", R"({"type": "force", "acceleration": {"expr": "-4 * position"}})");
  EXPECT_NEAR(4 * p.position.x * p.position.x + p.velocity.x * p.velocity.x, 4, 0.005);
  EXPECT_NEAR(p.position.x, std::cos(120), 0.01);
}

TEST(Forces, FieldsPushAsTheyAreDefined) {
  EXPECT_TRUE(
      near(pull("[4, 4, 0]", R"({"type": "attractor", "position": [1, 0, 0], "strength": 10})"), {-6, -8, 0}, 1e-3));
  EXPECT_TRUE(
      near(pull("[4, 0, 0]", R"({"type": "attractor", "strength": 8, "falloff": "inverseSquare", "radius": 2})"),
           {-2, 0, 0}, 1e-3));
  EXPECT_TRUE(near(pull("[1, 0, 0]", R"({"type": "attractor", "strength": 8, "falloff": "linear", "radius": 4})"),
                   {-6, 0, 0}, 1e-3));
  EXPECT_TRUE(near(pull("[2, 7, 0]", R"({"type": "vortex", "strength": 3, "pull": 1})"), {-1, 0, -3}, 1e-3));
  EXPECT_TRUE(near(pull("[3, 4, 0]", R"({"type": "radial", "radial": 5, "tangential": 10, "axis": [0, 0, 1]})"),
                   {3 - 8, 4 + 6, 0}, 1e-3));
  EXPECT_TRUE(near(pull("0", R"({"type": "attractor"}, {"type": "vortex"}, {"type": "radial"})"), {}))
      << "at the very centre";
}

TEST(Forces, NoiseHasItsStrengthAndOctavesAddToIt) {
  const auto rootMeanSquare = [](const std::string& keys) {
    Played played(
        R"("stepRate": 1000, )" +
        emitters({burst(6000) + R"("shape": {"type": "box", "size": 40}, "modules": [{"type": "noise", "strength": 3)" +
                  keys + "}]"}));
    return std::sqrt(mean(played.run(0.001).particles(),
                          [](const Particle& p) { return std::pow(1000 * distance(p.velocity), 2); }));
  };
  const double curl = rootMeanSquare(""), perlin = rootMeanSquare(R"(, "kind": "perlin")");
  EXPECT_NEAR(curl, 3, 0.3);
  EXPECT_NEAR(rootMeanSquare(R"(, "octaves": 3)") / curl, std::sqrt(1 + 0.25 + 0.0625), 0.04);
  EXPECT_NEAR(rootMeanSquare(R"(, "kind": "perlin", "octaves": 2, "roughness": 1)") / perlin, std::sqrt(2), 0.05);
}

TEST(Motion, OrbitHoldsItsRadiusAtAnySpeed) {
  const Particle p = after(10.25, "[2, 1, 0]", "0", R"({"type": "orbit", "speed": 1080})");
  EXPECT_TRUE(near(p.position, {0, 1, 2}, 2e-3));
  EXPECT_NEAR(distance(p.velocity), 2 * 6 * std::numbers::pi, 0.02);
  EXPECT_NEAR(distance(after(1, "[2, 0, 0]", "0", R"({"type": "orbit", "radialSpeed": -0.5})").position), 1.5, 1e-3);
}

TEST(Motion, VelocityOverLifeIsNotSlowedByDrag) {
  const Particle p = after(
      2, "0", "0",
      R"({"type": "drag", "rate": 5}, {"type": "velocity", "value": {"curve": [[0, 0], [2, [4, 0, 0]]], "over": "age"}})");
  EXPECT_TRUE(near(p.position, {4, 0, 0}));
  EXPECT_TRUE(near(p.velocity, {4, 0, 0}));
}

TEST(Motion, APathIsFollowedAtEvenSpeedThroughItsPoints) {
  Played played(emitters({thrown(
      "0", "0", R"({"type": "follow", "speed": 2, "points": [[0, 0, 0], [0.3, 0.2, 0], [4, 1, 0], [4, 4, 2]]})")}));
  Vec3 last = played.run(0).only().position;
  double nearest = 1;
  for (int frame = 0; frame < 200; ++frame) {
    const Vec3 now = played.run(1 / 60.0).only().position;
    ASSERT_NEAR(distance(now, last) * 60, 2, 0.02) << frame;
    nearest = std::min(nearest, distance(now, {4, 1, 0}));
    last = now;
  }
  EXPECT_LT(nearest, 1 / 60.0 + 1e-3);
  EXPECT_TRUE(near(played.run(5).only().position, {4, 4, 2}, 1e-3));
  EXPECT_TRUE(
      near(after(25, "[0, 1, 0]", "0", R"({"type": "follow", "points": [[0, 0, 0], [1, 0, 0], [8, 0, 0]]})").position,
           {2, 1, 0}, 1e-3));
}

TEST(Motion, SpeedIsLimited) {
  EXPECT_TRUE(near(after(3, "0", "0", kGravity + R"({"type": "speedLimit", "speed": 4})").velocity, {0, -4, 0}));
}

TEST(Motion, SpinTurnsInTwoAndThreeDimensions) {
  const Particle p = after(1.5, "0", "0", R"json({"type": "spin", "speed": 90, "tumble": [10, 20, 30]},
      {"type": "color", "value": {"expr": "vec4(orientation, rotation)"}})json");
  EXPECT_TRUE(near({p.color.r, p.color.g, p.color.b}, {15, 30, 45}, 1e-3));
  EXPECT_NEAR(p.color.a, 135, 1e-3);
}

TEST(Collision, AnElasticBounceKeepsItsEnergy) {
  const Particle p = after(20, "[0, 2, 0]", "[1, 0, 0]", kGravity + R"({"type": "collide", "bounce": 1})");
  EXPECT_NEAR(p.position.y + p.velocity.y * p.velocity.y / 19.6, 2, 0.002);
  EXPECT_NEAR(p.position.x, 20, 0.002);
}

TEST(Collision, BounceAndFrictionAreSharesOfTheSpeed) {
  const Particle p = after(1, "[0, 1, 0]", "[4, -2, 0]", R"({"type": "collide", "bounce": 0.25, "friction": 0.5})");
  EXPECT_TRUE(near(p.velocity, {2, 0.5F, 0}));
  EXPECT_TRUE(near(p.position, {3, 0.25F, 0}));
}

TEST(Collision, NothingTunnelsThroughSpheresOrTurnedBoxes) {
  const float s = std::sqrt(0.5F);
  EXPECT_TRUE(near(after(1, "[-9, 0.70710678, 0]", "[1000, 0, 0]",
                         R"({"type": "collide", "shape": {"type": "sphere"}, "bounce": 1})")
                       .velocity,
                   {0, 1000, 0}, 1));
  EXPECT_TRUE(near(
      after(
          1, "[-9, 0, 0]", "[1000, 0, 0]",
          R"({"type": "collide", "shape": {"type": "box", "size": [9, 0.001, 9]}, "rotation": [0, 0, 45], "bounce": 1})")
          .velocity,
      {0, 1000, 0}, 0.1));
  EXPECT_TRUE(near(
      after(
          1, "[-9, 1.1, 0]", "[20, 0, 0]",
          R"({"type": "collide", "shape": {"type": "sphere"}}, {"type": "collide", "shape": {"type": "box", "size": 2}})")
          .velocity,
      {20, 0, 0}))
      << "a miss";
  EXPECT_TRUE(
      near(after(0.1, "[0.1, 0.1, 0]", "0", R"({"type": "collide", "shape": {"type": "sphere"}})").position, {s, s, 0}))
      << "born inside";
}

TEST(Collision, ParticlesComeToRestAndFallSilent) {
  for (const std::string stepRate : {"20", "60", "1000"}) {
    for (const std::string solid : {R"("shape": {"type": "plane"})",
                                    R"("shape": {"type": "box", "size": [50, 1, 50]}, "position": [0, -0.5, 0])"}) {
      const std::string collide = R"({"type": "collide", "friction": 0.2, )" + solid + "}";
      Played played("\"stepRate\": " + stepRate + ", " +
                    emitters({thrown("[0, 2, 0]", "[3, 0, 0]", kGravity + collide,
                                     R"("events": [{"on": "collision", "signal": "tap"}], )")}));
      const Particle rested = played.run(5).only();
      const std::size_t taps = played.events.size();
      EXPECT_TRUE(taps >= 3 && taps < 15) << taps;
      EXPECT_TRUE(near(rested.velocity, {}));
      EXPECT_NEAR(rested.position.y, 0, 1e-5);
      EXPECT_TRUE(near(played.run(5).only().position, rested.position, 1e-5));
      EXPECT_EQ(played.events.size(), taps);
    }
  }
}

TEST(Collision, ASlideIsBrakedAlikeAtAnyStepRate) {
  for (const int stepRate : {30, 240}) {
    EXPECT_NEAR(after(3, "0", "[4, 0, 0]", kGravity + R"({"type": "collide", "friction": 0.5})", stepRate).position.x,
                16 / (2 * 0.5 * 9.8), 0.01);
  }
}

TEST(Collision, ACornerHoldsEverything) {
  Played played(
      emitters({burst(500) +
                R"("position": [0, 1, 0], "initial": {"lifetime": 99, "speed": {"min": 1, "max": 200}, "spread": 180},
      "modules": [{"type": "gravity"}, {"type": "collide", "shape": {"type": "plane", "normal": [2, 1, 0]}},
                  {"type": "collide", "shape": {"type": "plane", "normal": [-2, 1, 0]}}])"}));
  for (int i = 0; i < 60; ++i) {
    for (const Particle& p : played.run(0.1).particles()) ASSERT_GT(p.position.y - 2 * std::abs(p.position.x), -0.01);
  }
}

TEST(Collision, ASlideGoesOnWhateverOtherSolidsThereAre) {
  const std::string slope = R"({"type": "collide", "shape": {"type": "plane", "normal": [1, 3, 0]}})";
  const Particle slid = after(3, "0", "0", kGravity + slope + R"(, {"type": "collide", "position": [0, -99, 0]})");
  EXPECT_TRUE(near(slid.position, {13.23F, -4.41F, 0}, 0.01));

  // Down the slope, while pressed against a wall beside it.
  const std::string wall = R"(, {"type": "force", "acceleration": [0, 0, -2]},
      {"type": "collide", "shape": {"type": "plane", "normal": [0, 0, 1]}})";
  EXPECT_TRUE(near(after(3, "0", "0", kGravity + slope + wall).position, {13.23F, -4.41F, 0}, 0.01));
}

TEST(Collision, ParticlesComeToRestInAValleyAndSlideAlongIt) {
  for (const std::string up : {"0.3", "1", "3", "8"}) {
    const auto side = [&](const std::string& x) {
      return R"({"type": "collide", "shape": {"type": "plane", "normal": [)" + x + (", " + up + ", 0]}}");
    };
    Played played(emitters({thrown("[0.1, 0.5, 0]", "0", kGravity + side("1") + ", " + side("-1"),
                                   R"("events": [{"on": "collision", "signal": "tap"}], )")}));
    const std::size_t taps = played.run(60).events.size();
    EXPECT_TRUE(near(played.run(10).only().position, {}, 2e-3)) << up;
    EXPECT_EQ(played.events.size(), taps) << up;
    const std::string valley = kGravity + side("1") + ", " + side("-1");
    EXPECT_NEAR(after(10, "[0.01, 0.1, 0]", "[0, 0, 1]", valley).position.z, 10, 0.01) << up;
    const std::string dam =
        R"(, {"type": "collide", "shape": {"type": "plane", "normal": [0, 0, -1]}, "position": [0, 0, 5], "bounce": 0})";
    EXPECT_NEAR(after(10, "[0.01, 0.1, 0]", "[0, 0, 1]", valley + dam).position.z, 5, 0.02) << up;
  }
}

TEST(Collision, ASmallBallIsMetExactlyFromFarAway) {
  const std::string ball = R"({"type": "collide", "shape": {"type": "sphere", "radius": 0.01}, "bounce": 1})";
  EXPECT_TRUE(near(after(0.05, "[-100, 0.011, 0]", "[9000, 0, 0]", ball).velocity, {9000, 0, 0})) << "a miss";
  EXPECT_TRUE(near(after(0.05, "[-100, 0.005, 0]", "[9000, 0, 0]", ball).velocity, {-4500, 7794.2F, 0}, 30));
}

TEST(Collision, SolidsSweepAlongWithAMovingInstance) {
  const std::string slab = R"("shape": {"type": "box", "size": [0.01, 5, 5]}})";
  Played batted(emitters({thrown("[1, 0, 0]", "0", R"({"type": "collide", )" + slab)}));
  const Particle ball = batted.run(1, 60, Vec3{7, 0, 0}).only();
  EXPECT_TRUE(near(ball.velocity, {10.5F, 0, 0}, 1e-3));
  EXPECT_NEAR(ball.position.x, 1 + 10.5 * (1 - 0.995 / 7), 1e-3);

  Played swept(emitters({thrown("[1, 0, 0]", "0", R"({"type": "kill", )" + slab)}));
  EXPECT_EQ(swept.run(1, 60, Vec3{7, 0, 0}).alive(), 0U);

  Played lift(emitters({burst(1) + R"("position": [0, 0.01, 0], "modules": [{"type": "collide"}],
      "initial": {"lifetime": 9, "inheritVelocity": 1})"}));
  EXPECT_NEAR(lift.run(1, 60, Vec3{0, 30, 0}).only().position.y, 30.01, 1e-3) << "it keeps pace, and meets nothing";

  Played ground(emitters({thrown("[0, 1, 0]", "0", kGravity + R"({"type": "collide", "friction": 1})")}));
  EXPECT_TRUE(near(ground.run(3, 60, Vec3{7, 0, 0}).only().position, {})) << "the ground drags nothing along";
}

TEST(Collision, DeathOnContactIsAtTheContact) {
  Played played(emitters({thrown("[0, 1.01, 0]", "[2, -2, 0]", R"({"type": "collide", "kill": true})",
                                 R"("events": [{"on": "death", "emitter": "b"}], )"),
                          R"("initial": {"lifetime": 9})"}));
  const Particle splash = played.run(1).only(1);
  EXPECT_EQ(played.alive(), 0U);
  EXPECT_TRUE(near(splash.position, {1.01F, 0, 0}));
  EXPECT_NEAR(splash.age, 0.495, 1e-5);
}

TEST(Collision, KillVolumesAreSweptToo) {
  const auto survives = [](const std::string& module, double seconds) {
    return Played(emitters({thrown("0", "[100, 0, 0]", module)})).run(seconds).alive() == 1;
  };
  const std::string wall =
      R"({"type": "kill", "shape": {"type": "box", "size": [0.01, 9, 9]}, "position": [20.5, 0, 0]})";
  EXPECT_TRUE(survives(wall, 0.2));
  EXPECT_FALSE(survives(wall, 0.25));
  const std::string bubble = R"({"type": "kill", "shape": {"type": "sphere", "radius": 11}, "where": "outside"})";
  EXPECT_TRUE(survives(bubble, 0.1));
  EXPECT_FALSE(survives(bubble, 0.15));
}

}  // namespace
}  // namespace motes::test
