// Runs, links and moving emitters, against the CPU. Compiling shaders takes most of the time, so each effect tries
// much.
#include "gl/compute/both.h"
#include "gl/compute/compute_api.h"
#include "gl/glslang.h"
#include "support/keyed.h"
#include "support/linked.h"

namespace motes::test {
namespace {

const std::string kUnseen = R"("renderers": [], )";

bool hasFinished(Played& played) {
  played.world.synchronize();
  return std::ranges::count(played.run(1 / 60.0).events, Event::Type::Finished, &Event::type) > 0;
}

/// Hosts that turn, grow and change colour, with moons that have sparks of their own. Children come first in the file.
const std::string kComets =
    R"("stepRate": 20, )" +
    emitters({rate(43) + R"("initial": {"lifetime": 0.23, "speed": 1, "spread": 180, "size": 0.2},
        "renderers": [{"type": "ribbon"}])",
              rate(6.7) + R"("space": "local", "shape": {"type": "circle", "radius": 0.4},
        "initial": {"lifetime": 0.33, "size": 0.2, "velocity": [0, 0.5, 0]},
        "events": [{"on": "birth", "play": "a", "attach": true, "endWithParent": true}],
        "renderers": [{"type": "sprite", "blend": "additive"}, {"type": "trail", "lifetime": 0.13}])",
              rate(11.3) + kUnseen +
                  R"("initial": {"lifetime": {"min": 0.3, "max": 0.7}, "speed": 2, "spread": 180, "size": 1},
        "modules": [{"type": "spin", "speed": 180}, {"type": "size", "value": {"curve": [[0, 1], [1, 2]]}},
                    {"type": "color", "value": {"gradient": [[0, [1, 0, 0, 1]], [1, [0, 0, 1, 1]]]}}],
        "events": [{"on": "birth", "play": "b", "attach": true, "parentRotation": "live", "parentScale": "live",
                    "parentColor": "live"}])"});

TEST_F(Gpu, AttachedRunsFollowTheirHostsToAnyDepth) {
  Both both(kComets);
  EXPECT_TRUE(both.run(1.2).agree());
  EXPECT_GT(both.gpu.alive(0), 20U);
}

TEST_F(Gpu, RunsAreDrawnBetweenStepsWithTheirTrailsAndRibbons) {
  const Effect effect = effectOf(kComets);
  Both both(effect);
  // Another instance steps and previews in between, with the same kernels and scratch.
  both.gpu.world.play(effect, {.position = {0, 99, 0}, .seed = 5, .backend = Backend::Gpu});
  for (const double seconds : {0.83, 0.013, 0.031}) {
    both.run(seconds, 30);
    const Shot got = shootSettled(both.gpu), want = shoot(both.cpu.world);
    EXPECT_GT(want.litPixels(), 100);
    EXPECT_LE(got.differences(want), 8) << seconds;
  }
  EXPECT_TRUE(both.run(0.2).agree()) << "drawing changed the state";
}

TEST_F(Gpu, KeyedMotionMovesAndDrawsAsOnTheCpu) {
  Both both(kKeyed);
  both.run(0.81);
  const Shot got = shootSettled(both.gpu), want = shoot(both.cpu.world);
  EXPECT_GT(want.litPixels(), 100);
  EXPECT_LE(got.differences(want), 8);
  EXPECT_TRUE(both.agree());
}

TEST_F(Gpu, ASnapshotOfRunsRestoresOnEitherBackEnd) {
  Both both(kComets), swapped(both.cpu.effect, {.seed = 9});
  both.run(0.77);
  ASSERT_TRUE(swapped.gpu.world.restore(swapped.gpu.handle, both.cpu.world.snapshot(both.cpu.handle)));
  ASSERT_TRUE(swapped.cpu.world.restore(swapped.cpu.handle, both.gpu.world.snapshot(both.gpu.handle)));
  EXPECT_TRUE(swapped.run(0.2).agree());
}

TEST_F(Gpu, ALongFrameOfRunsIsSkipped) {
  Both both(kComets);
  both.run(0.5).run(300.01, 0.001);
  EXPECT_TRUE(both.agree());
  EXPECT_LT(both.gpu.world.stats(both.gpu.handle, 2).spawned, 300U);
}

TEST_F(Gpu, TheGameCanSpawnHostsAndIntoRuns) {
  Both both(kComets, {.position = {1, 2, 3}, .rotation = {0, 1, 0, 1}, .scale = {2, 2, 2}});
  both.each([](Played& played) {
    played.world.spawn(played.handle, 2, 700, {.position = Vec3{0, 1, 0}});
    played.world.spawn(played.handle, 1, 3, {.velocity = {1, 0, 0}});
  });
  EXPECT_TRUE(both.run(0.1).agree());
  EXPECT_TRUE(both.run(0.15).agree());
  EXPECT_GT(both.gpu.alive(0), 2000U);
}

TEST_F(Gpu, HostsWaitForTheirRuns) {
  Both both(R"("stepRate": 20, )" +
            emitters({burst(300) + kUnseen + R"("initial": {"lifetime": 0.12, "speed": 2, "spread": 180},
                          "events": [{"on": "birth", "play": "b", "attach": true, "wait": true}])",
                      burst(3) + kUnseen + R"("space": "local", "initial": {"lifetime": {"min": 0.1, "max": 0.9}})"}));
  EXPECT_TRUE(both.run(0.7).agree());
  EXPECT_GT(both.gpu.alive(0), 100U);
  EXPECT_LT(both.gpu.alive(0), 290U);
  EXPECT_FALSE(hasFinished(both.gpu));
  EXPECT_TRUE(hasFinished(both.gpu.run(0.4)));
}

TEST_F(Gpu, AStopEndsEndlessRunsAndWhatLivesForEver) {
  Both both(emitters({burst(2) + kUnseen + R"("initial": {"lifetime": 0.1, "forever": true},
                          "events": [{"on": "birth", "play": "b"}])",
                      rate(2.3) + kUnseen + R"("initial": {"lifetime": 0.11})"}));
  EXPECT_TRUE(both.run(0.5).agree());
  EXPECT_EQ(both.gpu.alive(0), 2U);
  both.each([](Played& played) { played.world.stop(played.handle); });
  EXPECT_FALSE(hasFinished(both.gpu));
  EXPECT_TRUE(hasFinished(both.gpu.run(0.1)));
}

/// Reports arrive only when they are waited for.
gl::Proc withLateReports(const char* name) {
  if (std::string_view(name) != "glClientWaitSync") return stage::HeadlessContext::getProcAddress(name);
  return reinterpret_cast<gl::Proc>(+[](gl::Sync fence, gl::Enum flags, std::uint64_t timeout) -> gl::Enum {
    static const gl::ComputeApi real(stage::HeadlessContext::getProcAddress);
    return timeout == 0 ? gl::kTimeoutExpired : real.ClientWaitSync(fence, flags, timeout);
  });
}

TEST_F(Gpu, AStopWaitsForTheLastBirthsOfARun) {
  const gl::Compute late(withLateReports);
  Played played(effectOf(emitters({burst(1) + kUnseen + R"("initial": {"lifetime": 0.1},
                                       "events": [{"on": "birth", "play": "b"}])",
                                   rate(2.3) + kUnseen + R"("initial": {"lifetime": 0.11})"})),
                {.device = late.device()}, {.backend = Backend::Gpu});
  // The last report before the stop shows only the run's source, which then gives a birth at 0.435 s.
  played.run(0.42).world.synchronize();
  played.run(0.04).world.stop(played.handle);
  EXPECT_FALSE(hasFinished(played.run(0.03)));
  EXPECT_EQ(played.alive(1), 1U);
  EXPECT_TRUE(hasFinished(played.run(0.1)));
}

TEST_F(Gpu, RunsStartRunsOfThemselvesWithinOneStepAndStayWhereTheyStarted) {
  Both both(emitters({burst(1) + kUnseen + R"("events": [{"on": "birth", "play": "b"}])",
                      burst(2) + kUnseen + R"("space": "local", "initial": {"speed": 1, "spread": 180},
                          "events": [{"on": "birth", "play": "b", "maxDepth": 4}])"}));
  EXPECT_TRUE(both.run(0).agree());
  EXPECT_EQ(both.gpu.alive(1), 2U + 4 + 8 + 16);
  // Far enough for the anchor to follow.
  EXPECT_TRUE(both.run(0.5, 60, Vec3{3000, 0, 0}).agree());
}

/// Two spaces, a signal, and a chain of births within one step that is as deep as the file allows.
const std::string kLinked = R"json("parameters": {"power": {"type": "float", "default": 1}}, "emitters": [
  {"name": "jet", "position": [1, 0.5, 0], "delay": 0.031, "duration": 0.43,
   "spawners": [{"type": "rate", "rate": 131}], "modules": [{"type": "gravity"}],
   "initial": {"lifetime": 0.113, "velocity": {"expr": "vec3(index * 0.1, 2 * power, time)"}},
   "events": [{"on": "death", "emitter": "ash", "inheritNormal": true, "probability": 0.3, "signal": "out"}]},
  {"name": "ash", "space": "local", "initial": {"lifetime": 0.3, "speed": 1, "inheritVelocity": 0.5},
   "events": [{"on": "birth", "emitter": "ash", "maxDepth": 3}]}])json";

Effect linking(const std::string& keys) { return effectOf(keys, withFiles({{"inner.json", kLinked}})); }

void expectSameSignals(const Played& got, const Played& want) {
  ASSERT_GT(want.events.size(), 5U);
  ASSERT_EQ(got.events.size(), want.events.size());
  for (std::size_t i = 0; i < want.events.size(); ++i) {
    EXPECT_TRUE(near(got.events[i].position, want.events[i].position, 1e-3));
    EXPECT_TRUE(near(got.events[i].velocity, want.events[i].velocity, 1e-2));
  }
}

TEST_F(Gpu, APlacedLinkMovesAndKeepsItsOwnTime) {
  Both both(linking(R"("links": [{"name": "in", "file": "inner.json", "rotation": [0, 90, 0], "scale": 2,
      "timeScale": 1.5, "position": {"curve": [[0, [0, 0, 0]], [2, [8, 0, 0]]], "over": "time"}}])"));
  both.each([](Played& played) { played.world.spawn(played.handle, 0, 2); });
  EXPECT_TRUE(both.run(0.4, 60, Vec3{0, 0, 3}).agree());
  both.run(0);
  expectSameSignals(both.gpu, both.cpu);
}

TEST_F(Gpu, APlayedLinkCountsDepthsFromZero) {
  Both both(linking(emitters({rate(9.1) + kUnseen + R"("initial": {"lifetime": 0.07, "speed": 3, "spread": 90},
                                  "events": [{"on": "death", "play": "in", "count": 2, "inheritNormal": true}])"}) +
                    R"(, "links": [{"name": "in", "file": "inner.json", "timeScale": 9,
                                    "parameters": {"power": {"min": 1, "max": 2}}}])"));
  EXPECT_TRUE(both.run(0.3).agree());
  both.run(0);
  expectSameSignals(both.gpu, both.cpu);
}

TEST_F(Gpu, AnEmitterMovesAndAParameterDelaysAnother) {
  Both both(
      R"("parameters": {"wait": {"type": "float", "default": 0.11}}, )" +
          emitters({rate(71) + kUnseen + R"("duration": 2, "position": {"curve": [[0, [0, 0, 0]], [1, [6, 0, 0]]]},
                              "initial": {"offset": [0, 1, 0], "inheritVelocity": 1})",
                    rate(71) + kUnseen + R"("delay": {"param": "wait"}, "initial": {"speed": 1})"}),
      {.rotation = {0, 1, 0, 1}});
  both.each([](Played& played) {
    for (const int emitter : {0, 1}) {
      played.world.spawn(played.handle, emitter, 1);
      played.world.spawn(played.handle, emitter, 1, {.position = Vec3{5, 5, 5}});
    }
  });
  EXPECT_TRUE(both.run(0.3, 60, Vec3{0, 2, 0}).agree());
}

/// Spares the driver the shaders, where only the sizes of buffers matter.
gl::Proc withEmptyShaders(const char* name) {
  if (std::string_view(name) != "glShaderSource") return stage::HeadlessContext::getProcAddress(name);
  return reinterpret_cast<gl::Proc>(+[](gl::Name shader, int, const char* const*, const int*) {
    static const gl::Api real(stage::HeadlessContext::getProcAddress);
    const char* empty = emptyKernel();
    real.ShaderSource(shader, 1, &empty, nullptr);
  });
}

TEST_F(Gpu, ManySmallRunsReserveLittle) {
  std::string events, parts;
  for (int i = 0; i < 30; ++i) {
    const std::string name = std::to_string(i);
    events.append(i > 0 ? "," : "").append(R"({"on": "birth", "attach": true, "play": "p)").append(name).append("\"}");
    parts.append(R"(, {"name": "p)").append(name).append("\", ").append(burst(20)).append(R"("space": "local"})");
  }
  const gl::Compute sized(withEmptyShaders);
  Played played(
      effectOf(R"("emitters": [{"name": "host", )" + rate(5) + R"("events": [)" + events + "]}" + parts + "]"),
      {.device = sized.device()}, {.backend = Backend::Gpu});
  EXPECT_EQ(played.world.stats(played.handle, 30).backend, Backend::Gpu);
  EXPECT_LT(sized.stats().bytes, 200U << 20U);
}

TEST_F(Gpu, ALackOfMemoryNamesTheLinkedFile) {
  const gl::Compute small(withEmptyShaders, {.bytes = 1 << 20});
  Played played(linking(R"("links": [{"name": "in", "file": "inner.json"}])"), {.device = small.device()},
                {.backend = Backend::Gpu});
  const Diagnostic problem = played.world.takeDiagnostics().at(0);
  EXPECT_EQ(problem.file, "inner.json");
  EXPECT_EQ(problem.pointer, "/emitters/0/capacity");
}

}  // namespace
}  // namespace motes::test
