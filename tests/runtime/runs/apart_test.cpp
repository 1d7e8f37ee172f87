// Runs share their stores, and yet each has its own capacity, its own order of birth and its own solvers.
#include <gmock/gmock.h>

#include "support/linked.h"
#include "support/playing.h"

namespace motes::test {
namespace {

using testing::HasSubstr;

/// Plays the linked file twice, overlapping in space and time: at 0 s and 0.5 s.
Effect playedTwice(const std::string& linked, const std::string& placement = R"("delay": 0)") {
  return effectOf(
      emitters({R"("spawners": [{"type": "burst", "count": 1, "cycles": 2, "interval": 0.5}], "renderers": [],
                               "events": [{"on": "birth", "play": "in"}])"}) +
          R"(, "links": [{"name": "in", "file": "inner.json", )" + placement + "}]",
      withFiles({{"inner.json", linked}}));
}

/// Each particle of the two runs is where one of the effect alone is, at that run's age.
void expectEachRunAsAlone(const std::string& linked, int emitter, double tolerance) {
  Played twice(playedTwice(linked, R"("position": [1, 0, 0], "rotation": [0, 90, 0], "scale": 2)"));
  Played alone(linked, {.position = {1, 0, 0}, .rotation = {0, 1, 0, 1}, .scale = {2, 2, 2}});
  std::vector<Particle> wanted = alone.run(0.5).particles(emitter);
  for (const Particle& each : alone.run(0.5).particles(emitter)) wanted.push_back(each);
  const std::vector<Particle> got = twice.run(1).particles(emitter + 1);
  ASSERT_GE(wanted.size(), 4U);
  ASSERT_EQ(got.size(), wanted.size());
  for (const Particle& each : wanted) {
    const auto gap = [&](const Particle& other) {
      return distance(other.position, each.position) + std::abs(other.age - each.age);
    };
    EXPECT_LT(gap(std::ranges::min(got, {}, gap)), tolerance);
  }
}

TEST(RunsApart, EachHasTheCapacity) {
  const std::string limited =
      emitters({rate(37) + R"("capacity": 5, "initial": {"lifetime": 9, "velocity": [1, 0, 0]})"});
  expectEachRunAsAlone(limited, 0, 1e-3);
  Played played(playedTwice(limited));
  EXPECT_EQ(played.run(1).world.stats(played.handle, 1).dropped, 37U + 18U - 10U);
}

TEST(RunsApart, ChildrenAreNumberedWithinTheirRun) {
  expectEachRunAsAlone(
      emitters({rate(11) + R"("initial": {"lifetime": 0.11}, "events": [{"on": "death", "emitter": "b", "count": 3}])",
                R"json("initial": {"lifetime": 9, "offset": {"expr": "vec3(index, 0, 0)"}})json"}),
      1, 1e-3);
}

#ifndef MOTES_WITHOUT_SOLVERS
TEST(RunsApart, SolversSeeOnlyTheirOwnRun) {
  const std::string three = burst(3) + R"("shape": {"type": "points", "points": [[0, 1, 0], [0.4, 1, 0], [0, 1, 0.7]]},
                                          "initial": {"lifetime": 9, "size": 0.5}, "modules": )";
  for (const char* modules :
       {R"([{"type": "nbody", "method": "direct", "gravity": 0.1, "softening": 0.3}])",
        R"([{"type": "fluid", "distance": 0.5}])", R"([{"type": "contacts"}])",
        R"([{"type": "chain", "length": 0.4}, {"type": "gravity"}])",
        R"([{"type": "targets", "keys": [{"time": 0.8, "shape": {"type": "point"}, "position": [2, 0, 0]}]}])"}) {
    SCOPED_TRACE(modules);
    expectEachRunAsAlone(emitters({three + modules}), 0, 0.01);
  }
}
#endif

#ifndef MOTES_WITHOUT_GRIDS
TEST(RunsApart, ALinkMovesAndScalesAGridAndRefusesTheRest) {
  const LoadOptions files = withFiles(
      {{"sand.json", R"("grids": [{"name": "box", "size": [4, 4, 1], "cellSize": 0.5, "position": [1, 0, 0]}])"}});
  const auto linkWith = [&](const std::string& keys, const std::string& more = "") {
    return tryEffect(more + R"("links": [{"name": "pit", "file": "sand.json", )" + keys + "}]", files);
  };
  const Result<Effect> placed = linkWith(R"("position": [0, 3, 0], "scale": 2)");
  ASSERT_TRUE(placed) << placed.error().message();
  const GridInfo& grid = placed->grids()[0];
  EXPECT_EQ(std::tuple(grid.name, grid.position, grid.cellSize), std::tuple("pit/box", Vec3{2, 3, 0}, 1.F));
  EXPECT_THAT(linkWith(R"("rotation": [0, 30, 0])").error().message(), HasSubstr("/links/0: a file with a grid"));
  EXPECT_THAT(linkWith(R"("delay": 0)", emitters({burst(1) + R"("events": [{"on": "death", "play": "pit"}])"}) + ", ")
                  .error()
                  .message(),
              HasSubstr("no event can play it"));
}
#endif

TEST(RunsApart, AMaterialsLengthsFollowTheLinksScale) {
  Played played(
      playedTwice(emitters({burst(1) + R"("renderers": [{"type": "sprite", "cameraOffset": 0.5}])"}), R"("scale": 4)"));
  DrawList list;
  played.run(0.1).world.extract(Camera::perspective({.eye = {0, 0, 50}}, 45, 1), list);
  EXPECT_FLOAT_EQ(list.materials().back()->cameraOffset, 2);
}

}  // namespace
}  // namespace motes::test
