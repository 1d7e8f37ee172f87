// Promises that hold for every effect, tried on generated ones. The generator works from the catalog, so a new
// declaration is covered with no change here, unless it has a rule that `makeValid` must keep.
#include <rapidcheck.h>

#include <functional>

#include "model/effect_file.h"
#include "model/value_text.h"
#include "modules/builtin.h"
#include "support/linked.h"
#include "support/placement.h"

namespace motes::test {
namespace {

int below(std::size_t count) { return *rc::gen::resize(100, rc::gen::inRange(0, static_cast<int>(count))); }
bool oneIn(std::size_t count) { return below(count) == static_cast<int>(count) - 1; }

Value constantFor(const PropertyDecl& property) {
  Constant constant{.width = std::max(widthOf(property.type), 1)};
  for (int i = 0; i < constant.width; ++i) {
    const double part = std::clamp(property.sliderMin + (property.sliderMax - property.sliderMin) * below(41) / 80,
                                   property.min, property.max);
    constant.parts[i] = property.isWhole ? std::floor(part) : part;
  }
  return {constant};
}

Over anyOver() { return static_cast<Over>(below(kOverNames.size())); }

Value valueFor(const PropertyDecl& property, int depth = 0) {
  const auto inner = [&] { return valueFor(property, depth + 1); };
  const std::array<std::string, 6> formulas = {
      "p * random()",    "sin(age + time) + v",        "1 / (1 + speed) + depth",
      "abs(position.y)", "abs(velocity.x + normal.z)", "size + localPosition.x"};
  switch (property.kind == PropertyKind::Fixed || depth == 2 ? 0 : below(10)) {
    case 4:
    case 5: return {Range{{inner(), inner()}}};
    case 6: {
      Curve curve{{{0, inner(), static_cast<Ease>(below(9))}, {0.8, inner()}}, anyOver()};
      curve.repeats = oneIn(3);
      curve.randomStart = curve.repeats && oneIn(2);
      return {curve};
    }
    case 7: return {Noise{.ends = {inner(), inner()}, .over = anyOver()}};
    case 8: return {Math{oneIn(3) ? MathOp::Screen : MathOp::Multiply, {inner(), Value{ParameterRef{"p"}}}}};
    case 9: return {Formula{formulas[below(formulas.size())]}};
    default: return constantFor(property);
  }
}

Block blockOf(Family family, std::size_t emitterCount, std::string_view type = {});

std::optional<PropertyData> dataFor(const PropertyDecl& property, std::size_t emitterCount) {
  switch (property.kind) {
    case PropertyKind::Flag: return property.name == "enabled" ? !oneIn(5) : oneIn(2);
    case PropertyKind::Integer:
      return static_cast<std::int64_t>(std::clamp(property.sliderMin + below(5), property.min, property.max));
    case PropertyKind::Fixed:
    case PropertyKind::Varying: return valueFor(property);
    case PropertyKind::Choice: return property.choices[below(property.choices.size())];
    case PropertyKind::Emitter: return std::string(1, static_cast<char>('a' + below(emitterCount)));
    case PropertyKind::Playable:
      return oneIn(3) ? "link" : std::string(1, static_cast<char>('a' + below(emitterCount)));
    case PropertyKind::Nested:
      return blockOf(property.nested, emitterCount, property.nested == Family::Slot ? property.name : "");
    case PropertyKind::List:
      return std::vector{blockOf(property.nested, emitterCount), blockOf(property.nested, emitterCount)};
    default: return property.isRequired ? property.defaultValue : std::nullopt;
  }
}

/// Keeps the rules that a declaration checks beyond each property's own limits.
void makeValid(Block& block) {
  if (Property* lod = block.find("lod")) {
    auto& distances = std::get<Constant>(std::get<Value>(lod->data).form).parts;
    std::sort(distances.begin(), distances.begin() + 2);
  }
  if (block.find("cameraFade")) block.set({"cameraFade", Value{Constant{{1, 3}, 2}}});
  if (block.type == "burst" && block.find("cycles")) block.set({"interval", Value{Constant{{(1 + below(20)) / 8.0}}}});
  if (block.type == "custom") {
    block.set({"file", std::string("module.json")});
    if (oneIn(2)) block.set({"inputs", Block{.properties = {{"k", valueFor(declare::number("k", 1, {}))}}}});
  }
  if (block.find("play")) block.erase("emitter");
  if (!block.find("play") || givenText(block, "on") == "death") block.erase("wait");
  for (const char* part : {"parentRotation", "parentScale", "parentColor"}) {
    if (givenText(block, part) == "live" || givenText(block, part) == "spawn") block.set({"attach", true});
  }
  if (block.find("speed")) block.erase("progress");
  if (block.find("flipbook")) block.erase("frames");
  if (Property* shape = block.find("shape"); shape && block.type == "kill") {
    auto& solid = std::get<Block>(shape->data);
    if (solid.type == "instance" || solid.type == "cells" || solid.type == "world") solid = {.type = "sphere"};
  }
}

/// An emitter takes at most one module of each of these types.
void dropRepeatedSolvers(std::vector<Block>& modules) {
  for (const std::string type : {"chain", "targets", "homing"}) {
    int count = 0;
    std::erase_if(modules, [&](const Block& module) { return module.type == type && ++count > 1; });
  }
}

Block blockOf(Family family, std::size_t emitterCount, std::string_view type) {
  std::vector<const BlockDecl*> choices;
  for (const BlockDecl& each : builtinCatalog().all()) {
    if (each.family == family && (type.empty() || each.type == type)) choices.push_back(&each);
  }
  const BlockDecl& declaration = *choices[below(choices.size())];
  Block block{.type = declaration.type};
  for (const PropertyDecl& property : declaration.properties) {
    if (!property.isRequired && property.kind != PropertyKind::Emitter && !oneIn(family == Family::Renderer ? 12 : 3))
      continue;
    if (auto data = dataFor(property, emitterCount)) block.set({property.name, std::move(*data)});
  }
  makeValid(block);
  return block;
}

/// What the generated link plays: two spaces, a child, a trail, a parameter and a run of its own. Then the
/// file of each generated custom module.
const LoadOptions kWithLinkedFile =
    withFiles({{"linked.json", R"("parameters": {"q": {"type": "float", "default": 1, "min": 0, "max": 4}},
  "emitters": [
    {"name": "x", "space": "local", "duration": 0.3, "capacity": 4, "spawners": [{"type": "rate", "rate": 12}],
     "initial": {"lifetime": 0.4, "speed": {"expr": "q + index"}, "spread": 90}, "modules": [{"type": "gravity", "space": "effect"}],
     "events": [{"on": "death", "emitter": "y"}, {"on": "birth", "play": "z", "attach": true, "probability": 0.3}],
     "renderers": [{"type": "trail", "lifetime": 0.1}]},
    {"name": "y", "initial": {"lifetime": 0.2, "inheritVelocity": 1}, "renderers": [{"type": "sprite"}]},
    {"name": "z", "spawners": [{"type": "rate", "rate": 10}], "initial": {"lifetime": 0.2}, "renderers": [{"type": "sprite"}]}])"},
               {"module.json", R"("parameters": {"k": {"type": "float", "default": 1, "min": 0, "max": 4}},
  "values": {"v": {"min": 0, "max": {"param": "k"}}},
  "emitters": [{"name": "m", "attributes": {"heat": {"type": "float", "initial": {"ref": "v"}}},
    "modules": [{"type": "set", "attribute": "heat", "value": {"expr": "heat + k * dt"}},
                {"type": "drag", "rate": {"expr": "heat"}}]}])"}});

Block generatedLink() {
  Block link = blockOf(Family::Link, 1);
  link.set({"name", std::string("link")});
  link.set({"file", std::string("linked.json")});
  if (oneIn(2)) link.set({"parameters", Block{.properties = {{"q", valueFor(declare::number("q", 1, {}))}}}});
  return link;
}

EffectDesc generatedEffect() {
  EffectDesc effect{.parameters = {{"p", {"float", {{"default", Value{Constant{{0.75}}}}}}}},
                    .values = {{"v", {Range{{Value{Constant{{1}}}, Value{Constant{{2}}}}}}}}};
  effect.settings.set({"stepRate", std::int64_t{5} + below(60)});
  const std::size_t count = 1 + below(3);
  for (std::size_t i = 0; i < count; ++i) {
    const auto some = [&](Family family, int least, std::size_t spread) {
      std::vector<Block> blocks(least + below(spread));
      for (Block& block : blocks) block = blockOf(family, count);
      return blocks;
    };
    EmitterDesc emitter{.settings = blockOf(Family::Emitter, count),
                        .spawners = some(Family::Spawner, i == 0 ? 1 : 0, 2),
                        .shape = blockOf(Family::Shape, count),
                        .initial = blockOf(Family::Initial, count),
                        .modules = some(Family::Module, 0, 4),
                        .events = some(Family::Event, 0, 2),
                        .renderers = some(Family::Renderer, 1, 1)};
    dropRepeatedSolvers(emitter.modules);
    emitter.settings.set({"name", std::string(1, static_cast<char>('a' + i))});
    emitter.settings.set({"capacity", std::int64_t{oneIn(3) ? 20 : 1500}});
    if (i == 0 && !oneIn(4)) {
      // Most effects should still have particles at the end.
      emitter.settings.set({"enabled", true});
      emitter.settings.set({"loop", true});
      emitter.spawners.push_back({.type = "rate"});
    }
    effect.emitters.push_back(std::move(emitter));
  }
  effect.links = {generatedLink()};
  // Most effects should start with their first emitter, and runs of runs must stay few.
  for (EmitterDesc& emitter : effect.emitters) {
    for (Block& event : emitter.events) {
      if (givenText(event, "play") == "a" && !oneIn(4)) event.set({"play", std::string("link")});
      if (event.find("play")) event.set({"count", Value{Constant{{1}}}});
    }
  }
  return effect;
}

void checkEffects(const std::string& promise,
                  const std::function<void(const EffectDesc&, const std::string&, const Effect&)>& property) {
  EXPECT_TRUE(rc::check(promise, [&] {
    const EffectDesc desc = generatedEffect();
    const std::string text = writeEffect(desc, builtinCatalog());
    const Result<Effect> effect = loadEffectFromMemory(text, "generated.json", kWithLinkedFile);
    RC_LOG(text);
    // A record has room for only so many of a material's ranges.
    RC_PRE(effect.error().message().find("that there is room for") == std::string::npos);
    if (!effect) RC_FAIL(effect.error().message());
    property(desc, text, *effect);
  }));
}

/// Plays whole hundredths of a second in frames of any length, drawing some of them.
void playInCuts(Played& played, int hundredths) {
  while (hundredths > 0) {
    const int frame = std::min(hundredths, oneIn(4) ? below(900) : below(12) + 1);
    played.world.update(frame / 100.0);
    if (oneIn(4)) played.drawn();
    hundredths -= frame;
  }
}

TEST(Properties, FilesRoundTrip) {
  checkEffects("a file reads back as what was written",
               [](const EffectDesc& desc, const std::string& text, const Effect&) {
                 const EffectFile file = readEffect(text, "generated.json", builtinCatalog());
                 RC_ASSERT(static_cast<bool>(file.effect == desc));
                 RC_ASSERT(writeEffect(*file.effect, builtinCatalog()) == text);
               });
}

TEST(Properties, AnyCutOfTimeGivesTheSameHash) {
  checkEffects("frames, drawing, threads and jumps change nothing",
               [](const EffectDesc&, const std::string&, const Effect& effect) {
                 Played stepped(effect), cut(effect, {.threads = 2}), atOnce(effect);
                 playInCuts(cut, 800);
                 RC_ASSERT(cut.hash() == stepped.run(8).hash());
                 RC_ASSERT(atOnce.run(8, 0.1).hash() == stepped.hash());
                 RC_TAG(stepped.world.particleCount() > 0 ? "alive" : "empty");
               });
}

bool isSolver(const Block& module) {
  if (module.type == "custom") return false;
  return std::get<ModuleBehaviour>(builtinCatalog().find(Family::Module, module.type)->behaviour).solver.has_value();
}

TEST(Properties, AnEffectPlaysTheSameAnywhere) {
  const auto check = [](EffectDesc desc, const std::string&, const Effect&) {
    // Solvers have tests of their own.
    for (EmitterDesc& emitter : desc.emitters) std::erase_if(emitter.modules, isSolver);
    const Effect effect = *keptToItself(desc, "generated.json", kWithLinkedFile);
    // These round nothing. Generated effects have births that tie, and rounding would choose between them.
    Placement at = oneIn(2)
                       ? Placement{"large", {{}, {1, 0, 0, 0}, {32, 32, 32}}}
                       : Placement{"small and mirrored", {{}, {0, 0, 1, 0}, {-0x1p-6F, 0x1p-6F, 0x1p-6F}}, UpAxis::Z};
    const Vec3 pace = oneIn(2) ? Vec3{1.37F, 0.21F, 0} : Vec3{};
    if (pace == Vec3{}) at.transform.position = {0.5F, -1, 2};
    const Outcome wanted(effect, {}, 1.23, pace);
    const testing::AssertionResult same = Outcome(effect, at, 1.23, pace).matches(wanted);
    RC_LOG(same.message());
    RC_ASSERT(static_cast<bool>(same));
    RC_TAG(wanted.count() > 0 ? "alive" : "empty");
  };
  checkEffects("an instance's place, turn and scale change nothing else", check);
}

TEST(Properties, RestoreThenReplayEqualsStraightPlay) {
  checkEffects("a snapshot holds everything", [](const EffectDesc&, const std::string&, const Effect& effect) {
    const Vec3 velocity{static_cast<float>(below(3)), 0, 0};
    Played straight(effect), restored(effect, {}, {.seed = 99});
    straight.run(below(200) / 100.0, 37, velocity);
    RC_ASSERT(static_cast<bool>(restored.world.restore(restored.handle, straight.world.snapshot(straight.handle))));
    RC_ASSERT(restored.run(1, 37, velocity).hash() == straight.run(1, 37, velocity).hash());
  });
}

}  // namespace
}  // namespace motes::test
