// A character or a level on the stage.
#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QTabBar>
#include <QUndoStack>
#include <numeric>
#include <random>

#include "document/operations.h"
#include "editor/app/window_fixture.h"
#include "editor/widgets/input.h"
#include "graph/problems_list.h"
#include "inspector/property_row.h"
#include "timeline/timeline.h"
#include "viewport/viewport.h"

namespace motes::editor {
namespace {

/// A green wall 2 m square, skinned to the joint "cart", which "slide" takes 4 m along X in 2 s and "tip" turns a
/// quarter about Z. "socket" is 1 m up the cart. A still table lies 1 m high, round x = -5.
QByteArray levelFile() {
  const std::vector<float> numbers = {
      -1, 0, 0,  1,  0, 0,  1,  2, 0, -1, 0, 0,  1,  2, 0,           -1,         2, 0,                    // The wall.
      -6, 1, -1, -4, 1, -1, -4, 1, 1, -6, 1, -1, -4, 1, 1,           -6,         1, 1,                    // The table.
      1,  0, 0,  0,  1, 0,  0,  0, 1, 0,  0, 0,  1,  0, 0,           0,          1, 0, 0, 0, 1, 0, 0, 0,  // Weights.
      0,  2, 0,  0,  0, 4,  0,  0, 0, 0,  0, 1,  0,  0, 0.70710678F, 0.70710678F};  // Times, places and turns.
  const QByteArray bytes(reinterpret_cast<const char*>(numbers.data()), static_cast<qsizetype>(4 * numbers.size()));
  return QByteArray(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 3]}],
    "nodes": [{"mesh": 0, "skin": 0}, {"name": "cart", "children": [2]}, {"name": "socket", "translation": [0, 1, 0]},
              {"mesh": 1}],
    "skins": [{"joints": [1]}], "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1]}}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 2, "JOINTS_0": 3}, "material": 0}]},
               {"primitives": [{"attributes": {"POSITION": 1}}]}],
    "animations": [
      {"name": "slide", "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}],
       "samplers": [{"input": 4, "output": 5}]},
      {"name": "tip", "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}}],
       "samplers": [{"input": 4, "output": 6}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"},
                  {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 6, "type": "VEC3"},
                  {"bufferView": 0, "byteOffset": 144, "componentType": 5126, "count": 6, "type": "VEC4"},
                  {"componentType": 5121, "count": 6, "type": "VEC4"},
                  {"bufferView": 0, "byteOffset": 240, "componentType": 5126, "count": 2, "type": "SCALAR"},
                  {"bufferView": 0, "byteOffset": 248, "componentType": 5126, "count": 2, "type": "VEC3"},
                  {"bufferView": 0, "byteOffset": 272, "componentType": 5126, "count": 2, "type": "VEC4"}],
    "bufferViews": [{"buffer": 0, "byteLength": 304}],
    "buffers": [{"byteLength": 304, "uri": "data:application/octet-stream;base64,BYTES"}]})")
      .replace("BYTES", bytes.toBase64());
}

/// One red square that lasts, and stays where its emitter is.
QByteArray dot(const QByteArray& emitterKeys = {}, const QByteArray& rendererKeys = {}) {
  return R"({"motes": 1, "parameters": {"aim": {"type": "point"}}, "emitters": [{"name": "a", "space": "local", )" +
         emitterKeys + R"("spawners": [{"type": "burst", "count": 1}],
         "initial": {"lifetime": 99, "size": 0.6, "color": [1, 0, 0]},
         "renderers": [{)" +
         rendererKeys + R"("type": "sprite", "texture": "builtin:square"}]}]})";
}

class Stage : public WindowTest {
 protected:
  void showOnLevel(const QByteArray& json) {
    start(json);
    writeBytes(path("art/level.gltf"), levelFile());
    expectFileDialog(path("art/level.gltf"));
    click("stageOpenModel");
    settle();
    viewport = find<Viewport>();
    viewport->setCamera({.target = {0, 1, 0}, .yaw = 0, .pitch = 0, .distance = 14, .isOrthographic = true});
  }
  void pick(const char* box, const QString& text) {
    input::pick(find<QComboBox>(box), text);
    settle();
  }
  void seek(const QString& seconds) {
    goTo(seconds);
    settle();
  }
  [[nodiscard]] QPoint pixel(const glm::vec3& position) const {
    const float aspect = static_cast<float>(viewport->width()) / static_cast<float>(viewport->height());
    return Projector(viewport->camera().camera(aspect), viewport->size()).project(position).value().toPoint();
  }
  QColor colorAt(const glm::vec3& position) { return picture().pixelColor(pixel(position)); }
  bool isWallAt(const glm::vec3& position) { return colorAt(position).green() > colorAt(position).red() + 50; }
  [[nodiscard]] glm::vec3 sprite(std::size_t index = 0) const {
    const std::span sprites = preview().frame().list.sprites();
    return index < sprites.size() ? toGlm(sprites[index].position) : glm::vec3(1e6);
  }
  [[nodiscard]] double missOf(const glm::vec3& wanted) const { return glm::distance(sprite(), wanted); }

  Viewport* viewport = nullptr;
};

TEST_F(Stage, TheTimelineScrubsTheAnimationAndItsBarMovesIt) {
  showOnLevel(dot(R"("position": [0, 4, 0], )"));
  EXPECT_TRUE(isWallAt({0, 1, 0}));
  auto* timeline = find<Timeline>();
  ASSERT_TRUE(eventually([&] { return timeline->timeAt(timeline->rulerRect().right()) < 3; }))
      << "it fits the animation";
  const auto onRow = [&](double time) { return QPointF(timeline->xOf(time), timeline->rowRect(0).center().y()); };
  dragMouse(timeline->viewport(), {timeline->xOf(0.5), 10}, {timeline->xOf(1.5), 10});
  EXPECT_FALSE(isWallAt({0, 1, 0}));
  EXPECT_TRUE(isWallAt({3, 1, 0}));
  dragMouse(timeline->viewport(), onRow(0.5), onRow(1.5), Qt::ControlModifier);
  EXPECT_EQ(stageOf(document().effect()).start, 1);
  EXPECT_TRUE(isWallAt({1, 1, 0}));
  click("undo");
  seek("2.5");
  EXPECT_TRUE(isWallAt({4, 1, 0})) << "it holds its last pose";
  input::click(find<QCheckBox>("stageLoop"), {8, 8});
  EXPECT_TRUE(isWallAt({1, 1, 0}));
  pick("stageAnimation", "At rest");
  EXPECT_TRUE(isWallAt({-0.5, 1, 0}));
  EXPECT_EQ(timeline->tracks().size(), 1U);
}

TEST_F(Stage, ANewPointIsWhereTheValueWasOnItsBone) {
  showOnLevel(R"({"motes": 1, "scale": 2,
      "emitters": [{"name": "a", "modules": [{"type": "homing", "target": [1, 2, 3]}]}]})");
  editStage(document(), "Attach", [](StageSettings& stage) { stage.bone = "socket"; });
  seek("1");
  find<QDockWidget>("inspectorDock")->raise();
  document().select(Item::block(emitter().modules.at(0).tag));
  input::settle();
  input::click(input::find(input::find<PropertyRow>(window.get(), "target"), "menu"));
  input::choose({"Parameter", "New point in the world"});
  const Block& point = document().effect().parameters.at(0).block;
  // The socket is then at (2, 1, 0).
  EXPECT_EQ(number(point, "default", 0), 4);
  EXPECT_EQ(number(point, "default", 1), 5);
  EXPECT_EQ(number(point, "default", 2), 6);
}

TEST_F(Stage, TheModelHidesSoftensAndTakesDecals) {
  showOnLevel(dot(R"("position": [0, 1, -0.1], )"));
  EXPECT_TRUE(isWallAt({0, 1, 0}));
  document().setProperty(emitter().settings.tag, "position", vectorValue({0, 1, 0.1}));
  EXPECT_LT(colorAt({0, 1, 0}).green(), 40);
  document().setProperty(emitter().renderers[0].tag, "soft", numberValue(0.5));
  EXPECT_GT(colorAt({0, 1, 0}).green(), 60);

  showOnLevel(
      R"({"motes": 1, "emitters": [{"name": "a", "position": [-4, 1, 0], "spawners": [{"type": "burst", "count": 1}],
      "initial": {"lifetime": 9, "size": 1.6, "color": [1, 0, 0]},
      "renderers": [{"type": "decal", "texture": "builtin:square"}]}]})");
  viewport->setCamera({.target = {-4, 1, 0}, .yaw = 0, .pitch = 90, .distance = 6, .isOrthographic = true});
  const auto isRedAt = [&](float x) { return colorAt({x, 1, 0.2}).red() > colorAt({x, 1, 0.2}).green() + 50; };
  EXPECT_TRUE(isRedAt(-4.4F));
  EXPECT_FALSE(isRedAt(-3.6F)) << "it ends at the table's edge";
}

TEST_F(Stage, ParticlesCollideWithTheModelAsItMovesAndWithTheGround) {
  showOnLevel(R"({"motes": 1, "emitters": [
      {"name": "rain", "spawners": [{"type": "burst", "count": 2}], "initial": {"lifetime": 9, "velocity": [0, -3, 0]},
       "shape": {"type": "points", "points": [[-5, 2, 0.2], [-3, 2, 0]]},
       "modules": [{"type": "collide", "useWorld": true, "bounce": 0}], "renderers": [{"type": "sprite"}]},
      {"name": "shots", "spawners": [{"type": "burst", "count": 2}], "initial": {"lifetime": 9, "velocity": [0, 0, -2]},
       "shape": {"type": "points", "points": [[0, 1, 3], [3, 1, 3]]},
       "modules": [{"type": "collide", "useWorld": true, "bounce": 0}], "renderers": [{"type": "sprite"}]}]})");
  const auto hasOneAt = [&](const glm::vec3& wanted) {
    return std::ranges::any_of(preview().frame().list.sprites(),
                               [&](const Sprite& each) { return glm::distance(toGlm(each.position), wanted) < 0.02; });
  };
  seek("1.7");
  EXPECT_TRUE(hasOneAt({-5, 1, 0.2}));
  EXPECT_TRUE(hasOneAt({-3, 0, 0}));
  EXPECT_TRUE(hasOneAt({3, 1, 0})) << "the wall has come";
  EXPECT_TRUE(hasOneAt({0, 1, -0.4})) << "the wall has gone";
  document().setProperty(emitter().modules[0].tag, "useWorld", false);
  settle();
  EXPECT_TRUE(hasOneAt({-5, 0, 0.2}));
  click("undo");
  settle();
  EXPECT_TRUE(hasOneAt({-5, 1, 0.2}));
  pick("stageModel", "None");
  EXPECT_TRUE(hasOneAt({-5, 0, 0.2}));
}

TEST_F(Stage, TheEffectFollowsABoneAndItsGizmosGoAlong) {
  showOnLevel(dot(R"("position": [1, 0, 0], )"));
  pick("stageBone", "socket");
  EXPECT_LT(missOf({1, 1, 0}), 1e-3);
  seek("1");
  EXPECT_LT(missOf({3, 1, 0}), 1e-3);
  pick("stageAnimation", "tip");
  seek("2");
  EXPECT_LT(missOf({0, 0, 0}), 1e-3);
  input::click(find<QCheckBox>("stageTurnsWithBone"), {8, 8});
  picture();
  EXPECT_LT(missOf({-1, 1, 0}), 1e-3);
  QTest::mouseClick(viewport, Qt::LeftButton, {}, pixel({-1, 1, 0}));
  ASSERT_EQ(document().current().tag, emitter().settings.tag);
  dragMouse(viewport, pixel({-1, 1, 0}), pixel({-1, 2, 0}), Qt::ControlModifier);
  EXPECT_EQ(number(emitter().settings, "position"), 2);
}

TEST_F(Stage, APointFollowsABoneThroughARename) {
  showOnLevel(dot(R"("position": {"param": "aim"}, "delay": 0.5, )"));
  pick("stagePoint aim", "socket");
  input::enter(find<QWidget>("stageScale"), "2");
  seek("0.5");
  EXPECT_LT(missOf({2, 2, 0}), 1e-3);
  document().edit("Rename", [](EffectDesc& effect) { renameVariable(effect, "aim", "goal"); });
  settle();
  EXPECT_LT(missOf({2, 2, 0}), 1e-3);
  EXPECT_EQ(find<QComboBox>("stagePoint goal")->currentText(), "socket");
}

TEST_F(Stage, ASuppliedShapeEmitsFromTheModel) {
  showOnLevel(R"({"motes": 1, "emitters": [{"name": "a", "spawners": [{"type": "burst", "count": 50, "time": 1}],
      "shape": {"type": "supplied", "name": "body"}, "renderers": [{"type": "sprite"}]}]})");
  seek("1.2");
  const std::span sprites = preview().frame().list.sprites();
  const auto onWall =
      std::ranges::count_if(sprites, [](const Sprite& each) { return std::abs(each.position.x - 2) < 1.01; });
  const auto onTable = std::ranges::count_if(sprites, [](const Sprite& each) { return each.position.x < -3.99; });
  EXPECT_GT(std::min(onWall, onTable), 10);
  EXPECT_EQ(onWall + onTable, 50);
}

TEST_F(Stage, GoingBackThroughCheckpointsGivesWhatPlayingDoes) {
  showOnLevel(R"({"motes": 1, "parameters": {"aim": {"type": "point"}}, "emitters": [
      {"name": "a", "spawners": [{"type": "distance", "spacing": 0.07}], "initial": {"lifetime": 9, "inheritVelocity": 1},
       "modules": [{"type": "gravity"}, {"type": "collide", "useWorld": true}]},
      {"name": "b", "position": {"param": "aim"}, "spawners": [{"type": "rate", "rate": 50}]},
      {"name": "c", "spawners": [{"type": "rate", "rate": 50}], "shape": {"type": "supplied", "name": "body"},
       "initial": {"inheritVelocity": 1}}]})");
  pick("stageBone", "socket");
  pick("stagePoint aim", "cart");
  Simulation straight(1, Simulation::Clock::duration::max()), winding(1, {});
  for (Simulation* simulation : {&straight, &winding}) simulation->load(preview().scene().value());
  straight.approach(1.5);
  for (const double time : {1.0, 0.25, 1.5}) winding.approach(time);
  EXPECT_GT(winding.checkpointCount(), 10U);
  EXPECT_GT(straight.world().particleCount(), 100U);
  EXPECT_EQ(winding.world().hash(winding.instances()[0]), straight.world().hash(straight.instances()[0]));
}

TEST_F(Stage, IsSavedWithTheEffectAndNeverExported) {
  showOnLevel(dot());
  pick("stageBone", "socket");
  click("save");
  QDir().mkpath(path("elsewhere"));
  expectFileDialog(path("elsewhere/moved.json"));
  click("saveAs");
  launch({path("elsewhere/moved.json")});
  settle();
  EXPECT_EQ(stageOf(document().effect()).model, "../art/level.gltf");
  EXPECT_TRUE(preview().stage().scenery().value().effectBone);

  writeBytes(path("host.json"), R"({"motes": 1, "links": [{"name": "l", "file": "effect.json"}],
      "editor": {"stage": {"model": "art/level.gltf", "sounds": {"hit": "lost.wav"}}}})");
  launch({path("host.json")});
  QDir().mkpath(path("game"));
  expectFileDialog(path("game"));
  click("export");
  const QDir exported(path("game/host"));
  ASSERT_EQ(exported.entryList(QDir::AllEntries | QDir::NoDotAndDotDot), (QStringList{"effect.json", "host.json"}));
  for (const char* name : {"effect.json", "host.json"})
    EXPECT_FALSE(readBytes(exported.filePath(name)).contains("stage"));
}

TEST_F(Stage, WhatIsWrongWithItIsListedAndLosesNothing) {
  start(R"({"motes": 1, "emitters": [], "editor": {"stage":
      {"model": "art\\level.gltf", "bone": "tail", "animation": "fly", "scale": "big", "later": [1]}}})");
  const auto* list = find<ProblemsList>();
  ASSERT_EQ(list->count(), 1);
  EXPECT_TRUE(list->item(0)->text().contains("level.gltf"));
  writeBytes(path("art/level.gltf"), levelFile());
  launch({path()});
  settle();
  list = find<ProblemsList>();
  ASSERT_EQ(list->count(), 2);
  EXPECT_TRUE(list->item(0)->text().contains("fly"));
  EXPECT_TRUE(list->item(1)->text().contains("tail"));
  writeBytes(path("art/level.gltf"), levelFile().replace("socket", "tail").replace("slide", "fly"));
  EXPECT_TRUE(eventually([&] { return list->count() == 0 && !preview().stage().isLoading(); })) << "it is read again";
  click("stageSettings");
  pick("stageBone", "cart");
  EXPECT_NE(document().text().find(R"("later": [1])"), std::string::npos);
}

TEST_F(Stage, FindingALostModelAgainKeepsWhatWasAttached) {
  showOnLevel(
      R"({"motes": 1, "emitters": [], "editor": {"stage": {"model": "gone.glb", "bone": "socket", "scale": 2}}})");
  EXPECT_EQ(stageOf(document().effect()), (StageSettings{.model = "art/level.gltf", .scale = 2, .bone = "socket"}));
  EXPECT_TRUE(preview().stage().scenery().value().effectBone);
  pick("stageModel", "Mannequin");
  EXPECT_EQ(stageOf(document().effect()).bone, "") << "another model starts afresh";
}

TEST_F(Stage, TheMannequinCastsAlongXAndIsFramed) {
  start(dot());
  EXPECT_FALSE(find<QDockWidget>("stageDock")->isVisible()) << "a newcomer isn't shown it";
  click("stageMannequin");
  settle();
  EXPECT_TRUE(find<Viewport>()->projector().project({0, 1.8, 0}).value().y() > 0);
  pick("stageBone", "right palm");
  seek("0.8");
  EXPECT_LT(sprite().x, 0);
  seek("1");
  EXPECT_GT(sprite().x, 0.7);
  EXPECT_NEAR(preview().stage().scenery().value().bounds().max.y, 1.8, 0.05);
}

TEST_F(Stage, APointThatGoesLeavesItsBone) {
  start(R"({"motes": 1, "parameters": {"a": {"type": "point"}, "b": {"type": "point"}, "c": {"type": "point"}},
      "emitters": [{"name": "e"}], "editor": {"stage": {"points": {"a": "head", "b": "head", "c": "head"}}}})");
  document().edit({}, [](EffectDesc& effect) {
    effect.parameters[1].block.type = "vec3";
    renameVariable(effect, "c", "aim");
    removeBlock(builtinCatalog(), effect, effect.parameters[0].block.tag);
  });
  EXPECT_EQ(stageOf(document().effect()).points, (std::map<std::string, std::string>{{"aim", "head"}}));
  document().undoStack()->undo();
  EXPECT_EQ(stageOf(document().effect()).points.size(), 3U);
}

TEST_F(Stage, ItsTabAndTheHistorysAreWholeOnALaptop) {
  start(dot());
  window->resize(1366, 768);
  ASSERT_TRUE(eventually([&] { return window->width() == 1366; }));
  click("resetLayout");
  click("stageMannequin");
  click("showHistory");
  settle();
  int tabs = 0;
  for (const QTabBar* bar : window->findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
    if (!bar->isVisible()) continue;
    EXPECT_GE(bar->width(), bar->sizeHint().width());
    tabs = std::max(tabs, bar->count());
  }
  EXPECT_EQ(tabs, 5);
}

TEST(TriangleTree, FindsWhatTryingEachTriangleDoes) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> any(-1, 1);
  const auto place = [&] { return glm::vec3{any(random), any(random), any(random)}; };
  std::vector<MeshVertex> vertices(900);
  std::vector<std::uint32_t> indices(vertices.size());
  std::iota(indices.begin(), indices.end(), 0);
  stage::TriangleTree tree(vertices, indices);
  std::vector<stage::TriangleTree> singles;
  for (std::size_t first = 0; first < vertices.size(); first += 3) {
    const glm::vec3 middle = place();
    for (MeshVertex& vertex : std::span(vertices).subspan(first, 3)) vertex.position = toMotes(middle + 0.2F * place());
    singles.emplace_back(std::span(vertices).subspan(first, 3), std::span(indices).first(3));
  }
  tree.refit(vertices);
  const stage::TriangleTree fresh(vertices, indices);
  int hits = 0;
  for (int i = 0; i < 300; ++i) {
    const glm::vec3 from = place(), to = i % 2 == 0 ? place() : from + glm::vec3(0, 1, 0);
    RayHit refitted, built, wanted;
    tree.cast(from, to, refitted);
    fresh.cast(from, to, built);
    for (const stage::TriangleTree& single : singles) single.cast(from, to, wanted);
    ASSERT_EQ(refitted.fraction, wanted.fraction);
    ASSERT_EQ(built.fraction, wanted.fraction);
    hits += wanted.fraction < 1 && glm::dot(toGlm(built.normal), to - from) < 0 ? 1 : 0;
  }
  EXPECT_GT(hits, 60);
}

}  // namespace
}  // namespace motes::editor
