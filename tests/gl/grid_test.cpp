// Pictures of grids.
#include "gl/canvas.h"
#include "runtime/grid/support.h"

namespace motes::test {
namespace {

const std::string kPaints = R"(, "position": [0, -2, 0], "materials": [
    {"name": "red", "motion": "static", "color": [1, 0, 0], "variation": 0},
    {"name": "haze", "motion": "static", "color": [0, 0, 1, 0.5], "variation": 0},
    {"name": "lamp", "motion": "static", "color": [0, 0.25, 0], "variation": 0, "glow": 3}])";

using Grids = Canvas;

TEST_F(Grids, AFlatOneShowsItsCellsAndFollowsEachChange) {
  Played played(gridOf(
      {40, 40, 1},
      {region("red", {}, {9, 19, 0}), region("haze", {20, 0, 0}, {29, 9, 0}), region("lamp", {30, 30, 0}, {39, 39, 0})},
      kPaints));
  Shot shot = shoot(played.world);
  EXPECT_THAT(shot.at(-1.5F, -0.5F), IsNear(kRed));
  EXPECT_THAT(shot.at(0.5F, -1.5F), IsNear(Rgb{0, 0, 128}));
  EXPECT_THAT(shot.at(1.5F, 1.5F), IsNear(kGreen));
  EXPECT_THAT(shot.at(-0.5F, 1), IsNear(kBlack));
  played.world.erase(played.handle, 0, {{30, 30, 0}, {39, 39, 0}});
  shot = shoot(played.world);
  EXPECT_THAT(shot.at(1.5F, 1.5F), IsNear(kBlack));
  EXPECT_THAT(shot.at(-1.5F, -0.5F), IsNear(kRed));
  EXPECT_TRUE(renderer().diagnostics().empty());

  // Another world gives the same ids.
  Played other(gridOf({40, 40, 1}, {region("red", {20, 20, 0}, {39, 39, 0})}, kPaints));
  EXPECT_EQ(shoot(other.world).box(), (std::array<float, 4>{0, 0, 2, 2}));
}

TEST_F(Grids, CubesAreLitShadedInCornersAndSeenThroughWhatIsTranslucent) {
  const std::vector<std::string> fills = {region("red", {}, {39, 19, 0}), region("red", {0, 0, 1}, {9, 19, 3}),
                                          region("haze", {30, 0, 2}, {39, 9, 3}),
                                          region("lamp", {0, 30, 0}, {9, 39, 3})};
  Played played(gridOf({40, 40, 4}, fills, kPaints));
  options.lighting = {.toSun = {0, 0, 1}, .sun = {0.8F, 0.8F, 0.8F}, .ambient = {0, 0, 0}};
  Shot shot = shoot(played.world);
  EXPECT_THAT(shot.at(0, -1), IsNear(Rgb{204, 0, 0}));
  EXPECT_LT(shot.at(-1, -1)[0], 170);
  EXPECT_NEAR(shot.at(1.5F, -1.5F)[0], 102, 3);
  EXPECT_NEAR(shot.at(1.5F, -1.5F)[2], 102, 3);
  options.lighting.sun = {0, 0, 0};
  shot = shoot(played.world);
  EXPECT_THAT(shot.at(0, -1), IsNear(kBlack));
  EXPECT_THAT(shot.at(-1.5F, 1.5F), IsNear(Rgb{0, 191, 0}));
}

TEST_F(Grids, CubesHideTheParticlesBehindThem) {
  const std::string sprite =
      burst(1) +
      R"("position": [0, 0, -1], "initial": {"size": 4, "color": [0, 0, 1]}, "renderers": [{"type": "sprite", "texture": "builtin:square"}])";
  Played played(emitters({sprite}) + ", " + gridOf({40, 40, 4}, {region("lamp", {}, {19, 39, 3})}, kPaints));
  const Shot shot = shoot(played.world);
  EXPECT_EQ(shot.at(-1, 0)[2], 0);
  EXPECT_THAT(shot.at(1, 0), IsNear(kBlue));
}

}  // namespace
}  // namespace motes::test
