// Saving rows as a module, judged by what then plays.
#include "document/module_extraction.h"

#include <gmock/gmock.h>

#include <map>

#include "document/custom_modules.h"
#include "document/links.h"
#include "document/storage.h"
#include "motes/world.h"

namespace motes::editor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kEffect = R"json({"motes": 1,
  "parameters": {"power": {"type": "float", "default": 2, "max": 5}},
  "values": {"wobble": {"min": 1, "max": {"param": "power"}}, "weight": {"min": 1, "max": 3},
             "side": {"min": [-1, 0, -1], "max": [1, 0, 1]}, "flat": [1, 2]},
  "emitters": [{"name": "e", "attributes": {"heat": {"type": "float", "initial": {"ref": "weight"}}},
    "spawners": [{"type": "burst", "count": 5}], "initial": {"lifetime": 9, "speed": 2, "spread": 90},
    "modules": [{"type": "noise", "strength": {"min": 1, "max": 9}},
                {"type": "set", "attribute": "heat", "value": {"expr": "heat + wobble * random() * dt"}},
                {"type": "gravity", "acceleration": {"expr": "side * weight * power"}},
                {"type": "noise", "strength": {"expr": "heat"}},
                {"type": "set", "attribute": "size", "value": {"expr": "heat * random()"}},
                {"type": "drag", "enabled": false, "rate": {"expr": "flat.x"}}]}]})json";

class ModuleExtractionTest : public testing::Test {
 protected:
  ModuleExtractionTest() {
    forEachBlock(effect, [&](Block& block, const BlockLocation&) { block.tag = ++lastTag; });
  }

  [[nodiscard]] const Block& row(int index) const { return effect.emitters[0].modules.at(index); }

  [[nodiscard]] ModuleInput strength(const std::string& name) const {
    return {row(0).tag,
            *declarationOf(builtinCatalog(), row(0), Family::Module, "strength"),
            std::get<Value>(row(0).find("strength")->data),
            {{5}},
            name};
  }

  ModuleExtraction extract(const ModuleSelection& selection) {
    const std::string path = std::to_string(++lastTag) + ".json";
    Block use = makeCustomModule(path);
    use.tag = lastTag;
    ModuleExtraction extraction = extractModule(builtinCatalog(), effect, selection, use);
    files[path] = writeEffect(extraction.file, builtinCatalog());
    return extraction;
  }

  /// The place and size of every particle after a while.
  [[nodiscard]] std::vector<std::array<float, 4>> played(const EffectDesc& desc) const {
    const auto read = [&](const std::string& path, std::size_t) -> Result<std::string> { return files.at(path); };
    const Result<Effect> compiled = authoring::compile(desc, builtinCatalog(), "effect.json", read);
    if (!compiled) throw std::runtime_error(compiled.error().message());
    World world;
    const Handle instance = world.play(*compiled, {.seed = 7});
    for (int frame = 0; frame < 4; ++frame) world.update(0.05);
    std::vector<Particle> particles;
    world.readParticles(instance, 0, particles);
    std::vector<std::array<float, 4>> all;
    all.reserve(particles.size());
    for (const Particle& p : particles) all.push_back({p.position.x, p.position.y, p.position.z, p.size});
    return all;
  }

  EffectDesc effect = parseEffect(builtinCatalog(), kEffect, "effect.json").effect.value_or(EffectDesc{});
  Tag lastTag = 0;
  std::map<std::string, std::string> files;
};

TEST_F(ModuleExtractionTest, ItPlaysWithTheSameBitsAndSoDoesAModuleMadeOfThatModule) {
  const auto before = played(effect);
  ASSERT_EQ(before.size(), 5U);
  const ModuleExtraction first =
      extract({{row(0).tag, row(1).tag, row(2).tag}, {"wobble", "weight"}, {strength("stir")}});
  ASSERT_EQ(first.refusal, "");
  // The attribute reads "weight", so it stays though it is selected.
  EXPECT_THAT(first.passedIn, ElementsAre("power", "weight", "side"));
  EXPECT_THAT(first.file.values, ElementsAre(effect.values[0]));
  EXPECT_EQ(first.rest.values.size(), 3U);
  EXPECT_EQ(first.rest.emitters[0].modules.size(), 4U);
  EXPECT_EQ(played(first.rest), before);
  EXPECT_FALSE(played(first.file).empty());

  effect = first.rest;
  const ModuleExtraction second = extract({{row(0).tag, row(1).tag}});
  EXPECT_EQ(played(second.rest), before);
}

TEST_F(ModuleExtractionTest, RowsFromTheMiddleKeepTheirRandomNumbers) {
  EXPECT_EQ(played(extract({{row(3).tag, row(4).tag}}).rest), played(effect));
  EXPECT_EQ(played(extract({{row(1).tag, row(4).tag}}).rest), played(effect));
}

TEST_F(ModuleExtractionTest, WhatWouldPlayDifferentlyOrNotAtAllIsRefused) {
  const auto refusal = [&](const ModuleSelection& selection) { return extract(selection).refusal.toStdString(); };
  EXPECT_THAT(refusal({{row(0).tag, row(4).tag}}), HasSubstr("depends on their order"));
  EXPECT_THAT(refusal({{row(0).tag, effect.emitters[0].initial.tag}}), HasSubstr("only module rows"));
  EXPECT_THAT(refusal({{}, {"wobble"}}), HasSubstr("Select module rows"));
  EXPECT_THAT(refusal({{row(5).tag}}), HasSubstr("2D vector"));
  EXPECT_EQ(refusal({{row(5).tag}, {"flat"}}), "");
  for (const char* name : {"", "two words", "speed", "heat", "wobble"})
    EXPECT_THAT(refusal({{row(0).tag, row(1).tag}, {}, {strength(name)}}), HasSubstr("can't be called")) << name;
}

}  // namespace
}  // namespace motes::editor
