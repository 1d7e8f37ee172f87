// Effects after a week of play, against values worked out in doubles.
#include <functional>
#include <numbers>
#include <set>

#include "program/graph.h"
#include "support/playing.h"

namespace motes::test {
namespace {

constexpr double kWeek = 604800;
constexpr double kPi = std::numbers::pi;
constexpr float kFactor = 2.7F;

const std::string kNamed = R"json("parameters": {"k": {"type": "float", "default": 2.7},
    "n": {"type": "float", "default": 7}, "start": {"type": "float", "default": 604800},
    "none": {"type": "float", "default": 0}},
    "values": {"golden": 0.618, "turns": {"expr": "index * golden"},
               "beat": {"math": "multiply", "a": {"expr": "time"}, "b": 0.7}}, )json";

Played& sought(Played& played, double seconds) {
  played.world.seek(played.handle, seconds);
  return played;
}

double fraction(double x) { return x - std::floor(x); }

/// Perlin noise, which an integer moves by whole cells, so it needs no large float.
double noiseAt(double x, double y, double z) {
  const std::array place = {x, y, z};
  std::uint32_t origin = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
    origin += static_cast<std::uint32_t>(static_cast<std::int64_t>(std::floor(place[axis]))) * kNoiseStrides[axis];
  const auto within = [](double part) { return static_cast<float>(fraction(part)); };
  return *constantOf(apply(Op::Noise, {within(x), within(y), within(z), word(origin)}));
}

struct Case {
  std::string formula;
  std::function<double(double)> exact;
  double tolerance = 0;
  double period = 0;  ///< If the result wraps round, either end will do.
};

void expectMatch(const Case& each, double got, double input) {
  const double error = got - each.exact(input);
  ASSERT_NEAR(each.period > 0 ? std::remainder(error, each.period) : error, 0, each.tolerance)
      << each.formula << " at " << std::fixed << input;
}

/// The formula is the x at which a particle is born, and the red with which it is drawn.
Played playing(const std::string& formula, const std::string& keys) {
  return Played(kNamed + emitters({keys + R"(, "offset": {"expr": "vec3()" + formula + R"json(, 0, 0)"}},
      "modules": [{"type": "color", "value": {"expr": "vec4(9 + ()json" +
                                   formula + R"json(), 1, 1, 1)"}}])json"}));
}

TEST(LongPlay, IndexStillCounts) {
  const std::vector<Case> cases = {
      {"index % 4", [](double i) { return std::fmod(i, 4); }},
      {"index % 7", [](double i) { return std::fmod(i, 7); }},
      {"index % n", [](double i) { return std::fmod(i, 7); }},
      {"mod(index, 1000)", [](double i) { return std::fmod(i, 1000); }},
      {"mod(3 - index * 5, 11)", [](double i) { return 3 - i * 5 - 11 * std::floor((3 - i * 5) / 11); }},
      {"index - 6 * floor(index / 6)", [](double i) { return std::fmod(i, 6); }},
      {"index - floor(index * 0.25) * 4", [](double i) { return std::fmod(i, 4); }},
      {"floor(index / 10) % 3", [](double i) { return std::fmod(std::floor(i / 10), 3); }},
      {"floor(index * 0.1) % 3", [](double i) { return std::fmod(std::floor(i / 10), 3); }},
      {"floor(floor(index / n) / 5) % 2", [](double i) { return std::fmod(std::floor(i / 35), 2); }},
      {"index < 10", [](double i) { return i < 10; }},
      {"index + 1 > index", [](double) { return 1; }},
      {"fract(index * 0.618)", [](double i) { return fraction(i * 0.618); }, 2e-3, 1},
      {"fract(turns)", [](double i) { return fraction(i * 0.618); }, 2e-3, 1},
      {"sin(index * 2.4)", [](double i) { return std::sin(i * 2.4); }, 4e-3},
      {"sin(index * k)", [](double i) { return std::sin(i * kFactor); }, 4e-3},
      {"cos(index * none)", [](double) { return 1; }},
      {"cos(index * (2 * pi / n))", [](double i) { return std::cos(std::fmod(i, 7) * 2 * kPi / 7); }, 4e-3},
      {"sin(radians(index * 137.5))", [](double i) { return std::sin(std::fmod(i * 137.5, 360) * kPi / 180); }, 4e-3},
      {"sin(floor(index / 9) * 1.7)", [](double i) { return std::sin(std::floor(i / 9) * 1.7); }, 4e-3},
      {"noise(vec3(index * 0.1, 0.5, 0.5))", [](double i) { return noiseAt(i * 0.1, 0.5, 0.5); }, 2e-3}};
  for (const Case& each : cases) {
    for (const double seconds : {1.0, 700.0, kWeek}) {
      // More than the 4,096 after which the coarse part moves on.
      Played played = playing(each.formula, rate(50000) + R"("initial": {"lifetime": 0.09)");
      const std::vector<Particle> particles = sought(played, seconds).particles();
      ASSERT_NEAR(static_cast<double>(particles.size()), 4500, 1);
      double index = 50000 * seconds - static_cast<double>(particles.size());
      for (const Particle& particle : particles) {
        ASSERT_NO_FATAL_FAILURE(expectMatch(each, particle.position.x, index));
        ASSERT_NO_FATAL_FAILURE(expectMatch(each, particle.color.r - 9, index++));
      }
    }
  }
}

TEST(LongPlay, TimeStaysFine) {
  const std::vector<Case> cases = {
      {"sin(time * 20)", [](double t) { return std::sin(t * 20); }, 2e-4},
      {"sin(time * 2 * pi)", [](double t) { return std::sin(t * 2 * kPi); }, 1e-4},
      {"cos(1 - time * k)", [](double t) { return std::cos(1 - t * kFactor); }, 1e-4},
      {"sin(time / -k)", [](double t) { return std::sin(t / -kFactor); }, 1e-4},
      {"sin(beat)", [](double t) { return std::sin(t * 0.7); }, 1e-4},
      {"sin(k > 1 ? max(time, 5) * 3 : time)", [](double t) { return std::sin(std::max(t, 5.0) * 3); }, 1e-4},
      {"fract(time * 3)", [](double t) { return fraction(t * 3); }, 2e-5, 1},
      {"time % 2", [](double t) { return std::fmod(t, 2); }, 1e-5, 2},
      {"time % 0.3", [](double t) { return std::fmod(t, 0.3); }, 1e-5, 0.3},
      {"clamp(time - start, -2, 2)", [](double t) { return std::clamp(t - kWeek, -2.0, 2.0); }, 1e-5},
      {"noise(vec3(0.5, 1, 2) + time)", [](double t) { return noiseAt(0.5 + t, 1 + t, 2 + t); }, 1e-4}};
  for (const Case& each : cases) {
    for (const double seconds : {1.0, 17.0, kWeek + 1}) {
      Played played = playing(each.formula, rate(50000) + R"("initial": {"lifetime": 0.03)");
      const std::vector<Particle> particles = sought(played, seconds + 1 / 60.0).particles();
      ASSERT_GT(particles.size(), 1400U);
      for (const Particle& particle : particles) {
        ASSERT_NO_FATAL_FAILURE(expectMatch(each, particle.position.x, seconds + 1 / 60.0 - particle.age));
        ASSERT_NO_FATAL_FAILURE(expectMatch(each, particle.color.r - 9, seconds + 1 / 60.0));
      }
    }
  }
}

TEST(LongPlay, BirthsKeepDistinctTimesAndCanFindThemAgain) {
  Played played = playing("fract(time - age)", rate(50000) + R"("initial": {"lifetime": 0.1)");
  std::set<float> times;
  for (const Particle& particle : sought(played, kWeek + 0.5).particles()) {
    ASSERT_NEAR(particle.position.x, 0.5 - particle.age, 5e-6);
    ASSERT_NEAR(particle.color.r - 9, particle.position.x, 5e-6);
    times.insert(particle.position.x);
  }
  EXPECT_EQ(times.size(), played.alive());
}

TEST(LongPlay, AHashOfAWholeNumberHoldsWhileTheNumberDoes) {
  Played played = playing("fract(sin(floor(index / 1000) * 12.9898) * 43758.5)",
                          rate(50000) + R"("initial": {"lifetime": 0.19999)");
  const std::vector<Particle> particles = sought(played, kWeek).particles();
  ASSERT_EQ(particles.size(), 10000U);
  for (std::size_t i = 1; i < particles.size(); ++i)
    ASSERT_EQ(particles[i].position.x == particles[i - 1].position.x, i % 1000 != 0) << i;
}

TEST(LongPlay, AttributesRememberTimesAndIndices) {
  Played played(emitters({rate(50000) + R"json("initial": {"lifetime": 0.1}, "attributes": {
      "born": {"type": "float", "initial": {"expr": "time"}}, "seen": {"type": "float"},
      "pair": {"type": "float", "initial": {"expr": "floor(index / 2)"}}},
      "modules": [{"type": "set", "attribute": "seen", "value": {"expr": "time"}},
                  {"type": "color", "value": {"expr": "vec4(time - born, fract(seen), pair % 3, 1)"}}])json"}));
  const std::vector<Particle> particles = sought(played, kWeek + 0.3).particles();
  double index = 50000 * (kWeek + 0.3) - static_cast<double>(particles.size());
  for (const Particle& particle : particles) {
    ASSERT_NEAR(particle.color.r, particle.age, 1e-5);
    ASSERT_NEAR(particle.color.g, 0.3, 1e-5);
    ASSERT_EQ(particle.color.b, std::fmod(std::floor(std::round(index++) / 2), 3));
  }

  Played restored(played.effect);
  ASSERT_TRUE(restored.world.restore(restored.handle, played.world.snapshot(played.handle)));
  EXPECT_EQ(restored.run(0.05).hash(), played.run(0.05).hash());
}

TEST(LongPlay, ScrollingNoiseAndGustsChangeSmoothly) {
  for (const char* module :
       {R"({"type": "noise", "scroll": [0.3, 1, 0], "octaves": 2})", R"({"type": "wind", "gusts": 1})"}) {
    // Each is pushed for one step from the same spot, so their velocities trace the force through time.
    Played played(emitters({rate(60) + R"("initial": {"lifetime": 0.03}, "modules": [)" + module + "]"}));
    std::vector<Vec3> pushes(90);
    sought(played, kWeek);
    for (Vec3& push : pushes) push = played.run(1 / 60.0).particles()[0].velocity;
    for (std::size_t i = 2; i < pushes.size(); ++i) {
      const Vec3 a = pushes[i - 2], b = pushes[i - 1], c = pushes[i];
      ASSERT_GT(distance(b, c), 0) << module << i;
      ASSERT_LT(60 * distance({a.x + c.x, a.y + c.y, a.z + c.z}, {2 * b.x, 2 * b.y, 2 * b.z}), 0.06) << module << i;
    }
  }
}

TEST(LongPlay, AMeshTurnsAndASpawnerPulsesOnTime) {
  Played turning(emitters({rate(60) + R"json("initial": {"lifetime": 0.01, "size": 1,
      "orientation": {"expr": "vec3(0, time * 100, 0)"}}, "renderers": [{"type": "mesh"}])json"}));
  DrawList list;
  sought(turning, kWeek + 0.1).world.extract(Camera::perspective({.eye = {0, 0, 10}}, 45, 1), list);
  ASSERT_EQ(list.meshes().size(), 1U);
  EXPECT_NEAR(list.meshes()[0].x.z, -std::sin((kWeek + 0.1) * 100 * kPi / 180), 1e-4);

  Played pulsing(R"("stepRate": 1, )" + emitters({R"json("initial": {"lifetime": 0.99},
      "spawners": [{"type": "rate", "rate": {"expr": "10 * floor(time % 7)"}}])json"}));
  EXPECT_EQ(sought(pulsing, 1000).alive(), 50U);
}

TEST(LongPlay, ShapesTakeTheirPlacesInTurn) {
  Played played(emitters({rate(50000) + R"("initial": {"lifetime": 0.01},
      "shape": {"type": "points", "points": [[0, 0, 0], [1, 0, 0], [2, 0, 0]]})"}));
  const std::vector<Particle> particles = sought(played, kWeek).particles();
  double index = 50000 * kWeek - static_cast<double>(particles.size());
  for (const Particle& particle : particles) ASSERT_EQ(particle.position.x, std::fmod(index++, 3));
}

/// Particles that fly along x at a metre a millisecond, so that x is in order of birth.
Played streaming(const std::string& renderer) {
  return Played(emitters({rate(50000) + R"json("initial": {"lifetime": 0.1, "velocity": [1000, 0, 0],
      "rotation": {"expr": "index * 90"}}, "renderers": [)json" +
                          renderer + "]"}));
}

TEST(LongPlay, ARibbonKeepsItsOrderAndItsTexture) {
  Played played = streaming(R"json({"type": "ribbon", "smoothing": 0, "strands": 3, "uvScroll": [0, 0.3],
      "uvOffset": {"expr": "vec2(index * 0.25, 0)"}})json");
  DrawList list;
  sought(played, kWeek + 0.5).run(0.005).world.extract(Camera::perspective({.eye = {0, 0, 1000}}, 45, 1), list);
  const std::span<const RibbonPoint> points = list.ribbonPoints();
  int strands = 1;
  ASSERT_GT(list.sprites().size(), 4900U);
  for (const Sprite& segment : list.sprites()) {
    const auto first = static_cast<std::size_t>(segment.frame);
    const RibbonPoint &newer = points[first], &older = points[first + 1];
    strands += first > 0 && newer.along == 0 ? 1 : 0;
    ASSERT_NEAR(older.position.x - newer.position.x, 0.06, 1e-3);
    ASSERT_EQ(newer.surface.uvOffset.x - older.surface.uvOffset.x, 0.75);
    ASSERT_NEAR(fraction(newer.surface.uvOffset.y), fraction((kWeek + 0.505) * 0.3), 2e-4);
  }
  EXPECT_EQ(strands, 3);
}

TEST(LongPlay, SpritesKeepTheirOrderOfBirthAndTheirTurn) {
  Played played = streaming(R"({"type": "sprite", "order": "newestOnTop"})");
  const std::vector<Sprite> sprites = sought(played, kWeek).drawn();
  ASSERT_GT(sprites.size(), 4900U);
  for (std::size_t i = 1; i < sprites.size(); ++i) {
    ASSERT_LT(sprites[i].position.x, sprites[i - 1].position.x);
    ASSERT_NEAR(std::remainder(sprites[i].rotation - sprites[i - 1].rotation, 2 * kPi), kPi / 2, 4e-3);
  }
}

TEST(LongPlay, AShaderGetsTimesAndIndicesThatAFloatCanHold) {
  Played played = streaming(R"json({"type": "sprite", "order": "newestOnTop", "shader": "color *= custom;",
      "custom": {"expr": "vec4(time, -time, index, sin(time * 0.37))"}})json");
  for (const double seconds : {100.05, kWeek + 0.05}) {
    DrawList list;
    sought(played, seconds).world.extract(Camera::perspective({.eye = {0, 0, 1000}}, 45, 1), list);
    const float* newest = list.details().back().surface.custom;
    const double time = seconds < kWeek ? seconds : seconds - 21 * 28400;
    EXPECT_NEAR(newest[0], time, 2e-3);
    EXPECT_NEAR(newest[1], -time, 2e-3);
    EXPECT_NEAR(std::sin(newest[0] * 0.7), std::sin(seconds * 0.7), 0.05);
    EXPECT_EQ(std::fmod(newest[2], 7 * 16), std::fmod(std::round(50000 * seconds) - 1, 7 * 16));
    EXPECT_NEAR(newest[3], std::sin(seconds * 0.37), 1e-5);
  }
}

TEST(LongPlay, AParticleThatLivesAllWeekStillSpinsFlickersAndRaisesEvents) {
  // Few steps, to keep the test short. A float would hold this age to a sixteenth of a second.
  Played played(R"("stepRate": 1, )" + emitters({burst(1) + R"json("initial": {"lifetime": 1e6},
      "attributes": {"phase": {"type": "float"}},
      "modules": [{"type": "spin", "speed": 100.25}, {"type": "set", "attribute": "phase", "value": {"expr": "phase + dt / 128"}},
                  {"type": "color", "value": {"expr": "vec4(2 + sin(age * 20), fract(phase), 1, 1)"}}],
      "renderers": [{"type": "sprite", "uvScroll": [0.3, 0], "flipbook": [4, 2], "animate": "rate", "frameRate": 30}],
      "events": [{"on": "time", "interval": 0.7, "signal": "tick"}])json"}));
  constexpr double kAge = kWeek + 3.01;
  played.world.seek(played.handle, kWeek);
  played.run(3.01, 1);
  DrawList list;
  played.world.extract(Camera::perspective({.eye = {0, 0, 10}}, 45, 1), list);
  ASSERT_EQ(list.sprites().size(), 1U);
  const Sprite& sprite = list.sprites()[0];
  EXPECT_NEAR(std::remainder(sprite.rotation - kAge * 100.25 * kPi / 180, 2 * kPi), 0, 1e-3);
  EXPECT_NEAR(sprite.color.r, 2 + std::sin(kAge * 20), 4e-3);
  EXPECT_NEAR(sprite.color.g, fraction(kAge / 128), 1e-4);
  EXPECT_NEAR(sprite.frame, std::fmod(kAge * 30, 8), 4e-3);
  EXPECT_NEAR(fraction(list.details()[0].surface.uvOffset.x), fraction(kAge * 0.3), 4e-4);
  ASSERT_EQ(played.events.size(), 4U);
  for (std::size_t i = 0; i < 4; ++i)
    EXPECT_NEAR(played.events[i].seconds, kWeek + 0.7 * static_cast<double>(i + 1), 1e-3);
}

TEST(LongPlay, AParticleStaysOnAClosedPath) {
  Played played(emitters({burst(1) + R"json("initial": {"lifetime": 1e6}, "modules": [{"type": "follow", "closed": true,
      "points": [[0, 0, 0], [1, 0, 0], [1, 0, 1], [0, 0, 1]], "progress": {"expr": "age * 0.3"}}])json"}));
  EXPECT_TRUE(near(sought(played, 5000).only().position, {}, 2e-4));
}

TEST(LongPlay, AnEventOnTheEdgeOfAStepComesOnce) {
  for (const char* interval : {"0.05", "0.0666666666667", "0.1", "0.2666666666667"}) {
    Played played(emitters({burst(1) + R"("initial": {"lifetime": 1e6},
        "events": [{"on": "time", "signal": "tick", "interval": )" +
                            interval + "}]"}));
    played.run(300.025, 1);
    EXPECT_EQ(played.events.size(), static_cast<std::size_t>(300.02 / std::stod(interval))) << interval;
  }
}

}  // namespace
}  // namespace motes::test
