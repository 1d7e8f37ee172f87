// What each of a material's slots does to the pixels.
#include "gl/material_canvas.h"

namespace motes::test {
namespace {

using testing::ElementsAre;
using Slots = MaterialCanvas;

constexpr Rgb kGrey{128, 128, 128};
constexpr const char* kBall = R"("type": "mesh", "mesh": "builtin:sphere", "lighting": 0, )";

/// A level band, two metres wide, across the whole picture.
std::string band(const std::string& renderer) {
  return one(
      renderer, R"("size": 2, "lifetime": 1e6)",
      R"("spawners": [{"type": "burst", "count": 2}], "shape": {"type": "points", "points": [[-2, 0, 0], [2, 0, 0]]})");
}

TEST_F(Slots, AMaskTakesAlphaByItsAlphaAndItsBrightness) {
  const Shot cut = shoot(full(R"("texture": "halves.tga", "uvScroll": [0.5, 0], "mask": {"texture": "left.tga"})"), 1);
  EXPECT_EQ(cut.at(-1, 0), kBlue) << "the picture has scrolled, and the mask hasn't";
  EXPECT_EQ(cut.at(1, 0), kBlack);
  EXPECT_THAT(shoot(full(R"("mask": "ramp.tga")")).at(-0.5F, 0), IsNear(Rgb{85, 85, 85}));
}

TEST_F(Slots, ASlotScrollsAndWrapsOnItsOwn) {
  const std::string scrolling = R"("mask": {"texture": "left.tga", "uvScroll": [0.25, 0])";
  EXPECT_THAT(shoot(full(scrolling + "}"), 2).box(), ElementsAre(0, -2, 2, 2));
  EXPECT_EQ(shoot(full(scrolling + R"(, "wrap": "clamp"})"), 2).litPixels(), 0);
  EXPECT_EQ(shoot(full(R"("texture": "halves.tga", "uvScale": [2, 1], "wrap": "clamp")")).at(0.5F, 0), kBlue);
}

TEST_F(Slots, ScrollingIsAsExactAfterAWeek) {
  const std::string mask = R"("mask": {"texture": "left.tga", "uvScroll": [7.3, 0]})";
  const std::string slow = R"("stepRate": 1, )";
  for (const std::string& emitter :
       {full(mask, R"("lifetime": 1e6)"), band(square(R"("type": "ribbon", "pixelated": true, )" + mask))}) {
    const Shot early = shootWith(slow, emitter, 10.02);
    EXPECT_GT(early.litPixels(), 900);
    EXPECT_EQ(shootWith(slow, emitter, 604800.02).differences(early), 0);
  }
}

TEST_F(Slots, ASecondLayerHasBlendModes) {
  const auto blended = [&](const std::string& blend) {
    return shoot(
               full(
                   R"("texture": "halves.tga", "secondLayer": {"texture": "builtin:square", "tint": [0.5, 1, 0], "amount": 0.8, "blend": ")" +
                   blend + "\"}"))
        .at(-1, 0);
  };
  EXPECT_THAT(blended("multiply"), IsNear(Rgb{153, 0, 0}));
  EXPECT_THAT(blended("add"), IsNear(Rgb{255, 204, 0}));
  EXPECT_THAT(blended("subtract"), IsNear(Rgb{153, 0, 0}));
  EXPECT_THAT(blended("screen"), IsNear(Rgb{255, 204, 0}));
  EXPECT_THAT(blended("alpha"), IsNear(Rgb{153, 204, 0}));
}

TEST_F(Slots, DistortionShiftsThePictureAndNotTheMask) {
  const std::string warp = R"("uvDistortion": {"texture": "right.tga", "strength": 0.25}, )";
  EXPECT_THAT(shoot(full(warp + R"("texture": "left.tga")")).box(), ElementsAre(-2, -2, -1, 2));
  EXPECT_THAT(shoot(full(warp + R"("mask": "left.tga")")).box(), ElementsAre(-2, -2, 0, 2));
}

TEST_F(Slots, AFlowMapCarriesThePictureAndFadesBack) {
  const std::string flowing =
      full(R"("texture": "left.tga", "flowMap": {"texture": "right.tga", "strength": 0.5, "speed": 1})");
  EXPECT_THAT(shoot(flowing, 0.5).box(), ElementsAre(-2, -2, 0, 2));
  const Shot later = shoot(flowing, 0.625);
  EXPECT_THAT(later.at(0.1F, 0), IsNear(Rgb{191, 191, 191})) << "the stronger copy has moved right";
  EXPECT_EQ(later.at(0.3F, 0), kBlack);
}

TEST_F(Slots, MotionVectorsSlideOneFrameIntoTheNext) {
  constexpr std::uint32_t kOn = 0xffffffff, kOff = 0x000000ff;
  addImage("steps.tga", {{kOn, kOff, kOff, kOff, kOff, kOff, kOn, kOff}});
  addImage("motion.tga", {{0xff8080ff, 0xff8080ff}});
  const std::string sheet = R"("texture": "steps.tga", "flipbook": [2, 1])";
  EXPECT_THAT(shoot(full(sheet), 5).at(-1.5F, 0), IsNear(kGrey));
  const Shot slid = shoot(full(sheet + R"(, "motionVectors": {"texture": "motion.tga", "strength": 0.5})"), 5);
  EXPECT_THAT(slid.at(-0.5F, 0), IsNear(kWhite));
  EXPECT_EQ(slid.at(0.5F, 0), kBlack);
}

TEST_F(Slots, BuiltinSheetsGoWithThePictureThatTheyMatch) {
  const auto pathsOf = [&](const std::string& renderer) {
    std::vector<std::string> paths;
    const DrawList list = listOf(one(square(renderer)));
    for (const MaterialTexture& texture : list.materials()[0]->textures) paths.push_back(texture.path);
    return paths;
  };
  EXPECT_THAT(pathsOf(R"("texture": "builtin:smoke")"), ElementsAre("builtin:smoke"));
  EXPECT_THAT(pathsOf(R"("texture": "builtin:fire", "motionVectors": {})"),
              ElementsAre("builtin:fire-long", "builtin:fire-motion"));
  EXPECT_THAT(pathsOf(R"("texture": "builtin:smoke", "sixWay": {})"),
              ElementsAre("builtin:smoke-long", "builtin:smoke-light-a", "builtin:smoke-light-b"));
  EXPECT_THAT(pathsOf(R"("texture": "builtin:fire", "sixWay": {})"),
              ElementsAre("builtin:fire-long", "builtin:fire-light-a", "builtin:fire-light-b"));
  EXPECT_THAT(pathsOf(R"("texture": "builtin:smoke", "motionVectors": "right.tga")"),
              ElementsAre("builtin:smoke", "right.tga"));
}

TEST_F(Slots, BuiltinSheetsAreLeftOutWithAPictureThatTheyDoNotMatch) {
  const std::string picture = R"("texture": "builtin:flame")";
  for (const std::string slot : {"sixWay", "motionVectors"}) {
    const std::string emitter = full(std::string(picture).append(", \"").append(slot).append("\": {}"));
    const Effect effect = effectWith("", emitter);
    ASSERT_EQ(effect.warnings().size(), 1U);
    EXPECT_THAT(effect.warnings()[0].message(), testing::HasSubstr("/emitters/0/renderers/0/" + slot));
    EXPECT_EQ(shootWith("", emitter, 1).differences(shoot(full(picture), 1)), 0);
  }
}

TEST_F(Slots, SixWayFireKeepsItsFlamesAndLightsItsSoot) {
  addImage("ember.tga", {{0xff0000ff, 0x101010ff}});
  const std::string own = R"("texture": "ember.tga",
      "sixWay": {"positive": "builtin:square", "negative": "builtin:square", "color": [0, 0.4, 0], "glowAbove": 0.1})";
  options.lighting = {.sun = {0, 0, 0}, .ambient = {1, 1, 1}};
  const Shot day = shoot(full(own));
  EXPECT_THAT(day.at(-1, 0), IsNear(kRed));
  EXPECT_THAT(day.at(1, 0), IsNear(Rgb{0, 102, 0}));
  options.lighting.ambient = {0, 0, 0};
  const Shot night = shoot(full(own));
  EXPECT_THAT(night.at(-1, 0), IsNear(kRed));
  EXPECT_EQ(night.at(1, 0), kBlack);

  const Rgb flame = shoot(full(R"("texture": "builtin:fire-long")"), 2).at(0, 0);
  EXPECT_GT(flame[0], flame[2] + 100);
  EXPECT_THAT(shoot(full(R"("texture": "builtin:fire", "sixWay": {})"), 2).at(0, 0), IsNear(flame));
}

TEST_F(Slots, ErosionHasAGlowingEdgeAndCoordinatesOfItsOwn) {
  const std::string edge = R"("erosionSoftness": 0, "erosionEdge": {"color": [0, 1, 0], "width": 0.2}, )";
  const Shot eaten = shoot(full(edge + R"("erosion": 0.3333, "erosionMap": "ramp.tga")"));
  EXPECT_EQ(eaten.at(-1.5F, 0), kBlack);
  EXPECT_EQ(eaten.at(0.5F, 0), kWhite);
  EXPECT_THAT(shoot(full(edge + R"("erosion": 0.2333, "erosionMap": "ramp.tga")")).at(-0.5F, 0),
              IsNear(Rgb{128, 255, 128}));
  EXPECT_THAT(
      shoot(full(edge + R"("erosion": 0.2, "erosionMap": {"texture": "ramp.tga", "uvOffset": [0.25, 0]})")).box(),
      ElementsAre(-2, -2, 1, 2));
}

TEST_F(Slots, RimAndFalloffFollowTheAngleOfView) {
  const std::string dark = R"("size": 4, "color": [0, 0, 0])", rim = R"("rim": {"color": [0, 1, 0], "power": 1})";
  // At 0.8 of the radius, a ball faces the camera by 0.6.
  for (const std::string& shape : {std::string(kBall), square() + ", "}) {
    const Shot glowing = shoot(one(shape + rim, dark));
    EXPECT_THAT(glowing.at(0, 0), IsNear(kBlack));
    EXPECT_NEAR(glowing.at(1.57F, 0)[1], 102, 6);
  }
  const Shot soft =
      shoot(one(std::string(kBall) + R"("blend": "additive", "doubleSided": false, "falloff": {})", R"("size": 4)"));
  EXPECT_THAT(soft.at(0, 0), IsNear(kWhite));
  EXPECT_NEAR(soft.at(1.57F, 0)[1], 153, 6);

  const Shot tube = shoot(band(R"("type": "tube", "tint": [0, 0, 0], )" + rim));
  EXPECT_THAT(tube.at(0, 0), IsNear(kBlack));
  EXPECT_NEAR(tube.at(0, 0.76F)[1], 96, 4);
  EXPECT_NEAR(tube.at(0, -0.8F)[1], 96, 4);
}

TEST_F(Slots, ATubeHasAHighlightIfAsked) {
  options.lighting = {.toSun = {0, 0, 1}, .sun = {1, 1, 1}, .ambient = {0, 0, 0}};
  const std::string tube = R"("type": "tube", "tint": [0, 0, 0])";
  EXPECT_EQ(shoot(band(tube)).litPixels(), 0);
  const Shot wet = shoot(band(tube + R"(, "highlight": {})"));
  EXPECT_GT(wet.at(0, 0)[0], 200);
  EXPECT_LT(wet.at(0, 0.7F)[0], 10);
}

TEST_F(Slots, SixWaySmokeShowsTheSideThatIsLit) {
  addImage("a.tga", {{0xffcc99ff}});
  addImage("b.tga", {{0x663300ff}});
  const std::string smoke = R"("sixWay": {"positive": "a.tga", "negative": "b.tga"})";
  const auto under = [&](Vec3 toSun, const std::string& initial = R"("rotation": 0)") {
    options.lighting = {.toSun = toSun, .sun = {1, 1, 1}, .ambient = {0, 0, 0}};
    return shoot(full(smoke, initial)).at(1, 1)[0];
  };
  const std::array<Vec3, 6> sides{{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}}};
  for (int i = 0; i < 6; ++i) EXPECT_NEAR(under(sides[i]), 255 - 51 * i, 3) << i;
  EXPECT_NEAR(under({0, 1, 0}, R"("rotation": 90)"), 255, 3) << "its right is then up";
}

TEST_F(Slots, CameraFadeIsLinearInDistance) {
  const std::string fading = full(R"("cameraFade": [1, 3])");
  for (const auto& [distance, level] : {std::pair{0.9F, 0}, {2.F, 128}, {3.1F, 255}}) {
    camera = Camera::perspective({.eye = {0, 0, distance}}, 45, 1);
    EXPECT_NEAR(shoot(fading).at(0, 0)[0], level, 3);
  }
}

TEST_F(Slots, PolarCoordinatesGoClockwiseAndOutwards) {
  const Shot round = shoot(full(R"("texture": "halves.tga", "coordinates": "polar")"));
  EXPECT_EQ(round.at(1, 1), kRed);
  EXPECT_EQ(round.at(1, -1), kRed);
  EXPECT_EQ(round.at(-1, 1), kBlue);
  addImage("inner.tga", {{0xffffffff}, {0xffffff00}});
  EXPECT_THAT(shoot(full(R"("mask": {"texture": "inner.tga", "coordinates": "polar", "wrap": "clamp"})")).at(0.8F, 0),
              IsNear(kWhite));
  EXPECT_EQ(shoot(full(R"("mask": {"texture": "inner.tga", "coordinates": "polar", "wrap": "clamp"})")).at(0, 1.2F),
            kBlack);
}

TEST_F(Slots, VertexOffsetMovesVerticesAndWidensTheBounds) {
  const std::string swollen =
      one(std::string(kBall) + R"("vertexOffset": {"texture": "builtin:square", "distance": 0.5})");
  EXPECT_THAT(shoot(swollen).box(), ElementsAre(-1, -1, 1, 1));
  World world;
  const Handle handle = world.play(load({swollen}), {.scale = {2, 2, 2}});
  world.update(0);
  EXPECT_THAT(shoot(world).box(), ElementsAre(-2, -2, 2, 2));
  EXPECT_NEAR(world.bounds(handle).value_or(Bounds{}).max.x, 2, 0.01);
  const std::string leaning =
      R"j("vertexOffset": {"texture": "", "distance": 1, "direction": [1, 0, 0], "amount": {"expr": "1 - uv.y"}})j";
  const Shot sheared = shoot(one(square(leaning)));
  EXPECT_EQ(sheared.at(1.2F, 0.4F), kWhite);
  EXPECT_EQ(sheared.at(1.2F, -0.4F), kBlack);
}

TEST_F(Slots, AMissingTextureIsMagentaAndNamed) {
  EXPECT_THAT(shoot(full(R"("mask": {"texture": "gone.png"})")).at(0, 0), IsNear(Rgb{255, 0, 255}));
  ASSERT_EQ(renderer().diagnostics().size(), 1U);
  EXPECT_EQ(renderer().diagnostics()[0].pointer, "/emitters/0/renderers/0/mask/texture");
  const std::vector<Diagnostic> found =
      checkAssets(load({full(R"("rim": {}, "flowMap": "a.png", "textures": {"b": "b.png"})")}));
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[1].pointer, "/emitters/0/renderers/0/textures/b");
}

}  // namespace
}  // namespace motes::test
