// Comparing versions, overdraw, costs and budgets.
#include <QDockWidget>
#include <QHeaderView>
#include <QToolButton>
#include <QTreeWidget>

#include "editor/app/window_fixture.h"
#include "editor/widgets/input.h"
#include "theme/theme.h"
#include "viewport/viewport.h"

namespace motes::editor {
namespace {

/// Red squares that lie on one another: one 2 m wide, and 300 that are 1 m wide. They rise at 1 m/s.
constexpr const char* kSquares = R"({"motes": 1, "emitters": [
    {"name": "large", "spawners": [{"type": "burst", "count": 1}],
     "initial": {"lifetime": 99, "size": 2, "color": [1, 0, 0], "velocity": [0, 1, 0]},
     "renderers": [{"type": "sprite", "texture": "builtin:square"}]},
    {"name": "many", "spawners": [{"type": "burst", "count": 300}],
     "initial": {"lifetime": 99, "size": 1, "color": [1, 0, 0], "velocity": [0, 1, 0]},
     "renderers": [{"type": "sprite", "texture": "builtin:square"}]}]})";

class Judging : public WindowTest {
 protected:
  void SetUp() override {
    WindowTest::SetUp();
    start(kSquares);
    viewport = find<Viewport>();
    viewport->setCamera({.target = {0, 2, 0}, .yaw = 0, .pitch = 0, .distance = 8, .isOrthographic = true});
    goTo("2");
  }
  /// On the screen, a little to the right of that share of the width, and half way down.
  QColor shownAt(double share) {
    picture();
    return viewport->grab().toImage().pixelColor(qRound(share * viewport->width()) + 12, viewport->height() / 2 + 8);
  }
  void paintGreen() {
    for (const int index : {0, 1}) document().setProperty(emitter(index).initial.tag, "color", vectorValue({0, 1, 0}));
  }
  /// Of the view's height, squared.
  [[nodiscard]] double fillOf(double squareMetres) const {
    return squareMetres / std::pow(viewport->camera().span(), 2);
  }

  Viewport* viewport = nullptr;
};

TEST_F(Judging, TwoVersionsPlaySideBySideOnOneClock) {
  click("compareWithNow");
  paintGreen();
  EXPECT_GT(shownAt(0.25).green(), 200);
  EXPECT_GT(shownAt(0.75).red(), 200);
  int frames = 0;
  const QObject listener;
  QObject::connect(&preview(), &Preview::frameReady, &listener, [&] {
    const Frame& frame = preview().frame();
    EXPECT_EQ(frame.other.value().list.sprites().front().position, frame.list.sprites().front().position);
    ++frames;
  });
  click("restart");
  click("play");
  ASSERT_TRUE(eventually([&] { return frames > 5 && preview().time() > 0.2; }));
}

TEST_F(WindowTest, SideBySideFitsAWideEffectIntoEachHalf) {
  start(R"({"motes": 1, "emitters": [{"name": "row", "spawners": [{"type": "burst", "count": 500}],
      "shape": {"type": "box", "size": [20, 0.1, 0.1]}, "initial": {"lifetime": 99, "size": 0.1, "speed": 0},
      "renderers": [{"type": "sprite"}]}]})");
  auto* viewport = find<Viewport>();
  viewport->setFixedSize(400, 180);
  viewport->frameEffect();
  settle();
  const float alone = viewport->camera().distance;
  click("compareWithNow");
  settle();
  EXPECT_GT(viewport->projector().project({-10, 0, 0}).value().x(), 0);
  EXPECT_LT(viewport->projector().project({10, 0, 0}).value().x(), viewport->dividerX());
  click("compareByWipe");
  settle();
  EXPECT_NEAR(viewport->camera().distance, alone, 0.02 * alone);
}

TEST_F(Judging, AWipeShowsTheSavedFileBeyondItsLine) {
  paintGreen();
  click("compareByWipe");
  click("compareWithSaved");
  EXPECT_GT(shownAt(0.4).green(), 200);
  EXPECT_GT(shownAt(0.5).red(), 200);
  const OrbitCamera before = viewport->camera();
  dragMouse(viewport, QPointF(viewport->dividerX(), 200), {viewport->width() * 0.8, 200});
  EXPECT_GT(shownAt(0.5).green(), 200);
  EXPECT_EQ(viewport->camera().eye(), before.eye());
  click("stopComparing");
  picture();
  EXPECT_TRUE(viewport->otherPicture().isNull());

  writeBytes(path("bad.json"), "{");
  expectFileDialog(path("bad.json"));
  expectMessage("bad.json", QMessageBox::Ok);
  click("compareWithFile");
  EXPECT_FALSE(preview().comparedWith());
}

TEST_F(Judging, OverdrawHasANumberAndALegendThatMatchesThePicture) {
  click("overdraw");
  const QImage heat = picture();
  const auto stat = [&](const char* label) {
    for (const auto& [name, value] : viewport->stats()) {
      if (name == label) return value.section(u'×', 0, 0).toDouble();
    }
    return -1.0;
  };
  EXPECT_EQ(stat("Most layers"), 301);
  const double mean = fillOf(304) * viewport->height() / viewport->width();
  EXPECT_NEAR(stat("Overdraw"), mean, 0.06 * mean);
  const QColor oneLayer = heat.pixelColor(viewport->projector().project({0.75, 2, 0}).value().toPoint());
  const QImage shown = viewport->grab().toImage();
  const QColor firstSwatch = shown.pixelColor(shown.width() - 212, shown.height() - 32);
  EXPECT_NEAR(firstSwatch.red(), oneLayer.red(), 3);
  EXPECT_NEAR(firstSwatch.green(), oneLayer.green(), 3);
}

TEST_F(Judging, TheCostTableCountsPixelsAndSorts) {
  find<QDockWidget>("conditionsDock")->raise();
  auto* costs = find<QTreeWidget>("costs");
  constexpr int kPixels = 4;
  const auto pixels = [&](int row) { return QLocale().toDouble(costs->topLevelItem(row)->text(kPixels)); };
  const double perSquareMetre = fillOf(1) * 1080 * 1080;
  ASSERT_TRUE(eventually([&] { return costs->topLevelItem(2) && std::abs(pixels(2) / perSquareMetre - 300) < 18; }));
  EXPECT_NEAR(pixels(1) / perSquareMetre, 4, 0.2);
  EXPECT_NEAR(pixels(0), pixels(1) + pixels(2), 1);
  const auto sortByPixels = [&] {
    QTest::mouseClick(costs->header()->viewport(), Qt::LeftButton, {},
                      {costs->header()->sectionViewportPosition(kPixels) + 20, 8});
    QStringList names;
    for (int row = 0; row < costs->topLevelItemCount(); ++row) names.append(costs->topLevelItem(row)->text(0));
    return names.join(',').toStdString();
  };
  EXPECT_EQ(sortByPixels(), "Total,many,large,Draw list");
  QTest::mouseClick(costs->viewport(), Qt::LeftButton, {}, costs->visualItemRect(costs->topLevelItem(1)).center());
  EXPECT_EQ(document().current().tag, emitter(1).settings.tag);
  EXPECT_EQ(sortByPixels(), "Total,Draw list,large,many");
  EXPECT_EQ(sortByPixels(), "Total,large,many,Draw list");
}

TEST_F(Judging, ComparingSideBySideLeavesThePixelsAsTheyWere) {
  find<QDockWidget>("conditionsDock")->raise();
  settle();
  ASSERT_LT(viewport->width() / 2, viewport->height() * 0.9) << "or the camera wouldn't stand back";
  click("compareWithNow");
  picture();
  double fill = 0;
  const QObject listener;
  QObject::connect(&preview(), &Preview::drawCostMeasured, &listener,
                   [&](const DrawCost& cost) { fill = cost.fillOfEmitters.at(0); });
  goTo("2.1");
  ASSERT_TRUE(eventually([&] { return fill > 0; }));
  EXPECT_NEAR(fill / fillOf(1), 4, 0.3);
}

TEST_F(Judging, NoRowInheritsTheTimeOfAnother) {
  find<QDockWidget>("conditionsDock")->raise();
  auto* costs = find<QTreeWidget>("costs");
  constexpr int kTime = 2;
  click("play");
  ASSERT_TRUE(eventually([&] { return costs->topLevelItem(3) && costs->topLevelItem(3)->text(kTime) != "–"; }));
  click("play");
  settle();
  click("addEmitter");
  ASSERT_TRUE(eventually([&] { return costs->topLevelItemCount() == 5; }));
  EXPECT_EQ(costs->topLevelItem(3)->text(kTime), "–") << "it has never played";
}

TEST_F(Judging, EachTargetsBudgetTurnsRedByItself) {
  settle();
  find<QDockWidget>("conditionsDock")->raise();
  const auto isRed = [&](const char* name) {
    return find<QToolButton>(name)->palette().color(QPalette::ButtonText) == theme::kError;
  };
  auto* mobile = find<QToolButton>("budget mobile");
  ASSERT_TRUE(eventually([&] { return isRed("budget mobile"); }));
  EXPECT_TRUE(mobile->text().contains("pixels")) << mobile->text().toStdString();
  EXPECT_FALSE(isRed("budget desktop"));
  input::click(mobile);
  input::enter(find<QWidget>("megapixels"), "9");
  EXPECT_FALSE(isRed("budget mobile"));
  input::enter(find<QWidget>("particles"), "300");
  EXPECT_TRUE(isRed("budget mobile"));
  EXPECT_EQ(mobile->text(), "Mobile: particles 101%");
  EXPECT_EQ(stageOf(document().effect()).budgets.at("mobile").particles, 300);
  QApplication::activePopupWidget()->close();
  document().setProperty(emitter(1).spawners[0].tag, "count", numberValue(10));
  EXPECT_TRUE(eventually([&] { return !isRed("budget mobile"); })) << "an edit forgets the old peak";
}

}  // namespace
}  // namespace motes::editor
