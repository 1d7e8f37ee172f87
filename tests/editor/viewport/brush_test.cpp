// Grids in the viewport and the timeline.
#include <QAbstractButton>
#include <QUndoStack>

#include "editor/app/window_fixture.h"
#include "editor/widgets/input.h"
#include "timeline/timeline.h"
#include "viewport/viewport.h"

namespace motes::editor {
namespace {

constexpr const char* kFlat = R"({"motes": 1, "grids": [{"name": "box", "size": [40, 30, 1], "cellSize": 0.1,
  "fills": [{"material": "stone", "from": [0, 0, 0], "to": [39, 1, 0]}]}]})";

class Painter : public WindowTest {
 protected:
  void show(const QByteArray& json = kFlat) {
    start(json);
    viewport = find<Viewport>();
    viewport->setCamera({.target = {0, 1.5F, 0}, .yaw = 20, .pitch = 25, .distance = 8});
  }
  void choose(const char* button) {
    input::click(find<QAbstractButton>(button));
    settle();
  }
  void setWidth(const char* width) {
    window->activateWindow();
    input::enter(find<QWidget>("brushWidth"), width);
  }
  [[nodiscard]] const GridDesc& grid() const { return document().effect().grids.at(0); }
  [[nodiscard]] QPointF pixel(int x, int y, int z = 0) const {
    return viewport->projector().project(GridSpace(grid()).middleOf({{x, y, z}, {x, y, z}})).value();
  }

  /// How many cells of a material the preview has, within a box or anywhere.
  int count(CellMaterial material, const std::optional<CellBox>& within = {}) {
    settle();
    std::optional<GridCells> read;
    preview().readCells("box", [&](const GridCells& cells) { read = cells; });
    EXPECT_TRUE(eventually([&] { return read.has_value(); }));
    const auto [low, high] = within.value_or(GridSpace(grid()).whole());
    int found = 0;
    for (int z = low[2]; z <= high[2]; ++z) {
      for (int y = low[1]; y <= high[1]; ++y) {
        for (int x = low[0]; x <= high[0]; ++x)
          found += read->cells.at((z * read->grid.size.y + y) * read->grid.size.x + x) == material;
      }
    }
    return found;
  }

  Viewport* viewport = nullptr;
};

TEST_F(Painter, AStrokeOnTheStartIsOneUndoStepAndIsSaved) {
  show();
  goTo("2");
  const QImage before = picture();
  choose("paintStart");
  EXPECT_EQ(preview().time(), 0);
  choose("material sand");
  setWidth("1");
  dragMouse(viewport, pixel(5, 20), pixel(24, 20));
  EXPECT_EQ(count(CellMaterial::Sand, CellBox{{5, 20, 0}, {24, 20, 0}}), 20);
  EXPECT_EQ(count(CellMaterial::Sand), 20);
  EXPECT_EQ(document().undoStack()->count(), 1);
  EXPECT_NE(picture(), before);

  click("save");
  World world;
  const Handle instance = world.play(*loadEffect(path().toStdString()));
  world.update(0);
  EXPECT_EQ(world.cell(instance, 0, {24, 20, 0}), CellMaterial::Sand);
  click("undo");
  EXPECT_EQ(count(CellMaterial::Sand), 0);
}

TEST_F(Painter, TheEraserCutsFillsAndLeavesNoTraceInEmptySpace) {
  show();
  const std::string original = document().text();
  choose("paintStart");
  choose("box");
  dragMouse(viewport, pixel(10, 10), pixel(14, 12));
  EXPECT_EQ(count(CellMaterial::Sand), 15);
  dragMouse(viewport, pixel(8, 8), pixel(16, 14), Qt::ControlModifier);
  EXPECT_EQ(document().text(), original);
  choose("material empty");
  dragMouse(viewport, pixel(-1, 1), pixel(9, 5));
  EXPECT_EQ(count(CellMaterial::Stone), 70);
}

TEST_F(Painter, EscapeTakesAStrokeBackAndPlayGoesOnAfterOne) {
  show();
  choose("paintStart");
  click("play");
  input::hold(viewport, pixel(10, 10), pixel(20, 20));
  EXPECT_FALSE(preview().isPlaying());
  EXPECT_TRUE(grid().settings.find("painted"));
  QTest::keyClick(viewport, Qt::Key_Escape);
  input::release(viewport, pixel(20, 20));
  EXPECT_EQ(document().undoStack()->count(), 0);
  EXPECT_TRUE(preview().isPlaying());
}

TEST_F(Painter, LivePaintFallsIsReplayedAndStaysOutOfTheFileUntilItIsKept) {
  show();
  goTo("1");
  choose("material sand");
  choose("box");
  dragMouse(viewport, pixel(10, 20), pixel(13, 24));
  EXPECT_EQ(count(CellMaterial::Sand, CellBox{{10, 20, 0}, {13, 24, 0}}), 20);
  goTo("4");
  const CellBox floor{{0, 2, 0}, {39, 8, 0}};
  EXPECT_EQ(count(CellMaterial::Sand, floor), 20);
  const std::uint64_t hash = preview().frame().hash;
  goTo("0.5");
  EXPECT_EQ(count(CellMaterial::Sand), 0);
  goTo("4");
  settle();
  EXPECT_EQ(preview().frame().hash, hash);
  EXPECT_FALSE(file().isModified());
  document().setProperty(grid().settings.tag, "tickRate", std::int64_t{90});
  EXPECT_EQ(count(CellMaterial::Sand, floor), 20) << "it outlasts an edit";

  choose("brushMenu");
  input::choose({"Keep These Cells as the Start"});
  ASSERT_TRUE(eventually([&] { return grid().settings.find("painted"); }));
  EXPECT_EQ(preview().time(), 0);
  EXPECT_EQ(count(CellMaterial::Sand, floor), 20);
  goTo("4");
  EXPECT_EQ(count(CellMaterial::Sand), 20) << "the live stroke doesn't come again on top";
}

TEST_F(Painter, AHeldBrushPoursUntilARestart) {
  show();
  choose("material water");
  setWidth("3");
  click("play");
  QTest::mousePress(viewport, Qt::LeftButton, {}, pixel(20, 25).toPoint());
  EXPECT_TRUE(eventually([&] { return preview().frame().grids.at(0).cells > 80U + 40U; }));
  input::release(viewport, pixel(20, 25));
  click("play");
  click("restart");
  goTo("30");
  EXPECT_EQ(count(CellMaterial::Water), 0);
  EXPECT_EQ(viewport->stats().last().second, "80");
}

TEST_F(Painter, In3DItPaintsOnAPlaneThatMoves) {
  show(R"({"motes": 1, "grids": [{"name": "box", "size": [20, 20, 20], "cellSize": 0.15}]})");
  choose("paintStart");
  choose("material stone");
  setWidth("1");
  const auto stampAt = [&](int x, int y, int z) {
    input::click(viewport, pixel(x, y, z));
    return count(CellMaterial::Stone, CellBox{{x, y, z}, {x, y, z}});
  };
  EXPECT_EQ(stampAt(4, 6, 10), 1);
  turnWheel(viewport, pixel(4, 6, 10), 3, Qt::ShiftModifier);
  EXPECT_EQ(stampAt(8, 6, 13), 1);

  choose("planeY");
  const glm::vec3 knob = viewport->brush().knob();
  dragMouse(viewport, *viewport->projector().project(knob),
            *viewport->projector().project(knob - glm::vec3(0, 0.45F, 0)));
  EXPECT_EQ(stampAt(12, 7, 16), 1);
  EXPECT_EQ(count(CellMaterial::Stone), 3);

  dragMouse(viewport, pixel(5, 7, 5), pixel(15, 7, 5), {}, Qt::RightButton);
  EXPECT_NE(viewport->camera().yaw, 20);
  EXPECT_EQ(document().undoStack()->count(), 3);
}

TEST_F(Painter, TheBrushComesAndGoesWithTheGrid) {
  start();
  viewport = find<Viewport>();
  EXPECT_FALSE(find<QAbstractButton>("paintLive")->isVisible());
  click("addGrid2D");
  settle();
  choose("addMaterial");
  input::search("oil");
  EXPECT_TRUE(find<QAbstractButton>("material oil")->isChecked());
  EXPECT_TRUE(find<QAction>("paintTool")->isChecked());
  settle();
  choose("paintStart");
  input::hold(viewport, pixel(50, 50), pixel(60, 60));
  for (int step = 0; step < 3; ++step) document().undoStack()->undo();
  input::release(viewport, {5, 5});
  EXPECT_TRUE(find<QAction>("moveTool")->isChecked());
  EXPECT_FALSE(file().isModified());
}

TEST_F(Painter, GizmosMoveABoxByWholeCellsAndTheTimelineDelaysASource) {
  show(R"({"motes": 1, "grids": [{"name": "box", "size": [40, 30, 1], "cellSize": 0.1,
           "sources": [{"material": "sand", "from": [10, 20, 0], "to": [12, 22, 0]}]}]})");
  const auto clickAt = [&](const glm::vec3& position) {
    input::click(viewport, *viewport->projector().project(position));
  };
  clickAt({});
  input::click(viewport, pixel(11, 21));
  ASSERT_EQ(document().current().tag, grid().sources[0].tag);
  const auto dragUp = [&](float metres) {
    const glm::vec3 tip = viewport->gizmo().handle(1, viewport->projector()).at(1);
    dragMouse(viewport, *viewport->projector().project(tip),
              *viewport->projector().project(tip + glm::vec3(0, metres, 0)));
  };
  dragUp(-0.5F);
  EXPECT_EQ(boxOf(grid().sources[0], Family::Source), (CellBox{{10, 15, 0}, {12, 17, 0}}));
  dragUp(2);
  EXPECT_EQ(boxOf(grid().sources[0], Family::Source), (CellBox{{10, 27, 0}, {12, 29, 0}})) << "it stops at the wall";

  auto* timeline = find<Timeline>();
  const double y = timeline->rowRect(1).center().y();
  dragMouse(timeline->viewport(), {timeline->xOf(1), y}, {timeline->xOf(3), y}, Qt::ControlModifier);
  EXPECT_EQ(number(grid().sources[0], "delay"), 2);
  goTo("1.9");
  EXPECT_EQ(count(CellMaterial::Sand), 0);
}

TEST_F(Painter, TheStartIsPaintedWithoutThePrewarm) {
  show(R"({"motes": 1, "prewarm": 3, "grids": [{"name": "box", "size": [40, 30, 1], "cellSize": 0.1,
           "fills": [{"material": "sand", "from": [5, 25, 0], "to": [5, 25, 0]}]}]})");
  const CellBox high{{5, 25, 0}, {5, 25, 0}};
  EXPECT_EQ(count(CellMaterial::Sand, high), 0);
  choose("paintStart");
  EXPECT_EQ(count(CellMaterial::Sand, high), 1);
  click("moveTool");
  EXPECT_EQ(count(CellMaterial::Sand, high), 0);
}

TEST(FramingSurvey, AGridIsFramedThoughItsPrewarmIsNeverOver) {
  const Effect effect =
      *loadEffectFromMemory(R"({"motes": 1, "grids": [{"name": "box", "size": [400, 300, 1], "position": [50, 0, 0],
      "sources": [{"material": "fire", "rate": 9000, "from": [0, 0, 0], "to": [399, 0, 0]}]}]})",
                            "effect.json");
  const FramingSurvey survey = surveyFraming({.effect = effect, .prewarm = 1e6}, [] { return false; });
  EXPECT_NEAR(survey.framing.viewpoint(1).target.x, 50, 1);
}

}  // namespace
}  // namespace motes::editor
