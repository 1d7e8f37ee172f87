// Where a sprite's quad lies, and what its material makes of each pixel.
#include <set>

#include "gl/canvas.h"

namespace motes::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Sprites : public Canvas {
 protected:
  void SetUp() override {
    Canvas::SetUp();
    addImage("corners.tga", {{0xff0000ff, 0x00ff00ff}, {0x0000ffff, 0xffffffff}});
    addImage("ramp.tga", {{0x000000ff, 0x555555ff, 0xaaaaaaff, 0xffffffff}});
  }

  static std::string corners(const std::string& more) { return square(R"("texture": "corners.tga", )" + more); }
};

TEST_F(Sprites, TakeTheirSizeScaleAndPivot) {
  EXPECT_THAT(shoot(one(square())).box(), ElementsAre(-0.5, -0.5, 0.5, 0.5));
  EXPECT_THAT(shoot(one(square(R"("scale": 0.5)"), R"("scale": [4, 1, 1])")).box(), ElementsAre(-1, -0.25, 1, 0.25));
  EXPECT_THAT(shoot(one(square(R"("pivot": [0.5, -0.5])"))).box(), ElementsAre(-1, 0, 0, 1));
}

TEST_F(Sprites, ShowTheirTextureUprightAndTurnAnticlockwise) {
  const Shot upright = shoot(one(corners(R"("pixelated": true)")));
  EXPECT_EQ(upright.at(-0.1F, 0), kRed);
  EXPECT_EQ(upright.at(0, 0), kGreen);
  EXPECT_EQ(upright.at(-0.1F, -0.1F), kBlue);
  EXPECT_EQ(shoot(one(corners(R"("pixelated": true)"), R"("rotation": 90)")).at(-0.25F, 0.25F), kGreen);
}

TEST_F(Sprites, StretchAlongTheirVelocityAndStandStillWithoutOne) {
  const std::string streak = corners(R"("facing": "velocity", "stretch": 0.5)");
  const Shot flying = shoot(one(streak, R"("size": 0.5, "velocity": [3, 0, 0])"));
  EXPECT_THAT(flying.box(), ElementsAre(-1, -0.25, 1, 0.25));
  EXPECT_THAT(flying.at(0.9F, 0.2F), IsNear(kRed)) << "the texture's top leads";
  const Shot plain = shoot(one(corners(R"("facing": "camera")")));
  EXPECT_EQ(shoot(one(streak)).differences(plain), 0);
  EXPECT_EQ(shoot(one(streak, R"("velocity": [0, 0, 5])")).differences(plain), 0);
}

TEST_F(Sprites, TurnAboutAnAxisOrLieInAPlane) {
  const std::string pillar = one(square(R"("facing": "axis")")), decal = one(square(R"("facing": "plane")"));
  camera = Camera::orthographic({.eye = {0, std::sqrt(3.0F), 1}}, 4, 1);
  EXPECT_THAT(shoot(pillar).box(), ElementsAre(-0.5, -0.25, 0.5, 0.25));
  EXPECT_THAT(shoot(decal).box(), ElementsAre(-0.5, -0.4375, 0.5, 0.4375));
  camera = Camera::orthographic({.eye = {5, 0, 0}}, 4, 1);
  EXPECT_THAT(shoot(pillar).box(), ElementsAre(-0.5, -0.5, 0.5, 0.5));
  EXPECT_EQ(shoot(decal).litPixels(), 0);
  EXPECT_EQ(shoot(one(square(R"("facing": "plane")"), R"("orientation": [0, 0, 90])")).litPixels(), 256);
}

TEST_F(Sprites, KeepALeastSizeInPixels) {
  EXPECT_EQ(shoot(one(square(), R"("size": 0.001)")).litPixels(), 0);
  EXPECT_EQ(shoot(one(square(R"("minPixels": 4)"), R"("size": 0.001)")).litPixels(), 16);
  EXPECT_EQ(shoot(one(square(R"("minPixels": 4)"), R"("size": 0)")).litPixels(), 0);
}

TEST_F(Sprites, ComeOutOfAWallByTheirCameraOffsetAtTheSameSize) {
  camera = Camera::perspective({}, 45, 1);
  const std::string wall =
      one(square(R"("blend": "opaque")"), R"("size": 9, "color": "#000000")", R"("position": [0, 0, 0.5])");
  EXPECT_EQ(shoot({wall, one(square())}).litPixels(), 0);
  EXPECT_EQ(shoot({wall, one(square(R"("cameraOffset": 1)"))}).differences(shoot(one(square()))), 0);
  EXPECT_EQ(shoot({wall, one(square(R"("depthTest": false)"))}).at(0, 0), kWhite);
}

TEST_F(Sprites, BlendInEachMode) {
  background = {0.4F, 0.4F, 0.4F, 1};
  const auto blended = [&](const std::string& blend) {
    return shoot(one(square(R"("blend": )" + blend), R"("color": [0.8, 0.4, 0, 0.5])")).at(0, 0);
  };
  EXPECT_THAT(blended(R"("alpha")"), IsNear(Rgb{153, 102, 51}));
  EXPECT_THAT(blended(R"("additive")"), IsNear(Rgb{204, 153, 102}));
  EXPECT_THAT(blended(R"("mixed", "additive": 0.25)"), IsNear(Rgb{166, 115, 64}));
  EXPECT_THAT(blended(R"("subtract")"), IsNear(Rgb{0, 51, 102}));
  EXPECT_THAT(blended(R"("multiply")"), IsNear(Rgb{92, 71, 51}));
  EXPECT_THAT(blended(R"("opaque")"), IsNear(Rgb{204, 102, 0}));
  EXPECT_THAT(blended(R"("opaque", "tint": [1, 1, 1, 0.9])"), IsNear(Rgb{102, 102, 102}));
  EXPECT_THAT(blended(R"("alpha", "intensity": 3, "tint": [1, 1, 1, 0.5])"), IsNear(Rgb{230, 153, 77}));
}

TEST_F(Sprites, LeaveNoDarkFringeWhereATextureTurnsClear) {
  addImage("edge.tga", {{0xffffffff, 0x00000000}});
  background = {1, 1, 1, 1};
  EXPECT_THAT(shoot(one(square(R"("texture": "edge.tga")"))).at(0, 0), IsNear(kWhite));
}

TEST_F(Sprites, PlayAFlipbookOverLifeOrAtARate) {
  const auto frameAt = [&](const std::string& more, double seconds) {
    return shoot(one(corners(R"("flipbook": [2, 2], )" + more)), seconds).at(0.4F, -0.4F);
  };
  EXPECT_EQ(frameAt(R"("blendFrames": false)", 0.2), kRed);
  EXPECT_EQ(frameAt(R"("blendFrames": false)", 0.3), kGreen);
  EXPECT_EQ(frameAt(R"("blendFrames": false)", 0.99), kWhite);
  EXPECT_EQ(frameAt(R"("blendFrames": false, "cycles": 2)", 0.8), kBlue);
  EXPECT_EQ(frameAt(R"("blendFrames": false, "animate": "rate", "frameRate": 10, "frames": 3)", 0.45), kGreen);
  EXPECT_EQ(frameAt(R"("animate": "none", "startFrame": 2)", 0.9), kBlue);
  EXPECT_THAT(frameAt(R"("blendFrames": true)", 0.5), IsNear(Rgb{0, 128, 128}));
  EXPECT_THAT(frameAt(R"("animate": "rate", "frameRate": 5)", 0.75), IsNear(Rgb{255, 64, 64}));
}

TEST_F(Sprites, StartOnRandomFrames) {
  const Shot shot =
      shoot(one(corners(R"("flipbook": [2, 2], "randomStart": true, "animate": "none")"), R"("size": 0.3)",
                R"("spawners": [{"type": "burst", "count": 60}], "shape": {"type": "box", "size": [3, 3, 1]})"));
  std::set<Rgb> colors;
  for (int i = 0; i < kSide * kSide; ++i) colors.insert(shot.pixel(i, 0));
  EXPECT_EQ(colors, (std::set{kBlack, kRed, kGreen, kBlue, kWhite}));
}

TEST_F(Sprites, ScrollAndRepeatTheirTexture) {
  const std::string scrolling = one(corners(R"("pixelated": true, "uvScroll": [1, 0])"));
  EXPECT_EQ(shoot(scrolling, 0.5).at(-0.25F, 0.25F), kGreen);
  EXPECT_EQ(shoot(scrolling, 0.5).at(0.25F, 0.25F), kRed);
  const Shot tiled = shoot(one(corners(R"("pixelated": true, "uvScale": [2, 1], "uvOffset": [0, 0.5])")));
  EXPECT_EQ(tiled.at(0.1F, 0.25F), kBlue);
  EXPECT_EQ(tiled.at(0.35F, 0.25F), kWhite);
}

TEST_F(Sprites, ErodeFromTheFaintestPartsOrByAMap) {
  addImage("fade.tga", {{0xffffff33, 0xffffffcc}});
  const Shot own = shoot(one(square(R"("texture": "fade.tga", "pixelated": true, "erosion": 0.5)")));
  EXPECT_EQ(own.at(-0.25F, 0), kBlack);
  EXPECT_THAT(own.at(0.25F, 0), IsNear(Rgb{204, 204, 204}));

  const std::string mapped = one(square(
      R"("erosionMap": "ramp.tga", "pixelated": true, "erosionSoftness": 0, "erosion": {"curve": [[0, 0], [0.8, 1]]})"));
  EXPECT_EQ(shoot(mapped, 0).litPixels(), 256);
  EXPECT_THAT(shoot(mapped, 0.4).box(), ElementsAre(0, -0.5, 0.5, 0.5));
  EXPECT_EQ(shoot(mapped, 0.9).litPixels(), 0);
}

TEST_F(Sprites, MapBrightnessToAGradient) {
  const Shot shot = shoot(one(square(
      R"("texture": "ramp.tga", "pixelated": true, "gradientMap": {"gradient": [[0, "#0000ff"], [1, [1, 0, 0]]]})")));
  EXPECT_THAT(shot.at(-0.4F, 0), IsNear(kBlue));
  EXPECT_THAT(shot.at(-0.1F, 0), IsNear(Rgb{85, 0, 170}));
  EXPECT_THAT(shot.at(0.4F, 0), IsNear(kRed));
}

TEST_F(Sprites, AreLitFromTheSunsSideAndByPointLights) {
  const std::string smoke = one(square(R"("lighting": 1)"));
  options.lighting = {.toSun = {1, 0, 0}, .sun = {1, 0, 0}, .ambient = {0, 0.2F, 0}};
  const Shot shot = shoot(smoke);
  EXPECT_GT(shot.at(0.4F, 0)[0], 200);
  EXPECT_LT(shot.at(-0.45F, 0)[0], 55);
  EXPECT_NEAR(shot.at(0, 0)[1], 51, 1);

  // Half way to its radius, (1 - 1/4)² of it is left.
  const std::string lamp = one(R"("type": "light", "radius": 2, "offset": [0, 0, 1])", R"("color": [0, 0, 1])");
  EXPECT_NEAR(shoot({smoke, lamp}).at(0, 0)[2], 143, 3);
  EXPECT_EQ(shoot({one(square(), R"("color": "#000000")"), lamp}).litPixels(), 0);
}

TEST_F(Sprites, RunADesignersSnippetWithValuesForEachParticle) {
  const Shot shot = shoot(one(square(R"glsl("shader": "color.rgb = vec3(custom.y, life, step(1.0, position.x));",
                                            "custom": {"expr": "vec2(0, age * 0.4)"})glsl"),
                              R"("lifetime": 2.5)", R"("position": [1, 0, 0])"),
                          2);
  EXPECT_THAT(shot.at(0.75F, 0), IsNear(Rgb{204, 204, 0}));
  EXPECT_THAT(shot.at(1.25F, 0), IsNear(Rgb{204, 204, 255}));
  EXPECT_TRUE(renderer().diagnostics().empty());
}

TEST_F(Sprites, ReportASnippetThatDoesNotCompileAndTurnMagenta) {
  EXPECT_EQ(shoot(one(square(R"("shader": "color.r = 1.0;\ncolor = colour;")"))).at(0, 0), (Rgb{255, 0, 255}));
  ASSERT_EQ(renderer().diagnostics().size(), 1U);
  const Diagnostic problem = renderer().diagnostics()[0];
  EXPECT_EQ(problem.pointer, "/emitters/0/renderers/0/shader");
  EXPECT_THAT(problem.cause, HasSubstr("colour"));
  EXPECT_THAT(problem.cause, testing::ContainsRegex("0[:(]2")) << "the snippet's own line";
}

TEST_F(Sprites, ShowAPlaceholderForAMissingTextureUntilItIsReloaded) {
  const std::string emitter = one(square(R"("texture": "art/late.tga")"));
  EXPECT_GT(shoot(emitter).litPixels(), 100);
  ASSERT_EQ(renderer().diagnostics().size(), 1U);
  EXPECT_THAT(renderer().diagnostics()[0].message(), HasSubstr("art/late.tga"));
  EXPECT_THAT(checkAssets(load({emitter})),
              ElementsAre(testing::Field(&Diagnostic::pointer, "/emitters/0/renderers/0/texture")));

  addImage("art/late.tga", {{0x00ff00ff}});
  renderer().reload("art/late.tga");
  EXPECT_EQ(shoot(emitter).at(0, 0), kGreen);
  EXPECT_TRUE(renderer().diagnostics().empty());
}

TEST_F(Sprites, ShowAPlaceholderInMagentaWhateverTheirColour) {
  for (const std::string& renderer :
       {square(R"("texture": "gone.png")"), square(R"("texture": "gone.png", "blend": "additive", "erosion": 0.1)"),
        square(R"("normalMap": "gone.png")"), std::string(R"("type": "mesh", "mesh": "gone.obj", "lighting": 0)")}) {
    const Shot white = shoot(one(renderer));
    EXPECT_EQ(white.at(0.2F, 0.2F)[1], 0) << renderer;
    EXPECT_EQ(white.litPixels(), 256) << renderer;
    EXPECT_EQ(shoot(one(renderer, R"("color": [0, 1, 0])")).differences(white), 0) << renderer;
  }
}

TEST_F(Sprites, KeepTheirTexturesWhenALargeOneJoinsThem) {
  const std::string small = one(corners(R"("pixelated": true)"));
  const Shot before = shoot(small);
  addImage("wide.tga", std::vector(5, std::vector<std::uint32_t>(5000, 0x00ff00ff)));
  const Shot after = shoot({small, one(square(R"("texture": "wide.tga")"), "", R"("position": [1.5, 0, 0])")});
  EXPECT_EQ(after.differences(before), 256);
  EXPECT_EQ(after.at(1.97F, -0.5F), kGreen);
  EXPECT_EQ(after.stats.drawCalls, 1U);
}

}  // namespace
}  // namespace motes::test
