// Places in the world that the game gives, and the beams between them.
#include "support/playing.h"

namespace motes::test {
namespace {

const std::string kAim = R"("parameters": {"aim": {"type": "point", "default": [1, 2, 3]}}, )";

std::string markers(const std::string& spawner) {
  return kAim + emitters({spawner + R"("initial": {"lifetime": 9, "offset": {"param": "aim"}})"});
}

TEST(Points, StayInTheWorldHoweverTheInstanceStands) {
  Played played(markers(burst(1)), {.position = {5, 0, 0}, .rotation = {0.3F, 0.5F, 0, 0.8F}, .scale = {2, 3, -1}});
  EXPECT_TRUE(near(played.run(0.1).only().position, {1, 2, 3}));
}

TEST(Points, FollowTheGamesAxesAndItsShiftsOfOrigin) {
  Played played(effectOf(markers(burst(1))), {.up = UpAxis::Z});
  played.world.shiftOrigin({-3e7F, 0, 0});
  played.world.teleport(played.handle, {.position = {1, 0, 0}});
  played.world.restart(played.handle);
  ASSERT_TRUE(played.world.setParameter(played.handle, "aim", Vec3{0.125F, 5, 6}));
  played.world.shiftOrigin({10, 0, 0});
  EXPECT_TRUE(near(played.run(0.1).only().position, {10.125F, 5, 6}));
  EXPECT_FALSE(played.world.setParameter(played.handle, "aim", 1.F));
  EXPECT_FALSE(played.world.setParameter(played.handle, "aim", Vec3{NAN, 0, 0}));
}

TEST(Points, TravelEvenlyThroughAFrame) {
  Played played(markers(rate(100)));
  played.world.setParameter(played.handle, "aim", Vec3{});
  played.world.update(0);
  for (int frame = 1; frame <= 7; ++frame) {
    played.world.setParameter(played.handle, "aim", Vec3{static_cast<float>(frame), 0, 0});
    played.run(1.0 / 7, 7, Vec3{0, 0, 4});
  }
  ASSERT_EQ(played.alive(), 100U);
  for (const Particle& marker : played.particles())
    EXPECT_TRUE(near(marker.position, {7 * (1 - marker.age), 0, 0}, 1e-3));
}

TEST(Points, ASnapshotKeepsOneThatIsOnItsWay) {
  const Effect effect = effectOf(markers(rate(100)));
  Played first(effect), second(effect);
  first.world.setParameter(first.handle, "aim", Vec3{});
  first.run(0.11, 1).world.setParameter(first.handle, "aim", Vec3{4, 0, 0});
  first.run(0.013, 1).world.setParameter(first.handle, "aim", Vec3{4, 5, 0});
  ASSERT_TRUE(second.world.restore(second.handle, first.world.snapshot(first.handle)));
  EXPECT_EQ(second.run(0.2).hash(), first.run(0.2).hash());
}

TEST(Points, ASolidAtOneStandsStillWhileTheInstanceMoves) {
  Played played(kAim + emitters({burst(1) + R"("position": [0, 3, 0], "initial": {"lifetime": 9},
      "modules": [{"type": "gravity"}, {"type": "collide", "position": {"param": "aim"}}])"}));
  const Particle ball = played.run(3, 50, Vec3{0, 5, 0}).only();
  EXPECT_TRUE(near(ball.position, {0, 2, 0}, 1e-3));
  EXPECT_TRUE(near(ball.velocity, {}, 1e-2));
}

std::string beam(int count, const std::string& keys) {
  return kAim + emitters({burst(count) + R"("initial": {"lifetime": 9}, "modules": [{"type": "beam", )" + keys + R"(}],
      "renderers": [{"type": "ribbon", "smoothing": 0, "mapping": "tile", "tileLength": 2}])"});
}

std::vector<RibbonPoint> drawnPoints(Played& played) {
  DrawList list;
  played.world.extract(Camera::perspective({.eye = {0, 0, 1000}}, 45, 1), list);
  return {list.ribbonPoints().begin(), list.ribbonPoints().end()};
}

TEST(Beam, ItsEndsFollowOnEveryDrawnFrameAndItsTilesKeepTheirLength) {
  Played played(beam(4, R"("points": 4, "to": {"param": "aim"})"));
  for (int frame = 1; frame <= 12; ++frame) {
    const auto x = static_cast<float>(frame);
    played.world.move(played.handle, {.position = {0, x, 0}});
    played.world.setParameter(played.handle, "aim", Vec3{x, x, 0});
    played.world.update(frame % 4 == 0 ? 0 : 1.0 / 180);
    const std::vector<RibbonPoint> points = drawnPoints(played);
    ASSERT_EQ(points.size(), 4U);
    EXPECT_TRUE(near(points.front().position, {0, x, 0}));
    EXPECT_TRUE(near(points.back().position, {x, x, 0}));
    EXPECT_NEAR(points.back().along, x / 2, 1e-4);
  }
}

TEST(Beam, SagsAndJittersBetweenEndsThatStayPut) {
  EXPECT_TRUE(near(Played(beam(3, R"("points": 3, "sag": 0.5)")).run(0.1).particles()[1].position, {1.5F, -0.5F, 0}));
  Played played(beam(32, R"("jitter": 0.3, "flat": true)"));
  const std::vector<Particle> before = played.run(0.1).particles(), after = played.run(0.1).particles();
  EXPECT_TRUE(near(after.front().position, {}));
  EXPECT_TRUE(near(after.back().position, {3, 0, 0}));
  const double stray = mean(after, [](const Particle& point) { return std::abs(point.position.y); });
  EXPECT_TRUE(stray > 0.02 && stray < 0.4) << stray;
  EXPECT_EQ(after[8].position.z, 0);
  EXPECT_NE(after[8].position.y, before[8].position.y);
}

TEST(Beam, EachIsARibbonOfItsOwnWithOneDrawFromARange) {
  Played played(beam(6, R"("points": 3, "to": {"min": -5, "max": 5})"));
  const std::vector<Particle> points = played.run(0.1).particles();
  for (const std::size_t first : {0U, 3U}) {
    const Vec3 end = points[first + 2].position;
    EXPECT_TRUE(near(points[first + 1].position, {end.x / 2, end.y / 2, end.z / 2}));
  }
  EXPECT_FALSE(near(points[2].position, points[5].position));
  EXPECT_EQ(played.drawn().size(), 4U) << "segments";
}

TEST(Beam, ItsPointsShareOneLifetimeAndKeepTheirOwnSizes) {
  Played played(emitters({burst(6) + R"("initial": {"lifetime": {"min": 1, "max": 2}, "size": {"min": 1, "max": 2}},
      "modules": [{"type": "beam", "points": 3}])"}));
  const std::vector<Particle> points = played.run(0.1).particles();
  for (const std::size_t i : {1U, 2U, 4U, 5U}) {
    EXPECT_EQ(points.at(i).lifetime, points[i - 1].lifetime);
    EXPECT_NE(points[i].size, points[i - 1].size);
  }
  EXPECT_NE(points[2].lifetime, points[3].lifetime);
}

TEST(Beam, BranchesStartWhereTheirParentsAreHeld) {
  Played played(emitters({burst(3) + R"("modules": [{"type": "beam", "points": 3}],
      "events": [{"on": "birth", "emitter": "b", "count": 2}])",
                          R"("renderers": [{"type": "ribbon", "smoothing": 0}],
      "modules": [{"type": "beam", "points": 2, "to": [0, 1, 0], "relative": true}])"}));
  const std::vector<RibbonPoint> points = drawnPoints(played.run(0.1));
  ASSERT_EQ(points.size(), 6U);
  float sum = 0;
  for (std::size_t i = 0; i < 6; i += 2) {
    EXPECT_TRUE(near(points[i + 1].position, {points[i].position.x, 1, 0}));
    sum += points[i].position.x;
  }
  EXPECT_NEAR(sum, 0 + 1.5 + 3, 1e-4);
}

}  // namespace
}  // namespace motes::test
