// Pictures from GPU state against the CPU's.
#include "base/internal.h"
#include "effect/compiled_effect.h"
#include "gl/compute/both.h"
#include "stage/framing.h"
#include "support/library.h"

namespace motes::test {
namespace {

/// A square at a depth, on one back end.
std::string card(const std::string& backend, float z, const std::string& color, const std::string& more = "") {
  return one(square(more), R"("color": )" + color,
             R"("capacity": 9, "backend": ")" + backend + R"(", "position": [0, 0, )" + std::to_string(z) + "]");
}

TEST_F(Gpu, SortsAcrossItsEmittersAndDrawsBetweenSteps) {
  const std::string cloud = rate(9000) + R"("capacity": 3000, "shape": {"type": "box", "size": [3, 3, 3]},
      "initial": {"size": 0.4, "lifetime": 0.3, "speed": 9, "color": {"min": [1, 0, 0, 1], "max": [0, 1, 1, 0.7]}})";
  Both both(emitters({cloud + R"(, "renderers": [{)" + square() + "}]",
                      cloud + R"(, "renderers": [{)" + square(R"("blend": "additive", "facing": "velocity")") + "}]"}));
  both.run(0.41, 100);
  const std::uint64_t waits = compute().stats().waits;
  const Shot got = shoot(both.gpu.world);
  EXPECT_EQ(compute().stats().waits, waits);
  EXPECT_EQ(got.stats.drawCalls, 1U);
  EXPECT_GT(got.litPixels(), 2000);
  EXPECT_LE(got.differences(shoot(both.cpu.world)), 4);
  EXPECT_TRUE(both.run(0.1).agree()) << "drawing changed the state";
}

TEST_F(Gpu, KeepsTheOrderOfAFlatEffect) {
  for (const char* order : {"depth", "newestOnTop", "oldestOnTop"}) {
    Both both(load(
        {one(square(std::string(R"("order": ")") + order + '"'), R"("color": {"min": [1, 0, 0], "max": [0, 1, 1]})",
             R"("capacity": 999, "shape": {"type": "box", "size": [3, 3, 0]},
                           "spawners": [{"type": "burst", "count": 200, "cycles": 3, "interval": 0.1}])")}));
    both.run(0.25);
    EXPECT_EQ(shoot(both.gpu.world).differences(shoot(both.cpu.world)), 0) << order;
  }
}

TEST_F(Gpu, SortsAgainstTheCpuAndDividersAsWholeEmitters) {
  const Effect effect = load({card("gpu", 0, "[0, 1, 0, 0.5]"), card("cpu", 1, "[0, 0, 1, 0.5]"),
                              card("cpu", -1, "[1, 0, 0, 1]"), card("gpu", -2, "[1, 1, 1, 0.5]", R"("layer": 1)")});
  Played played(effect, {.device = compute().device()});
  EXPECT_THAT(shoot(played.run(0.1).world).at(0, 0), IsNear(Rgb{159, 159, 191}));

  DrawList list;
  list.setDividers(std::array{camera.depthOf({0, 0, 0.5F}), camera.depthOf({0, 0, -0.5F})});
  played.world.extract(camera, list);
  for (const auto& [slice, want] : {std::pair{0U, kRed}, {1U, Rgb{0, 128, 0}}, {2U, Rgb{128, 128, 191}}}) {
    clear();
    options.slice = slice;
    EXPECT_THAT(read(renderer().draw(list, options)).at(0, 0), IsNear(want)) << slice;
  }
}

TEST_F(Gpu, BoundsAndLightsArriveLate) {
  Both both(emitters({burst(20) + R"("initial": {"speed": 2, "spread": 180},
      "renderers": [{"type": "mesh", "pivot": [0.5, 0, 0]}, {"type": "light"}])"}));
  both.run(0.5);
  EXPECT_FALSE(both.gpu.world.bounds(both.gpu.handle));
  both.gpu.world.synchronize();
  both.each([](Played& played) { played.world.shiftOrigin({100, 0, 0}); });
  const auto got = both.gpu.world.bounds(both.gpu.handle), want = both.cpu.world.bounds(both.cpu.handle);
  ASSERT_TRUE(got);
  EXPECT_TRUE(near(got->min, want->min));
  EXPECT_TRUE(near(got->max, want->max));
  DrawList list;
  both.gpu.world.extract({.culling = false}, list);
  ASSERT_EQ(list.lights().size(), 20U);
  EXPECT_NEAR(distance(list.lights()[0].position, {100, 0, 0}), 1, 1e-3);
}

TEST_F(Gpu, AListKeepsItsPictureThroughLaterUpdatesAndOutlivesItsDevice) {
  DrawList first, second;
  {
    const gl::Compute own(context().getProcAddress);
    Played played(load({one(square(), R"("velocity": [2, 0, 0])", R"("backend": "gpu")")}), {.device = own.device()});
    played.world.extract(camera, first);
    played.run(0.75).world.extract(camera, second);
    played.world.kill(played.handle);
    clear();
    EXPECT_EQ(read(renderer().draw(first, options)).at(0, 0), kWhite);
  }
  EXPECT_EQ(renderer().draw(second, options).drawCalls, 0U);
}

class GpuLibrary : public Gpu, public testing::WithParamInterface<std::string> {};

TEST_P(GpuLibrary, GivesTheCpusPicture) {
  constexpr int kWide = 160;
  const Result<Effect> effect = loadEffect("effects/" + GetParam() + ".json");
  ASSERT_TRUE(effect);
  // Particles that act on one another magnify every rounding, so those are compared while they are young.
  const bool isChaotic = Internal::compiled(*effect)->hasSolvers;
  const double prewarm = isChaotic ? 0 : std::min(toSeconds(Internal::compiled(*effect)->prewarm), 0.5);
  Both both(*effect, {.prewarm = prewarm});
  const char* const keptOnCpu =
      GetParam() == "island" ? "a solver in a run or a placed link" : "tree gravity|targets|chain|a supplied shape";
  for (const Diagnostic& problem : both.gpu.world.takeDiagnostics()) {
    EXPECT_EQ(problem.severity, Severity::Warning) << problem.message();
    EXPECT_THAT(problem.cause, testing::ContainsRegex(keptOnCpu));
  }
  ASSERT_TRUE(context().resize(kWide, kWide));
  int lit = 0;
  for (const double seconds : {0.105, isChaotic ? 0.1 : 0.5}) {
    both.each([&](Played& played) { played.world.update(seconds); });
    stage::Framing framing;
    framing.add(both.cpu.world);
    camera = Camera::perspective(framing.viewpoint(1), stage::kFieldOfView, 1);
    const Shot want = shoot(both.cpu.world), got = shootSettled(both.gpu);
    EXPECT_TRUE(renderer().diagnostics().empty());
    EXPECT_TRUE(both.gpu.world.takeDiagnostics().empty());
    int shown = 0, differing = 0;
    for (std::size_t i = 0; i < want.picture.pixels.size(); i += 4) {
      const auto channels = [i](const Shot& shot) { return std::span(shot.picture.pixels).subspan(i, 3); };
      shown += std::ranges::max(channels(want)) > 0 ? 1 : 0;
      differing +=
          std::ranges::equal(channels(got), channels(want), [](int a, int b) { return std::abs(a - b) <= 8; }) ? 0 : 1;
    }
    EXPECT_LE(differing, shown / 50) << "of " << shown << " pixels, after " << seconds << " s more";
    lit += shown;
  }
  EXPECT_GT(lit, 20);
}

INSTANTIATE_TEST_SUITE_P(Each, GpuLibrary, testing::ValuesIn(libraryNames()), [](const auto& each) {
  std::string name = each.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace motes::test
