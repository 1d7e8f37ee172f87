// The solvers on the GPU, against the CPU.
#include <gmock/gmock.h>

#include "gl/compute/both.h"
#include "runtime/solvers/placed.h"

namespace motes::test {
namespace {

std::string cloud(int count, const std::string& keys, const std::string& modules) {
  return emitters({burst(count) + R"("capacity": 20000, "shape": {"type": "sphere", "radius": 0.7}, )" + keys +
                   R"(, "modules": [)" + modules + "]"});
}

const std::string kLasting = R"("initial": {"lifetime": 9})";
const std::string kFloor = R"({"type": "gravity"}, {"type": "collide", "position": [0, -0.7, 0]}, )";

class GpuPasses : public Gpu {
 protected:
  /// Of the velocities, as a share of their size.
  static double rmsError(Both& both) {
    const std::vector<Particle> want = both.cpu.particles(), got = both.gpu.particles();
    if (got.size() != want.size()) return 1;
    double error = 0, size = 0;
    for (std::size_t i = 0; i < want.size(); ++i) {
      error += std::pow(distance(got[i].velocity, want[i].velocity), 2);
      size += std::pow(distance(want[i].velocity), 2);
    }
    return std::sqrt(error / size);
  }
};

TEST_F(GpuPasses, GravityAndChargeAreTheCpus) {
  const std::string mixed =
      R"("initial": {"lifetime": {"min": 0.05, "max": 1}, "mass": {"min": 1, "max": 5}, "charge": {"min": -1, "max": 1}})";
  for (const auto& [method, tolerance] : {std::pair{"direct", 1e-4}, {"mipmap", 1e-3}}) {
    Both both(cloud(1500, mixed,
                    R"({"type": "nbody", "gravity": 1e-4, "electric": 1e-3, "clusters": 64, "method": ")" +
                        std::string(method) + "\"}"));
    EXPECT_TRUE(both.run(0.1).agree()) << method;
    EXPECT_LT(rmsError(both), tolerance) << method;
  }
}

TEST_F(GpuPasses, TightOrbitsTakeTheCpusSubsteps) {
  // The last is too many for any substeps, and is only softened.
  for (const auto& [count, method, tolerance] :
       {std::tuple{300, "direct", 1e-3}, {1200, "mipmap", 1e-2}, {16500, "mipmap", 1e-2}}) {
    const std::string nbody = R"({"type": "nbody", "clusters": 32, "method": ")" + std::string(method) + "\"}";
    Both both(cloud(count, R"("initial": {"lifetime": 9, "speed": 3})", R"({"type": "drag"}, )" + nbody),
              {.scale = {2, -2, 2}});
    EXPECT_LT(rmsError(both.run(1 / 60.0)), tolerance) << count;
    EXPECT_EQ(both.gpu.world.stats(both.gpu.handle, 0).backend, Backend::Gpu);
  }
}

TEST_F(GpuPasses, PlayTheSameWhereverTheyStand) {
  for (const std::string module : {R"({"type": "nbody", "method": "mipmap", "clusters": 16, "gravity": 0.01})",
                                   R"({"type": "fluid"})", R"({"type": "contacts"})"}) {
    for (const std::string space : {"world", "local"}) {
      const Effect effect = effectOf(placeable(module, space));
      Played home(effect);
      home.run(0.1);
      for (const Transform& pose : kPoses) {
        Played away = onGpu(effect, standingAt(pose));
        EXPECT_TRUE(playsAs(away.run(0.1), pose, home, 2e-3)) << module << ' ' << space;
        EXPECT_EQ(away.world.stats(away.handle, 0).backend, Backend::Gpu);
      }
    }
  }
}

TEST_F(GpuPasses, ASumLongerThanADispatchIsWhole) {
  Both both(cloud(4200, kLasting, R"({"type": "nbody", "method": "direct", "gravity": 1e-4})"));
  EXPECT_LT(rmsError(both.run(1 / 60.0)), 1e-4);
}

TEST_F(GpuPasses, AFluidIsTheCpus) {
  for (const std::string cap : {"", R"(, "maxNeighbors": 16)"}) {
    const std::string fluid = R"({"type": "fluid", "viscosity": 10, "cohesion": 2)" + cap + "}";
    Both both(cloud(1200, kLasting, kFloor + fluid));
    EXPECT_TRUE(both.run(0.05).agree()) << cap;
    EXPECT_LT(rmsError(both), 1e-3) << cap;
  }
}

TEST_F(GpuPasses, ContactsAreTheCpusAndReplayAlike) {
  const std::string balls =
      R"("initial": {"lifetime": 9, "size": {"min": 0.05, "max": 0.12}, "mass": {"min": 1, "max": 3}, "speed": 1, "spread": 180})";
  Both both(cloud(400, balls, kFloor + R"({"type": "contacts", "friction": 0.3})"));
  EXPECT_TRUE(both.run(0.1).agree());
  const auto height = [](const Particle& particle) { return particle.position.y; };
  both.run(0.4);
  EXPECT_NEAR(mean(both.gpu.particles(), height), mean(both.cpu.particles(), height), 0.01);
  EXPECT_EQ(onGpu(both.gpu.effect).run(0.5, 7).hash(), both.gpu.hash());
}

TEST_F(GpuPasses, AThinWallThatMovesAndTurnsBatsAsOnTheCpu) {
  const std::string wall = R"json({"type": "collide", "shape": {"type": "box", "size": [0.05, 40, 40]},
      "position": {"expr": "vec3(time * 5 - 0.75, 0, 0)"}, "rotation": {"expr": "vec3(0, 0, time * 90)"}}, )json";
  for (const std::string solver : {R"({"type": "fluid"})", R"({"type": "contacts"})"}) {
    Both both(cloud(300, kLasting, wall + solver));
    EXPECT_LT(rmsError(both.run(0.05)), 1e-2) << solver;
    for (const Particle& particle : both.run(0.45).gpu.particles())
      ASSERT_GT(particle.position.x - 1.75 + particle.position.y, 0) << solver;
    EXPECT_EQ(both.gpu.world.stats(both.gpu.handle, 0).backend, Backend::Gpu);
  }
}

TEST_F(GpuPasses, AThinColliderThatTheGameMovesBats) {
  Both both(cloud(300, kLasting, R"({"type": "collide", "shape": {"type": "instance"}}, {"type": "contacts"})"));
  for (int step = 0; step <= 30; ++step) {
    const Collider wall{.shape = Collider::Shape::Box,
                        .position = {static_cast<float>(step) / 10 - 0.75F, 0, 0},
                        .size = {0.05F, 40, 40}};
    for (Played* played : {&both.cpu, &both.gpu}) {
      played->world.setColliders(played->handle, {&wall, 1});
      played->run(step > 0 ? 1 / 60.0 : 0);
    }
    if (step == 3) {
      EXPECT_LT(rmsError(both), 1e-2);
    }
  }
  for (const Particle& particle : both.gpu.particles()) ASSERT_GT(particle.position.x, 2.25);
  EXPECT_EQ(both.gpu.world.stats(both.gpu.handle, 0).backend, Backend::Gpu);
}

TEST_F(GpuPasses, ParticlesOnOnePointPart) {
  for (const std::string module : {"fluid", "contacts"}) {
    const std::string modules = R"(, "modules": [{"type": "drag", "rate": 20}, {"type": ")" + module + "\"}]";
    Both both(emitters({burst(200).append(kLasting).append(modules)}));
    both.run(0.5);
    const auto reach = [](const Particle& particle) { return distance(particle.position); };
    const double want = mean(both.cpu.particles(), reach);
    EXPECT_NEAR(mean(both.gpu.particles(), reach), want, 0.2 * want) << module;
  }
}

TEST_F(GpuPasses, TheTreeTargetsAndChainsSayWhyTheyStayOnTheCpu) {
  for (const auto& [module, reason] : {std::pair{R"({"type": "nbody"}, {"type": "fluid"})", "tree gravity"},
                                       {R"({"type": "targets", "keys": [{"time": 1}]})", "targets"},
                                       {R"({"type": "chain"})", "chain"}}) {
    Both both(cloud(20, kLasting, module));
    both.run(0.1);
    const std::vector<Diagnostic> warnings = both.gpu.world.takeDiagnostics();
    ASSERT_EQ(warnings.size(), 1U) << module;
    EXPECT_THAT(warnings[0].cause, testing::HasSubstr(reason));
    EXPECT_EQ(both.gpu.hash(), both.cpu.hash());
  }
}

}  // namespace
}  // namespace motes::test
