// A solver plays the same, only moved, turned and scaled, wherever its instance stands.
#include "runtime/solvers/placed.h"

namespace motes::test {
namespace {

void expectTheSameEverywhere(const std::string& keys, double seconds, double tolerance) {
  const Effect effect = effectOf(keys);
  Played home(effect);
  home.run(seconds);
  for (const Transform& pose : kPoses) {
    Played away(effect, {}, standingAt(pose));
    EXPECT_TRUE(playsAs(away.run(seconds), pose, home, tolerance)) << keys;
  }
}

const std::string kMorph = R"({"type": "targets", "keys": [{"time": 0.1, "shape": {"type": "box", "from": "edges"}},
    {"time": 0.25, "shape": {"type": "circle"}, "position": [1, 2, 0], "rotation": [20, 0, 0]}]})";

TEST(Placement, ChangesNoSolver) {
  for (const std::string space : {"world", "local"}) {
    for (const std::string& module : std::vector<std::string>{
             R"({"type": "nbody", "method": "direct", "gravity": 0.01, "electric": 0.02})",
             R"({"type": "nbody", "gravity": 0.1, "softening": 0.1})",
             R"({"type": "nbody", "method": "mipmap", "clusters": 8, "gravity": 0.01})",
             R"({"type": "fluid", "viscosity": 10, "maxAcceleration": 30})", R"({"type": "contacts", "friction": 0.3})",
             kMorph, R"({"type": "chain", "count": 15, "straighten": 0.5, "tip": "goal", "goal": [0.5, 0.5, 0]})",
             R"({"type": "chain", "length": 0.02, "root": [0, 1, 0]})",
             R"({"type": "chain", "count": 10, "links": "spring"})"}) {
      expectTheSameEverywhere(placeable(module, space), 0.3, 1e-3);
    }
  }
}

TEST(Placement, ChangesNoTree) {
  expectTheSameEverywhere(emitters({burst(1000) + R"("shape": {"type": "sphere"},
      "modules": [{"type": "nbody", "gravity": 0.003, "accuracy": 0}])"}),
                          0.3, 1e-5);
}

TEST(Placement, ChangesNothingForParticlesBornOnOnePoint) {
  for (const std::string& module : std::vector<std::string>{
           R"({"type": "fluid", "viscosity": 20, "maxAcceleration": 30})", kMorph,
           R"({"type": "chain", "count": 30, "tip": "goal"})", R"({"type": "chain", "count": 30})"}) {
    expectTheSameEverywhere(
        emitters({burst(60) + R"("modules": [{"type": "gravity", "space": "effect"}, )" + module + "]"}), 0.2, 2e-3);
  }
}

TEST(Placement, ChangesNoWallThatASolverLeansOn) {
  for (const std::string module : {R"({"type": "fluid", "viscosity": 20, "maxAcceleration": 30})",
                                   R"({"type": "contacts", "bounce": 0})", R"({"type": "chain", "length": 0.02})"}) {
    const Effect effect = effectOf(placeable(
        module + R"(, {"type": "collide", "position": [0, 0.5, 0], "rotation": [10, 0, 0], "bounce": 0})", "world"));
    Played home(effect);
    home.run(0.4);
    for (const Transform& pose :
         {Transform{{3, -2, 1}, kTilt, {4, 4, 4}}, Transform{{1, 0, 0}, kTilt, {0.5F, -0.5F, 0.5F}}}) {
      Played away(effect, {}, standingAt(pose));
      EXPECT_TRUE(playsAs(away.run(0.4), pose, home, 5e-3)) << module;
    }
  }
}

TEST(Placement, ATinyInstanceIsAsPreciseWhereItIsSentAsWhereItBegan) {
  const Effect effect = effectOf(placeable(R"({"type": "contacts"})", "world"));
  const Transform tiny{.scale = {1e-3F, 1e-3F, 1e-3F}};
  Played home(effect), away(effect, {}, {.position = {900, 0, 0}, .scale = tiny.scale});
  away.world.teleport(away.handle, tiny);
  EXPECT_TRUE(playsAs(away.run(0.3), tiny, home.run(0.3), 1e-3));
}

TEST(Placement, AnInstanceThatIsScaledToNothingAndBackLosesNoParticle) {
  for (const std::string type : {"nbody", "fluid", "contacts", "chain"}) {
    for (const Vec3 scale : {Vec3{}, Vec3{1, 1, 0}}) {
      Played played(placeable(R"({"type": "collide"}, {"type": ")" + type + "\"}", "world"));
      for (const Vec3 each : {scale, Vec3{1, 1, 1}}) played.run(0.05).world.teleport(played.handle, {.scale = each});
      EXPECT_EQ(played.run(0.05).alive(), 150U) << type;
    }
  }
}

TEST(Placement, ChangesNoSolverOfTheLibrary) {
  // Their `gravity` is the world's, so they are turned only about its axis. Buckling tentacles magnify any rounding.
  for (const auto& [name, tolerance] : {std::pair{"ball-pit", 1e-3},
                                        {"charged-swarm", 1e-3},
                                        {"colliding-galaxies", 1e-3},
                                        {"morphing-swarm", 1e-3},
                                        {"spiral-galaxy", 1e-3},
                                        {"tentacles", 0.02},
                                        {"waterfall", 2e-3}}) {
    const Effect effect = *loadEffect(std::string("effects/") + name + ".json");
    Played home(effect, {}, {.prewarm = 0});
    home.run(0.25);
    for (const Transform& pose :
         {Transform{{30, 0, 9}, {0, 0.6F, 0, 0.8F}, {40, 40, 40}}, Transform{.scale = {-0.05F, 0.05F, 0.05F}}}) {
      PlayOptions options = standingAt(pose);
      options.prewarm = 0;
      Played away(effect, {}, options);
      away.run(0.25);
      for (int emitter = 0; emitter < std::ssize(effect.emitterNames()); ++emitter)
        EXPECT_TRUE(playsAs(away, pose, home, tolerance, emitter)) << name << ' ' << effect.emitterNames()[emitter];
    }
  }
}

}  // namespace
}  // namespace motes::test
