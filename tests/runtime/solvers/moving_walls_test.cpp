// A collider that moves bats a solver's particles as it does any others.
#include <functional>
#include <numbers>

#include "support/playing.h"

namespace motes::test {
namespace {

const std::string kCloud = R"("shape": {"type": "box"}, )";

struct Matter {
  std::string keys, modules;
};

const std::vector<Matter> kMatter = {
    {burst(200) + kCloud, R"({"type": "fluid"})"},
    {burst(200) + kCloud, R"({"type": "contacts"})"},
    {burst(30), R"({"type": "chain", "pinned": false})"},
    {burst(100) + kCloud, R"({"type": "chain", "pinned": false, "length": 0.01})"},
    {burst(30), R"({"type": "gravity"}, {"type": "chain", "length": 0.05, "direction": [-1, -1, 0]})"},
    {burst(30), R"({"type": "chain", "length": 0.05, "tip": "goal"})"},
    {burst(30), R"({"type": "gravity"}, {"type": "chain", "length": 0.03, "links": "spring"})"}};

/// It starts about 3 m along X.
std::string against(const Matter& matter, const std::string& collider) {
  return emitters({matter.keys + R"("position": [3, 0, 0], "initial": {"lifetime": 99}, "modules": [)" +
                   matter.modules + R"(, {"type": "collide", )" + collider + "}]"});
}

const std::string kWall = R"("shape": {"type": "box", "size": [0.05, 400, 400]})";
const std::string kPaddle = R"("shape": {"type": "box", "size": [400, 0.05, 400]})";
const std::string kGames = R"("shape": {"type": "instance"})";

/// How far a place is in front of the collider's middle, at a time.
using Clearance = std::function<double(Vec3 place, double time)>;

/// After each step, no particle is behind the collider or faster than `fastest`. `before` is given each step's end.
testing::AssertionResult staysInFront(Played& played, int steps, const Clearance& clearance, double fastest,
                                      const std::function<void(float)>& before = {}) {
  if (before) before(0);
  played.world.update(0);
  for (int step = 1; step <= steps; ++step) {
    if (before) before(static_cast<float>(step) / 60);
    for (const Particle& particle : played.run(1 / 60.0).particles()) {
      const double room = clearance(particle.position, step / 60.0), speed = distance(particle.velocity);
      if (!(room > 0 && speed < fastest))
        return testing::AssertionFailure() << room << " m in front, at " << speed << " m/s, in step " << step;
    }
  }
  return played.alive() > 0 ? testing::AssertionSuccess() : testing::AssertionFailure() << "none is alive";
}

Clearance wallAt(double speed) {
  return [speed](Vec3 place, double time) { return place.x - speed * time; };
}

/// It starts an eighth of a turn before the X axis, and turns twice in a second.
double paddleAngle(double time) { return std::numbers::pi * (4 * time - 0.25); }
double beforePaddle(Vec3 place, double time) {
  return place.y * std::cos(paddleAngle(time)) - place.x * std::sin(paddleAngle(time));
}
Quat paddleTurn(double time) {
  return {0, 0, static_cast<float>(std::sin(paddleAngle(time) / 2)),
          static_cast<float>(std::cos(paddleAngle(time) / 2))};
}
constexpr int kPaddleSteps = 14;
constexpr double kFastestFromPaddle = 500;

TEST(MovingWalls, BatWhenAFormulaMovesThem) {
  for (const Matter& matter : kMatter) {
    for (const int speed : {5, 20}) {
      Played played(
          against(matter, kWall + R"(, "position": {"expr": "vec3(time, 0, 0) * )" + std::to_string(speed) + "\"}"));
      EXPECT_TRUE(staysInFront(played, 300 / speed, wallAt(speed), 2 * speed + 10)) << matter.modules;
    }
  }
}

TEST(MovingWalls, BatWhenTheyGrow) {
  for (const Matter& matter : kMatter) {
    Played played(against(matter, R"("shape": {"type": "sphere", "radius": {"expr": "1 + time * 10"}})"));
    const auto outside = [](Vec3 place, double time) { return distance(place) - (0.99 + time * 10); };
    EXPECT_TRUE(staysInFront(played, 30, outside, 35)) << matter.modules;
  }
}

TEST(MovingWalls, BatWhenTheyTurn) {
  for (const Matter& matter : kMatter) {
    Played played(against(matter, kPaddle + R"json(, "rotation": {"expr": "vec3(0, 0, time * 720 - 45)"})json"));
    EXPECT_TRUE(staysInFront(played, kPaddleSteps, beforePaddle, kFastestFromPaddle)) << matter.modules;
  }
}

TEST(MovingWalls, BatWhenTheInstanceMovesOrTurns) {
  for (const Matter& matter : kMatter) {
    Played moved(against(matter, kWall));
    const auto move = [&](float time) { moved.world.move(moved.handle, {.position = {10 * time, 0, 0}}); };
    EXPECT_TRUE(staysInFront(moved, 40, wallAt(10), 50, move)) << matter.modules;

    Played turned(against(matter, kPaddle + R"(, "rotation": [0, 0, -45])"));
    const auto turn = [&](float time) { turned.world.move(turned.handle, {.rotation = paddleTurn(time + 1 / 16.0)}); };
    EXPECT_TRUE(staysInFront(turned, kPaddleSteps, beforePaddle, kFastestFromPaddle, turn)) << matter.modules;
  }
}

TEST(MovingWalls, BatWhenTheGameMovesOrTurnsThem) {
  for (const Matter& matter : kMatter) {
    Played moved(against(matter, kGames));
    const auto move = [&](float time) {
      const Collider wall{.shape = Collider::Shape::Box, .position = {10 * time, 0, 0}, .size = {0.05F, 400, 400}};
      moved.world.setColliders(moved.handle, {&wall, 1});
    };
    EXPECT_TRUE(staysInFront(moved, 60, wallAt(10), 30, move)) << matter.modules;

    Played turned(against(matter, kGames));
    const auto turn = [&](float time) {
      const Collider paddle{.shape = Collider::Shape::Box, .size = {400, 0.05F, 400}, .rotation = paddleTurn(time)};
      turned.world.setColliders(turned.handle, {&paddle, 1});
    };
    EXPECT_TRUE(staysInFront(turned, kPaddleSteps, beforePaddle, kFastestFromPaddle, turn)) << matter.modules;
  }
}

TEST(MovingWalls, PushAPinnedRootAlongUntilTheyWithdraw) {
  for (const Matter& matter : std::span(kMatter).last(3)) {
    Played played(against(
        matter, kWall + R"json(, "position": {"expr": "vec3(min(time * 10, min(8, 28 - time * 10)), 0, 0)"})json"));
    const auto clearance = [](Vec3 place, double time) { return place.x - std::min({time * 10, 8.0, 28 - time * 10}); };
    EXPECT_TRUE(staysInFront(played, 110, clearance, 50)) << matter.modules;
    EXPECT_NEAR(played.particles()[0].position.x, 8.025, 0.01) << matter.modules;
    EXPECT_TRUE(near(played.run(1.5).particles()[0].position, {3, 0, 0}, 1e-3)) << matter.modules;
  }
}

TEST(MovingWalls, StretchTheLinkOfAPinnedChainThatCannotFollow) {
  for (const int speed : {2, 20}) {
    const std::string wall =
        R"(, "position": {"expr": "vec3(time < 0.04 ? 99 : 3.55 + time * )" + std::to_string(speed) + ", 0, 0)\"}";
    Played played(
        against({burst(30), R"({"type": "gravity"}, {"type": "chain", "direction": [1, 0, 0]})"}, kWall + wall));
    double fastest = 0;
    for (int step = 0; step < 60; ++step) {
      for (const Particle& particle : played.run(1 / 60.0).particles())
        fastest = std::max(fastest, distance(particle.velocity));
    }
    EXPECT_LT(fastest, 3 * speed + 10);
    EXPECT_TRUE(near(played.particles().front().position, {3, 0, 0}, 1e-3));
    EXPECT_GT(played.particles().back().position.x, 3.55 + speed);
  }
}

}  // namespace
}  // namespace motes::test
