// A linked file plays as it would alone, wherever and whenever it is started.
#include <gmock/gmock.h>

#include "support/linked.h"
#include "support/playing.h"

namespace motes::test {
namespace {

using testing::HasSubstr;

/// It draws no random numbers, so that it can be compared particle by particle with itself under another seed.
const std::string kClockwork = R"json("parameters": {"power": {"type": "float", "default": 1, "max": 5}}, "emitters": [
  {"name": "jet", "position": [1, 0.5, 0], "rotation": [0, 0, 20], "delay": 0.11, "duration": 0.4, "loop": true,
   "spawners": [{"type": "rate", "rate": 23}],
   "initial": {"lifetime": 0.57, "velocity": {"expr": "vec3(index * 0.1, 2 * power, time)"}, "size": {"param": "power"}},
   "modules": [{"type": "gravity"}, {"type": "drag", "rate": 0.5}], "events": [{"on": "death", "emitter": "ash"}],
   "renderers": [{"type": "sprite"}]},
  {"name": "orbit", "space": "local", "spawners": [{"type": "burst", "count": 3, "time": 0.07, "cycles": 4, "interval": 0.21}],
   "shape": {"type": "points", "points": [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]]},
   "initial": {"lifetime": 0.75, "velocity": [0, 0, 1]},
   "events": [{"on": "time", "interval": 0.31, "emitter": "ash"}], "renderers": [{"type": "sprite"}]},
  {"name": "ash", "space": "local", "modules": [{"type": "gravity", "acceleration": [1, 0, 0]}],
   "initial": {"lifetime": 5, "inheritVelocity": 0.5, "offset": [0.2, 0, 0], "size": {"expr": "0.1 * depth"}},
   "renderers": [{"type": "sprite"}]}])json";

const std::string kPlacement = R"("position": [3, 2, 1], "rotation": [0, 90, 0], "scale": 2)";
const PlayOptions kPlaced = {.position = {3, 2, 1}, .rotation = {0, 1, 0, 1}, .scale = {2, 2, 2}};

Effect linking(const std::string& keys, const std::string& linked = kClockwork) {
  return effectOf(keys, withFiles({{"inner.json", linked}}));
}

std::string linkWith(const std::string& keys) {
  return R"("links": [{"name": "in", "file": "inner.json", )" + keys + "}]";
}

std::string errorOf(const std::string& keys, std::map<std::string, std::string> files) {
  const Result<Effect> effect = tryEffect(keys, withFiles(std::move(files)));
  return effect ? "it loaded" : effect.error().message();
}

void expectSameSprites(Played& got, Played& wanted) {
  const std::vector<Sprite> all = got.drawn(), expected = wanted.drawn();
  ASSERT_GT(expected.size(), 20U);
  ASSERT_EQ(all.size(), expected.size());
  for (const Sprite& sprite : expected) {
    const auto gap = [&](const Sprite& other) {
      return distance(other.position, sprite.position) + std::abs(other.width - sprite.width);
    };
    EXPECT_LT(gap(std::ranges::min(all, {}, gap)), 2e-3)
        << near(std::ranges::min(all, {}, gap).position, sprite.position, 0).message();
  }
}

TEST(Links, APlacedLinkPlaysAsAnInstanceThereWould) {
  Played linked(linking(linkWith(kPlacement + R"(, "delay": 0.25)"))), alone(kClockwork, kPlaced);
  expectSameSprites(linked.run(1.555), alone.run(1.305));
}

TEST(Links, APlayedLinkPlaysAsAnInstanceThereWould) {
  for (const char* space : {"world", "local"}) {
    for (const char* attach : {"false", "true"}) {
      SCOPED_TRACE(std::string(space).append(", attached: ").append(attach));
      const std::string anchor =
          emitters({R"("spawners": [{"type": "burst", "count": 1, "time": 0.303}], "renderers": [],
          "position": [0, 1, 0], "initial": {"lifetime": 9}, "space": ")" +
                    std::string(space) + R"(", "events": [{"on": "birth", "play": "in", "attach": )" + attach + "}]"});
      Played linked(linking(anchor + ", " + linkWith(kPlacement)), {}, {.position = {0, -1, 0}}),
          alone(kClockwork, kPlaced);
      expectSameSprites(linked.run(1.608), alone.run(1.305));
    }
  }
}

TEST(Links, ALinkedFileKeepsItsOwnScaleAndTimeScale) {
  const std::string fast = R"("scale": 2, "timeScale": 2, )" + kClockwork;
  const std::string placed = linkWith(R"("position": [3, 2, 1], "rotation": [0, 90, 0])");
  const std::string player = emitters({burst(1) + R"("renderers": [], "events": [{"on": "birth", "play": "in"}])"});
  Played alone(kClockwork, kPlaced), linked(linking(placed, fast)), played(linking(player + ", " + placed, fast));
  alone.run(1.31);
  expectSameSprites(linked.run(0.655), alone);
  expectSameSprites(played.run(0.655), alone);
}

TEST(Links, ParametersAreGivenInTheOuterFilesTermsAndKeepTheirLimits) {
  const std::string outer =
      R"("parameters": {"heat": {"type": "float", "default": 1}}, "values": {"twice": {"expr": "heat * 2"}}, )";
  Played linked(linking(outer + linkWith(R"("parameters": {"power": {"ref": "twice"}})")));
  EXPECT_FLOAT_EQ(linked.run(0.3).particles(0).at(0).size, 2);
  linked.world.setParameter(linked.handle, "heat", 100.F);
  EXPECT_FLOAT_EQ(linked.run(1).particles(0).at(0).size, 5);
}

TEST(Links, ARangeIsDrawnOnceForEachRun) {
  const std::string inner =
      R"("parameters": {"power": {"type": "float"}}, )" +
      emitters({burst(2) + R"("initial": {"size": {"param": "power"}}, "events": [{"on": "birth", "play": "b"}])",
                burst(1) + R"("initial": {"size": {"param": "power"}})"});
  Played played(linking(emitters({burst(3) + R"("renderers": [], "events": [{"on": "birth", "play": "in"}])"}) + ", " +
                            linkWith(R"("parameters": {"power": {"min": 1, "max": 2}})"),
                        inner));
  std::map<float, int> sizes;
  for (const Sprite& sprite : played.run(0.5).drawn()) ++sizes[sprite.width];
  ASSERT_EQ(sizes.size(), 3U);
  for (const auto& [size, count] : sizes) EXPECT_EQ(count, 4) << size;
}

TEST(Links, AParameterCanDelayALinkOrAnEmitter) {
  const std::string wait = R"("parameters": {"wait": {"type": "float"}}, )";
  Played linked(linking(wait + linkWith(kPlacement + R"(, "delay": {"param": "wait"})"))), alone(kClockwork, kPlaced);
  linked.world.setParameter(linked.handle, "wait", 0.4F);
  expectSameSprites(linked.run(1.705), alone.run(1.305));

  Played own(wait + emitters({rate(10) + R"("delay": {"param": "wait"}, "initial": {"lifetime": 0.95})"}));
  own.world.setParameter(own.handle, "wait", 1.F);
  EXPECT_EQ(own.run(1.05).alive(), 0U);
  EXPECT_EQ(own.run(0.5).alive(), 5U);
  own.world.stop(own.handle);
  EXPECT_EQ(own.run(0.3).alive(), 5U);
  own.world.resume(own.handle);
  EXPECT_EQ(own.run(0.1).alive(), 6U);
}

TEST(Links, ALinkMovesAlongACurve) {
  const std::string inner =
      emitters({burst(1) + R"("space": "local", "initial": {"lifetime": 9})",
                R"("spawners": [{"type": "distance", "spacing": 0.5}], "initial": {"lifetime": 9})"});
  Played played(linking(linkWith(R"("position": {"curve": [[0, [0, 0, 0]], [2, [8, 0, 0]]], "over": "time"})"), inner));
  EXPECT_TRUE(near(played.run(1.1).only(0).position, {4.4F, 0, 0}));
  const std::vector<Particle> laid = played.particles(1);
  ASSERT_EQ(laid.size(), 8U);
  for (std::size_t i = 0; i < laid.size(); ++i) EXPECT_NEAR(laid[i].position.x, 0.5 * static_cast<double>(i + 1), 0.01);
}

TEST(Links, ALinkThatAParameterMovesLaysParticlesAlongItsWay) {
  const std::string inner =
      emitters({R"("spawners": [{"type": "distance", "spacing": 0.5}], "initial": {"lifetime": 9})"});
  for (const std::string type : {"vec3", "point"}) {
    const std::string at = R"("parameters": {"at": {"type": ")" + type;
    Played played(linking(at + std::string(R"("}}, )").append(linkWith(R"("position": {"param": "at"})")), inner));
    // A point doesn't travel to the first place that it is given.
    played.world.setParameter(played.handle, "at", Vec3{});
    played.run(0.1);
    for (int frame = 1; frame <= 11; ++frame) {
      played.world.setParameter(played.handle, "at", Vec3{0.4F * static_cast<float>(frame), 0, 0});
      played.world.update(0.1);
    }
    const std::vector<Particle> laid = played.particles();
    ASSERT_EQ(laid.size(), 8U) << type;
    for (std::size_t i = 0; i < laid.size(); ++i)
      EXPECT_NEAR(laid[i].position.x, 0.5 * static_cast<double>(i + 1), 0.01) << type;
  }
}

TEST(Links, APointIsTheSamePlaceInEveryFile) {
  const std::string missiles =
      R"("parameters": {"aim": {"type": "point", "default": [0, 9, 0]}}, )" +
      emitters(
          {burst(5) +
               R"("initial": {"lifetime": 9, "speed": 5, "spread": 180}, "events": [{"on": "arrive", "emitter": "b"}],
                              "modules": [{"type": "homing", "target": {"param": "aim"}, "speed": 20, "radius": 0.05}])",
           R"("initial": {"lifetime": 99})"});
  const std::string caster =
      R"("parameters": {"foe": {"type": "point"}}, )" +
      emitters({burst(1) +
                R"("initial": {"velocity": [0, 0, 3]}, "events": [{"on": "death", "play": "in", "attach": true}])"});
  const std::pair<const char*, Vec3> bindings[] = {{R"({"aim": {"param": "foe"}})", {8, 2, -3}},
                                                   {R"json({"aim": {"expr": "foe + vec3(0, 1, 0)"}})json", {8, 3, -3}},
                                                   {R"({"aim": [1, 2, 3]})", {1, 2, 3}},
                                                   {"{}", {0, 9, 0}}};
  for (const auto& [binding, wanted] : bindings) {
    SCOPED_TRACE(binding);
    Played played(linking(std::string(caster).append(", ").append(
                              linkWith(std::string(kPlacement).append(R"(, "parameters": )").append(binding))),
                          missiles),
                  {}, {.position = {-2, 0, 0}, .rotation = {1, 0, 0, 1}});
    played.world.setParameter(played.handle, "foe", Vec3{8, 2, -3});
    const std::vector<Particle> hits = played.run(3).particles(2);
    ASSERT_EQ(hits.size(), 5U);
    for (const Particle& hit : hits) EXPECT_TRUE(near(hit.position, wanted, 0.101));
  }
}

TEST(Links, EmittersAreNamedByTheirLinksAtAnyDepth) {
  const Effect effect = effectOf(
      emitters({burst(1) + R"("delay": 0)"}) + R"(, "links": [{"name": "x", "file": "spells/mid.json"}])",
      withFiles(
          {{"spells/mid.json",
            R"("links": [{"name": "y", "file": "..\\inner.json"}, {"name": "off", "file": "gone.json", "enabled": false}])"},
           {"inner.json", kClockwork}}));
  EXPECT_THAT(std::vector(effect.emitterNames().begin(), effect.emitterNames().end()),
              testing::ElementsAre("a", "x/y/jet", "x/y/orbit", "x/y/ash"));
  EXPECT_THAT(std::vector(effect.linkedFiles().begin(), effect.linkedFiles().end()),
              testing::ElementsAre("spells/mid.json", "inner.json"));
}

TEST(Links, AVariantTakesTheSettingsOfItsFile) {
  const Effect variant =
      linking(linkWith(R"("parameters": {"power": 2})"), R"("stepRate": 120, "prewarm": 1, )" + kClockwork);
  EXPECT_EQ(variant.stepRate(), 120);
  EXPECT_GT(Played(variant).run(0.01).alive(), 10U);
}

TEST(Links, AVariantIsPrewarmedAsFarAsItsRetimedFile) {
  const std::string original = R"("timeScale": 2, "prewarm": 0.5, )" + kClockwork;
  Played variant(linking(linkWith(R"("delay": 0)"), original)), alone(original);
  expectSameSprites(variant.run(0.5), alone.run(0.5));
}

TEST(Links, ACurveOverLifeIsToldToUseTime) {
  const Effect effect = linking(linkWith(R"("scale": {"curve": [[0, 1], [1, 2]]})"));
  ASSERT_EQ(effect.warnings().size(), 1U);
  EXPECT_THAT(effect.warnings()[0].cause, HasSubstr("a link has no life"));
}

TEST(Links, AVariantHasTheParametersThatItLeavesAlone) {
  EXPECT_TRUE(linking(linkWith(R"("parameters": {"power": 2})")).parameters().empty());
  Played played(linking(linkWith(R"("scale": 2)")));
  ASSERT_TRUE(played.world.setParameter(played.handle, "power", 3.F));
  EXPECT_FLOAT_EQ(played.run(0.3).particles(0).at(0).size, 6);
}

TEST(Links, MistakesNameTheFileThatHasThem) {
  const std::string link = linkWith(R"("delay": 0)");
  EXPECT_THAT(errorOf(link, {}), HasSubstr("test.json: error: /links/0/file: inner.json: there is no such file"));
  EXPECT_THAT(errorOf(link, {{"inner.json", emitters({R"("initial": {"size": {"expr": "nope"}})"})}}),
              HasSubstr("inner.json: error: /emitters/0/initial/size/expr"));
  EXPECT_THAT(
      errorOf(link, {{"inner.json", R"("links": [{"name": "back", "file": "./test.json"}])"}}),
      HasSubstr("inner.json: error: /links/0/file: a cycle among links: test.json links inner.json links test.json"));
  EXPECT_THAT(
      errorOf(linkWith(R"("parameters": {"powr": 1})"), {{"inner.json", kClockwork}}),
      HasSubstr(
          R"(test.json: error: /links/0/parameters/powr: inner.json has no parameter "powr"; did you mean "power"?)"));
  EXPECT_THAT(errorOf(linkWith(R"("parameters": {"power": [1, 2, 3]})"), {{"inner.json", kClockwork}}),
              HasSubstr("test.json: error: /links/0/parameters/power: this gives a vector of 3"));
}

TEST(Links, FilesThatMultiplyAreRefusedHavingBeenReadOnce) {
  std::map<std::string, std::string> files = {{"9", emitters({burst(1) + R"("delay": 0)"})}};
  for (int level = 0; level < 9; ++level) {
    std::string& text = files[std::to_string(level)] = R"("links": [)";
    for (int i = 0; i < 10; ++i)
      text.append(i > 0 ? "," : "")
          .append(R"({"name": "l)")
          .append(std::to_string(i))
          .append(R"(", "file": ")")
          .append(std::to_string(level + 1))
          .append("\"}");
    text += ']';
  }
  int reads = 0;
  const FileReader reader = withFiles(files).files;
  const Result<Effect> effect = loadEffect(
      "0", {.files = [&](const std::string& path, std::size_t most) { return ++reads, reader(path, most); }});
  ASSERT_FALSE(effect);
  EXPECT_THAT(effect.error().message(), HasSubstr("more links than the limit of 1024"));
  EXPECT_EQ(reads, 10);
}

TEST(Links, ReloadingAndRestoringSeeAChangeInALinkedFile) {
  const std::string outer = linkWith(R"("delay": 0)");
  const auto inner = [](const char* lifetime) {
    return emitters({rate(10) + R"("initial": {"lifetime": )" + lifetime + "}"});
  };
  Played played(linking(outer, inner("0.45"))), changed(linking(outer, inner("2.05")));
  EXPECT_FALSE(changed.world.restore(changed.handle, played.run(1).world.snapshot(played.handle)));
  ASSERT_TRUE(played.world.reload(played.effect, withFiles({{"test.json", outer}, {"inner.json", inner("2.05")}})));
  EXPECT_EQ(played.run(3).alive(), 21U);
}

}  // namespace
}  // namespace motes::test
