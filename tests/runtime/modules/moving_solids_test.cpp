// Solids that move, turn and grow: nothing passes through them, and they bat what they meet.
#include <functional>
#include <numbers>

#include "support/playing.h"
#include "support/text.h"

namespace motes::test {
namespace {

constexpr auto kPi = std::numbers::pi_v<float>;
const std::string kWall = R"("shape": {"type": "box", "size": [0.01, 4, 4]})";
const std::string kPaddle = R"("shape": {"type": "box", "size": [6, 4, 0.01]})";

/// Still particles from x = 1 to 2, before a module.
std::string cloud(const std::string& module, const std::string& more = "") {
  return emitters({burst(200) + more + R"("position": [1.5, 0, 0], "shape": {"type": "box", "size": [1, 0.2, 0.2]},
      "initial": {"lifetime": 99}, "modules": [{)" +
                   module + "}]"});
}
std::string bouncing(const std::string& solid, const std::string& more = "") {
  return cloud(R"("type": "collide", "bounce": 1, )" + solid, more);
}
std::string formula(const std::string& key, const std::string& text) {
  return ", \"" + key + R"(": {"expr": ")" + text + "\"}";
}

Quat yaw(float radians) { return {0, std::sin(radians / 2), 0, std::cos(radians / 2)}; }

/// Calls `move` with the time at the end of each frame, before its update.
Played& drive(Played& played, double seconds, int fps, const std::function<void(float)>& move) {
  for (long frame = std::lround(seconds * fps); frame > 0; --frame) {
    move(static_cast<float>(played.world.time(played.handle) + 1.0 / fps));
    played.world.update(1.0 / fps);
  }
  return played;
}

testing::AssertionResult allMoveAt(Played& played, Vec3 velocity, double tolerance = 0.02) {
  if (played.alive() != 200) return testing::AssertionFailure() << played.alive() << " are alive";
  for (const Particle& p : played.particles()) {
    if (testing::AssertionResult same = near(p.velocity, velocity, tolerance); !same) return same;
  }
  return testing::AssertionSuccess();
}

/// Each has twice the speed that a paddle about the y axis has where the particle stood.
void expectBatted(Played& played, float radiansASecond, const std::function<void()>& play) {
  const std::vector<Particle> before = played.run(0).particles();
  play();
  const std::vector<Particle> after = played.particles();
  ASSERT_EQ(after.size(), 200U);
  for (std::size_t i = 0; i < after.size(); ++i) {
    const Vec3 place = before[i].position, want{2 * radiansASecond * place.z, 0, -2 * radiansASecond * place.x};
    ASSERT_NEAR(distance(after[i].velocity), distance(want), 0.01 * distance(want));
    ASSERT_TRUE(near(after[i].velocity, want, distance(want) * radiansASecond / 59)) << "within one step's turn";
  }
}

TEST(MovingSolids, ThoseThatTravelBatAtTwiceTheirSpeed) {
  for (const std::string& solid : {
           kWall + formula("position", "vec3(time * 10, 0, 0)"),
           kWall + formula("position", "vec3(age * 10, 0, 0)"),
           kWall + R"(, "position": {"curve": [[0, 0], [1, [10, 0, 0]]], "over": "time"})",
           R"("shape": {"type": "plane", "normal": [1, 0, 0]})" + formula("position", "vec3(time * 10, time, 0)"),
           R"("shape": {"type": "box")" + formula("size", "vec3(time * 20, 4, 4)") + "}",
       }) {
    for (const std::string space : {R"("space": "world", )", R"("space": "local", )"}) {
      Played played(bouncing(solid, space));
      EXPECT_TRUE(allMoveAt(played.run(0.5), {20, 0, 0})) << space << solid;
      // One that stood at x left at x / 10 seconds.
      for (const Particle& p : played.particles()) ASSERT_NEAR(p.position.x, 8.5, 0.52) << solid;
    }
  }
}

TEST(MovingSolids, NoneIsTooFast) {
  Played played(bouncing(kWall + R"(, "position": {"curve": [[0.1, 0], [0.11, [10, 0, 0]]], "over": "time"})"));
  for (const Particle& p : played.run(0.2).particles()) ASSERT_GT(p.position.x, 10);
}

TEST(MovingSolids, AGrowingBallBatsOutwardAndOneThatOnlySpinsDoesNothing) {
  Played grown(bouncing(R"("shape": {"type": "sphere")" + formula("radius", "time * 10") + "}"));
  Played scaled(bouncing(R"("shape": {"type": "sphere", "radius": 0.5})"));
  drive(scaled, 0.5, 60,
        [&](float t) { scaled.world.move(scaled.handle, {{}, yaw(9 * t), {1 + 20 * t, 1 + 20 * t, 1 + 20 * t}}); });
  for (Played* played : {&grown.run(0.5), &scaled}) {
    for (const Particle& p : played->particles()) {
      const auto pace = static_cast<float>(20 / distance(p.position));
      ASSERT_TRUE(near(p.velocity, {p.position.x * pace, p.position.y * pace, p.position.z * pace}, 0.05));
    }
  }

  Played spun(emitters({burst(200) + R"("shape": {"type": "sphere", "radius": 1.001, "from": "surface"},
      "modules": [{"type": "collide", "shape": {"type": "sphere"})" +
                        formula("rotation", "vec3(time * 999)") + "}]"}));
  drive(spun, 0.5, 60, [&](float t) { spun.world.move(spun.handle, {.rotation = yaw(20 * t)}); });
  EXPECT_TRUE(allMoveAt(spun, {}, 0));
}

TEST(MovingSolids, ThoseThatTurnBatByTheDistanceFromTheirAxis) {
  for (const std::string& solid : {
           kPaddle + formula("rotation", "vec3(0, time * 360 - 30, 0)"),
           R"("shape": {"type": "plane")" +
               formula("normal", "-vec3(sin(time * 2 * pi - 0.5), 0, cos(time * 2 * pi - 0.5))") + "}",
       }) {
    Played played(bouncing(solid));
    expectBatted(played, 2 * kPi, [&] { played.run(0.15); });
  }
}

TEST(MovingSolids, SoDoesATurningInstance) {
  for (const int fps : {20, 60, 140}) {
    Played played(bouncing(kPaddle + R"(, "rotation": [0, -30, 0])"));
    expectBatted(played, 2 * kPi, [&] {
      drive(played, 0.15, fps, [&](float t) { played.world.move(played.handle, {.rotation = yaw(2 * kPi * t)}); });
    });
  }
}

TEST(MovingSolids, AnInstanceThatStretchesBatsAndOneThatFlipsDoesNot) {
  Played played(bouncing(kWall + R"(, "position": [0.5, 0, 0])"));
  drive(played, 0.5, 60, [&](float t) { played.world.move(played.handle, {.scale = {1 + 20 * t, 1, 1}}); });
  EXPECT_TRUE(allMoveAt(played, {20.2F, 0, 0}));

  Played flipped(bouncing(kWall + R"(, "position": [-3, 0, 0])"));
  flipped.run(0.1).world.move(flipped.handle, {.scale = {-1, 1, 1}});
  EXPECT_TRUE(allMoveAt(flipped.run(0.1), {}, 0));
}

TEST(MovingSolids, TheGroundUnderATurningInstanceStirsNothing) {
  Played played(emitters({burst(200) + R"("shape": {"type": "circle", "radius": 5}, "initial": {"lifetime": 9},
      "modules": [{"type": "gravity"}, {"type": "collide", "friction": 1}], "events": [{"on": "collision", "signal": "tap"}])"}));
  drive(played, 1, 60, [&](float t) {
    played.world.move(played.handle, {{t, 0, 0}, yaw(9 * t)});
    EXPECT_TRUE(played.world.events().empty());
  });
  EXPECT_TRUE(allMoveAt(played, {}, 1e-4));
}

TEST(MovingSolids, AJumpFlingsNothing) {
  for (const std::string& keys : {
           bouncing(kWall + R"(, "position": {"curve": [[0, 0, "step"], [0.1, [3, 0, 0]]], "over": "time"})"),
           bouncing(kWall + formula("position", "vec3(time < 0.107 ? time : 3 + time, 0, 0)")),
           // Nor does its return, with each loop.
           emitters(
               {burst(200) +
                R"("duration": 0.3, "loop": true, "capacity": 200, "position": [0, 0, 1.5], "initial": {"lifetime": 9},
               "modules": [{"type": "collide", )" +
                kPaddle +
                formula("position",
                        "vec3(smoothstep(0, 0.1, time) * 9, 0, time * 10) * vec3(sin(time * pi / 0.3), 1, 1)") +
                "}]"}),
       }) {
    Played played(keys);
    EXPECT_TRUE(allMoveAt(played.run(1), {}, 0)) << keys;
  }
}

TEST(MovingSolids, APaddleTurnsOnThroughTheEndOfALoop) {
  // It meets the cloud as the clock starts again.
  Played played(emitters({R"("duration": 1, "loop": true, "spawners": [{"type": "burst", "count": 200, "time": 0.9}],
      "position": [1.5, 0, 0], "shape": {"type": "box", "size": [1, 0.2, 0.4]}, "modules": [{"type": "collide", "bounce": 1, )" +
                          kPaddle + formula("rotation", "vec3(0, time * 360, 0)") + "}]"}));
  played.run(0.9);
  expectBatted(played, 2 * kPi, [&] { played.run(0.15); });
}

TEST(MovingSolids, AWallSweepsTheFloorAndALiftCarries) {
  const std::string ground =
      R"("type": "gravity"}, {"type": "collide", "position": [0, -0.1, 0]}, {"type": "collide", "bounce": 0, )";
  for (const std::string lean : {"0", "-30"}) {
    Played played(cloud(joined(ground, kWall, R"(, "rotation": [0, 0, )", lean, "]") +
                        formula("position", "vec3(time * 4 - 2, -0.1, 0)")));
    for (const Particle& p : played.run(2).particles())
      ASSERT_TRUE(p.position.x > 5.99 && p.position.y > -0.101) << lean;
  }
  Played lift(cloud(
      ground + R"("shape": {"type": "box", "size": [9, 0.01, 9]})" + formula("position", "vec3(0, time * 2 - 1, 0)"),
      R"("events": [{"on": "collision", "signal": "tap"}], )"));
  const std::size_t taps = lift.run(1).events.size();
  EXPECT_TRUE(allMoveAt(lift.run(1), {0, 2, 0}));
  EXPECT_EQ(lift.events.size(), taps);
}

TEST(MovingSolids, KillVolumesAreSweptToo) {
  const std::string kill = R"("type": "kill", )", deadly = R"("type": "collide", "kill": true, )";
  for (const std::string& module : {kill, deadly}) {
    EXPECT_EQ(Played(cloud(module + kWall + formula("position", "vec3(time * 10, 0, 0)"))).run(0.5).alive(), 0U);
    EXPECT_EQ(Played(cloud(module + kPaddle + formula("rotation", "vec3(0, time * 360 - 30, 0)"))).run(0.2).alive(),
              0U);
    Played turned(cloud(module + kPaddle + R"(, "rotation": [0, -30, 0])"));
    drive(turned, 0.2, 60, [&](float t) { turned.world.move(turned.handle, {.rotation = yaw(2 * kPi * t)}); });
    EXPECT_EQ(turned.alive(), 0U);
  }
}

const std::string kPlacedByGame =
    R"("parameters": {"place": {"type": "vec3"}}, )" + bouncing(kWall + R"(, "position": {"param": "place"})");
const std::string kGamesColliders = bouncing(R"("shape": {"type": "instance"})");

Collider wallAt(float x) { return {.shape = Collider::Shape::Box, .position = {x, 0, 0}, .size = {0.01F, 4, 4}}; }

/// Serves both effects.
void placeWall(Played& played, float x) {
  played.world.setParameter(played.handle, "place", Vec3{x, 0, 0});
  played.world.setColliders(played.handle, std::array{wallAt(x)});
}

TEST(MovingSolids, WhatTheGameMovesBatsAlikeAtAnyFrameRate) {
  for (const std::string& keys : {kPlacedByGame, kGamesColliders}) {
    for (const int fps : {10, 50, 60, 144}) {
      Played played(keys);
      placeWall(played, 0);
      drive(played.run(0), 0.5, fps, [&](float t) {
        placeWall(played, 10 * t);
        played.drawn();
      });
      EXPECT_TRUE(allMoveAt(played, {20, 0, 0})) << fps << keys;
    }
  }
}

TEST(MovingSolids, TheGamesCollidersTurnAndGrow) {
  using enum Collider::Shape;
  const auto turning = [](Collider::Shape shape, float t) {
    const float angle = 2 * kPi * t - 0.5F;
    return std::array{Collider{shape, {}, {-std::sin(angle), 0, -std::cos(angle)}, 1, {6, 4, 0.01F}, yaw(angle)}};
  };
  for (const Collider::Shape shape : {Box, Plane}) {
    Played played(kGamesColliders);
    played.world.setColliders(played.handle, turning(shape, 0));
    expectBatted(played, 2 * kPi, [&] {
      drive(played, 0.15, 40, [&](float t) { played.world.setColliders(played.handle, turning(shape, t)); });
    });
  }
  for (const Collider::Shape shape : {Box, Sphere}) {
    Played played(kGamesColliders);
    const auto grow = [&](float t) {
      played.world.setColliders(played.handle,
                                std::array{Collider{.shape = shape, .radius = 10 * t, .size = {20 * t, 4, 4}}});
    };
    grow(0);
    for (const Particle& p : drive(played.run(0), 0.5, 40, grow).particles())
      ASSERT_NEAR(distance(p.velocity), 20, 0.02);
  }
}

TEST(MovingSolids, TheGameCanAlsoPutThemThereAtOnce) {
  const std::vector<std::function<void(Played&)>> ways = {[](Played& played) {
                                                            placeWall(played, 3);
                                                            played.world.teleport(played.handle, {});
                                                          },
                                                          [](Played& played) {
                                                            played.world.setPaused(played.handle, true);
                                                            placeWall(played, 3);
                                                            played.run(0.1).world.setPaused(played.handle, false);
                                                          },
                                                          [](Played& played) {
                                                            played.world.restart(played.handle);
                                                            placeWall(played, 3);
                                                          }};
  for (const std::string& keys : {kPlacedByGame, kGamesColliders}) {
    for (const auto& way : ways) {
      Played played(keys);
      placeWall(played, 0);
      way(played.run(0.11));
      EXPECT_TRUE(allMoveAt(played.run(0.1), {}, 0));
    }
  }

  Played played(kGamesColliders);
  for (const std::vector<Collider>& list : std::vector<std::vector<Collider>>{
           {wallAt(0)}, {wallAt(3), wallAt(0)}, {wallAt(0), wallAt(3)}, {wallAt(3), wallAt(-1)}}) {
    played.world.setColliders(played.handle, list);
    EXPECT_TRUE(allMoveAt(played.run(0.1), {}, 0)) << "a list of another length, or in another order";
  }
}

TEST(MovingSolids, ASnapshotAndAShiftOfOriginKeepThemOnTheirWay) {
  for (const std::string& keys : {kPlacedByGame, kGamesColliders}) {
    Played straight(keys), restored(keys);
    placeWall(straight, 0);
    drive(straight.run(0), 0.14, 50, [&](float t) { placeWall(straight, 10 * t); });
    placeWall(straight, 1.6F);
    ASSERT_TRUE(restored.world.restore(restored.handle, straight.world.snapshot(straight.handle)));
    EXPECT_EQ(restored.run(0.02, 50).run(0.1).hash(), straight.run(0.02, 50).run(0.1).hash());
  }
  Played played(kGamesColliders);
  placeWall(played, 0);
  placeWall(played.run(0), 5);
  played.world.shiftOrigin({100, 0, 0});
  EXPECT_TRUE(allMoveAt(played.run(0.5, 2), {20, 0, 0}));
}

TEST(MovingSolids, DrawingBetweenStepsKeepsParticlesAheadOfThem) {
  const std::string pushing = R"("type": "collide", "bounce": 0, )";
  for (const std::string& keys : {
           cloud(pushing + kWall + formula("position", "vec3(time * 10, 0, 0)")),
           R"("parameters": {"place": {"type": "vec3"}}, )" +
               cloud(pushing + kWall + R"(, "position": {"param": "place"})"),
           cloud(pushing + R"("shape": {"type": "instance"})"),
       }) {
    Played played(keys);
    placeWall(played, 0);
    drive(played.run(0), 0.3, 250, [&](float t) {
      const double wall = 10 * played.world.time(played.handle);
      for (const Sprite& sprite : played.drawn())
        ASSERT_TRUE(sprite.position.x > wall && sprite.position.x < std::max(wall + 0.01, 2.0)) << t << keys;
      placeWall(played, 10 * t);
    });
  }
}

TEST(MovingSolids, TheGamesFloorStopsLocalParticlesThatTheInstanceCarriesDown) {
  Played played(cloud(R"("type": "collide", "bounce": 0, "shape": {"type": "instance"})", R"("space": "local", )"));
  played.world.setColliders(played.handle, std::array{Collider{.position = {0, -1, 0}}});
  for (const Particle& p : played.run(1, 60, Vec3{0, -5, 0}).particles()) ASSERT_NEAR(p.position.y, -0.999, 1e-3);
}

TEST(MovingSolids, AnInstanceThatIsStillIsUnmovedByOneInItsBatchThatTurns) {
  const Effect effect = effectOf(emitters({rate(30) + R"("position": [0.2, 2, 0], "modules": [{"type": "gravity"},
      {"type": "collide"}, {"type": "collide", "shape": {"type": "sphere"}}], "initial": {"lifetime": 2})"}));
  Played alone(effect), together(effect);
  const Handle turning = together.world.play(effect);
  drive(together, 1.5, 60, [&](float t) { together.world.move(turning, {.rotation = yaw(t)}); });
  EXPECT_EQ(together.hash(), alone.run(1.5).hash());
}

}  // namespace
}  // namespace motes::test
