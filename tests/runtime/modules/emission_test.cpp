// Spawners, shapes and starting values, against numbers worked from their definitions.
#include <numbers>
#include <set>

#include "support/playing.h"

namespace motes::test {
namespace {

using P = const Particle&;
constexpr double kPi = std::numbers::pi;
const std::string kLongLived = R"("initial": {"lifetime": 1000})";

std::vector<Particle> sample(const std::string& shape, int count = 8000, const LoadOptions& options = {}) {
  const Effect effect =
      effectOf(emitters({burst(count) + R"("initial": {"normalSpeed": 1}, "shape": )" + shape}), options);
  return Played(effect).run(0).particles();
}

double level(P p) { return std::hypot(p.position.x, p.position.z); }

TEST(Spawners, RatesCarryFractionsThroughDelayAndLoops) {
  EXPECT_EQ(Played(emitters({rate(0.7) + kLongLived})).run(10).alive(), 7U);
  Played timed(emitters({rate(100) + R"("delay": 1, "duration": 2, )" + kLongLived}));
  EXPECT_EQ(timed.run(1).alive(), 0U);
  EXPECT_EQ(timed.run(5).alive(), 200U);
  EXPECT_EQ(Played(emitters({rate(1.5) + R"("duration": 0.5, "loop": true, )" + kLongLived})).run(4).alive(), 6U);
}

TEST(Spawners, BurstsFallAtTheirExactTimesInEveryLoop) {
  Played played(emitters({R"("spawners": [{"type": "burst", "count": 1, "time": 0.013, "cycles": 0, "interval": 0.2}],
      "delay": 0.1, "duration": 0.413, "loop": true, )" +
                          kLongLived}));
  const std::vector<Particle> born = played.run(1, 3).particles();
  const std::vector<double> times = {0.113, 0.313, 0.526, 0.726, 0.939};
  ASSERT_EQ(born.size(), times.size());
  for (std::size_t i = 0; i < times.size(); ++i) EXPECT_NEAR(born[i].age, 1 - times[i], 1e-6);
  EXPECT_EQ(Played(emitters({R"("spawners": [{"type": "burst", "count": 5, "cycles": 3}])"})).run(0).alive(), 15U);
}

TEST(Spawners, RatesAndCountsFollowCurvesAndParameters) {
  const std::string ramp = R"("spawners": [{"type": "rate", "rate": {"curve": [[0, 0], [1, 200]]}}], "duration": 2, )";
  EXPECT_NEAR(Played(emitters({ramp + kLongLived})).run(3).alive(), 200, 1);
  Played played(
      R"("parameters": {"n": {"type": "float", "default": 1}}, )" +
      emitters({R"("spawners": [{"type": "burst", "count": {"expr": "n + time"}, "cycles": 3, "interval": 1}], )" +
                kLongLived}));
  played.world.setParameter(played.handle, "n", 10);
  EXPECT_EQ(played.run(5).alive(), 10U + 11 + 12);
}

TEST(Spawners, DistanceSpacesParticlesAlongThePath) {
  Played played(emitters({R"("spawners": [{"type": "distance", "spacing": 0.25}], )" + kLongLived}));
  const std::vector<Particle> born = played.run(2.05, 11, Vec3{3, 0, 4}).particles();
  ASSERT_GE(born.size(), 40U);
  for (std::size_t i = 0; i < 40; ++i) EXPECT_NEAR(distance(born[i].position), 0.25 * static_cast<double>(i + 1), 1e-4);
}

TEST(Spawners, IndexIsBirthOrderAcrossSpawnersAndTheEarliestGetTheRoom) {
  Played played(
      emitters({R"("spawners": [{"type": "rate", "rate": 700}, {"type": "rate", "rate": 310}], "capacity": 500,
      "initial": {"lifetime": 9, "size": {"expr": "index"}})"}));
  std::vector<Particle> born = played.run(1).particles();
  ASSERT_EQ(born.size(), 500U);
  EXPECT_EQ(played.world.stats(played.handle, 0).dropped, 510U);
  std::ranges::sort(born, {}, &Particle::size);
  EXPECT_EQ(born.back().size, 499);
  for (std::size_t i = 1; i < born.size(); ++i) ASSERT_LE(born[i].age, born[i - 1].age + 1e-6);
  EXPECT_NEAR(born.back().age, 1 - 500 / 1010.0, 0.002);
}

TEST(Shapes, BallsAreUniform) {
  const auto ball = sample(R"({"type": "sphere", "radius": 2})");
  EXPECT_NEAR(mean(ball, [](P p) { return distance(p.position); }), 1.5, 0.02);
  const auto dome = sample(R"({"type": "hemisphere", "radius": 2, "from": "surface"})");
  EXPECT_NEAR(mean(dome, [](P p) { return p.position.y; }), 1, 0.02);
  for (P p : dome) ASSERT_TRUE(near(p.position, {2 * p.velocity.x, 2 * std::abs(p.velocity.y), 2 * p.velocity.z}));
}

TEST(Shapes, BoxesWeighFacesAndEdgesBySize) {
  const auto onEnd = [](P p) { return std::abs(p.position.x) == 4; };
  const auto faces = sample(R"({"type": "box", "size": [8, 2, 2], "from": "surface"})");
  EXPECT_NEAR(mean(faces, onEnd), 8.0 / 72, 0.015);
  for (P p : faces) ASSERT_TRUE(!onEnd(p) || near(p.velocity, {p.position.x / 4, 0, 0}));
  EXPECT_NEAR(mean(sample(R"({"type": "box", "size": [8, 2, 2], "from": "edges"})"), onEnd), 16.0 / 48, 0.02);
  EXPECT_NEAR(mean(sample(R"({"type": "box", "size": [8, 2, 2]})"), [](P p) { return std::abs(p.position.x); }), 2,
              0.04);
}

TEST(Shapes, CirclesRingsAndCylindersAreUniformWithinTheirArc) {
  const auto quarter = sample(R"({"type": "circle", "radius": 3, "arc": 90})");
  EXPECT_NEAR(mean(quarter, level), 2, 0.03);
  for (P p : quarter) ASSERT_TRUE(p.position.x >= -1e-5 && p.position.y == 0 && p.position.z <= 1e-5);
  EXPECT_NEAR(mean(sample(R"({"type": "ring", "radius": 2, "innerRadius": 1})"), level), 2.0 / 3 * 7 / 3, 0.01);
  const auto wall = sample(R"({"type": "cylinder", "radius": 2, "height": 4, "from": "surface"})");
  EXPECT_NEAR(mean(wall, level), 2, 1e-5);
  EXPECT_NEAR(mean(wall, [](P p) { return std::abs(p.position.y); }), 1, 0.02);
}

TEST(Shapes, AConeFillsItsVolumeAndFansOut) {
  const auto cone = sample(R"({"type": "cone", "angle": 45, "radius": 0, "length": 2, "from": "volume"})");
  EXPECT_NEAR(mean(cone, [](P p) { return p.position.y; }), 1.5, 0.02);
  for (P p : cone) {
    ASSERT_LE(level(p), p.position.y + 1e-4);
    ASSERT_NEAR(p.velocity.x * distance(p.position), p.position.x, 1e-4);
  }
}

TEST(Shapes, ATorusHasMoreOnItsOuterSide) {
  const auto skin = sample(R"({"type": "torus", "radius": 2, "tubeRadius": 1, "from": "surface"})", 20000);
  for (P p : skin) ASSERT_NEAR(std::hypot(level(p) - 2, p.position.y), 1, 1e-4);
  EXPECT_NEAR(mean(skin, level), 2 + 1.0 / (2 * 2), 0.015);
}

TEST(Shapes, EvenOrderTakesPlacesInTurn) {
  const auto rim = sample(R"({"type": "circle", "from": "edge", "order": "even", "count": 4})", 5);
  const std::vector<Vec3> corners = {{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}, {1, 0, 0}};
  for (std::size_t i = 0; i < 5; ++i) EXPECT_TRUE(near(rim[i].position, corners[i]));
  const auto line = sample(R"({"type": "line", "length": 4, "order": "even", "count": 3})", 3);
  for (std::size_t i = 0; i < 3; ++i) EXPECT_TRUE(near(line[i].position, {2 * static_cast<float>(i) - 2, 0, 0}));
  EXPECT_TRUE(near(sample(R"({"type": "points", "points": [[1, 2, 3], [4, 5, 6]]})", 4)[3].position, {4, 5, 6}));
}

TEST(Shapes, APathIsSampledByLength) {
  const auto along =
      sample(R"({"type": "path", "points": [[0, 0, 0], [1, 0, 0], [10, 0, 0]], "order": "even", "count": 11})", 11);
  for (std::size_t i = 0; i < 11; ++i) {
    EXPECT_TRUE(near(along[i].position, {static_cast<float>(i), 0, 0}, 1e-3));
    EXPECT_TRUE(near(along[i].velocity, {1, 0, 0}));
  }
}

LoadOptions withFile(const std::string& bytes) {
  return {.files = [bytes](const std::string&, std::size_t) { return Result<std::string>(bytes); }};
}

TEST(Shapes, AMeshIsSampledByAreaOrByVertex) {
  const LoadOptions triangles = withFile("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 5\nv 3 0 5\nv 0 1 5\nf 1 2 3\nf 4 5 6\n");
  const auto surface = sample(R"({"type": "mesh", "mesh": "two.obj"})", 8000, triangles);
  EXPECT_NEAR(mean(surface, [](P p) { return p.position.z > 1; }), 0.75, 0.02);
  EXPECT_NEAR(mean(surface, [](P p) { return p.position.y; }), 1.0 / 3, 0.01);
  EXPECT_TRUE(near(surface[0].velocity, {0, 0, 1}));
  std::set<float> corners;
  for (P p :
       sample(R"({"type": "mesh", "mesh": "builtin:cube", "from": "vertices", "order": "even", "count": 8})", 8)) {
    corners.insert(p.position.x + 2 * p.position.y + 4 * p.position.z);
  }
  EXPECT_EQ(corners.size(), 8U);
}

TEST(Shapes, AnImageGivesItsOpaquePixelsAndTheirColours) {
  // A TGA of two pixels: opaque red, and clear.
  const std::string tga("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\x28\0\0\xff\xff\0\xff\0\0", 26);
  for (P p : sample(R"({"type": "image", "image": "two.tga", "width": 4})", 100, withFile(tga))) {
    ASSERT_TRUE(p.position.x >= -2 && p.position.x <= 0 && std::abs(p.position.y) <= 1);
    ASSERT_EQ(p.color, (Color{1, 0, 0, 1}));
  }
}

TEST(Shapes, AMissingMeshWarnsWithItsPathAndStillPlays) {
  const Effect effect = effectOf(emitters({burst(3) + R"("shape": {"type": "mesh", "mesh": "absent.glb"})"}));
  ASSERT_EQ(effect.warnings().size(), 1U);
  EXPECT_EQ(effect.warnings()[0].pointer, "/emitters/0/shape/mesh");
  EXPECT_NE(effect.warnings()[0].cause.find("absent.glb"), std::string::npos);
  EXPECT_EQ(Played(effect).run(0).alive(), 3U);
}

TEST(Initial, SpreadIsUniformOverItsCapInAnyDirection) {
  for (const Vec3 d : {Vec3{0, -1, 0}, Vec3{0.6F, 0, 0.8F}}) {
    const std::string direction =
        "[" + std::to_string(d.x) + ", " + std::to_string(d.y) + ", " + std::to_string(d.z) + "]";
    const auto born =
        Played(emitters({burst(8000) + R"("initial": {"speed": 1, "spread": 60, "direction": )" + direction + "}"}))
            .run(0)
            .particles();
    const auto along = [&](P p) { return p.velocity.x * d.x + p.velocity.y * d.y + p.velocity.z * d.z; };
    EXPECT_NEAR(mean(born, along), 0.75, 0.006);
    for (P p : born) ASSERT_TRUE(along(p) >= std::cos(kPi / 3) - 1e-5 && std::abs(distance(p.velocity) - 1) < 1e-5);
  }
}

TEST(Initial, TheEmitterTurnsAboutXThenYThenZ) {
  const Particle p = Played(emitters({burst(1) + R"("position": [1, 2, 3], "rotation": [90, 90, 0],
      "shape": {"type": "points", "points": [[1, 0, 0]]}, "initial": {"speed": 2})"}))
                         .run(0)
                         .only();
  EXPECT_TRUE(near(p.velocity, {2, 0, 0}));
  EXPECT_TRUE(near(p.position, {1, 2, 2}));
}

TEST(Initial, ValuesReadOneAnother) {
  const Particle p = Played(emitters({burst(1) + R"("position": [3, 4, 0], "initial": {"size": {"expr": "speed + size"},
      "lifetime": {"expr": "size * 2"}, "velocity": {"expr": "position"}})"}))
                         .run(0)
                         .only();
  EXPECT_FLOAT_EQ(p.size, 5.1F);
  EXPECT_FLOAT_EQ(p.lifetime, 10.2F);
}

}  // namespace
}  // namespace motes::test
