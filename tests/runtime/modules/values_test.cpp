// The forms of a value, attributes, events and a game's own modules.
#include <gmock/gmock.h>

#include <map>
#include <numbers>

#include "model/curve_math.h"
#include "motes/module.h"
#include "support/linked.h"
#include "support/playing.h"

namespace motes::test {
namespace {

using P = const Particle&;

/// Particles of size 1 at every stage of life.
std::vector<Particle> acrossLife(const std::string& module, const std::string& top = "") {
  return Played(top + emitters({rate(200) + R"("initial": {"size": 1}, "modules": [)" + module + "]"}))
      .run(1)
      .particles();
}

std::vector<Particle> sized(const std::string& value) {
  return acrossLife(R"({"type": "size", "value": )" + value + "}");
}

std::string refusal(const std::string& keys, const LoadOptions& options = {}) {
  const Result<Effect> effect = tryEffect(keys, options);
  return effect ? "it loaded" : effect.error().message();
}

TEST(Values, CurvesEaseAndAreFlatBeyondTheirEnds) {
  for (P p : sized(R"({"curve": [[0.25, 1], [0.75, 3]]})")) ASSERT_NEAR(p.size, std::clamp(4 * p.age, 1.F, 3.F), 1e-5);
  for (P p : sized(R"({"curve": [[0, 0, "sineOut"], [0.5, 1, "sineIn"], [1, 0]]})"))
    ASSERT_NEAR(p.size, std::sin(p.age * std::numbers::pi), 1e-5);
  for (P p : sized(R"({"curve": [[0, 0, "smooth", 0, 0], [1, 1, "smooth", 3, 3]]})"))
    ASSERT_NEAR(p.size, std::pow(p.age, 3), 1e-5);
  for (P p : sized(R"({"curve": [[0, 2, "step"], [0.502, 5]]})")) ASSERT_EQ(p.size, p.age < 0.502 ? 2 : 5);
}

TEST(Values, ACurveRepeatsFromItsFirstKeyToItsLast) {
  const std::string saw = R"({"curve": [[0.1, 0], [0.3025, 1]], "over": "age", "repeat": true)";
  const auto sawAt = [](double age) { return std::fmod(age - 0.1 + 0.2025, 0.2025) / 0.2025; };
  for (P p : sized(saw + "}")) ASSERT_NEAR(std::remainder(p.size - sawAt(p.age), 1), 0, 1e-4);
  int ahead = 0;
  for (P p : sized(saw + R"(, "randomStart": true})")) ahead += std::remainder(p.size - sawAt(p.age), 1) > 0.25;
  EXPECT_NEAR(ahead, 50, 20);
  for (P p : sized(R"({"curve": [[0, 1], [1e-44, 2]], "over": "age", "repeat": true})"))
    ASSERT_TRUE(p.age == 0 || p.size == 2);
  EXPECT_THAT(refusal(emitters({R"("initial": {"size": {"curve": [[0, 1]], "randomStart": true}})"})),
              testing::HasSubstr("/emitters/0/initial/size/randomStart: only a curve with"));
}

TEST(Values, CurvesRunOverChanceOrderOfBirthAndHeight) {
  const auto shares = [](const std::string& value) {
    std::map<float, int> counts;
    for (P p : Played(emitters({burst(3000) + R"("initial": {"size": )" + value + "}"})).run(0.1).particles())
      ++counts[p.size];
    return counts;
  };
  using testing::Pair;
  EXPECT_THAT(shares(R"({"curve": [[0, 5, "step"], [1, 7, "step"], [3, 7]], "over": "index", "repeat": true})"),
              testing::ElementsAre(Pair(5, 1000), Pair(7, 2000)));
  EXPECT_NEAR(shares(R"({"curve": [[0, 5, "step"], [0.9, 7]], "over": "random"})")[7], 300, 60);

  Played rising(emitters({rate(200) + R"("initial": {"size": 1, "speed": 2},
      "modules": [{"type": "size", "value": {"curve": [[0, 0], [4, 4]], "over": "height"}}])"}),
                {.position = {0, 10, 0}});
  for (P p : rising.run(1).particles()) ASSERT_NEAR(p.size, p.position.y - 10, 1e-4);
}

TEST(Values, ACurveOverIndexKeepsItsTurnAfterAWeek) {
  constexpr double kWeek = 604800;
  Played played(emitters({rate(1000) + R"("initial": {"lifetime": 0.1,
      "size": {"curve": [[1, 0], [42, 41]], "over": "index", "repeat": true}})"}));
  played.world.seek(played.handle, kWeek);
  const std::vector<Particle> particles = played.particles();
  ASSERT_GT(particles.size(), 90U);
  double index = 1000 * kWeek - static_cast<double>(particles.size());
  for (P p : particles) ASSERT_NEAR(p.size, std::fmod(index++ - 1, 41), 1e-4);
}

TEST(Values, AWholeTrailHasItsParticlesIndex) {
  for (const std::string mapping : {"stretch", "fixed"}) {
    Played played(emitters(
        {burst(2) +
         R"json("initial": {"velocity": {"expr": "vec3(index * 2 - 1, 0, 0)"}, "offset": {"expr": "vec3(index * 2 - 1, 0, 0)"}},
        "renderers": [{"type": "trail", "mapping": ")json" +
         mapping + R"(",
                       "tint": {"gradient": [[0, [1, 0, 0]], [1, [0, 1, 0]]], "over": "index"}}])"}));
    DrawList list;
    played.run(0.3).world.extract(Camera::perspective({.eye = {0, 0, 10}}, 45, 1), list);
    ASSERT_GT(list.ribbonPoints().size(), 10U);
    for (const RibbonPoint& point : list.ribbonPoints())
      ASSERT_EQ(point.color.g, point.position.x > 0 ? 1 : 0) << mapping;
  }
}

TEST(Values, AGradientParameterRepeatsTheKeysThatItIsGiven) {
  Played played(R"("parameters": {"colors": {"type": "gradient",
      "default": {"gradient": [[0, "#000000"], [1, "#ffffff"]], "over": "index", "repeat": true}}}, )" +
                emitters({burst(9) + R"("initial": {"color": {"param": "colors"}})"}));
  played.world.setParameter(played.handle, "colors", Gradient{{{0, {0, 0, 0, 1}}, {4, {4, 0, 0, 1}}}});
  std::vector<float> reds;
  for (P p : played.run(0.1).particles()) reds.push_back(p.color.r);
  EXPECT_THAT(reds, testing::ElementsAre(0, 1, 2, 3, 0, 1, 2, 3, 0));
}

TEST(Values, AnEventsRandomStartIsDrawnOnce) {
  // Each parent gives children through half of every second, wherever it starts.
  Played played(
      emitters({burst(1) + R"("initial": {"lifetime": 9}, "events": [{"on": "time", "interval": 0.1, "emitter": "b",
      "count": {"curve": [[0, 1, "step"], [0.5, 0], [1, 0]], "over": "age", "repeat": true, "randomStart": true}}])",
                R"("initial": {"lifetime": 9})"}));
  played.run(0.05);
  for (std::size_t second = 1; second <= 8; ++second) ASSERT_EQ(played.run(1).alive(1), 5 * second);
}

TEST(Values, WhatCannotFollowAnIndexOrRepeatSaysSo) {
  const auto warningOf = [](const Effect& effect) {
    return Error{{effect.warnings().begin(), effect.warnings().end()}}.message();
  };
  EXPECT_THAT(warningOf(effectOf(emitters(
                  {R"("spawners": [{"type": "rate", "rate": {"curve": [[0, 1], [5, 9]], "over": "index"}}])"}))),
              testing::HasSubstr("/spawners/0/rate: there is no particle yet"));
  const LoadOptions files =
      withFiles({{"a.json", R"("parameters": {"c": {"type": "gradient"}}, )" + emitters({R"("initial": {})"})}});
  EXPECT_THAT(warningOf(effectOf(R"("links": [{"name": "a", "file": "a.json",
      "parameters": {"c": {"gradient": [[0, "#000000"], [1, "#ffffff"]], "repeat": true}}}])",
                                 files)),
              testing::HasSubstr("a link gives only the keys"));
  EXPECT_THAT(refusal(emitters({R"("initial": {"size": {"repeat": true, "curves": [[0, 1]]}})"})),
              testing::HasSubstr(R"(did you mean "curve")"));
}

TEST(Values, ScreenLightensAColourAndLeavesItsAlpha) {
  for (P p : acrossLife(R"({"type": "color", "value": {"math": "screen", "a": [1, 0.5, 0, 0.5], "b": 0.25}})"))
    ASSERT_EQ(p.color, (Color{1, 0.625F, 0.25F, 0.5F}));
}

TEST(Values, TheEditorsCurveIsTheRuntimes) {
  const auto key = [](double x, double y) { return Key{x, Value{Constant{{y}}}, Ease::Smooth}; };
  const std::vector<Key> keys = {key(0, 0), key(0.2, 1), key(0.7, 1.5), key(1, 0.2)};
  for (P p : sized(R"({"curve": [[0, 0, "smooth"], [0.2, 1, "smooth"], [0.7, 1.5, "smooth"], [1, 0.2]]})")) {
    ASSERT_NEAR(p.size, evaluateCurve(keys, p.age), 1e-5);
    ASSERT_LE(p.size, 1.5 + 1e-6) << "an overshoot";
  }
}

TEST(Values, ALongCurveIsSearched) {
  std::string keys = "[0, 0]";
  for (int i = 1; i <= 100; ++i) keys += ", [" + std::to_string(i / 100.0) + ", " + std::to_string(i % 2) + "]";
  for (P p : sized(R"({"curve": [)" + keys + "]}"))
    ASSERT_NEAR(p.size, 1 - std::abs(std::fmod(p.age * 100.0, 2) - 1), 1e-4);
}

TEST(Values, ALongEasedCurveIsTheEditors) {
  const std::array<std::pair<Ease, const char*>, 4> eases = {
      {{Ease::Smooth, "smooth"}, {Ease::SineIn, "sineIn"}, {Ease::Linear, "linear"}, {Ease::SineOut, "sineOut"}}};
  std::vector<Key> keys;
  std::string text;
  for (int i = 0; i <= 64; ++i) {
    const auto [ease, name] = eases[i % eases.size()];
    keys.push_back({i / 64.0, Value{Constant{{1.0 + i * 7 % 5}}}, ease});
    text +=
        (i > 0 ? ", [" : "[") + std::to_string(i / 64.0) + ", " + std::to_string(1 + i * 7 % 5) + ", \"" + name + "\"]";
  }
  for (P p : sized(R"({"curve": [)" + text + "]}")) ASSERT_NEAR(p.size, evaluateCurve(keys, p.age), 1e-3);
}

TEST(Values, ARangeBetweenCurvesKeepsEachParticlesShare) {
  Played played(emitters({burst(500) + R"("initial": {"size": 1}, "modules": [{"type": "size",
      "value": {"min": {"curve": [[0, 0], [1, 1]]}, "max": {"curve": [[0, 0], [1, 3]]}}}])"}));
  const auto early = played.run(0.25).particles(), late = played.run(0.5).particles();
  EXPECT_NEAR(mean(early, [](P p) { return p.size; }), 0.5, 0.02);
  for (std::size_t i = 0; i < early.size(); ++i) ASSERT_NEAR(late[i].size, 3 * early[i].size, 1e-5);
}

TEST(Values, ColoursMixAlongALineInLinearLight) {
  for (P p : acrossLife(R"({"type": "color", "value": {"min": [1, 0, 0], "max": [0, 0, 1]}})"))
    ASSERT_NEAR(p.color.r + p.color.b, 1, 1e-6);
  for (
      P p : acrossLife(
          R"({"type": "color", "value": {"gradient": [[0, "#000000"], [1, "#ffffff00"]]}}, {"type": "alpha", "value": 0.5})")) {
    ASSERT_NEAR(p.color.g, p.age, 1e-5);
    ASSERT_NEAR(p.color.a, (1 - p.age) / 2, 1e-5);
  }
  EXPECT_EQ(acrossLife(R"({"type": "color", "value": {"math": "multiply", "a": [1, 2, 3, 0.5], "b": 2}})")[0].color,
            (Color{2, 4, 6, 0.5F}));
}

TEST(Values, TimeIsTheClockOfThePresentLoop) {
  Played played(
      emitters({burst(1) + R"("delay": 0.5, "duration": 1, "loop": true, "initial": {"lifetime": 9, "size": 1},
      "modules": [{"type": "size", "value": {"curve": [[0, 0], [1, 8]], "over": "time"}}])"}));
  for (P p : played.run(2.75).particles()) EXPECT_NEAR(p.size, 2, 1e-5);
}

TEST(Values, NoiseWandersSmoothlyBetweenItsEnds) {
  Played played(emitters(
      {burst(1) +
       R"("initial": {"lifetime": 99, "size": 1}, "modules": [{"type": "size", "value": {"noise": [2, 4], "frequency": 2}}])"}));
  std::vector<float> sizes(1200);
  for (float& size : sizes) size = played.run(1 / 60.0).only().size;
  const auto [low, high] = std::ranges::minmax(sizes);
  EXPECT_TRUE(low >= 2 && low < 2.6 && high > 3.4 && high <= 4) << low << " to " << high;
  for (std::size_t i = 1; i < sizes.size(); ++i) ASSERT_LT(std::abs(sizes[i] - sizes[i - 1]), 0.15);
}

TEST(Values, ANamedRangeIsOneDrawWhereverItIsUsed) {
  for (P p : acrossLife(R"({"type": "size", "value": {"ref": "r"}}, {"type": "alpha", "value": {"expr": "r / 2"}})",
                        R"("values": {"r": {"min": 1, "max": 2}}, )")) {
    ASSERT_EQ(p.size, 2 * p.color.a);
  }
}

TEST(Values, AFilesOwnNamesHideBuiltInVariablesOnlyInFormulas) {
  Played played(
      R"("parameters": {"speed": {"type": "float", "default": 3}}, "values": {"scale": 5}, )" +
      emitters(
          {burst(1) +
           R"("initial": {"speed": {"math": "add", "a": {"param": "speed"}, "b": 1}, "size": {"expr": "speed * scale"}},
      "modules": [{"type": "alpha", "value": {"curve": [[0, 0], [8, 1]], "over": "speed"}}])"}));
  const Particle p = played.run(0).only();
  EXPECT_EQ(p.velocity.y, 4);
  EXPECT_EQ(p.size, 15);
  EXPECT_EQ(p.color.a, 0.5);
}

TEST(Values, ScaleMultipliesEachAxis) {
  Played played(emitters(
      {burst(1) +
       R"("initial": {"size": 2, "scale": [1, 3, 1]}, "modules": [{"type": "scale", "value": [0.5, 2, 1]}])"}));
  const Sprite sprite = played.run(0).drawn().at(0);
  EXPECT_EQ(std::pair(sprite.width, sprite.height), std::pair(1.F, 12.F));
}

TEST(Values, MistakesNameTheirPlace) {
  EXPECT_EQ(refusal(emitters({R"("initial": {"size": {"min": 1, "max": {"expr": "2 * velocty"}}})"})).substr(0, 66),
            "test.json: error: /emitters/0/initial/size/max/expr, column 5: unk");
  EXPECT_NE(refusal(emitters({R"("initial": {"size": {"expr": "velocity"}})"}))
                .find("a vector of 3, where a number is needed"),
            std::string::npos);
  EXPECT_NE(refusal(emitters({R"("modules": [{"type": "set", "attribute": "siz", "value": 1}])"}))
                .find(R"(did you mean "size")"),
            std::string::npos);
  EXPECT_NE(refusal(R"("values": {"unused": {"expr": "1 +"}})").find("/values/unused"), std::string::npos);
}

TEST(Attributes, ADesignersOwnIsSetAndRead) {
  Played played(emitters(
      {burst(1) + R"("attributes": {"heat": {"type": "float", "initial": 10}}, "initial": {"lifetime": 9, "size": 1},
      "modules": [{"type": "set", "attribute": "heat", "value": {"expr": "heat - 3 * dt"}}, {"type": "size", "value": {"expr": "heat"}}])"}));
  EXPECT_NEAR(played.run(2).only().size, 4, 1e-4);
}

TEST(Attributes, MoreThanAProgramCanHoldAreRefused) {
  const std::string range = R"({"min": [0, 0, 0, 0], "max": [1, 1, 1, 1]})";
  std::string attributes = R"("a0": {"type": "color"})", modules = R"({"type": "drag"})";
  for (int i = 1; i < 9000; ++i) {
    const std::string name = "a" + std::to_string(i);
    attributes.append(", \"").append(name).append(R"(": {"type": "color", "initial": )").append(range).append("}");
    modules.append(R"(, {"type": "set", "attribute": "a0", "value": {"expr": "a0 * a0 * a0 + )")
        .append(name)
        .append("\"}}");
  }
  const std::string message =
      refusal(emitters({R"("attributes": {)" + attributes + R"(}, "modules": [)" + modules +
                        R"(, {"type": "color", "value": {"expr": "a0"}}], "renderers": [{"type": "sprite"}])"}));
  EXPECT_NE(message.find("/emitters/0: too complex"), std::string::npos) << message;
}

TEST(Attributes, AParticleThatStopsBeingFiniteDiesAndIsCounted) {
  for (
      const std::string keys :
      {R"json("initial": {"size": {"expr": "1 / (index - 1)"}})json",
       R"json("initial": {"lifetime": {"expr": "sqrt(abs(index - 1) - 0.5)"}})json",
       R"json("modules": [{"type": "force", "acceleration": {"expr": "sqrt(abs(index - 1) + 0.2 - age)"}}])json",
       R"json("modules": [{"type": "set", "attribute": "mass", "value": {"expr": "index == 1 ? mass * 1e9 : 1"}}])json"}) {
    Played played(emitters({burst(3) + keys}));
    EXPECT_EQ(played.run(0.5).alive(), 2U) << keys;
    EXPECT_EQ(played.world.stats(played.handle, 0).nonFinite, 1U) << keys;
  }
  for (P p : sized(R"json({"expr": "log(life - 0.5)"})json")) ASSERT_EQ(p.size, 0);
}

const std::string kParent =
    burst(1) + R"("initial": {"lifetime": 1.005, "velocity": [2, 0, 0], "size": 3, "color": [1, 0.5, 0]}, )";

TEST(Events, ChildrenAreBornWhereAndWhenEachOccurrenceIs) {
  const auto births = [](const std::string& event) {
    auto children = Played(emitters({kParent + R"("events": [{"emitter": "b", )" + event + "}]",
                                     R"("position": [0, 7, 0], "initial": {"lifetime": 9})"}))
                        .run(2)
                        .particles(1);
    std::ranges::sort(children, std::greater(), &Particle::age);
    for (P child : children) EXPECT_TRUE(near(child.position, {2 * (2 - child.age), 0, 0}));
    return children;
  };
  EXPECT_NEAR(births(R"("on": "birth")").at(0).age, 2, 1e-5);
  EXPECT_NEAR(births(R"("on": "death")").at(0).age, 0.995, 1e-5);
  const auto timed = births(R"("on": "time", "interval": 0.007)"),
             spaced = births(R"("on": "distance", "spacing": 0.3)");
  ASSERT_EQ(timed.size(), 143U);
  for (std::size_t i = 0; i < timed.size(); ++i)
    EXPECT_NEAR(2 - timed[i].age, 0.007 * static_cast<double>(i + 1), 1e-5);
  ASSERT_EQ(spaced.size(), 6U);
  EXPECT_NEAR(spaced[5].position.x, 1.8, 1e-4);
}

TEST(Events, ChildrenInheritWhatTheEventSays) {
  const Particle child =
      Played(emitters({kParent + R"("modules": [{"type": "size", "value": {"curve": [[0, 1], [1, 2]]}}],
      "events": [{"on": "death", "emitter": "b", "inheritColor": true, "inheritSize": true}])",
                       R"("initial": {"size": 0.5, "color": [2, 2, 2, 0.5], "inheritVelocity": 0.5})"}))
          .run(1.5)
          .only(1);
  EXPECT_NEAR(child.size, 3, 1e-5);
  EXPECT_EQ(child.color, (Color{2, 1, 0, 0.5F}));
  EXPECT_TRUE(near(child.velocity, {1, 0, 0}));

  const Particle chip =
      Played(
          emitters(
              {kParent +
                   R"("modules": [{"type": "collide", "shape": {"type": "plane", "normal": [-3, 0, 4]}, "position": [1, 0, 0]}],
      "events": [{"on": "collision", "emitter": "b", "inheritNormal": true}])",
               R"("initial": {"speed": 5})"}))
          .run(1)
          .only(1);
  EXPECT_TRUE(near(chip.velocity, {-3, 0, 4}));
}

TEST(Events, CountsAndSizesFollowDepthAndChanceIsFair) {
  Played tree(emitters({burst(1) + R"json("initial": {"size": {"expr": "pow(0.5, depth)"}},
      "events": [{"on": "death", "emitter": "a", "count": {"expr": "4 - depth"}, "maxDepth": 3}])json"}));
  tree.run(0.5);
  for (const std::size_t count : {4U, 12U, 24U}) EXPECT_EQ(tree.run(1).alive(), count);
  EXPECT_NEAR(tree.particles()[0].size, 0.125, 1e-6);
  EXPECT_EQ(tree.run(1).alive(), 0U);

  Played chance(emitters(
      {burst(10000) + R"("events": [{"on": "birth", "emitter": "b", "probability": 0.3}])", R"("capacity": 99999)"}));
  EXPECT_NEAR(chance.run(0).alive(1), 3000, 150);
}

TEST(Events, AChainWithNoLifetimeEndsWithinItsStep) {
  Played played(emitters(
      {burst(1) +
       R"("capacity": 1000, "initial": {"lifetime": 0}, "events": [{"on": "death", "emitter": "a", "count": 1000, "maxDepth": 1000}])"}));
  EXPECT_EQ(played.run(0.1).alive(), 0U);
  EXPECT_GT(played.world.stats(played.handle, 0).dropped, 0U);
}

TEST(Events, ChildrenCrossBetweenSpaces) {
  const Transform placed{.position = {10, 0, 0}, .rotation = {0, 0, 1, 1}, .scale = {2, 2, 2}};
  for (const auto& [parent, child] : {std::pair{"local", "world"}, {"world", "local"}, {"local", "local"}}) {
    Played played(emitters({kParent + R"("events": [{"on": "death", "emitter": "b"}], "space": ")" + parent + "\"",
                            std::string(R"("initial": {"inheritVelocity": 1}, "space": ")") + child + "\""}),
                  {.position = placed.position, .rotation = placed.rotation, .scale = placed.scale});
    EXPECT_TRUE(near(played.run(1.5).only(1).position, {10, 6, 0})) << parent << " to " << child;
  }
}

TEST(GameModules, AreCompiledIntoTheEffect) {
  Registry registry;
  ASSERT_TRUE(registry.add({.type = "lift", .properties = {{"strength", 1}}, .build = [](ModuleBuilder& m) {
                              m.accelerate(vec({0, m.property("strength"), 0}));
                            }}));
  ASSERT_TRUE(registry.add({.type = "ceiling", .phase = Phase::Constraint, .build = [](ModuleBuilder& m) {
                              m.kill(m.get("position")[1] > 3);
                            }}));
  ASSERT_TRUE(registry.add({.type = "wrong", .build = [](ModuleBuilder& m) { m.set("size", m.get("heat")); }}));
  EXPECT_FALSE(registry.add({.type = "Gravity", .build = [](ModuleBuilder&) {}}));

  const std::string keys = emitters(
      {burst(1) +
       R"("initial": {"lifetime": 9}, "modules": [{"type": "lift", "strength": {"expr": "2 + 2"}}, {"type": "ceiling"}])"});
  Played played(effectOf(keys, {.registry = &registry}));
  EXPECT_NEAR(played.run(1).only().position.y, 2, 1e-4);
  EXPECT_EQ(played.run(1).alive(), 0U);
  EXPECT_NE(refusal(keys).find("lift"), std::string::npos);
  EXPECT_NE(refusal(emitters({R"("modules": [{"type": "wrong"}])"}), {.registry = &registry}).find("\"heat\""),
            std::string::npos);
}

}  // namespace
}  // namespace motes::test
