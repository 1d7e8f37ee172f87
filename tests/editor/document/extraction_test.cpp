// Extracting to a file and unlinking, judged by what then plays.
#include "document/extraction.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "document/links.h"
#include "document/storage.h"
#include "document/unlinking.h"
#include "motes/world.h"

namespace motes::editor {
namespace {

using testing::HasSubstr;

EffectDesc parse(const std::string& members) {
  const OpenedEffect opened =
      parseEffect(builtinCatalog(), QByteArray::fromStdString(R"({"motes": 1, )" + members + "}"), "test.json");
  if (!opened.effect) throw std::invalid_argument(opened.error.toStdString());
  Tag tag = 0;
  EffectDesc effect = *opened.effect;
  forEachBlock(effect, [&](Block& block, const BlockLocation&) { block.tag = ++tag; });
  return effect;
}

/// The place, size and age of every particle at 1.2 s. Any link is to `linked`.
std::vector<std::array<float, 5>> played(const EffectDesc& effect, const EffectDesc& linked = {}) {
  const auto files = [&](const std::string&, std::size_t) -> Result<std::string> {
    return writeEffect(linked, builtinCatalog());
  };
  const Result<Effect> compiled = authoring::compile(effect, builtinCatalog(), "outer.json", files);
  if (!compiled) throw std::runtime_error(compiled.error().message());
  World world;
  const Handle instance = world.play(*compiled, {.seed = 7});
  for (int frame = 0; frame < 12; ++frame) world.update(0.1);
  std::vector<std::array<float, 5>> all;
  for (int emitter = 0; emitter < std::ssize(compiled->emitterNames()); ++emitter) {
    std::vector<Particle> particles;
    world.readParticles(instance, emitter, particles);
    for (const Particle& p : particles) all.push_back({p.position.x, p.position.y, p.position.z, p.size, p.age});
  }
  std::ranges::sort(all, {}, [](const auto& particle) {
    return particle[0] + 0.7F * particle[1] + 0.3F * particle[2] + 9 * particle[3] + 0.013F * particle[4];
  });
  return all;
}

void expectAlike(const std::vector<std::array<float, 5>>& a, const std::vector<std::array<float, 5>>& b) {
  ASSERT_FALSE(a.empty());
  ASSERT_EQ(a.size(), b.size());
  for (std::size_t i = 0; i < a.size(); ++i)
    ASSERT_THAT(a[i], testing::Pointwise(testing::FloatNear(1e-4F), b[i])) << i;
}

/// A run's random numbers follow from what its event plays, so runs are compared without any.
EffectDesc withoutChance(EffectDesc effect) {
  for (EmitterDesc& emitter : effect.emitters) {
    emitter.initial.erase("spread");
    emitter.shape.reset();
  }
  forEachValue(effect, [](Value& value) {
    if (const auto* range = std::get_if<Range>(&value.form)) value = Value(range->ends[1]);
  });
  return effect;
}

Extraction extract(const EffectDesc& effect, const std::set<std::string>& names) {
  return extractParts(builtinCatalog(), effect, names, makeLink("part.json"));
}

constexpr const char* kSpell = R"(
  "stepRate": 30,
  "parameters": {"power": {"type": "float", "default": 2}, "other": {"type": "float"}},
  "values": {"base": {"min": 1, "max": 2}, "boost": {"expr": "base * power"}, "small": 0.3},
  "emitters": [
    {"name": "missile", "spawners": [{"type": "burst", "count": 2}],
     "initial": {"lifetime": 0.5, "speed": 3, "spread": 40, "size": {"ref": "small"}},
     "events": [{"on": "death", "play": "flash"}, {"on": "death", "play": "shards"}, {"on": "birth", "emitter": "dust"}]},
    {"name": "flash", "spawners": [{"type": "burst", "count": 1}], "initial": {"lifetime": 2, "size": {"ref": "small"}}},
    {"name": "shards", "duration": 0.5, "spawners": [{"type": "rate", "rate": 10}],
     "initial": {"lifetime": 0.4, "speed": {"ref": "boost"}, "spread": 180}, "events": [{"on": "death", "emitter": "dust"}]},
    {"name": "dust", "initial": {"lifetime": 3, "size": 0.05}},
    {"name": "aura", "spawners": [{"type": "rate", "rate": 10}], "shape": {"type": "sphere"},
     "initial": {"speed": {"ref": "boost"}, "spread": 90}}])";

TEST(Extracting, KeepsEveryParticle) {
  for (const std::set<std::string>& names :
       {std::set<std::string>{"aura"}, {"missile"}, {"missile", "aura"}, {"shards"}, {"flash", "shards"}}) {
    SCOPED_TRACE(*names.begin() + std::to_string(names.size()));
    const EffectDesc spell = names.contains("shards") ? withoutChance(parse(kSpell)) : parse(kSpell);
    const Extraction result = extract(spell, names);
    ASSERT_EQ(result.refusal.toStdString(), "");
    expectAlike(played(spell), played(result.rest, result.file));
  }
}

TEST(Extracting, TakesWhatIsUsedAndLeavesWhatIsShared) {
  const auto [refusal, file, rest] = extract(parse(kSpell), {"flash", "shards", "aura"});
  EXPECT_THAT(refusal.toStdString(), HasSubstr("a link plays as a whole"));

  EffectDesc spell = parse(kSpell);
  spell.emitters.pop_back();
  const Extraction impact = extract(spell, {"flash", "shards"});
  EXPECT_EQ(impact.file.emitters.size(), 3U);
  EXPECT_EQ(impact.file.values.size(), 3U);
  EXPECT_EQ(impact.file.parameters.size(), 1U);
  EXPECT_EQ(impact.rest.emitters.size(), 2U) << "the missile needs the dust too";
  EXPECT_EQ(impact.rest.values.size(), 1U);
  EXPECT_EQ(impact.rest.emitters[0].events.size(), 2U) << "two events that played the parts become one";
  EXPECT_TRUE(bindingsOf(impact.rest.links[0]).find("power"));
  EXPECT_THAT(extract(spell, {"dust"}).refusal.toStdString(), HasSubstr("spawns into “dust”"));
}

constexpr const char* kImpact = R"(
  "parameters": {"power": {"type": "float", "default": 1, "max": 2.5}, "wide": {"type": "float", "default": 0.2}},
  "values": {"twice": {"expr": "power * 2"}},
  "emitters": [
    {"name": "a", "delay": 0.1, "position": [0, 1, 0], "spawners": [{"type": "burst", "count": 4}],
     "initial": {"lifetime": 0.3, "speed": {"ref": "twice"}, "spread": 60}, "events": [{"on": "death", "emitter": "b"}]},
    {"name": "b", "initial": {"lifetime": 3, "size": {"param": "wide"}, "speed": 1, "spread": 180},
     "modules": [{"type": "collide", "position": [0, 1, 0]}]},
    {"name": "c", "spawners": [{"type": "burst", "count": 2}], "shape": {"type": "box"}, "initial": {"lifetime": 3}}])";

/// An effect whose names clash with the impact's, and that links it with these further members.
EffectDesc host(const std::string& link, const std::string& event = {}) {
  return parse(R"("parameters": {"power": {"type": "float", "default": 3}}, "values": {"twice": 9, "wide": 0.7},
    "emitters": [{"name": "a", "spawners": [{"type": "burst", "count": 2}],
                  "initial": {"lifetime": 0.2, "speed": {"ref": "twice"}, "spread": 20}, "events": [)" +
               event + R"(]}], "links": [{"name": "hit", "file": "impact.json")" + link + "}]");
}

std::string unlinked(EffectDesc& effect, const EffectDesc& linked) {
  return unlinkInto(builtinCatalog(), effect, effect.links[0].tag, linked).toStdString();
}

TEST(Unlinking, KeepsEveryParticle) {
  for (
      const EffectDesc& before :
      {host(""), host(R"(, "position": [2, 0, 1], "delay": 0.3)"),
       host(
           R"(, "delay": {"expr": "power / 10"}, "parameters": {"power": {"param": "power"}, "wide": {"ref": "wide"}})"),
       host(R"(, "parameters": {"power": {"expr": "power + wide"}})", R"({"on": "death", "play": "hit"})")}) {
    const EffectDesc impact = before.emitters[0].events.empty() ? parse(kImpact) : withoutChance(parse(kImpact));
    EffectDesc after = before;
    ASSERT_EQ(unlinked(after, impact), "");
    SCOPED_TRACE(writeEffect(after, builtinCatalog()));
    EXPECT_TRUE(after.links.empty());
    EXPECT_EQ(after.parameters.size(), 1U);
    expectAlike(played(before, impact), played(after));
  }
}

TEST(Unlinking, TurnsAPlainEmitter) {
  const EffectDesc jet =
      parse(R"("emitters": [{"name": "jet", "spawners": [{"type": "rate", "rate": 5}], "initial": {"speed": 2}}])");
  const EffectDesc before = host(R"(, "position": [1, 0, 0], "rotation": [20, 0, 90])");
  EffectDesc after = before;
  ASSERT_EQ(unlinked(after, jet), "");
  expectAlike(played(before, jet), played(after));
}

TEST(Unlinking, RefusesToMoveWhatFollowsItsHeight) {
  for (const std::string size : {R"({"curve": [[0, 0], [1, 1]], "over": "height"})",
                                 R"({"noise": [0, 1], "over": "height"})", R"({"expr": "localPosition.y"})"}) {
    const EffectDesc linked =
        parse(R"("emitters": [{"name": "a", "spawners": [{"type": "rate"}], "initial": {"size": )" + size + "}}]");
    EffectDesc moved = host(R"(, "position": [0, 1, 0])");
    EXPECT_THAT(unlinked(moved, linked), HasSubstr("Reset its position")) << size;
  }
}

TEST(Unlinking, RefusesWhatWouldPlayOtherwise) {
  for (const auto& [before, reason] :
       {std::pair{host(R"(, "scale": 2)"), "“scale”"},
        {host(R"(, "rotation": [0, 90, 0])"), "Reset its rotation"},
        {host(R"(, "delay": {"min": 0, "max": 1})"), "drawn once"},
        {host(R"(, "parameters": {"power": {"min": 0, "max": 1}})"), "for each run"},
        {host("", R"({"on": "death", "play": "hit", "probability": 0.5})"), "by chance"}}) {
    EffectDesc after = before;
    EXPECT_THAT(unlinked(after, parse(kImpact)), HasSubstr(reason));
    EXPECT_EQ(after, before);
  }
}

}  // namespace
}  // namespace motes::editor
