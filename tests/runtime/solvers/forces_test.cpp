// Gravity, charge, fluids and contacts, against sums worked out here.
#include "support/playing.h"

namespace motes::test {
namespace {

using Triple = std::array<double, 3>;

std::string cloud(int count, const std::string& initial, const std::string& modules, double radius = 1) {
  return emitters({burst(count) + R"("shape": {"type": "sphere", "radius": )" + std::to_string(radius) +
                   R"(}, "initial": {"lifetime": 1000)" + initial + R"(}, "modules": [)" + modules + "]"});
}

/// Two particles on the X axis, the first on the left.
std::string pair(double gap, const std::string& initial, const std::string& modules) {
  return emitters({burst(2) + R"("shape": {"type": "line", "order": "even", "count": 2, "length": )" +
                   std::to_string(gap) + R"(}, "initial": {"lifetime": 1000)" + initial + R"(}, "modules": [)" +
                   modules + "]"});
}

double gapOf(const std::vector<Particle>& two) { return distance(two[0].position, two[1].position); }
double speedOf(const Particle& particle) { return distance(particle.velocity); }

std::vector<Particle> afterAStep(const std::string& keys) { return Played(keys).run(1 / 60.0).particles(); }

double rmsError(const std::vector<Particle>& got, const std::vector<Particle>& want) {
  double error = 0, size = 0;
  for (std::size_t i = 0; i < want.size(); ++i) {
    error += std::pow(distance(got[i].velocity, want[i].velocity), 2);
    size += std::pow(speedOf(want[i]), 2);
  }
  return std::sqrt(error / size);
}

double errorOf(const std::string& settings, const std::string& initial,
               const std::string& shared = R"("gravity": 1e-4)") {
  const auto with = [&](const std::string& own) {
    return afterAStep(cloud(6000, initial, R"({"type": "nbody", )" + shared + ", " + own + "}"));
  };
  return rmsError(with(settings), with(R"("method": "direct")"));
}

TEST(NBody, TheDirectSumIsTheContractsFormula) {
  const std::string initial = R"x(, "mass": {"expr": "1 + mod(index, 3)"}, "charge": {"expr": "mod(index, 5) - 2"})x";
  const std::string keys = cloud(
      100, initial, R"({"type": "nbody", "method": "direct", "gravity": 0.005, "electric": 0.02, "softening": 0.1})");
  const std::vector<Particle> before = Played(keys).run(0).particles(), after = afterAStep(keys);
  for (int i = 0; i < 100; ++i) {
    Triple sum{};
    for (int j = 0; j < 100; ++j) {
      const Vec3 a = before[i].position, b = before[j].position;
      const double pull = (0.005 * (1 + j % 3) - 0.02 * (i % 5 - 2) * (j % 5 - 2) / (1 + i % 3)) /
                          std::pow(std::pow(distance(a, b), 2) + 0.01, 1.5) / 60;
      sum = {sum[0] + pull * (b.x - a.x), sum[1] + pull * (b.y - a.y), sum[2] + pull * (b.z - a.z)};
    }
    EXPECT_TRUE(near(after[i].velocity, {float(sum[0]), float(sum[1]), float(sum[2])}, 1e-6)) << i;
  }
}

TEST(NBody, TheTreeCopesWithClumpsOutliersCoincidenceAndCharge) {
  const std::string tree = R"("method": "tree")";
  EXPECT_LT(errorOf(tree, ""), 0.01);
  EXPECT_LT(errorOf(tree, R"x(, "offset": {"expr": "vec3(mod(index, 3), mod(index, 2), 0) * 6"})x"), 0.01);
  EXPECT_LT(errorOf(tree, R"x(, "offset": {"expr": "vec3(index < 3 ? pow(1e4, index + 1) : 0)"})x"), 0.01);
  EXPECT_LT(errorOf(tree, R"x(, "mass": {"expr": "mod(index, 500) == 0 ? 3000 : 1"})x"), 0.01);
  EXPECT_LT(errorOf(tree, R"x(, "charge": {"expr": "mod(index, 2) * 2 - 1"})x", R"("gravity": 0, "electric": 1e-3)"),
            0.01);

  EXPECT_LT(errorOf(tree, R"x(, "offset": {"expr": "vec3(random(-30, 30), 0, random(-30, 30))"})x"), 0.01) << "a sheet";
  EXPECT_LT(errorOf(tree, "", R"("gravity": 1e-4, "softening": 0.5)"), 0.01);

  const auto twoPoints = [](const std::string& method) {
    return afterAStep(emitters({burst(3000) + R"("shape": {"type": "points", "points": [[0.1, 0.2, 0.3], [1, 0, 0]]},
        "modules": [{"type": "nbody", "gravity": 1e-4, "softening": 0, "method": ")" +
                                method + "\"}]"}));
  };
  EXPECT_LT(rmsError(twoPoints("tree"), twoPoints("direct")), 1e-3);
}

TEST(NBody, AccuracyAndClustersTradeErrorForCost) {
  const double rough = errorOf(R"("accuracy": 0.1)", ""), fine = errorOf(R"("accuracy": 0.8)", "");
  EXPECT_GT(rough, 5 * fine);
  EXPECT_EQ(errorOf(R"("accuracy": 1)", ""), 0);
  const double few = errorOf(R"("method": "mipmap", "clusters": 16)", ""), many = errorOf(R"("method": "mipmap")", "");
  EXPECT_LT(many, 0.2);
  EXPECT_LT(many, few);
}

TEST(NBody, AnOrbitKeepsItsSizeAtAnyScale) {
  const std::string binary =
      pair(2, R"x(, "velocity": {"expr": "vec3(0, 0, index - 0.5)"})x", R"({"type": "nbody", "softening": 0.001})");
  EXPECT_NEAR(gapOf(Played(binary).run(100, 1).particles()), 2, 0.002);
  EXPECT_NEAR(gapOf(Played(binary, {.scale = {3, 3, 3}}).run(10, 1).particles()), 6, 0.006);
}

/// Of particles with a mass of 1, under the default gravity.
double energyOf(const std::vector<Particle>& particles, double softening = 0.05) {
  double energy = 0;
  for (std::size_t i = 0; i < particles.size(); ++i) {
    energy += std::pow(speedOf(particles[i]), 2) / 2;
    for (std::size_t j = 0; j < i; ++j)
      energy -= 1 / std::hypot(distance(particles[i].position, particles[j].position), softening);
  }
  return energy;
}

TEST(NBody, ADenseBallKeepsItsEnergyAndItsCore) {
  for (const auto& [count, method, seconds] : {std::tuple{2, "tree", 10.0},
                                               {20, "tree", 2.0},
                                               {200, "direct", 1.0},
                                               {200, "mipmap", 0.3},
                                               {600, "tree", 0.3}}) {
    Played played(cloud(count, "", std::string(R"({"type": "nbody", "clusters": 32, "method": ")") + method + "\"}"));
    const double before = energyOf(played.run(0).particles());
    const std::vector<Particle> after = played.run(seconds).particles();
    EXPECT_NEAR(energyOf(after) / before, 1, 0.02) << count << ' ' << method;
    EXPECT_GT(mean(after, [](const Particle& particle) { return distance(particle.position) < 3; }), 0.7) << count;
  }
}

TEST(NBody, ACollapseKeepsItsCentreOfMass) {
  Played played(cloud(300, "", R"({"type": "nbody", "method": "direct"})"));
  const auto centre = [](const std::vector<Particle>& particles) {
    const auto along = [&](float Vec3::* axis) {
      return static_cast<float>(mean(particles, [&](const Particle& particle) { return particle.position.*axis; }));
    };
    return Vec3{along(&Vec3::x), along(&Vec3::y), along(&Vec3::z)};
  };
  const Vec3 before = centre(played.run(0).particles());
  EXPECT_TRUE(near(centre(played.run(1).particles()), before, 1e-3));
}

TEST(NBody, ABallTooDenseForItsSubstepsIsSoftenedAndStaysABall) {
  for (const auto& [count, method] : {std::pair{8000, "tree"}, {17000, "mipmap"}}) {
    const std::vector<Particle> found =
        Played(cloud(count, "", std::string(R"({"type": "nbody", "method": ")") + method + "\"}")).run(0.3).particles();
    EXPECT_LT(mean(found, [](const Particle& particle) { return distance(particle.position); }), 1) << method;
    EXPECT_GT(mean(found, speedOf), 10) << method;
  }
}

TEST(NBody, DragSlowsATightOrbitAndCollidersStillStopIt) {
  const std::string nbody = R"({"type": "nbody"}, )";
  // Drag takes a pair's angular momentum as exp(-rate · t), whatever their pull does.
  const std::vector<Particle> two =
      Played(pair(0.2, R"x(, "mass": 100, "velocity": {"expr": "vec3(0, 0, 30 * index - 15)"})x",
                  nbody + R"({"type": "drag", "rate": 2})"))
          .run(0.5)
          .particles();
  const Vec3 place = two[1].position, velocity = two[1].velocity;
  EXPECT_NEAR(place.x * velocity.z - place.z * velocity.x, 1.5 * std::exp(-1), 0.01);

  Played caught(cloud(100, R"(, "offset": [0, 1, 0])", nbody + R"({"type": "gravity"}, {"type": "collide"})"));
  for (int step = 0; step < 60; ++step) {
    for (const Particle& particle : caught.run(1 / 60.0).particles()) ASSERT_GT(particle.position.y, -1e-3) << step;
  }
  EXPECT_LT(mean(caught.particles(), speedOf), 25);
}

TEST(Fluid, APairFollowsTheLawUpToItsRange) {
  const double peak = std::pow(7 / 13.0, 7 / 6.0) * 6 / 13;
  for (const double gap : {0.9, 0.97, 1.109, 1.5, 2.4, 2.6}) {
    const double law = gap < 2.5 ? 3 * (std::pow(gap, -7) - std::pow(gap, -13)) / peak : 0;
    const std::string fluid = R"({"type": "fluid", "distance": 1, "strength": 3, "cohesion": 2, "repulsion": 0.5})";
    const double want = law * (law > 0 ? 2 : 0.5);
    EXPECT_NEAR(afterAStep(pair(gap, "", fluid))[0].velocity.x * 60, want, std::abs(want) * 0.02) << gap;
  }
}

TEST(Fluid, TheGridFindsEveryNeighborHoweverFarTheyHaveSpread) {
  const std::string apart =
      R"x(, "offset": {"expr": "vec3(mod(index, 2), mod(index, 2), index == 7 ? 1000 : 0) * 64"})x";
  const std::string keys =
      R"("stepRate": 1000, )" +
      cloud(600, apart,
            R"({"type": "fluid", "distance": 0.25, "repulsion": 0, "substeps": 1, "maxAcceleration": 1e6})");
  const std::vector<Particle> before = Played(keys).run(0).particles(), after = Played(keys).run(0.001).particles();
  for (std::size_t i = 0; i < before.size(); ++i) {
    double sum = 0;
    for (const Particle& other : before) {
      const double gap = distance(before[i].position, other.position), u = 0.25 / gap;
      if (u < 1 && u > 0.4)
        sum += (std::pow(u, 7) - std::pow(u, 13)) / 0.22416 * (other.position.y - before[i].position.y) / gap;
    }
    EXPECT_NEAR(after[i].velocity.y * 1000, sum, 0.01) << i;
  }
}

TEST(Fluid, ACapKeepsTheNearest) {
  const auto pullOnFirst = [](const std::string& cap) {
    return afterAStep(emitters(
        {burst(4) + R"("shape": {"type": "points", "points": [[0, 0, 0], [1.2, 0, 0], [0, 1.5, 0], [0, 0, 1.8]]},
        "modules": [{"type": "fluid", "distance": 1)" +
         cap + "}]"}))[0]
        .velocity;
  };
  const Vec3 all = pullOnFirst(""), two = pullOnFirst(R"(, "maxNeighbors": 2)");
  EXPECT_GT(all.z, 1e-3);
  EXPECT_TRUE(near(two, {all.x, all.y, 0}, 1e-5));
}

TEST(Fluid, ViscosityEvensOutVelocitiesAndKeepsTheirSum) {
  const auto after = [](const std::string& viscosity) {
    return Played(cloud(800, R"(, "speed": 0.3, "spread": 180, "velocity": [1, 0, 0])",
                        R"({"type": "fluid", "strength": 0, "viscosity": )" + viscosity + "}", 0.55))
        .run(0.2)
        .particles();
  };
  const auto spread = [](const Particle& particle) { return distance(particle.velocity, {1, 0, 0}); };
  const auto drift = [](const Particle& particle) { return particle.velocity.x; };
  EXPECT_LT(mean(after("30"), spread), 0.1);
  EXPECT_LT(mean(after("1e9"), spread), 0.05);
  EXPECT_NEAR(mean(after("30"), drift), mean(after("0"), drift), 1e-4);
}

TEST(Fluid, NeverBlowsUpFromOnePoint) {
  for (const std::string settings : {"", R"(, "strength": 1e6, "maxAcceleration": 200)", R"(, "maxNeighbors": 8)"}) {
    Played played(
        cloud(3000, "", R"({"type": "drag", "rate": 2}, {"type": "fluid", "substeps": 2)" + settings + "}", 0));
    const std::vector<Particle> found = played.run(1).particles();
    ASSERT_EQ(found.size(), 3000U) << settings;
    EXPECT_GT(mean(found, [](const Particle& particle) { return distance(particle.position); }), 0.4) << settings;
    EXPECT_LT(speedOf(std::ranges::max(found, {}, speedOf)), 40) << settings;
  }
}

const std::string kPit = R"({"type": "gravity"}, {"type": "collide", "position": [0, -1, 0]},
    {"type": "collide", "shape": {"type": "plane", "normal": [1, 0, 0]}, "position": [-0.4, 0, 0]},
    {"type": "collide", "shape": {"type": "plane", "normal": [-1, 0, 0]}, "position": [0.4, 0, 0]},
    {"type": "collide", "shape": {"type": "plane", "normal": [0, 0, 1]}, "position": [0, 0, -0.4]},
    {"type": "collide", "shape": {"type": "box", "size": [9, 90, 1]}, "position": [0, 0, 0.9]}, )";

std::vector<Particle> poured(const std::string& module) {
  return Played(emitters({R"("duration": 3, )" + rate(400) + R"("shape": {"type": "box", "size": [0.7, 0.2, 0.7]},
      "position": [0, 1, 0], "initial": {"lifetime": 100}, "modules": [)" +
                          kPit + module + "]"}))
      .run(8)
      .particles();
}

TEST(Fluid, SettlesInAPoolAsDeepAsItsVolume) {
  const std::vector<Particle> pool = poured(R"({"type": "fluid", "repulsion": 20, "viscosity": 20})");
  EXPECT_LT(mean(pool, speedOf), 0.05);
  // 1,200 at 0.1 m are about 0.85 m³, on a floor of about 0.8 m².
  EXPECT_NEAR(mean(pool, [](const Particle& particle) { return particle.position.y + 1; }), 0.5, 0.1);
}

TEST(Contacts, ABounceKeepsMomentumAndItsShareOfTheSpeed) {
  for (const double bounce : {0.0, 0.5, 1.0}) {
    for (const std::string gravity : {"", R"({"type": "gravity"}, )"}) {
      const std::vector<Particle> two =
          Played(
              pair(
                  2,
                  R"(, "size": 0.5, "mass": {"expr": "1 + 2 * index"}, "velocity": {"expr": "vec3(4 - 4 * index, 0, 0) "})",
                  gravity + R"({"type": "contacts", "bounce": )" + std::to_string(bounce) + "}"))
              .run(1)
              .particles();
      EXPECT_NEAR(two[0].velocity.x + 3 * two[1].velocity.x, 4, 1e-4);
      EXPECT_NEAR(two[1].velocity.x - two[0].velocity.x, 4 * bounce, 0.01);
      EXPECT_GT(gapOf(two), 0.499);
    }
  }
}

TEST(Contacts, ACloudOfMixedSizesKeepsItsMomentumAndGainsNoEnergy) {
  Played played(cloud(2000,
                      R"(, "size": {"expr": "index == 0 ? 0.8 : random(0.04, 0.12) "}, "speed": 2, "spread": 180)",
                      R"({"type": "contacts", "bounce": 1, "friction": 0.3})"));
  const std::vector<Particle> before = played.run(0).particles(), after = played.run(0.5).particles();
  const auto along = [](const Particle& particle) { return particle.velocity.x; };
  const auto energy = [](const Particle& particle) { return std::pow(speedOf(particle), 2); };
  EXPECT_NEAR(mean(after, along), mean(before, along), 1e-5);
  EXPECT_LT(mean(after, energy), mean(before, energy));
  EXPECT_GT(rmsError(after, before), 0.5) << "they did collide";
}

TEST(Contacts, AHeapComesToRestWithoutSinking) {
  const std::vector<Particle> heap = poured(R"({"type": "contacts"})");
  ASSERT_EQ(heap.size(), 1200U);
  EXPECT_LT(mean(heap, speedOf), 0.03);
  double nearest = 1;
  for (std::size_t i = 0; i < heap.size(); ++i) {
    EXPECT_GE(heap[i].position.y, -1.0001F);
    EXPECT_LE(std::max(std::abs(heap[i].position.x), std::abs(heap[i].position.z)), 0.4001F);
    for (std::size_t j = 0; j < i; ++j) nearest = std::min(nearest, distance(heap[i].position, heap[j].position));
  }
  EXPECT_GT(nearest, 0.09);
}

TEST(Contacts, ALoneBallBouncesOffAColliderAsItWouldWithoutThem) {
  const auto ball = [](const std::string& modules) {
    return Played(cloud(1, R"(, "velocity": [1, 0, 0])", kPit + modules, 0)).run(1.5).only().position;
  };
  EXPECT_TRUE(near(ball(R"({"type": "contacts"}, {"type": "fluid"})"), ball(R"({"type": "drag", "rate": 0})"), 1e-5));
}

TEST(Contacts, BallsBornOnOnePointPartWithoutFlyingOff) {
  const std::vector<Particle> found = Played(cloud(500, "", R"({"type": "contacts"})", 0)).run(1).particles();
  EXPECT_LT(mean(found, speedOf), 1e-3);
  EXPECT_NEAR(mean(found, [](const Particle& particle) { return distance(particle.position); }), 0.4, 0.1);
}

}  // namespace
}  // namespace motes::test
