// An effect plays the same wherever its instance stands, unless it asks for the world.
#include "support/placement.h"

#include "motes/module.h"
#include "support/library.h"
#include "support/text.h"

namespace motes::test {
namespace {

constexpr Quat kHalfTurn{0, 1, 0, 0};

void expectTheSameAnywhere(const Effect& effect, double seconds, Vec3 pace = {}, double strays = 0) {
  const Outcome wanted(effect, {}, seconds, pace);
  EXPECT_GT(wanted.count(), 0U);
  for (const Placement& at : {kLarge, kSmall})
    EXPECT_TRUE(Outcome(effect, at, seconds, pace).matches(wanted, strays)) << at.name;
}

/// In each space.
void expectTheSameAnywhere(const std::string& keys, Vec3 pace = {}) {
  for (const std::string space : {"world", "local"}) {
    SCOPED_TRACE(joined(space, ": ", keys));
    expectTheSameAnywhere(
        effectOf(emitters({joined(R"("space": ")", space, "\", ", keys), R"("initial": {"lifetime": 9, "speed": 1})"})),
        0.91, pace);
  }
}

const std::string kSpray = burst(30) + R"("position": [0.5, 1, 0], "shape": {"type": "sphere", "radius": 0.3},
    "initial": {"lifetime": 9, "speed": 2, "spread": 180}, )";

std::string module(const std::string& keys) { return R"("modules": [{)" + keys + "}]"; }

TEST(Placement, AVectorInTheWorldsSpaceReadsTheParticleAlongTheSameAxes) {
  for (const std::string formula : {"-velocity", "-4 * position", "normal"})
    expectTheSameAnywhere(
        kSpray + module(joined(R"("type": "force", "space": "world", "acceleration": {"expr": ")", formula, "\"}")));
}

class LibraryEffect : public testing::TestWithParam<std::string> {};

TEST_P(LibraryEffect, PlaysTheSameAnywhere) {
  // The files that it links to come this way too.
  const FileReader files = [](const std::string& path, std::size_t maxBytes) -> Result<std::string> {
    return textKeptToItself(*readEffect(*readFile(path, maxBytes), path, builtinCatalog()).effect);
  };
  const Result<Effect> effect = loadEffect("effects/" + GetParam() + ".json", {.files = files});
  if (!effect && effect.error().message().find("=ON") != std::string::npos) GTEST_SKIP() << "left out of this build";
  ASSERT_TRUE(effect) << effect.error().message();
  // A splashing fluid and a buckling chain are chaotic: past these times, a turn of 0.02° changes their velocities too.
  const std::map<std::string, double> untilChaos{
      {"volcano", 0.2}, {"waterfall", 0.2}, {"tentacles", 0.02}, {"island", 0.02}};
  const double seconds = untilChaos.contains(GetParam()) ? untilChaos.at(GetParam()) : 0.41;
  const Outcome wanted(*effect, {}, seconds);
  for (const Placement& at : {kLarge, kSmall})
    EXPECT_TRUE(Outcome(*effect, at, seconds).matches(wanted, 0.01)) << at.name;
}

INSTANTIATE_TEST_SUITE_P(Placement, LibraryEffect, testing::ValuesIn(libraryNames()), [](const auto& each) {
  std::string name = each.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(Placement, ABrakeBrakesWhenTurnedHalfRound) {
  Played played(emitters({burst(1) + R"("initial": {"lifetime": 9, "velocity": [1, 0, 0]}, )" +
                          module(R"("type": "force", "acceleration": {"expr": "-velocity"})")}),
                {.rotation = kHalfTurn});
  EXPECT_TRUE(near(played.run(2).only().position, {-0.865F, 0, 0}, 0.01));
}

TEST(Placement, FormulasReadAndSetWithinTheEffect) {
  for (
      const char* keys : {
          R"json("type": "force", "acceleration": {"expr": "cross(velocity, normal) - position * speed * size"})json",
          R"("type": "drag", "rate": {"curve": [[0, 0], [3, 4]], "over": "speed"})",
          R"json("type": "set", "attribute": "velocity", "value": {"expr": "velocity + vec3(dt, 0, 0)"})json",
          R"json("type": "set", "attribute": "position", "value": {"expr": "vec3(position.x, 1, localPosition.z)"})json",
          R"json("type": "color", "value": {"expr": "vec4(abs(position + velocity + normal), speed)"})json",
          R"("type": "speedLimit", "speed": 0.5)",
      }) {
    expectTheSameAnywhere(kSpray + module(keys));
  }
}

TEST(Placement, SpacingsAndSpawnersValuesAreTheEffectsOwn) {
  const Vec3 pace{3.1F, 0, 1};
  expectTheSameAnywhere(R"("spawners": [{"type": "distance", "spacing": 0.13}])", pace);
  expectTheSameAnywhere(R"json("position": [0, 2, 0],
      "spawners": [{"type": "rate", "rate": {"expr": "position.y * 3.3 + velocity.x * 5 + speed"}}])json",
                        pace);
  expectTheSameAnywhere(kSpray + R"("events": [{"on": "distance", "spacing": 0.33, "emitter": "b"}])");
  expectTheSameAnywhere(burst(1) + R"("events": [{"on": "birth", "emitter": "b", "inheritNormal": true}])");
}

TEST(Placement, ANewbornsPositionIsItsOwnOnAMovingInstance) {
  Played played(
      emitters({rate(100) + R"json("position": [2, 0, 0], "initial": {"size": {"expr": "position.x"}})json"}));
  for (const Particle& p : played.run(0.5, 60, Vec3{30, 0, 0}).particles()) ASSERT_NEAR(p.size, 2, 1e-3);
}

TEST(Placement, RoundingDoesNotPushAParticleOffACentreOrAnAxis) {
  const std::string still = burst(1) + R"("position": [0.3, 1, 0.7], "initial": {"lifetime": 9}, )";
  const std::string rising = burst(1) + R"("initial": {"lifetime": 9, "speed": 9}, )";
  expectTheSameAnywhere(still + module(R"("type": "attractor", "position": [0.3, 1, 0.7], "strength": -5)"));
  expectTheSameAnywhere(still + module(R"("type": "radial", "position": [0.3, 1, 0.7])"));
  expectTheSameAnywhere(rising + module(R"("type": "radial", "tangential": 5)"));
  expectTheSameAnywhere(rising + module(R"("type": "vortex")"));
  expectTheSameAnywhere(rising + module(R"("type": "orbit", "radialSpeed": 1)"));
}

TEST(Placement, RoundingDoesNotKillWhatIsBornOnADeadlySurface) {
  const std::string disc = burst(40) + R"("shape": {"type": "circle"}, "initial": {"lifetime": 9, "speed": 1}, )";
  const std::string shell = burst(40) + R"("shape": {"type": "sphere", "from": "surface"}, )";
  const std::string outward = shell + R"("initial": {"lifetime": 9, "normalSpeed": 1}, )";
  for (const std::string& keys : {
           disc + module(R"("type": "kill")"),
           disc + module(R"("type": "collide", "kill": true)"),
           disc + module(R"("type": "kill", "shape": {"type": "box", "size": [4, 1, 4]}, "position": [0, -0.5, 0])"),
           outward + module(R"("type": "kill", "shape": {"type": "sphere"})"),
           shell + module(R"("type": "kill", "shape": {"type": "sphere"}, "where": "outside")"),
       }) {
    expectTheSameAnywhere(keys);
    EXPECT_EQ(Played(emitters({keys})).run(0.5).alive(), 40U) << keys;
  }
}

TEST(Placement, BouncesAndRestsAreTheSame) {
  expectTheSameAnywhere(kSpray + R"("events": [{"on": "collision", "emitter": "b", "inheritNormal": true}],
      "modules": [{"type": "gravity", "acceleration": [0, -30, 0], "space": "effect"}, {"type": "collide", "bounce": 0.2},
                  {"type": "collide", "shape": {"type": "plane", "normal": [-1, 0.2, 0]}, "position": [1, 0, 0]}])");
  // Along the foot of a wall.
  expectTheSameAnywhere(burst(30) + R"("shape": {"type": "line"}, "initial": {"lifetime": 9, "velocity": [2, 0, 0]},
      "modules": [{"type": "gravity", "space": "effect"}, {"type": "collide", "friction": 0.1},
                  {"type": "collide", "shape": {"type": "plane", "normal": [0, 0, 1]}}])");
  // With nothing to press it down, a slow impact is told from a touch by its speed alone.
  expectTheSameAnywhere(burst(1) + R"("position": [0, 0.001, 0], "initial": {"lifetime": 9, "speed": -0.005},
      "events": [{"on": "collision", "emitter": "b"}], "modules": [{"type": "collide"}])");
}

TEST(Placement, WhatIsDrawnIsTheSame) {
  expectTheSameAnywhere(kSpray +
                        R"("renderers": [{"type": "mesh", "facing": "velocity"}, {"type": "light", "offset": [1, 0, 0]},
      {"type": "sprite", "facing": "velocity", "soft": 0.3, "cameraOffset": 0.2}, {"type": "sprite", "blend": "distort"}])");
}

TEST(Placement, RenderersLengthsGrowWithEachInstance) {
  const Effect effect = effectOf(
      emitters({burst(4) + R"("shape": {"type": "points", "points": [[0, 0, 0], [1, 0, 0], [2, 0, 0], [4, 0, 0]]},
      "renderers": [{"type": "ribbon", "maxGap": 1.5, "mapping": "tile", "tileLength": 0.5, "smoothing": 0, "soft": 1}])"}));
  World world;
  for (const float scale : {1.F, 40.F, 0.1F, 40.F}) world.play(effect, {.scale = {scale, scale, scale}});
  DrawList list;
  Camera camera = Camera::perspective({}, 45, 1);
  camera.culling = false;
  world.extract(camera, list);
  EXPECT_EQ(list.materials().size(), 3U);
  ASSERT_EQ(list.sprites().size(), 4 * 2U);
  for (const Sprite& piece : list.sprites()) {
    const RibbonPoint* ends = &list.ribbonPoints()[static_cast<std::size_t>(piece.frame)];
    EXPECT_NEAR(ends[1].along - ends[0].along, 2, 1e-4);
    EXPECT_NEAR(list.materials()[static_cast<std::size_t>(piece.material)]->softDistance,
                distance(ends[0].position, ends[1].position), 1e-4);
  }

  for (int i = 0; i < 1000; ++i) {
    const float scale = 1 + static_cast<float>(i) / 1000;
    world.play(effect, {.scale = {scale, scale, scale}});
  }
  world.extract(camera, list);
  EXPECT_LT(list.materials().size(), 30U) << "a crowd shares them";
  EXPECT_EQ(list.sprites().size(), 1004 * 2U);
}

TEST(Placement, SortBiasAndDetailGrowWithTheInstance) {
  const std::string biased =
      burst(1) + R"("lod": [10, 20], "initial": {"size": 2}, "renderers": [{"type": "sprite", "sortBias": 1.5}])";
  Played played(emitters({biased, burst(1) + R"("position": [0, 0, 1])"}), {.scale = {40, 40, 40}});
  played.world.setViewers(std::array{Vec3{0, 0, 390}});
  const std::vector<Sprite> sprites = played.run(0.1).drawn();
  ASSERT_EQ(sprites.size(), 2U);
  EXPECT_EQ(sprites[1].width, 80);
}

TEST(Placement, AGamesModuleWorksWithinTheEffect) {
  Registry registry;
  registry.add(
      {.type = "spring", .build = [](ModuleBuilder& m) { m.accelerate(vec({1, 0, 0}) - m.get("position") * 4); }});
  registry.add({.type = "damp", .phase = Phase::Constraint, .build = [](ModuleBuilder& m) {
                  m.set("velocity", m.get("velocity") * vec({1, 0.95F, 1}));
                }});
  registry.add({.type = "gale", .build = [](ModuleBuilder& m) { m.accelerateInWorld(vec({2, 0, 0})); }});
  expectTheSameAnywhere(
      effectOf(emitters({kSpray + R"("modules": [{"type": "spring"}, {"type": "damp"}])"}), {.registry = &registry}),
      0.9);
  for (const std::string space : {"world", "local"}) {
    Played played(effectOf(emitters({burst(1) + R"("space": ")" + space + "\", " + module(R"("type": "gale")")}),
                           {.registry = &registry}),
                  {}, {.rotation = kHalfTurn, .scale = {3, 3, 3}});
    EXPECT_TRUE(near(played.run(0.5).only().velocity, {1, 0, 0})) << space;
  }
}

TEST(Placement, AnEffectCanAskForTheWorld) {
  const PlayOptions placed{.position = {5, 1, 0}, .rotation = kHalfTurn, .scale = {2, 2, 2}};
  for (const std::string space : {"world", "local"}) {
    const auto after = [&](const std::string& keys) {
      const std::string start = R"(", "position": [1, 0, 0], "initial": {"velocity": [0, 0, -1]}, )";
      return Played(emitters({joined(burst(1), R"("space": ")", space, start, module(keys))}), placed).run(0.5).only();
    };
    const Color read =
        after(R"json("type": "color", "value": {"expr": "vec4(worldPosition, worldVelocity.z)"})json").color;
    EXPECT_TRUE(near({read.r, read.g, read.b}, {3, 1, 1})) << space;
    EXPECT_NEAR(read.a, 2, 1e-5) << space;
    EXPECT_TRUE(near(after(R"("type": "set", "attribute": "worldPosition", "value": [7, 8, 9])").position, {7, 8, 9}));
    EXPECT_TRUE(near(after(R"("type": "set", "attribute": "worldVelocity", "value": [7, 8, 9])").velocity, {7, 8, 9}));
    EXPECT_TRUE(near(after(R"("type": "gravity", "acceleration": [1, 0, 0])").velocity, {1, 0, 2})) << space;
  }
}

TEST(Placement, AFilesOwnNamesComeFirst) {
  Registry registry;
  registry.add({.type = "tall", .phase = Phase::Appearance, .build = [](ModuleBuilder& m) {
                  m.set("size", m.get("size") + m.get("worldPosition"));
                }});
  Played played(
      effectOf(R"("parameters": {"worldPosition": {"type": "float", "default": 3}}, "values": {"worldVelocity": 4}, )" +
                   emitters({burst(1) + R"("initial": {"size": {"expr": "worldPosition * worldVelocity"}}, )" +
                             module(R"("type": "tall")")}),
               {.registry = &registry}));
  EXPECT_EQ(played.run(0.1).only().size, 15);
}

}  // namespace
}  // namespace motes::test
