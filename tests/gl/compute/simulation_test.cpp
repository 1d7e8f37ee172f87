// The GPU's particles against the CPU's, and the world's controls over them.
#include "gl/compute/both.h"
#include "gl/compute/compute_api.h"
#include "motes/module.h"

namespace motes::test {
namespace {

using testing::HasSubstr;

/// With no renderers, which would only add shaders to compile.
std::string unseen(std::vector<std::string> each) {
  for (std::string& keys : each) keys += R"(, "renderers": [])";
  return emitters(each);
}

const std::string kFountain = unseen({rate(3000) + R"("modules": [{"type": "gravity"}],
    "initial": {"lifetime": {"min": 0.2, "max": 0.6}, "speed": 5, "spread": 30, "inheritVelocity": 0.5})"});

TEST_F(Gpu, ReallyRunsThereAndKeepsNoParticlesOnTheCpu) {
  const gl::ComputeStats before = compute().stats();
  Both both(kFountain);
  both.run(1);
  EXPECT_GE(compute().stats().dispatches, before.dispatches + 60 * 3);
  EXPECT_EQ(compute().stats().waits, before.waits);
  EXPECT_GE(compute().stats().bytes, before.bytes + 100000 * 6 * sizeof(float));
  EXPECT_LT(both.gpu.world.stats().usedBytes * 20, both.cpu.world.stats().usedBytes);
  EXPECT_TRUE(both.agree());
  EXPECT_GT(both.gpu.alive(), 1000U);
}

TEST_F(Gpu, EveryOperationAgrees) {
  Both both(*loadEffect("tests/runtime/golden/everything.json"));
  EXPECT_TRUE(both.run(1.2).agree(0.01));
}

TEST_F(Gpu, AnAnimatedMeshAndAVectorFieldAgree) {
  Both both(unseen({rate(600) + R"("shape": {"type": "mesh", "mesh": "builtin:figure", "useColors": true},
      "initial": {"inheritVelocity": 1}, "modules": [{"type": "vectorField", "file": "builtin:whirl"}])"}));
  EXPECT_TRUE(both.run(0.3).agree(0.02));
}

TEST_F(Gpu, ElementaryFunctionsAgreeAtTheirEdges) {
  Both both(unseen({burst(400) + R"json("initial": {"size": {"expr": "1 + mod(index, 7) + floor(index / 3)"},
      "velocity": {"expr": "vec3(log(index - 20), sqrt(390 - index), exp(index * 0.01) * atan(index - 99, 3))"}},
      "modules": [{"type": "force", "acceleration": {"expr": "vec3(1 / (index - 50), sin(index * 999), 0)"}}])json"}));
  EXPECT_TRUE(both.run(0.1).agree());
  EXPECT_EQ(both.gpu.world.stats(both.gpu.handle, 0).nonFinite, 31U);
}

TEST_F(Gpu, RunsAGamesOwnModule) {
  Registry registry;
  ASSERT_TRUE(registry.add({.type = "spring", .build = [](ModuleBuilder& particle) {
                              particle.accelerate(particle.get("position") * -9);
                            }}));
  Both both(effectOf(unseen({burst(50) + R"("initial": {"speed": 3, "spread": 180}, "modules": [{"type": "spring"}])"}),
                     {.registry = &registry}));
  EXPECT_TRUE(both.run(0.5).agree());
  EXPECT_NEAR(distance(both.gpu.particles()[0].position), std::sin(1.5), 0.01);
}

TEST_F(Gpu, TheEarliestBirthsGetTheRoomAndTheFirstIndices) {
  const std::string counted = R"json("capacity": 700, "initial": {"lifetime": {"min": 0.01, "max": 0.3},
      "size": {"expr": "index"}, "color": {"expr": "vec4(time, depth, 0, 1)"}}, "duration": 0.13, "loop": true,
      "spawners": [{"type": "rate", "rate": 1300}, {"type": "rate", "rate": 777},
                   {"type": "burst", "count": 900, "time": 0.105}])json";
  Both both(unseen({rate(40000) + R"("initial": {"lifetime": {"min": 0.001, "max": 0.1}},
                        "events": [{"on": "death", "emitter": "b", "count": {"min": 0, "max": 3}}])",
                    counted + R"(, "events": [{"on": "birth", "emitter": "b", "probability": 0.2, "maxDepth": 3}])"}));
  for (int i = 0; i < 4; ++i) EXPECT_TRUE(both.run(0.11).agree());
  EXPECT_GT(both.gpu.world.stats(both.gpu.handle, 1).dropped, 1000U);
}

TEST_F(Gpu, FollowsAMovingInstanceFarAway) {
  Both both(effectOf(unseen({rate(200) + R"("position": [1, 0, 0], "initial": {"lifetime": 0.2, "inheritVelocity": 0.1},
                                 "events": [{"on": "death", "emitter": "b"}])",
                             R"("space": "local", "initial": {"lifetime": 0.1, "speed": 1},
                                 "events": [{"on": "death", "emitter": "c"}])",
                             R"("initial": {"speed": 1})"})),
            {}, {.up = UpAxis::Z});
  both.each([](Played& played) {
    for (int frame = 1; frame <= 25; ++frame) {
      const auto t = static_cast<float>(frame) / 50;
      played.world.move(played.handle, {{t * 9, t, 0}, {0, t, 0, 1}, {1 + t, 1, -1}});
      if (frame == 20) played.world.stop(played.handle);
      played.world.update(0.02);
    }
  });
  EXPECT_TRUE(both.agree());
  both.each([](Played& played) { played.world.teleport(played.handle, {.position = {1100, 0, 0}}); });
  both.run(1 / 60.0);
  EXPECT_TRUE(near(both.gpu.particles(2)[0].position, both.cpu.particles(2)[0].position, 1e-3));
}

TEST_F(Gpu, TakesSpawnsParametersCollidersAndDetailFromTheGame) {
  Both both(R"("parameters": {"pull": {"type": "float", "default": 1}}, )" +
            unseen({rate(500) + R"json("lod": [0, 20], "initial": {"speed": 4, "spread": 180},
                "events": [{"on": "birth", "emitter": "a", "count": 3, "maxDepth": 1}],
                "modules": [{"type": "gravity", "acceleration": {"expr": "vec3(0, -pull, 0)"}},
                            {"type": "collide", "shape": {"type": "instance"}, "kill": true}])json"}));
  both.each([](Played& played) {
    using enum Collider::Shape;
    played.world.setColliders(played.handle,
                              std::array{Collider{.position = {0, -1, 0}}, Collider{Sphere, {2, 0, 0}},
                                         Collider{Box, {-1.5F, 0, 0}, {0, 1, 0}, 1, {1, 2, 3}, {0, 1, 0, 3}}});
    played.world.setViewers(std::array{Vec3{0, 0, 10}});
    played.run(0.21);
    played.world.setParameter(played.handle, "pull", 9.F);
    played.world.spawn(played.handle, 0, 40, {.position = Vec3{0, 2, 0}, .velocity = {1, 0, 0}});
    played.run(0.4);
  });
  EXPECT_TRUE(both.agree());
  EXPECT_LT(both.gpu.alive(), both.gpu.world.stats(both.gpu.handle, 0).spawned);
}

TEST_F(Gpu, MovingSolidsBatAlike) {
  const std::string cloud = burst(300) + R"("shape": {"type": "box", "size": 4}, "modules": [{"type": "collide", )";
  Both both(R"("parameters": {"reach": {"type": "float"}}, )" +
            unseen({cloud + R"("shape": {"type": "instance"}}])",
                    cloud + R"json("shape": {"type": "sphere", "radius": {"param": "reach"}},
                        "position": {"expr": "vec3(time * 4, 0, 0)"}}, {"type": "speedLimit", "speed": 7}])json"}));
  both.each([](Played& played) {
    using enum Collider::Shape;
    for (int frame = 0; frame <= 15; ++frame) {
      const auto t = static_cast<float>(frame) / 50;
      played.world.move(played.handle, {.rotation = {0, 0, t, 1}});
      played.world.setParameter(played.handle, "reach", 5 * t);
      played.world.setColliders(played.handle,
                                std::array{Collider{Plane, {0, 3 * t - 2.1F, 0}, {t / 2, 1, 0}},
                                           Collider{Sphere, {1, 1, t}, {0, 1, 0}, 2 * t},
                                           Collider{Box, {-1, 1, 0}, {0, 1, 0}, 1, {t / 2, 1, 2}, {0, 2 * t, 0, 1}}});
      played.world.update(0.02);
    }
  });
  EXPECT_TRUE(both.agree(0.01));
  for (const int emitter : {0, 1})
    EXPECT_GT(mean(both.gpu.particles(emitter), [](const Particle& p) { return distance(p.velocity); }), 0.5);
}

TEST_F(Gpu, SignalsAndTheEndArriveLateAndWhole) {
  Both both(unseen({burst(30) + R"("initial": {"lifetime": {"min": 0.1, "max": 0.4}, "speed": 2, "spread": 90},
                        "events": [{"on": "death", "signal": "pop"}])"}),
            {.position = {5, 6, 7}, .userData = 9});
  for (int frame = 0; frame < 30; ++frame) both.run(1 / 60.0).gpu.world.synchronize();
  ASSERT_EQ(both.cpu.events.size(), 31U);
  ASSERT_EQ(both.gpu.events.size(), 31U);
  for (std::size_t i = 0; i < 30; ++i) {
    const Event &got = both.gpu.events[i], &want = both.cpu.events[i];
    EXPECT_EQ(got.signal, "pop");
    EXPECT_EQ(std::tie(got.emitter, got.grid, got.source, got.userData), std::tuple(0, -1, "a", 9U));
    EXPECT_EQ(got.particle, want.particle);
    EXPECT_NEAR(got.seconds, want.seconds, 1e-6);
    EXPECT_TRUE(near(got.position, want.position));
    EXPECT_TRUE(near(got.velocity, want.velocity));
  }
  EXPECT_EQ(both.gpu.events.back().type, Event::Type::Finished);
}

TEST_F(Gpu, NoSignalIsLostHoweverFarBehindTheGpuIs) {
  static bool isStalled = false;
  static const gl::ComputeApi real(context().getProcAddress);
  const gl::Compute slow([](const char* name) {
    const auto wait = [](gl::Sync fence, gl::Enum flags, std::uint64_t timeout) {
      return isStalled ? gl::kTimeoutExpired : real.ClientWaitSync(fence, flags, timeout);
    };
    return std::string_view(name) == "glClientWaitSync" ? reinterpret_cast<gl::Proc>(+wait)
                                                        : context().getProcAddress(name);
  });
  Played played(effectOf(unseen({rate(100) + R"("duration": 1, "initial": {"lifetime": 0.1},
                                     "events": [{"on": "death", "signal": "pop"}])"})),
                {.device = slow.device()}, {.backend = Backend::Gpu});
  isStalled = true;
  EXPECT_TRUE(played.run(2).events.empty());
  isStalled = false;
  played.world.synchronize();
  ASSERT_EQ(played.run(1 / 60.0).events.size(), 101U);
  EXPECT_NEAR(played.events[99].seconds, 1.1, 1e-5);
}

TEST_F(Gpu, SeeksAndRestarts) {
  Both both(kFountain);
  for (const double time : {0.5, 3600.0, 0.25}) {
    both.each([&](Played& played) { played.world.seek(played.handle, time); });
    EXPECT_EQ(both.gpu.particles().size(), both.cpu.particles().size());
    EXPECT_TRUE(near(both.gpu.particles().back().position, both.cpu.particles().back().position));
  }
  both.each([](Played& played) { played.world.restart(played.handle, 9); });
  EXPECT_TRUE(both.run(0.3, 60, Vec3{3, 0, 0}).agree());
}

TEST_F(Gpu, ASeekTriesAJumpAndGoesBackIfRoomIsShort) {
  for (const auto& [capacity, jumps] : {std::pair{"300", true}, {"150", false}}) {
    Both both(unseen({rate(1000) + R"("initial": {"lifetime": {"min": 0, "max": 0.4}, "size": {"expr": "index"}},
                                     "capacity": )" +
                      capacity}));
    both.run(0.2);
    const std::uint64_t before = compute().stats().dispatches;
    both.each([](Played& played) { played.world.seek(played.handle, 10); });
    EXPECT_EQ(compute().stats().dispatches - before < 600, jumps);
    EXPECT_TRUE(both.agree());
  }
}

TEST_F(Gpu, ASnapshotPassesBetweenTheBackEnds) {
  Both both(kFountain);
  both.gpu.run(0.5);
  ASSERT_TRUE(both.cpu.world.restore(both.cpu.handle, both.gpu.world.snapshot(both.gpu.handle)));
  EXPECT_EQ(both.cpu.hash(), both.gpu.hash());
  both.cpu.run(0.3);
  ASSERT_TRUE(both.gpu.world.restore(both.gpu.handle, both.cpu.world.snapshot(both.cpu.handle)));
  EXPECT_TRUE(both.run(0.2).agree());

  const std::vector<std::byte> world = both.gpu.world.snapshot();
  for (const bool isKilled : {false, true}) {
    both.gpu.run(0.1);
    if (isKilled) both.gpu.world.kill(both.gpu.handle);
    ASSERT_TRUE(both.gpu.world.restore(world, {&both.gpu.effect, 1}));
    EXPECT_TRUE(both.agree());
  }
}

TEST_F(Gpu, EmittersJoinedByEventsShareABackEnd) {
  const std::string plain = burst(5) + R"("capacity": 50)", asks = plain + R"(, "backend": "gpu")";
  Played played(effectOf(unseen({plain + R"(, "events": [{"on": "birth", "emitter": "b"}])", asks, plain, asks + R"(,
                    "events": [{"on": "birth", "emitter": "e"}])",
                                 plain + R"(, "modules": [{"type": "collide", "shape": {"type": "world"}}])"})),
                {.threads = 2, .device = compute().device()});
  played.run(0.1).world.synchronize();
  const std::array backends{Backend::Gpu, Backend::Gpu, Backend::Cpu, Backend::Cpu, Backend::Cpu};
  for (int i = 0; i < 5; ++i) EXPECT_EQ(played.world.stats(played.handle, i).backend, backends[i]) << i;
  EXPECT_EQ(played.world.particleCount(), 35U);
  const std::vector<Diagnostic> warnings = played.world.takeDiagnostics();
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_EQ(warnings[0].severity, Severity::Warning);
  EXPECT_EQ(warnings[0].pointer, "/emitters/3");
  EXPECT_THAT(warnings[0].cause, testing::AllOf(HasSubstr("CPU"), HasSubstr("\"e\""), HasSubstr("ray casts")));
  EXPECT_EQ(compute().prepare(played.effect), warnings);
}

TEST_F(Gpu, WithNoComputeItWarnsAndGivesTheCpusResult) {
  const gl::Compute none([](const char* name) {
    return std::string_view(name) == "glDispatchCompute" ? nullptr : context().getProcAddress(name);
  });
  EXPECT_FALSE(none);
  for (Device* device : {none.device(), static_cast<Device*>(nullptr)}) {
    Played played(effectOf(kFountain), {.device = device}, {.backend = Backend::Gpu});
    EXPECT_THAT(played.world.takeDiagnostics().at(0).cause, HasSubstr(device ? "no compute shaders" : "no GPU device"));
    EXPECT_EQ(played.run(0.5).hash(), Played(kFountain).run(0.5).hash());
  }
}

TEST_F(Gpu, RunningOutOfMemoryRefusesThePlayAndHarmsNothing) {
  const gl::Compute small(context().getProcAddress, {.bytes = 10 << 20});
  Played played(effectOf(kFountain), {.device = small.device()}, {.backend = Backend::Gpu});
  const auto another = [&] { return played.world.play(played.effect, {.backend = Backend::Gpu}); };
  const Handle second = another();
  EXPECT_TRUE(second);
  EXPECT_FALSE(another());
  const std::vector<Diagnostic> errors = played.world.takeDiagnostics();
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_EQ(errors[0].severity, Severity::Error);
  EXPECT_EQ(errors[0].pointer, "/emitters/0/capacity");
  EXPECT_THAT(errors[0].cause, HasSubstr("out of GPU memory"));
  played.world.kill(second);
  EXPECT_TRUE(another());
  EXPECT_EQ(played.run(0.1).particles().size(), 300U);
}

TEST_F(Gpu, PreparingCompilesAllThatPlayingAndDrawingNeed) {
  const std::string keys = emitters({burst(3) + R"("initial": {"speed": 0.123})"});
  const std::uint64_t before = compute().stats().shadersCompiled;
  EXPECT_TRUE(compute().prepare(effectOf(keys), Backend::Gpu).empty());
  const std::uint64_t prepared = compute().stats().shadersCompiled;
  EXPECT_GT(prepared, before);
  Played played = onGpu(effectOf(keys));
  EXPECT_GT(shoot(played.run(0.11).world).litPixels(), 0);
  EXPECT_EQ(compute().stats().shadersCompiled, prepared);
}

}  // namespace
}  // namespace motes::test
