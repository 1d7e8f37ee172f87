// What limits a particle's velocity limits its travel too.
#include "support/playing.h"

namespace motes::test {
namespace {

const std::string kLimit = R"({"type": "speedLimit", "speed": 0.2})";

std::string falling(const std::string& modules, const std::string& velocity = "0", int stepRate = 60) {
  return "\"stepRate\": " + std::to_string(stepRate) + ", " +
         emitters({burst(1) + R"("initial": {"lifetime": 99, "velocity": )" + velocity + R"(},
             "events": [{"on": "collision", "signal": "tap"}], "modules": [{"type": "gravity"}, )" +
                   modules + "]"});
}

TEST(SpeedLimit, BoundsTravelAtAnyStepRate) {
  for (const int stepRate : {5, 60, 500})
    EXPECT_TRUE(near(Played(falling(kLimit, "0", stepRate)).run(10).only().position, {0, -2, 0}, 3e-3)) << stepRate;
}

TEST(SpeedLimit, HoldsFromBirthAndBetweenSteps) {
  Played played(emitters(
      {rate(500) + R"("initial": {"speed": 100, "spread": 180}, "modules": [{"type": "gravity"}, )" + kLimit + "]"}));
  for (int frame = 1; frame <= 50; ++frame) {
    for (const Sprite& sprite : played.run(0.003).drawn()) ASSERT_LE(distance(sprite.position), 0.2 * 0.003 * frame);
  }
  for (const Particle& p : played.particles()) ASSERT_LE(distance(p.position), 0.2001 * p.age + 1e-7);
}

TEST(SpeedLimit, FollowsACurve) {
  Played played(
      falling(R"({"type": "speedLimit", "speed": {"curve": [[0, 4], [1, 0]], "over": "age"}})", "[0, -9, 0]"));
  EXPECT_NEAR(played.run(0.5).only().velocity.y, -2, 1e-4);
  EXPECT_NEAR(played.run(1).only().position.y, -2, 1e-3);
}

TEST(SpeedLimit, BoundsASlideAndDoesNotBrakeIt) {
  const std::string slope = R"(, {"type": "collide", "shape": {"type": "plane", "normal": [1, 1, 0]}})";
  EXPECT_NEAR(distance(Played(falling(kLimit + slope)).run(10).only().position), 2, 0.01);
  EXPECT_TRUE(
      near(Played(falling(kLimit + R"(, {"type": "collide"})", "[5, 0, 0]")).run(10).only().position, {2, 0, 0}, 1e-3));
}

TEST(SpeedLimit, ASlowFallStillLandsWithOneImpact) {
  Played played(falling(kLimit + R"(, {"type": "collide", "position": [0, -0.1, 0]})"));
  EXPECT_NEAR(played.run(3).only().position.y, -0.1, 1e-5);
  EXPECT_EQ(played.events.size(), 1U);
}

TEST(SpeedLimit, GivesWayToAMovingSolidAndLeavesCarryingAlone) {
  const std::string wall = R"json(, {"type": "collide", "shape": {"type": "box", "size": [0.01, 9, 9]},
      "position": {"expr": "vec3(time * 5 - 1, 0, 0)"}})json";
  EXPECT_NEAR(Played(falling(kLimit + wall)).run(1).only().position.x, 4.007, 0.003);
  EXPECT_TRUE(near(Played(falling(kLimit + R"(, {"type": "velocity", "value": [3, 0, 0]})")).run(1).only().position,
                   {3, -0.2F, 0}, 3e-3));
}

TEST(SetVelocity, HoldsAParticleAgainstForces) {
  const auto after = [](const std::string& value, const std::string& more = "") {
    return Played(falling(more + R"({"type": "set", "attribute": "velocity", "value": )" + value + "}", "[1, 0, 0]"))
        .run(10)
        .only()
        .position;
  };
  EXPECT_TRUE(near(after("[1, 0, 0]", R"({"type": "drag", "rate": 2}, )"), {10, 0, 0}, 0.01));
  EXPECT_TRUE(near(
      after(R"json({"expr": "velocity * vec3(1, 0, 1)"})json", R"({"type": "force", "acceleration": [0, 0, 2]}, )"),
      {10, 0, 100}, 0.01));
}

}  // namespace
}  // namespace motes::test
