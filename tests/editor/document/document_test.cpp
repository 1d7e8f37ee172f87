#include <QUndoStack>

#include "document/operations.h"
#include "editor/app/window_fixture.h"

namespace motes::editor {
namespace {

EffectDesc parse(const char* json) { return parseEffect(builtinCatalog(), json, "test.json").effect.value(); }

bool has(const Document& document, const char* text) { return document.text().find(text) != std::string::npos; }

constexpr const char* kLinked = R"json({"motes": 1,
  "parameters": {"x": {"type": "float", "default": 3}},
  "values": {"twice": {"expr": "x * 2 + position.x + max(x, 1e3)"}},
  "emitters": [
    {"name": "a", "spawners": [{"type": "rate", "rate": {"param": "x"}}],
     "initial": {"speed": {"min": 0, "max": {"ref": "twice"}}, "spread": 90},
     "events": [{"on": "death", "emitter": "b"}, {"on": "birth", "emitter": "b", "signal": "born"}]},
    {"name": "b", "events": [{"on": "death", "emitter": "b"}]}],
  "editor": {"emitters": {"b": [10, 20]}}})json";

TEST(Document, AGestureIsOneStepAndOneThatComesBackIsNone) {
  Document document(parse(kTwoEmitters));
  const Tag rate = document.effect().emitters[0].spawners[0].tag;
  for (const double value : {1, 2, 3}) document.setProperty(rate, "rate", numberValue(value), "drag");
  document.endGesture();
  EXPECT_EQ(document.undoStack()->count(), 1);
  for (const double value : {4, 5, 3}) document.setProperty(rate, "rate", numberValue(value), "drag");
  EXPECT_EQ(document.undoStack()->count(), 1);
  document.undoStack()->undo();
  EXPECT_TRUE(has(document, R"("rate": 100)"));
}

TEST(Document, SaysWhatChangedAndUndoBringsTheSelectionBack) {
  Document document(parse(kTwoEmitters));
  Change last;
  QObject::connect(&document, &Document::changed, [&](const Change& change) { last = change; });
  const Tag gravity = document.effect().emitters[0].modules[0].tag;
  document.setProperty(gravity, "enabled", false);
  EXPECT_TRUE(last.playback && !last.structure && !last.layout);
  EXPECT_EQ(last.blocks, std::vector{gravity});
  document.edit("Move", [](EffectDesc& effect) { effect.editor.emitters.push_back({"jet", 1, 2}); });
  EXPECT_TRUE(!last.playback && !last.structure && last.layout);

  document.select(Item::block(gravity));
  document.edit("Remove", [&](EffectDesc& effect) { removeBlock(builtinCatalog(), effect, gravity); });
  EXPECT_TRUE(last.structure);
  EXPECT_TRUE(document.selection().empty());
  document.undoStack()->undo();
  EXPECT_EQ(document.current(), Item::block(gravity));
}

TEST(Document, AProblemNamesItsBlockAndTheLastGoodEffectStays) {
  Document document(parse(kTwoEmitters));
  document.waitUntilCompiled();
  const Effect good = document.compiled().value();
  const Tag burst = document.effect().emitters[0].spawners[1].tag;
  document.setProperty(burst, "count", Value{Formula{"1 +"}});
  document.waitUntilCompiled();
  ASSERT_EQ(document.problems().size(), 1U);
  EXPECT_EQ(document.problems()[0].item, Item::block(burst));
  EXPECT_EQ(document.problems()[0].property, "count");
  EXPECT_EQ(document.problems()[0].emitter, document.effect().emitters[0].settings.tag);
  EXPECT_TRUE(document.isBroken());
  EXPECT_EQ(&document.compiled().value().name(), &good.name()) << "the very same effect";
}

TEST(Document, AShapesMissingImageIsOneProblemThatFollowsItsBlock) {
  Document document(parse(R"({"motes": 1,
    "emitters": [{"name": "a"}, {"name": "b", "shape": {"type": "image", "image": "gone.png"}}]})"));
  const Tag shape = document.effect().emitters[1].shape.value().tag;
  const auto expectItAt = [&](const char* pointer) {
    document.waitUntilCompiled();
    ASSERT_EQ(document.problems().size(), 1U);
    EXPECT_EQ(document.problems()[0].item, Item::block(shape));
    EXPECT_EQ(document.problems()[0].diagnostic.pointer, pointer);
  };
  expectItAt("/emitters/1/shape/image");
  document.edit("Remove",
                [](EffectDesc& effect) { removeBlock(builtinCatalog(), effect, effect.emitters[0].settings.tag); });
  expectItAt("/emitters/0/shape/image");
}

TEST(Operations, RenamingAnEmitterKeepsItsLinksItsPlaceAndItsParticles) {
  Document document(parse(kLinked));
  const auto speeds = [&] {
    document.waitUntilCompiled();
    World world;
    const Handle instance = world.play(document.compiled().value(), {.seed = 1});
    world.update(0.9);
    std::vector<Particle> particles;
    world.readParticles(instance, 0, particles);
    std::multiset<float> found;
    for (const Particle& particle : particles) found.insert(particle.velocity.x);
    return found;
  };
  const std::multiset<float> before = speeds();
  ASSERT_FALSE(before.empty());
  const std::string original = document.text();
  const Tag a = document.effect().emitters[0].settings.tag;
  const Tag b = document.effect().emitters[1].settings.tag;
  document.setProperty(a, "name", std::string("b"));
  EXPECT_EQ(document.text(), original) << "the name is taken";
  document.setProperty(a, "name", std::string("first"));
  document.setProperty(b, "name", std::string("second"));
  EXPECT_EQ(speeds(), before);
  EXPECT_FALSE(document.isBroken());
  EXPECT_TRUE(has(document, R"("second": [10, 20])"));
  document.setProperty(a, "name", std::string("a"));
  document.setProperty(b, "name", std::string("b"));
  EXPECT_EQ(document.text(), original);
}

TEST(Operations, RenamingAndRemovingLeaveNothingDangling) {
  Document document(parse(kLinked));
  const auto apply = [&](const std::function<void(EffectDesc&)>& change) {
    document.edit("Change", change);
    document.waitUntilCompiled();
    for (const Problem& problem : document.problems())
      EXPECT_NE(problem.diagnostic.severity, Severity::Error) << problem.diagnostic.message();
  };
  apply([](EffectDesc& effect) { EXPECT_FALSE(renameVariable(effect, "x", "age")); });
  apply([](EffectDesc& effect) { renameVariable(effect, "x", "power"); });
  EXPECT_TRUE(has(document, "power * 2 + position.x + max(power, 1e3)"));
  apply([](EffectDesc& effect) { duplicateBlock(effect, effect.emitters[1].settings.tag); });
  EXPECT_TRUE(has(document, R"("emitter": "b2")")) << "a copy of an emitter that spawns itself spawns the copy";
  apply([](EffectDesc& effect) { removeBlock(builtinCatalog(), effect, effect.emitters[1].settings.tag); });
  EXPECT_EQ(document.effect().emitters[0].events.size(), 1U);
  EXPECT_TRUE(has(document, R"({"on": "birth", "signal": "born"})"));
  apply([](EffectDesc& effect) { removeValue(builtinCatalog(), effect, "twice"); });
  apply([](EffectDesc& effect) { removeBlock(builtinCatalog(), effect, effect.parameters[0].block.tag); });
  EXPECT_TRUE(has(document, R"("rate": 3)"));
  EXPECT_TRUE(has(document, "3 * 2 + position.x + max(3, 1e3)"));
}

TEST(Operations, RemovingWhatIsUsedInAnyWayLeavesAFileThatLoads) {
  Document document(parse(R"json({"motes": 1, "parameters": {"tint": {"type": "color", "default": "#ff0000"}},
    "values": {"spread": {"min": 2, "max": 4}, "fade": {"gradient": [[0, "#ffffff"], [1, "#000000"]]},
               "self": {"expr": "self + 1"}},
    "emitters": [{"name": "a", "initial": {"speed": {"expr": "spread * self"}, "size": {"param": "tint"},
                                           "lifetime": {"min": 1, "max": {"ref": "fade"}}}}]})json"));
  for (const char* name : {"spread", "fade", "self"}) {
    EXPECT_TRUE(document.edit("Remove", [&](EffectDesc& effect) { removeValue(builtinCatalog(), effect, name); }))
        << name;
  }
  EXPECT_TRUE(document.edit(
      "Remove", [](EffectDesc& effect) { removeBlock(builtinCatalog(), effect, effect.parameters[0].block.tag); }));
  const Result<Effect> loaded = loadEffectFromMemory(document.text(), "test.json");
  EXPECT_TRUE(loaded) << loaded.error().message();
  EXPECT_TRUE(has(document, "3 * (0 + 1)"));
}

TEST(Document, NothingIsSavedThatCouldNotBeOpenedAgain) {
  const QTemporaryDir folder;
  DocumentFile file(builtinCatalog(), {parse(kTwoEmitters)}, {});
  Document& document = file.document();
  const Tag initial = document.effect().emitters[0].initial.tag;
  Value deep = numberValue(1);
  for (int level = 0; level < 70; ++level) deep = {Math{MathOp::Add, {deep, numberValue(1)}}};
  document.setProperty(initial, "speed", deep);
  EXPECT_FALSE(file.isModified());

  // Within a drag it is the save that notices.
  document.setProperty(initial, "speed", numberValue(5), "drag");
  document.setProperty(initial, "speed", deep, "drag");
  EXPECT_TRUE(file.save(folder.filePath("deep.json")).contains("64"));
  EXPECT_TRUE(QDir(folder.path()).isEmpty());
}

TEST(Document, WhatIsNotUnderstoodUnderEditorOutlivesNewNotesAndPlaces) {
  const auto addNoteAndPlace = [](EffectDesc& effect) {
    effect.editor.notes.push_back({"new"});
    effect.editor.emitters.push_back({"a", 1, 2});
  };
  for (const char* editor : {R"({"notes": [{"sketch": "KEPT"}, {"text": "old"}]})", R"({"notes": {"by": "KEPT"}})",
                             R"({"notes": [{"text": "old", "by": "KEPT"}]})", R"({"emitters": {"a": "KEPT"}})",
                             R"({"emitters": {"b": "KEPT"}})", R"("KEPT")"}) {
    Document document(
        parse((std::string(R"({"motes": 1, "emitters": [{"name": "a"}], "editor": )") + editor + "}").c_str()));
    document.edit("Add", addNoteAndPlace);
    const Document reopened(parse(document.text().c_str()));
    EXPECT_TRUE(has(reopened, "KEPT")) << editor;
    EXPECT_EQ(reopened.effect().editor.notes, document.effect().editor.notes) << editor;
    EXPECT_EQ(reopened.effect().editor.emitters, document.effect().editor.emitters) << editor;
  }
}

}  // namespace
}  // namespace motes::editor
