// Targets and chains, and what all solvers promise: the same bits, snapshots, no allocation and a warning.
#include <gmock/gmock.h>

#include "base/vector_math.h"
#include "support/playing.h"

namespace motes::test {
namespace {

using testing::HasSubstr;

std::string swarm(int count, const std::string& keys, const std::string& settings = "") {
  return emitters({settings + burst(count) + R"("shape": {"type": "sphere"}, "initial": {"lifetime": 100}, "modules": [
      {"type": "targets", "keys": [)" +
                   keys + R"(]}, {"type": "noise", "strength": 3}, {"type": "gravity"}])"});
}

const std::string kBall = R"("shape": {"type": "sphere", "radius": 2, "from": "surface"})";

double offBall(const std::vector<Particle>& particles, Vec3 centre) {
  double most = 0;
  for (const Particle& particle : particles) most = std::max(most, std::abs(distance(particle.position, centre) - 2));
  return most;
}

TEST(Targets, AreMetHeldAndReleasedWithNoJump) {
  Played played(swarm(300, R"({"time": 3, "position": [0, 4, 0], "hold": 0.5, )" + kBall +
                               R"(}, {"time": 1, "position": [5, 0, 0], )" + kBall + "}"));
  std::vector<Particle> last = played.run(0).particles();
  for (int step = 1; step <= 240; ++step) {
    const std::vector<Particle> now = played.run(1 / 60.0).particles();
    for (std::size_t i = 0; i < now.size(); ++i) {
      ASSERT_LT(distance(now[i].velocity, last[i].velocity), 1.2) << step;
      ASSERT_LT(distance(now[i].position, last[i].position), (distance(now[i].velocity) + 1) / 60) << step;
    }
    if (step == 60) {
      ASSERT_LT(offBall(now, {5, 0, 0}), 1e-5) << step;
    }
    if (step >= 180 && step <= 210) {
      ASSERT_LT(offBall(now, {0, 4, 0}), 1e-5) << step;
    }
    last = now;
  }
  EXPECT_NEAR(mean(last, [](const Particle& particle) { return particle.velocity.y; }), -4.9, 0.5);
}

TEST(Targets, OtherForcesActOnTheWayAndAloneBeforeTheApproach) {
  const auto height = [](const std::string& key) {
    return mean(Played(swarm(300, R"({"time": 2, )" + key + kBall + "}")).run(1).particles(),
                [](const Particle& particle) { return particle.position.y; });
  };
  EXPECT_LT(height(""), -0.5);
  EXPECT_NEAR(height(R"("approach": 1, )"), -4.9, 0.5);
}

TEST(Targets, PathsAreShort) {
  for (const int count : {100, 3000}) {
    Played played(swarm(count, R"({"time": 1, )" + kBall + "}"));
    const std::vector<Particle> from = played.run(0).particles(), to = played.run(1).particles();
    double length = 0;
    for (int i = 0; i < count; ++i) length += distance(from[i].position, to[i].position) / count;
    // Straight outward is 1.25 on average, and at random 2.1.
    EXPECT_LT(length, count > 100 ? 1.31 : 1.45);
  }
}

TEST(Targets, EachPointOfAListIsTakenAndTheLateBornJoinIn) {
  const std::string key =
      R"({"type": "targets", "keys": [{"time": 1, "shape": {"type": "points", "points": [[1, 0, 0], [2, 0, 0], [3, 0, 0]]}}]})";
  const std::vector<Particle> found =
      Played(emitters({rate(30) + R"("initial": {"lifetime": 9}, "modules": [)" + key + "]"})).run(1).particles();
  for (const float x : {1.F, 2.F, 3.F})
    EXPECT_EQ(std::ranges::count(found, x, [](const Particle& particle) { return particle.position.x; }), 10);
}

TEST(Targets, ALoopComesBackToItsFirstKeyAndAMovingInstanceCarriesIt) {
  Played played(R"("stepRate": 50, )" +
                swarm(50, R"({"time": 0, )" + kBall + R"(}, {"time": 1, "position": [6, 0, 0], )" + kBall + "}",
                      R"("duration": 2, "loop": true, )"));
  EXPECT_LT(offBall(played.run(0).particles(), {}), 1e-5);
  EXPECT_LT(offBall(played.run(1.98, 50, Vec3{0, 0, 1}).particles(), {0, 0, 1.98F}), 0.02);
  EXPECT_LT(offBall(played.run(0.02, 50, Vec3{0, 0, 1}).particles(), {0, 0, 2}), 1e-4);
  EXPECT_LT(offBall(played.run(1, 50, Vec3{0, 0, 1}).particles(), {6, 0, 3}), 1e-4);
}

std::string chain(int count, const std::string& settings,
                  const std::string& others = R"({"type": "gravity"}, {"type": "drag", "rate": 3})") {
  return R"("parameters": {"goal": {"type": "vec3", "default": [1, 0.5, 0]}}, )" +
         emitters({burst(count) + R"("initial": {"lifetime": 100}, "renderers": [{"type": "tube", "smoothing": 0}],
                   "modules": [)" +
                   others + R"(, {"type": "chain", )" + settings + "}]"});
}

double worstLink(const std::vector<Particle>& links, double length) {
  double most = 0;
  for (std::size_t i = 1; i < links.size(); ++i)
    most = std::max(most, std::abs(distance(links[i].position, links[i - 1].position) - length));
  return most;
}

TEST(Chain, ARopeSwingsAtItsLengthAndHangsStill) {
  Played played(chain(101, R"("length": 0.05, "direction": [1, 0, 0])"));
  for (int frame = 0; frame < 100; ++frame) {
    const std::vector<Particle> rope = played.run(0.1).particles();
    ASSERT_LT(worstLink(rope, 0.05), 5e-4) << frame;
    ASSERT_TRUE(near(rope[0].position, {}));
  }
  EXPECT_TRUE(near(played.particles().back().position, {0, -5, 0}, 0.01));
  EXPECT_TRUE(near(played.particles().back().velocity, {}, 0.01));
}

double meanSpeed(const std::vector<Particle>& particles) {
  return mean(particles, [](const Particle& particle) { return distance(particle.velocity); });
}

/// A chain that is three metres long, in so many links.
std::string rope(int links, const std::string& settings,
                 const std::string& others = R"({"type": "gravity"}, {"type": "drag"})") {
  return chain(links + 1, R"("length": )" + std::to_string(3.0 / links) + ", " + settings, others);
}

TEST(Chain, ALongRopeSwingsAsAShortOneOfItsLengthDoes) {
  const auto swinging = [](int links) {
    return Played(rope(links, R"("direction": [1, 0, 0])", R"({"type": "gravity"})"));
  };
  Played few = swinging(60), many = swinging(1500);
  for (int frame = 0; frame < 20; ++frame) {
    const std::vector<Particle> want = few.run(0.1).particles(), got = many.run(0.1).particles();
    ASSERT_LT(worstLink(got, 0.002), 2e-5) << frame;
    ASSERT_TRUE(near(got.back().position, want.back().position, 0.2)) << frame;
    ASSERT_NEAR(meanSpeed(got), meanSpeed(want), 0.2) << frame;
  }
}

TEST(Chain, OneOfAnyCountReachesItsGoalAndComesToRest) {
  for (const auto& [links, substeps] : {std::pair{30, 1}, {60, 8}, {150, 8}, {300, 8}, {300, 1}, {1500, 4}}) {
    SCOPED_TRACE(std::to_string(links) + " links, " + std::to_string(substeps) + " substeps");
    Played played(rope(links, R"("tip": "goal", "direction": [1, 0, 0], "substeps": )" + std::to_string(substeps)));
    for (int frame = 0; frame < 20; ++frame) {
      const std::vector<Particle> arm = played.run(0.25).particles();
      ASSERT_LT(worstLink(arm, 3.0 / links), 0.03 / links) << frame;
      ASSERT_LT(meanSpeed(arm), frame < 19 ? 4 : 0.2) << frame;
      ASSERT_TRUE(frame < 5 || near(arm.back().position, {1, 1, 0}, 0.005)) << frame;
    }
  }
}

TEST(Chain, ALongBodySwimsAndALongRopeLiesOnColliders) {
  const std::vector<Particle> body = Played(rope(300, R"("pinned": false, "grip": 100, "tip": "path", "speed": 2,
      "points": [[0, 3, 0], [30, 3, 0]])",
                                                 R"({"type": "drag"})"))
                                         .run(5)
                                         .particles();
  EXPECT_TRUE(near(body[0].position, body.back().position - Vec3{3, 0, 0}, 0.1));
  EXPECT_NEAR(meanSpeed(body), 2, 0.05);

  const std::vector<Particle> draped = Played(rope(300, R"("direction": [1, 0, 0])", R"({"type": "gravity"},
      {"type": "drag", "rate": 2}, {"type": "collide", "position": [0, -1.5, 0], "friction": 0.5},
      {"type": "collide", "shape": {"type": "sphere", "radius": 0.5}, "position": [1, -0.7, 0]})"))
                                           .run(5)
                                           .particles();
  EXPECT_LT(worstLink(draped, 0.01), 2e-4);
  EXPECT_NEAR(draped.back().position.y, -1.5, 0.01);
  EXPECT_LT(meanSpeed(draped), 0.05);
  for (const Particle& link : draped) EXPECT_GT(distance(link.position, {1, -0.7F, 0}), 0.499);
}

TEST(Chain, ARopeBearsAHeavyWeight) {
  Played played(emitters({burst(31) + R"("initial": {"lifetime": 99, "mass": {"expr": "index == 30 ? 1e4 : 1"}},
      "modules": [{"type": "gravity"}, {"type": "chain", "direction": [0.1, -1, 0]}])"}));
  // Half the period of a pendulum of three metres.
  EXPECT_TRUE(near(played.run(1.74).particles().back().position, {-0.2985F, -2.985F, 0}, 0.02));
}

TEST(Chain, ARopeThatIsLaidOutUprightFalls) {
  for (const int links : {30, 300})
    EXPECT_TRUE(near(Played(rope(links, R"("pinned": true)")).run(5).particles().back().position, {0, -3, 0}, 0.05))
        << links;
}

TEST(Chain, ARopeFollowsATeleportWithoutBeingFlung) {
  for (const int links : {30, 300}) {
    Played played(rope(links, R"("direction": [0, -1, 0])"));
    played.run(0.5).world.teleport(played.handle, {.position = {200, 0, 0}});
    const std::vector<Particle> found = played.run(0.1).particles();
    EXPECT_TRUE(near(found.back().position, {200, -3, 0}, 0.01)) << links;
    EXPECT_LT(meanSpeed(found), 0.1) << links;
  }
}

TEST(Chain, APendulumHasItsPeriodAndSpringsStretchByHookesLaw) {
  Played pendulum(chain(2, R"("length": 1, "damping": 0, "direction": [0.1, -1, 0])", R"({"type": "gravity"})"));
  EXPECT_NEAR(pendulum.run(2).particles()[1].position.x, 0.0995, 0.003);
  const std::vector<Particle> springs =
      Played(chain(3, R"("length": 1, "links": "spring", "stiffness": 49, "direction": [0, -1, 0])"))
          .run(8)
          .particles();
  EXPECT_NEAR(springs[1].position.y, -1.4, 0.005);
  EXPECT_NEAR(springs[2].position.y, -2.6, 0.005);
}

TEST(Chain, TheTipReachesItsGoalAndChangesGoalSmoothly) {
  Played played(chain(21, R"("tip": "goal", "goal": {"param": "goal"})"));
  EXPECT_TRUE(near(played.run(2).particles().back().position, {1, 0.5F, 0}, 0.005));
  played.world.setParameter(played.handle, played.effect.findParameter("goal").value(), Vec3{-9, 0, 0});
  // The goal is 10 m away, and the tip sets out for it from rest.
  EXPECT_LT(distance(played.run(2 / 60.0).particles().back().position, {1, 0.5F, 0}), 0.15);
  for (int step = 0; step < 180; ++step) {
    const std::vector<Particle> links = played.run(1 / 60.0).particles();
    ASSERT_LT(worstLink(links, 0.1), 1e-3);
  }
  EXPECT_TRUE(near(played.particles().back().position, {-2, 0, 0}, 0.03)) << "as near as it can";
}

TEST(Chain, ABodySwimsAlongItsPath) {
  Played played(chain(20, R"("pinned": false, "grip": 100, "tip": "path", "closed": true, "speed": 2, "response": 0.1,
      "points": [[2, 0, 0], [1.414, 0, 1.414], [0, 0, 2], [-1.414, 0, 1.414], [-2, 0, 0], [-1.414, 0, -1.414], [0, 0, -2], [1.414, 0, -1.414]])",
                      R"({"type": "drag"})"));
  const std::vector<Particle> body = played.run(6).particles();
  EXPECT_LT(offBall(body, {}), 0.15);
  EXPECT_NEAR(distance(body[0].velocity), 2, 0.2);
}

TEST(Chain, SeveralTaperStandAndAreDrawnApart) {
  Played played(chain(11 * 5, R"x("count": 5, "taper": 1, "straighten": 1, "root": {"expr": "vec3(chain, 0, 0)"})x"));
  const std::vector<Particle> links = played.run(3).particles();
  for (std::size_t i = 0; i < links.size(); ++i) {
    const std::size_t number = i / 5;
    const auto along = static_cast<float>(i % 5) / 4;
    EXPECT_TRUE(near(links[i].position, {static_cast<float>(number), 0.4F * along, 0}, 1e-3));
    EXPECT_NEAR(links[i].size, 0.1 * (1 - along), 1e-6);
  }
  EXPECT_EQ(played.drawn().size(), 11U * 4);
}

TEST(Chain, LiesOnACollider) {
  const std::vector<Particle> rope =
      Played(chain(30, R"("direction": [1, 0, 0])",
                   R"({"type": "gravity"}, {"type": "collide", "position": [0, -1, 0], "friction": 0.5})"))
          .run(5)
          .particles();
  EXPECT_LT(worstLink(rope, 0.1), 2e-3);
  EXPECT_NEAR(rope.back().position.y, -1, 1e-3);
  EXPECT_LT(distance(rope.back().velocity), 0.05);
}

Effect allSolvers() { return *loadEffect("tests/runtime/golden/solvers.json"); }

TEST(Solvers, GiveTheSameBitsOnAnyThreadsTargetAndFrames) {
  const Effect effect = allSolvers();
  const std::uint64_t want = Played(effect).run(1).hash();
  EXPECT_EQ(Played(effect, {.threads = 3}).run(1, 7).hash(), want);
  EXPECT_EQ(Played(effect, {.simd = false}).run(1, 1).hash(), want) << "and a long frame skips nothing";
  Played sought(effect);
  sought.run(1.5).world.seek(sought.handle, 1);
  EXPECT_EQ(sought.hash(), want);
}

TEST(Solvers, CarryOnFromASnapshot) {
  const Effect effect = allSolvers();
  Played first(effect), second(effect);
  const std::vector<std::byte> saved = first.run(0.9).world.snapshot(first.handle);
  ASSERT_TRUE(second.world.restore(second.handle, saved));
  EXPECT_EQ(second.run(1).hash(), first.run(1).hash());
}

struct CountingResource final : std::pmr::memory_resource {
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    ++allocations;
    return std::pmr::new_delete_resource()->allocate(bytes, alignment);
  }
  void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
    std::pmr::new_delete_resource()->deallocate(memory, bytes, alignment);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::size_t allocations = 0;
};

TEST(Solvers, SteadyFramesAllocateNothing) {
  CountingResource memory;
  Played played(allSolvers(), {.memory = &memory});
  const std::size_t before = (played.run(4), memory.allocations);
  played.run(4);
  EXPECT_EQ(memory.allocations, before);
}

TEST(Solvers, ANumberThatIsNotFiniteHarmsOnlyItsOwnParticle) {
  for (const std::string module :
       {R"("nbody", "gravity")", R"("fluid", "strength")", R"("contacts", "bounce")", R"("chain", "length")"}) {
    Played played(
        emitters({burst(700) + R"("shape": {"type": "sphere"}, "initial": {"lifetime": 9}, "modules": [{"type": )" +
                  module + R"x(: {"expr": "index == 5 ? sqrt(-1 - age) : 0.01"}}])x"}));
    EXPECT_GE(played.run(0.2).alive(), 699U) << module;
  }
}

TEST(Solvers, AnEmitterTooLargeForItsMethodIsToldOfABetterOne) {
  const auto warnings = [](const std::string& spawner, const std::string& method) {
    const Effect effect = effectOf(emitters({spawner + R"("capacity": 2000000, "initial": {"lifetime": 10},
        "modules": [{"type": "nbody", "method": ")" +
                                             method + "\"}]"}));
    return effect.warnings().empty() ? "" : effect.warnings()[0].pointer + ' ' + effect.warnings()[0].cause;
  };
  EXPECT_THAT(warnings(burst(1000000), "direct"), HasSubstr("/emitters/0/modules/0/method up to 1000000 particles"));
  EXPECT_THAT(warnings(rate(5000), "direct"), HasSubstr("\"tree\""));
  EXPECT_THAT(warnings(burst(1000000), "tree"), HasSubstr("\"mipmap\""));
  EXPECT_EQ(warnings(burst(2000), "direct") + warnings(rate(5000), "tree") + warnings(burst(1000000), "mipmap"), "");
}

TEST(Solvers, BadKeysAreNamed) {
  const auto problem = [](const std::string& modules) {
    const Result<Effect> effect = tryEffect(emitters({R"("modules": [)" + modules + "]"}));
    return effect ? effect->warnings()[0].pointer : effect.error().message();
  };
  EXPECT_THAT(problem(R"({"type": "targets", "keys": []})"), HasSubstr("from 1 to 64 keys"));
  EXPECT_THAT(problem(R"({"type": "targets", "keys": [{"time": 1}, {}]})"), HasSubstr("/modules/0/keys/1"));
  EXPECT_THAT(problem(R"({"type": "targets", "keys": [{"time": 1, "shape": {"type": "bax"}}]})"), HasSubstr("box"));
  EXPECT_THAT(problem(R"({"type": "targets", "keys": [{"time": 1, "hold": 2}, {"time": 2}]})"),
              HasSubstr("keys/0/hold"));
  EXPECT_THAT(problem(R"({"type": "chain"}, {"type": "chain", "tip": "goal"})"), HasSubstr("only one"));
}

}  // namespace
}  // namespace motes::test
