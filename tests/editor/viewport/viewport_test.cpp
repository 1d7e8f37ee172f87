#include "viewport/viewport.h"

#include <QDockWidget>
#include <QStatusBar>
#include <QUndoStack>
#include <QWindow>

#include "document/estimates.h"
#include "editor/app/window_fixture.h"
#include "library/library.h"
#include "preview/previewed_effect.h"
#include "stage/framing.h"

namespace motes::editor {
namespace {

class ViewportTest : public WindowTest {
 protected:
  void show(const QByteArray& json = kTwoEmitters) {
    start(json);
    viewport = find<Viewport>();
    viewport->setCamera({.target = {0, 1, 0}, .yaw = 25, .pitch = 20, .distance = 8});
  }
  [[nodiscard]] QPointF pixel(const glm::vec3& position) const {
    return viewport->projector().project(position).value();
  }
  void clickAt(const glm::vec3& position) {
    QTest::mouseClick(viewport, Qt::LeftButton, {}, pixel(position).toPoint());
  }
  [[nodiscard]] Polyline handle(int index) const { return viewport->gizmo().handle(index, viewport->projector()); }
  void dragHandle(int index, const glm::vec3& by) {
    const glm::vec3 tip = handle(index).at(1);
    dragMouse(viewport, pixel(tip), pixel(tip + by), Qt::ControlModifier);
  }

  Viewport* viewport = nullptr;
};

TEST_F(ViewportTest, OrbitsPansZoomsAndFrames) {
  show();
  dragMouse(viewport, {300, 60}, {340, 80});
  EXPECT_LT(viewport->camera().yaw, 25);
  EXPECT_GT(viewport->camera().pitch, 20);
  const glm::vec3 target = viewport->camera().target;
  const QPointF before = pixel(target);
  dragMouse(viewport, {300, 60}, {250, 90}, {}, Qt::MiddleButton);
  EXPECT_LT((pixel(target) - before - QPointF(-50, 30)).manhattanLength(), 1) << "the scene follows the mouse";
  turnWheel(viewport, {100, 100}, -30);
  EXPECT_GT(viewport->camera().distance, 500);
  viewport->setFocus();
  press(Qt::Key_F);
  settle();
  EXPECT_LT(viewport->camera().distance, 15);
  EXPECT_LT(glm::distance(viewport->camera().target, glm::vec3(0, 1, 0)), 1);
}

TEST_F(ViewportTest, AxisViewsAndThe2DViewLookSquareOn) {
  show();
  press(Qt::Key_7);
  EXPECT_LT((pixel({1, 5, 1}) - pixel({1, 0, 1})).manhattanLength(), 0.1);
  EXPECT_GT(pixel({1, 0, 0}).x(), pixel({}).x());
  press(Qt::Key_3);
  EXPECT_LT((pixel({3, 1, 1}) - pixel({0, 1, 1})).manhattanLength(), 0.1);
  click("view2D");
  dragMouse(viewport, {300, 60}, {340, 80});
  EXPECT_LT((pixel({1, 1, 3}) - pixel({1, 1, 0})).manhattanLength(), 0.1) << "a drag pans, and doesn't turn it";
  const QPointF under = pixel({1, 2, 0});
  turnWheel(viewport, under, 2);
  EXPECT_LT((pixel({1, 2, 0}) - under).manhattanLength(), 0.1) << "it zooms towards the mouse";
}

TEST_F(ViewportTest, FliesAroundAtAnEvenSpeedUntilTheMouseTakesOver) {
  show();
  const FlyAround tour(viewport->camera());
  EXPECT_LT(glm::distance(tour.at(0), viewport->camera().eye()), 1e-4);
  const auto stride = [&](int i) { return tour.at((i + 1) / 200.0) - tour.at(i / 200.0); };
  for (int i = 0; i < 200; ++i) {
    EXPECT_NEAR(glm::length(stride(i)) / glm::length(stride(0)), 1, 0.01);
    EXPECT_GT(glm::dot(glm::normalize(stride(i)), glm::normalize(stride(i + 1))), 0.99);
  }
  click("fly");
  EXPECT_TRUE(eventually([&] { return viewport->camera().yaw > 30; }));
  dragMouse(viewport, {300, 60}, {340, 80});
  EXPECT_FALSE(viewport->isFlying());
  EXPECT_FALSE(find<QAction>("fly")->isChecked());
}

TEST_F(ViewportTest, GizmosMoveTurnAndSizeAnEmitter) {
  show();
  clickAt({});
  ASSERT_EQ(document().current().tag, emitter().settings.tag);
  dragHandle(0, {1.5, 0, 0});
  EXPECT_EQ(emitter().settings.find("position")->data, PropertyData(vectorValue({1.5, 0, 0})));

  click("sizeTool");
  dragHandle(1, handle(1).at(1) - glm::vec3(1.5, 0, 0));
  EXPECT_EQ(emitter().shape->find("size")->data, PropertyData(vectorValue({1, 1, 1})));

  press(Qt::Key_1);
  click("turnTool");
  const Polyline ring = handle(2);
  dragMouse(viewport, pixel(ring.at(8)), pixel(ring.at(24)), Qt::ControlModifier);
  EXPECT_EQ(emitter().settings.find("rotation")->data, PropertyData(vectorValue({0, 0, 90})));
  EXPECT_EQ(document().undoStack()->count(), 3);

  goTo("0.4");
  settle();
  ASSERT_FALSE(preview().frame().list.sprites().empty());
  float x = 0;
  for (const Sprite& sprite : preview().frame().list.sprites()) x += sprite.position.x - 1.5F;
  EXPECT_LT(x, 0) << "the particles turn the way that the gizmo did";
}

TEST_F(ViewportTest, ClicksGoRoundEmittersThatShareAPosition) {
  show(
      R"({"motes": 1, "emitters": [{"name": "a", "spawners": [{"type": "rate"}]}, {"name": "b", "spawners": [{"type": "rate"}]}]})");
  for (const int index : {0, 1, 0}) {
    clickAt({});
    EXPECT_EQ(document().current().tag, emitter(index).settings.tag);
  }
  clickAt({-2, 2, 0});
  EXPECT_TRUE(document().selection().empty());
}

TEST_F(ViewportTest, GizmosActOnAllThatIsSelectedInOneStep) {
  show(R"-({"motes": 1, "emitters": [
      {"name": "a", "position": [-1.1, 0, 0], "spawners": [{"type": "rate"}], "shape": {"type": "sphere", "radius": 0.2}},
      {"name": "b", "position": {"expr": "vec3(0, 3, 0)"}, "spawners": [{"type": "rate"}]},
      {"name": "c", "position": [1, 0, 0], "spawners": [{"type": "rate"}], "shape": {"type": "sphere", "radius": 0.3}},
      {"name": "d", "position": [-2, 2, 0], "spawners": [{"type": "rate"}]}]})-");
  press(Qt::Key_1);
  clickAt({-1.1, 0, 0});
  for (const glm::vec3& marker : {glm::vec3(-2, 2, 0), {0, 3, 0}, {-2, 2, 0}, {1, 0, 0}})
    QTest::mouseClick(viewport, Qt::LeftButton, Qt::ShiftModifier, pixel(marker).toPoint());
  ASSERT_EQ(document().selection().size(), 3U) << "the second click on one leaves it out again";
  const EffectDesc before = document().effect();
  const auto position = [&](int index) { return emitter(index).settings.find("position")->data; };

  dragHandle(0, {0.5, 0, 0});
  EXPECT_EQ(position(0), PropertyData(vectorValue({-0.6, 0, 0})));
  EXPECT_EQ(position(2), PropertyData(vectorValue({1.5, 0, 0})));
  EXPECT_EQ(emitter(3), before.emitters[3]);
  EXPECT_TRUE(window->statusBar()->currentMessage().contains("1 of the 3")) << "a formula can't be moved";
  click("undo");
  EXPECT_EQ(document().effect(), before);

  click("turnTool");
  const Polyline ring = handle(2);
  dragMouse(viewport, pixel(ring.at(8)), pixel(ring.at(24)), Qt::ControlModifier);
  EXPECT_EQ(position(0), PropertyData(vectorValue({1, -2.1, 0})));
  for (const int index : {0, 1, 2}) EXPECT_EQ(number(emitter(index).settings, "rotation", 2), 90);
  click("undo");

  click("sizeTool");
  dragHandle(1, handle(1).at(1) - glm::vec3(1, 0, 0));
  EXPECT_EQ(number(*emitter(0).shape, "radius"), 0.4);
  EXPECT_EQ(number(*emitter(2).shape, "radius"), 0.6);
  click("undo");
  EXPECT_EQ(document().effect(), before);
}

TEST_F(ViewportTest, GizmosFollowThePreviewedParameters) {
  show(R"({"motes": 1, "scale": 2,
      "parameters": {"aim": {"type": "point", "default": [2, 0, 0]}, "power": {"type": "float", "default": 0.25}},
      "emitters": [{"name": "a", "position": {"param": "aim"}, "spawners": [{"type": "rate"}],
                    "shape": {"type": "sphere", "radius": {"expr": "power * 2"}}}]})");
  document().select(Item::block(emitter().settings.tag));
  click("sizeTool");
  EXPECT_EQ(handle(Gizmo::kCentre).at(0), glm::vec3(1, 0, 0)) << "a point is in the world, whatever the scale";
  dragMouse(viewport, pixel({1, 0, 0}), pixel({1, 1, 0}), Qt::ControlModifier);
  const float* aim = document().previewParameters().at("aim").values;
  EXPECT_GT(aim[1], 1);
  EXPECT_EQ(handle(Gizmo::kCentre).at(0), glm::make_vec3(aim) / 2.0F);

  document().setPreviewParameter("power", 1.5F);
  const EffectDesc effect = previewedEffect(document());
  const Subject subject = subjectOf(builtinCatalog(), effect, emitter().settings.tag).value();
  EXPECT_NEAR(glm::distance(outlineOf(effect, subject).at(0).at(0), subject.position), 3, 1e-4);
}

TEST_F(ViewportTest, EachEffectOpensWithTheViewThatItHad) {
  show();
  dragMouse(viewport, {300, 60}, {340, 80});
  turnWheel(viewport, {100, 100}, -3);
  const OrbitCamera chosen = viewport->camera();
  const QByteArray saved = readBytes(path());
  EXPECT_FALSE(file().isModified());
  writeBytes(path("other.json"), saved);
  launch({path("other.json")});
  settle();
  EXPECT_NEAR(find<Viewport>()->camera().yaw, 0, 0.01);
  launch({path()});
  settle();
  EXPECT_EQ(find<Viewport>()->camera().eye(), chosen.eye());
  EXPECT_EQ(find<Viewport>()->camera().target, chosen.target);
  EXPECT_EQ(readBytes(path()), saved);
}

TEST_F(ViewportTest, FramingLeavesOutASkyAndWhatIsMuted) {
  const QByteArray sky = R"({"motes": 1, "emitters": [
      {"name": "stars", "spawners": [{"type": "burst", "count": 2000}], "initial": {"lifetime": 9, "size": 0.1},
       "shape": {"type": "sphere", "radius": 40, "from": "surface"}, "renderers": [{"type": "sprite"}]},
      {"name": "planet", "spawners": [{"type": "burst", "count": 200}], "initial": {"lifetime": 9, "size": SIZE},
       "shape": {"type": "sphere", "radius": 2}, "renderers": [{"type": "sprite"}]}]})";
  start(QByteArray(sky).replace("SIZE", "0.01"));
  EXPECT_GT(find<Viewport>()->camera().distance, 80) << "round a few specks, the shell is what there is to see";
  start(QByteArray(sky).replace("SIZE", "1"));
  viewport = find<Viewport>();
  EXPECT_LT(viewport->camera().distance, 12);
  preview().changePlayback([&](Preview::Playback& playback) { playback.soloed = {emitter().settings.tag}; });
  click("frame");
  settle();
  EXPECT_GT(viewport->camera().distance, 80);
}

TEST(Framing, FillsTheViewWithTheIslandAndNotItsStars) {
  const Result<Effect> island = loadEffect((libraryFolder() + "/island.json").toStdString());
  ASSERT_TRUE(island);
  World world;
  world.seek(world.play(*island), 0.5);
  stage::Framing framing;
  framing.add(world);
  const Viewpoint viewpoint = framing.viewpoint(1);
  EXPECT_LT(glm::distance(toGlm(viewpoint.eye), toGlm(viewpoint.target)), 30);
}

TEST_F(ViewportTest, EscapeTakesADragBack) {
  show();
  clickAt({});
  const QPoint tip = pixel(handle(1).at(1)).toPoint();
  QTest::mousePress(viewport, Qt::LeftButton, {}, tip);
  QTest::mouseMove(viewport, tip - QPoint(0, 40));
  EXPECT_GT(number(emitter().settings, "position", 1), 0);
  QTest::keyClick(viewport, Qt::Key_Escape);
  QTest::mouseRelease(viewport, Qt::LeftButton, {}, tip);
  EXPECT_FALSE(emitter().settings.find("position"));
  EXPECT_EQ(document().undoStack()->count(), 0);
}

TEST_F(ViewportTest, GizmosReachCollidersAndThePointsOfATurnedShape) {
  show(R"({"motes": 1, "emitters": [{"name": "a", "rotation": [0, 0, 90], "spawners": [{"type": "rate"}],
       "shape": {"type": "points", "points": [[1, 1, 0], [2.5, 0, 0]]},
       "modules": [{"type": "collide", "position": [2, -1, 0], "shape": {"type": "sphere", "radius": 0.5}}]}]})");
  clickAt({});
  clickAt({0, 2.5, 0});
  dragHandle(0, {1, 0, 0});
  EXPECT_EQ(emitter().shape->find("points")->data, PropertyData(std::vector<Coordinates>{{1, 1, 0}, {2.5, -1, 0}}));

  clickAt({2, -1, 0});
  ASSERT_EQ(document().current().tag, emitter().modules[0].tag);
  dragHandle(1, {0, 1, 0});
  EXPECT_EQ(number(emitter().modules[0], "position", 1), 0);
  click("sizeTool");
  dragHandle(1, handle(1).at(1) - glm::vec3(2, 0, 0));
  EXPECT_EQ(number(std::get<Block>(emitter().modules[0].find("shape")->data), "radius"), 1);
}

TEST(Outlines, ParticlesAreBornOnTheLinesThatAreDrawn) {
  for (const char* shape :
       {R"("path", "points": [[0, 0, 0], [3, 1, 0], [3, 2, 1], [-1, 2, 2]])",
        R"("path", "points": [[0, 0, 0], [3, 1, 0], [3, 2, 1]], "closed": true)", R"("line", "length": 3)",
        R"("circle", "radius": 2, "from": "edge")", R"("box", "size": [1, 2, 3], "from": "edges")"}) {
    Document document(*parseEffect(builtinCatalog(),
                                   QByteArray(R"({"motes": 1, "emitters": [{"name": "a", "position": [1, 2, 3],
        "rotation": [20, 50, 110], "spawners": [{"type": "burst", "count": 40}], "shape": {"type": SHAPE}}]})")
                                       .replace("SHAPE", shape),
                                   "")
                           .effect);
    document.waitUntilCompiled();
    World world;
    const Handle instance = world.play(document.compiled().value());
    world.update(0.1);
    std::vector<Particle> particles;
    world.readParticles(instance, 0, particles);
    ASSERT_EQ(particles.size(), 40U);
    const EffectDesc& effect = document.effect();
    const std::vector<Polyline> lines =
        outlineOf(effect, subjectOf(builtinCatalog(), effect, effect.emitters[0].settings.tag).value());
    for (const Particle& particle : particles) {
      float nearest = 1;
      for (const Polyline& line : lines) {
        for (std::size_t i = 1; i < line.size(); ++i) {
          const glm::vec3 along = line[i] - line[i - 1], offset = toGlm(particle.position) - line[i - 1];
          const float share = std::clamp(glm::dot(offset, along) / glm::dot(along, along), 0.0F, 1.0F);
          nearest = std::min(nearest, glm::distance(offset, along * share));
        }
      }
      EXPECT_LT(nearest, 0.02) << shape;
    }
  }
}

TEST_F(ViewportTest, EverySwitchOfTheStageChangesThePicture) {
  show(QByteArray(kTwoEmitters).replace("[1, 0, 0]", "[9, 1, 0]"));
  goTo("1");
  QImage last = picture();
  for (const char* action : {"bloom", "figure", "ground", "backdropLight", "backdropSky", "antialiasing", "lookDirect",
                             "lookFull", "wireframe", "overdraw", "overdraw"}) {
    click(action);
    const QImage now = picture();
    EXPECT_NE(now, last) << action;
    last = now;
  }
  QImage backdrop(4, 4, QImage::Format_RGB32);
  backdrop.fill(Qt::green);
  backdrop.save(path("green.png"));
  expectFileDialog(path("green.png"));
  click("backdropImage");
  const QColor corner = picture().pixelColor(5, 5);
  EXPECT_GT(corner.green(), corner.red() + 100);

  click("bounds");
  settle();
  EXPECT_GT(preview().frame().bounds.value().max.y, 1);
  picture();
  EXPECT_EQ(viewport->stats().at(1).second, QString::number(preview().frame().stats.particles));
  EXPECT_EQ(viewport->stats().at(4).second, "1") << "draw calls";
}

TEST_F(ViewportTest, StillDrawsWhenItsDockFloats) {
  show();
  goTo("1");
  find<QDockWidget>("viewportDock")->setFloating(true);
  ASSERT_TRUE(eventually([&] { return viewport->window()->windowHandle()->isExposed(); }));
  const QImage floating = picture();
  goTo("0");
  EXPECT_NE(picture(), floating);
}

TEST_F(ViewportTest, ASlowPictureShowsProgressAndGivesWayToStopOrToAnEdit) {
  show(R"({"motes": 1, "emitters": [{"name": "a", "capacity": 1000000, "spawners": [{"type": "burst", "count": 1}],
           "initial": {"lifetime": 9, "size": 50}, "renderers": [{"type": "sprite", "blend": "additive"}]}]})");
  const QImage quick = picture();
  // A million layers over the whole view would take the better part of an hour.
  document().setProperty(emitter().spawners[0].tag, "count", numberValue(1e6));
  const auto isSlow = [&] {
    return find<QWidget>("drawProgress")->isVisible() && preview().frame().stats.particles > 1;
  };
  ASSERT_TRUE(eventually(isSlow));
  QTest::mouseClick(find<QWidget>("stopDrawing"), Qt::LeftButton);
  ASSERT_TRUE(eventually([&] { return preview().isSettled() && !viewport->isDrawing(); }));

  QTest::mouseClick(find<QWidget>("stopDrawing"), Qt::LeftButton);
  ASSERT_TRUE(eventually(isSlow));
  click("undo");
  EXPECT_EQ(picture(), quick);
  EXPECT_FALSE(find<QWidget>("stopDrawing")->isVisible());
}

TEST_F(ViewportTest, GizmosReachATargetKeyAndAChainsGoal) {
  show(R"({"motes": 1, "emitters": [
      {"name": "a", "spawners": [{"type": "rate"}], "modules": [{"type": "targets", "keys": [{"time": 1, "position": [2, 1, 0]}]}]},
      {"name": "b", "position": [-1, 0, 0], "spawners": [{"type": "burst", "count": 8}],
       "initial": {"size": 0.1}, "modules": [{"type": "chain", "tip": "goal", "goal": [-2, 2, 0]}]}]})");
  clickAt({});
  clickAt({2, 1, 0});
  dragHandle(1, {0, 1, 0});
  EXPECT_EQ(number(std::get<std::vector<Block>>(emitter().modules[0].find("keys")->data).at(0), "position", 1), 2);
  clickAt({-1, 0, 0});
  clickAt({-2, 2, 0});
  dragHandle(1, {0, -1, 0});
  EXPECT_EQ(number(emitter(1).modules[0], "goal", 1), 1);
  EXPECT_FALSE(Estimates(document().effect()).check("along * 2"));
}

}  // namespace
}  // namespace motes::editor
