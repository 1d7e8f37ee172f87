// A designer's own modules.
#include <gmock/gmock.h>

#include "base/internal.h"
#include "effect/compiled_effect.h"
#include "motes/assets.h"
#include "support/linked.h"
#include "support/playing.h"

namespace motes::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Files = std::map<std::string, std::string>;

std::string rows(const std::string& modules, const std::string& keys = {}, int count = 1) {
  return emitters({burst(count) + keys + R"("initial": {"lifetime": 9}, "modules": [)" + modules + "]"});
}

std::string use(const std::string& file, const std::string& inputs = {}, const std::string& keys = {}) {
  return R"({"type": "custom", )" + keys + R"("file": ")" + file + R"(", "inputs": {)" + inputs + "}}";
}

std::string set(const std::string& attribute, const std::string& formula) {
  return R"({"type": "set", "attribute": ")" + attribute + R"(", "value": {"expr": ")" + formula + R"("}})";
}

std::vector<Particle> play(const std::string& keys, const Files& files = {}) {
  return Played(effectOf(keys, withFiles(files))).run(0.1).particles();
}

std::vector<float> heights(const std::string& keys, const Files& files = {}) {
  std::vector<float> all;
  for (const Particle& particle : play(keys, files)) all.push_back(particle.position.y);
  return all;
}

std::vector<Diagnostic> errors(const std::string& keys, const Files& files) {
  return tryEffect(keys, withFiles(files)).error().diagnostics;
}

std::string message(const std::string& keys, const Files& files) { return Error{errors(keys, files)}.message(); }

auto at(const std::string& file, const std::string& pointer, int column = 0) {
  return testing::AllOf(testing::Field(&Diagnostic::file, file), testing::Field(&Diagnostic::pointer, pointer),
                        testing::Field(&Diagnostic::column, column));
}

const std::string kInputs = R"("parameters": {"k": {"type": "float", "default": 2, "min": 1, "max": 5},
  "to": {"type": "vec3"}, "tint": {"type": "color"}}, )";
const Files kPlace = {{"m.json", kInputs + rows(set("position", "vec3(to.z, k, tint.g + tint.a)"))}};

TEST(CustomModules, AnInputKeepsItsTypeAndLimits) {
  const auto place = [](const std::string& inputs) {
    return play(R"("parameters": {"k": {"type": "float", "default": 3}}, )" + rows(use("m.json", inputs)), kPlace)
        .at(0)
        .position;
  };
  EXPECT_TRUE(near(place(""), {0, 2, 2}));
  EXPECT_TRUE(near(place(R"("k": 9, "to": 4, "tint": [0, 0.5, 0])"), {4, 5, 1.5}));
  EXPECT_TRUE(near(place(R"("k": {"param": "k"}, "to": {"expr": "k + 1"}, "tint": {"expr": "k"})"), {4, 3, 4}));
  EXPECT_TRUE(near(place(R"j("k": {"expr": "-k"}, "tint": {"expr": "vec4(0, -k, 0, 0.5)"})j"), {0, 1, 0.5}));
  EXPECT_THAT(heights(rows(use("m.json", R"("k": {"expr": "3 + index * 1.5"})"), {}, 3), kPlace),
              ElementsAre(3, 4.5, 5));
}

TEST(CustomModules, AnInputOfTheWrongTypeOrNameIsAnErrorWhereItIsGiven) {
  for (const std::string given : {R"("k": [1, 2, 3])", R"("k": {"expr": "position"})", R"("k": "a.png")"}) {
    const std::vector<Diagnostic> found = errors(rows(use("m.json", given)), kPlace);
    ASSERT_THAT(found, ElementsAre(at("test.json", "/emitters/0/modules/0/inputs/k"))) << given;
    EXPECT_THAT(found[0].cause, HasSubstr(R"(the input "k" takes a number)"));
  }
  EXPECT_THAT(message(rows(use("m.json", R"("to": {"expr": "color"})")), kPlace), HasSubstr("takes a vector of 3"));
  EXPECT_THAT(message(rows(use("m.json", R"("tnit": 1)")), kPlace),
              HasSubstr(R"(m.json has no input "tnit"; did you mean "tint"?)"));
  EXPECT_THAT(errors(rows(use("m.json", R"("k": {"expr": "1 + oops"})")), kPlace),
              ElementsAre(at("test.json", "/emitters/0/modules/0/inputs/k/expr", 5)));
}

TEST(CustomModules, ModulesUseModulesAndAllTheFilesAreListed) {
  const Files files = {{"lib/m.json", kPlace.at("m.json")},
                       {"lib/twice.json", R"("parameters": {"k": {"type": "float"}}, )" +
                                              rows(use("m.json", R"("k": {"expr": "k * 2"})"))},
                       {"part.json", rows(use("lib/twice.json", R"("k": 1.5)"))}};
  const Effect effect = effectOf(R"("links": [{"name": "l", "file": "part.json"}])", withFiles(files));
  EXPECT_EQ(Played(effect).run(0.1).only().position.y, 3);
  EXPECT_THAT(effect.linkedFiles(), testing::UnorderedElementsAre("part.json", "lib/twice.json", "lib/m.json"));
}

TEST(CustomModules, NeitherSideSeesTheOthersNames) {
  const Files files = {
      {"m.json", R"("values": {"v": 7}, )" + rows(set("mass", "2") + ", " + set("position", "v + mass"))},
      {"peek.json", rows(set("position", "1 + v"))}};
  const std::string names = R"("parameters": {"v": {"type": "float"}}, )";
  const std::string mass = R"("attributes": {"mass": {"type": "float", "initial": 50}}, )";
  EXPECT_THAT(heights(names + rows(use("m.json") + ", " + set("position", "position + mass"), mass), files),
              ElementsAre(59));
  EXPECT_THAT(errors(names + rows(use("peek.json")), files),
              ElementsAre(at("peek.json", "/emitters/0/modules/0/value/expr", 5),
                          at("test.json", "/emitters/0/modules/0/file")));
  EXPECT_THAT(errors(rows(use("m.json", {}, R"("id": "", )") + ", " + set("size", "v")), files),
              ElementsAre(at("test.json", "/emitters/0/modules/1/value/expr", 1)));
}

TEST(CustomModules, AnAttributeIsSharedOnlyIfTheEmitterHasItToo) {
  const auto heat = [](const std::string& type, int initial) {
    return R"("attributes": {"heat": {"type": ")" + type + R"(", "initial": )" + std::to_string(initial) + "}}, ";
  };
  const Files files = {{"m.json", rows(set("heat", "heat + 1") + ", " + set("position", "heat"), heat("float", 0))}};
  const std::string twice = use("m.json") + ", " + use("m.json");
  const float steps = heights(rows(use("m.json")), files).at(0);
  EXPECT_GT(steps, 1);
  EXPECT_THAT(heights(rows(twice), files), ElementsAre(steps));
  EXPECT_THAT(heights(rows(twice, heat("float", 100)), files), ElementsAre(100 + 2 * steps));
  EXPECT_THAT(message(rows(twice, heat("vec3", 0)), files), HasSubstr("as a float, and this emitter as a vec3"));
}

TEST(CustomModules, EachUseDrawsItsOwnNumbersAndLeavesTheEmittersAlone) {
  const Files files = {{"row.json", rows(set("position", "random()"))},
                       {"value.json", R"("values": {"v": {"min": 0, "max": 1}}, )" + rows(set("position", "v"))}};
  const auto of = [&](const std::string& modules) { return heights(rows(modules, {}, 4), files); };
  const std::string own = set("position", "random()");
  EXPECT_EQ(of(use("row.json") + ", " + own), of(own));
  for (const std::string file : {"row.json", "value.json"}) {
    EXPECT_NE(of(use(file) + ", " + use(file)), of(use(file)));
    EXPECT_EQ(of(use(file, {}, R"("enabled": false, )") + ", " + use(file)), of(use(file) + ", " + use(file)));
    EXPECT_EQ(of(use(file) + ", " + use(file, {}, R"("id": "x", )")), of(use(file, {}, R"("id": "x", )")));
  }
  EXPECT_NE(of(use("row.json")), of(own));
  EXPECT_EQ(of(use("row.json", {}, R"("id": "", )")), of(own));
}

TEST(CustomModules, AMistakeIsShownInItsOwnFileAndColumn) {
  const Files files = {{"in.json", kInputs + R"("values": {"v": {"expr": "k + k + * 2"}}, )" +
                                       rows(R"({"type": "drag"}, )" + set("size", "v"))},
                       {"out.json", rows(R"({"type": "drag"}, )" + use("in.json"))}};
  EXPECT_THAT(message(rows(use("m.json")), {{"m.json", kInputs + rows(set("color", "tnit"))}}),
              HasSubstr(R"(unknown name "tnit"; did you mean "tint"?)"));
  const std::string modules = use("out.json") + ", " + use("out.json") + ", " + set("size", "1 +");
  EXPECT_THAT(errors(rows(modules), files),
              testing::UnorderedElementsAre(
                  at("in.json", "/values/v/expr", 9), at("out.json", "/emitters/0/modules/1/file"),
                  at("test.json", "/emitters/0/modules/0/file"), at("test.json", "/emitters/0/modules/1/file"),
                  at("test.json", "/emitters/0/modules/2/value/expr", 4)));
}

TEST(CustomModules, AssetsLieBesideTheModule) {
  const Files files = {
      {"lib/m.json",
       rows(R"({"type": "targets", "keys": [{"time": 1, "shape": {"type": "mesh", "mesh": "logo.obj"}}]})")}};
  const Result<Effect> effect = tryEffect(rows(R"({"type": "drag"}, )" + use("lib/m.json")), withFiles(files));
  if (!effect && effect.error().message().find("MOTES_SOLVERS") != std::string::npos) GTEST_SKIP();
  ASSERT_TRUE(effect) << effect.error().message();
  const std::vector<Diagnostic> found = checkAssets(*effect, withFiles(files).files);
  ASSERT_THAT(found, ElementsAre(at("lib/m.json", "/emitters/0/modules/0/keys/0/shape/mesh")));
  EXPECT_THAT(found[0].cause, HasSubstr("lib/logo.obj"));
  EXPECT_THAT(effect->warnings(), ElementsAre(at(found[0].file, found[0].pointer)));
}

TEST(CustomModules, WhatAModuleSaysCountsInTheDigestsAndItsPreviewDoesNot) {
  const auto digests = [](const std::string& file, const std::string& module) {
    const Effect effect = effectOf(rows(use(file)), withFiles({{file, module}}));
    return std::pair(Internal::compiled(effect)->fingerprint, Internal::compiled(effect)->simulationHash);
  };
  const std::string drag = R"({"type": "drag", "rate": 2})";
  const auto first = digests("m.json", rows(drag));
  EXPECT_EQ(digests("other/n.json", R"("help": "Slows.", )" + rows(drag, {}, 50)), first);
  const auto stronger = digests("m.json", rows(R"({"type": "drag", "rate": 3})"));
  EXPECT_TRUE(stronger.first != first.first && stronger.second != first.second);
  const auto paler = digests("m.json", rows(drag + R"(, {"type": "alpha", "value": 0.5})"));
  EXPECT_TRUE(paler.first != first.first && paler.second == first.second);
}

TEST(CustomModules, MissingFilesCyclesDepthAndSizeAreRefused) {
  EXPECT_THAT(errors(rows(use("m.json")), {}), ElementsAre(at("test.json", "/emitters/0/modules/0/file")));
  EXPECT_TRUE(tryEffect(rows(use("m.json", {}, R"("enabled": false, )")), withFiles({})));
  EXPECT_THAT(message(rows(use("m.json")), {{"m.json", R"("emitters": [])"}}), HasSubstr("has no emitter"));
  EXPECT_THAT(message(rows(use("a.json")), {{"a.json", rows(use("b.json"))}, {"b.json", rows(use("./a.json"))}}),
              HasSubstr("a cycle among modules: a.json uses b.json uses a.json"));
  const auto chain = [](int depth, int uses) {
    Files files = {{std::to_string(depth), rows(R"({"type": "drag"})")}};
    for (int i = 1; i < depth; ++i) {
      std::string modules = use(std::to_string(i + 1));
      for (int more = 1; more < uses; ++more) modules.append(", ").append(use(std::to_string(i + 1)));
      files[std::to_string(i)] = rows(modules);
    }
    return message(rows(use("1")), files);
  };
  EXPECT_EQ(chain(16, 1), "");
  EXPECT_THAT(chain(17, 1), HasSubstr("deeper than the limit of 16"));
  EXPECT_THAT(chain(12, 10), HasSubstr("more modules than the limit of 1024"));
}

}  // namespace
}  // namespace motes::test
