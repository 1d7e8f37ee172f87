// What trials find in linked files and in runs.
#include <gmock/gmock.h>

#include <QTemporaryDir>
#include <fstream>

#include "check/check.h"

namespace motes::check {
namespace {

using testing::HasSubstr;

/// Both are an effect file without its braces and version. The second is "inner.json".
std::string found(const std::string& outer, const std::string& inner = R"("emitters": [])") {
  const QTemporaryDir folder;
  const std::string text = R"({"motes": 1, )" + outer + "}", path = folder.filePath("outer.json").toStdString();
  std::ofstream(folder.filePath("inner.json").toStdString()) << R"({"motes": 1, )" << inner << "}";
  const Result<Effect> effect = loadEffectFromMemory(text, path);
  if (!effect) throw std::runtime_error(effect.error().message());
  return Error{checkByPlaying(readEffect(text, path, builtinCatalog()).effect.value(), builtinCatalog(), *effect)}
      .message();
}

const std::string kMissile = R"("emitters": [{"name": "missile", "spawners": [{"type": "burst", "count": 2}],
  "events": [{"on": "death", "play": "hit"}]}], "links": [{"name": "hit", "file": "inner.json"}])";

TEST(LinkedFiles, AFaultIsTracedToItsPropertyInItsOwnFile) {
  const std::string said =
      found(kMissile, R"json("emitters": [{"name": "fine", "spawners": [{"type": "burst", "count": 1}]},
    {"name": "bad", "spawners": [{"type": "burst", "count": 4}],
     "modules": [{"type": "drag"}, {"type": "force", "acceleration": {"expr": "vec3(sqrt(0.5 - age))"}}]}])json");
  EXPECT_THAT(said, HasSubstr("inner.json: error: /emitters/1/modules/1/acceleration"));
  EXPECT_THAT(said, HasSubstr(R"("hit/bad")"));
}

TEST(LinkedFiles, DroppedBirthsAreFoundThere) {
  EXPECT_THAT(found(R"("links": [{"name": "a", "file": "inner.json"}])",
                    R"("emitters": [{"name": "e", "capacity": 2, "spawners": [{"type": "burst", "count": 9}]}])"),
              HasSubstr("inner.json: warning: /emitters/0/capacity: births are dropped"));
}

TEST(Runs, WhatWaitsForAnEventIsNotCalledBarren) {
  EXPECT_EQ(found(R"("emitters": [{"name": "a", "spawners": [{"type": "burst", "count": 1}],
    "events": [{"on": "collision", "play": "b"}]}, {"name": "b", "duration": 1, "spawners": [{"type": "rate"}]}])"),
            "");
}

TEST(Runs, ParticlesThatLiveForEverPileUp) {
  EXPECT_THAT(
      found(
          R"("emitters": [{"name": "a", "capacity": 50000, "spawners": [{"type": "rate", "rate": 5}], "initial": {"forever": true}}])"),
      HasSubstr("births will be dropped"));
  EXPECT_EQ(
      found(
          R"("emitters": [{"name": "a", "spawners": [{"type": "burst", "count": 5}], "initial": {"forever": true}}])"),
      "");
}

}  // namespace
}  // namespace motes::check
