// Gradient and texture parameters, and the hue shift.
#include <cmath>

#include "gl/material_canvas.h"
#include "motes/assets.h"

namespace motes::test {
namespace {

using testing::HasSubstr;

constexpr const char* kParameters = R"("parameters": {
    "colors": {"type": "gradient", "default": {"gradient": [[0, "#ff0000"], [1, "#0000ff"]]}},
    "skin": {"type": "texture", "default": "green.tga"}, "turn": {"type": "float"},
    "dark": {"type": "color", "default": [1, 0, 0]}, "middle": {"type": "color"}, "light": {"type": "color", "default": [0, 0, 1]}}, )";

class Restyling : public MaterialCanvas {
 protected:
  /// Plays the emitter on the left as it is, and on the right with one parameter set.
  Shot shootPair(const std::string& emitter, std::string_view parameter, const ParameterValue& value,
                 double seconds = 0) {
    const Effect effect = effectWith(kParameters, emitter);
    World world;
    world.play(effect, {.position = {-1, 0, 0}});
    EXPECT_TRUE(world.setParameter(world.play(effect, {.position = {1, 0, 0}}), parameter, value));
    world.update(seconds);
    return shoot(world);
  }

  const Gradient greenToWhite{{{0, {0, 1, 0, 1}}, {0.5F, {0, 1, 0, 1}}, {1, {1, 1, 1, 1}}}};
};

TEST_F(Restyling, AGradientIsAColourOverLife) {
  const Shot shot = shootPair(one(square(), "", R"("modules": [{"type": "color", "value": {"param": "colors"}}])"),
                              "colors", greenToWhite, 0.75);
  EXPECT_THAT(shot.at(-1, 0), IsNear(Rgb{64, 0, 191}));
  EXPECT_THAT(shot.at(1, 0), IsNear(Rgb{128, 255, 128}));
}

TEST_F(Restyling, AGradientIsAGradientMapInOneDrawCall) {
  const Shot shot =
      shootPair(one(square(R"("texture": "ramp.tga", "pixelated": true, "gradientMap": {"param": "colors"})")),
                "colors", greenToWhite);
  EXPECT_THAT(shot.at(-1.4F, 0), IsNear(kRed));
  EXPECT_THAT(shot.at(-0.9F, 0), IsNear(Rgb{85, 0, 170}));
  EXPECT_THAT(shot.at(0.6F, 0), IsNear(kGreen));
  EXPECT_THAT(shot.at(1.1F, 0), IsNear(Rgb{85, 255, 85}));
  EXPECT_EQ(shot.stats.drawCalls, 1U);
}

TEST_F(Restyling, ColourParametersDriveAGradientMap) {
  for (const std::string middle : {"", R"([0.5, {"param": "middle"}], )"}) {
    const Shot shot = shootPair(
        one(square(
            R"("texture": "ramp.tga", "pixelated": true, "gradientMap": {"gradient": [[0, {"param": "dark"}], )" +
            middle + R"([1, {"param": "light"}]]})")),
        "light", Color{0, 1, 0, 1});
    EXPECT_THAT(shot.at(-0.6F, 0), IsNear(kBlue));
    EXPECT_THAT(shot.at(0.6F, 0), IsNear(kRed));
    EXPECT_THAT(shot.at(1.4F, 0), IsNear(kGreen));
  }
}

TEST_F(Restyling, ATextureIsSetForEachInstance) {
  for (const char* use : {R"("texture": {"param": "skin"})", R"("secondLayer": {"texture": {"param": "skin"}})",
                          R"j("pixelColor": {"expr": "sample(skin, uv)"})j"}) {
    const Shot shot = shootPair(one(square(use)), "skin", TexturePath{"builtin:square"});
    EXPECT_EQ(shot.at(-1, 0), kGreen) << use;
    EXPECT_EQ(shot.at(1, 0), kWhite) << use;
  }
}

TEST_F(Restyling, BothSurviveASnapshot) {
  const Effect effect =
      effectWith(kParameters, one(square(R"("texture": {"param": "skin"}, "tint": {"param": "colors"})")));
  World world, restored;
  const Handle handle = world.play(effect);
  world.setParameter(handle, "skin", TexturePath{"builtin:square"});
  world.setParameter(handle, "colors", greenToWhite);
  world.update(0.75);
  ASSERT_TRUE(restored.restore(restored.play(effect), world.snapshot(handle)));
  restored.update(0);
  EXPECT_THAT(shoot(restored).at(0, 0), IsNear(Rgb{128, 255, 128}));
}

TEST_F(Restyling, WrongValuesAreRefused) {
  World world;
  const Handle handle = world.play(effectWith(kParameters, one(square())));
  EXPECT_FALSE(world.setParameter(handle, "colors", Gradient{}));
  EXPECT_FALSE(world.setParameter(handle, "colors", Gradient{{{1, {}}, {0, {}}}}));
  EXPECT_FALSE(world.setParameter(handle, "colors", Gradient{std::vector<Gradient::Key>(9)}));
  EXPECT_FALSE(world.setParameter(handle, "skin", TexturePath{}));
  EXPECT_FALSE(world.setParameter(handle, "skin", greenToWhite));
  EXPECT_THAT(compile(kParameters, one(square(R"("texture": {"param": "dark"})"))).error().message(),
              HasSubstr(R"(is not of type "texture")"));
  EXPECT_THAT(compile(kParameters, one(square(R"("tint": {"param": "skin"})"))).error().message(),
              HasSubstr("sample(skin, uv)"));
}

double lightnessOf(Color c) {
  return 0.2104542553 * std::cbrt(0.4122214708 * c.r + 0.5363325363 * c.g + 0.0514459929 * c.b) +
         0.7936177850 * std::cbrt(0.2119034982 * c.r + 0.6806995451 * c.g + 0.1073969566 * c.b) -
         0.0040720468 * std::cbrt(0.0883024619 * c.r + 0.2817188376 * c.g + 0.6299787005 * c.b);
}

TEST_F(Restyling, AHueShiftKeepsBrightnessAndTurnsLights) {
  World world;
  world.play(effectWith(R"("hueShift": 200, )", one(R"("type": "light")", R"("color": [8, 2, 0.3])")));
  world.update(0);
  DrawList list;
  world.extract(camera, list);
  const Color turned = list.lights()[0].color;
  EXPECT_GT(turned.b, 4 * turned.r);
  EXPECT_GE(turned.r, 0);
  EXPECT_NEAR(lightnessOf(turned) / lightnessOf({8, 2, 0.3F, 1}), 1, 0.03);
}

TEST_F(Restyling, AHueShiftTurnsTexturesAndGradientMapsAsItDoesColours) {
  const std::string shift = R"("hueShift": 120, )";
  const Rgb turned = shootWith(shift, one(square(R"("tint": [0, 1, 0])"))).at(0, 0);
  EXPECT_GT(turned[2], turned[0] + 100);
  EXPECT_THAT(shootWith(shift, one(square(R"("texture": "green.tga")"))).at(0, 0), IsNear(turned));
  EXPECT_THAT(shootWith(shift, one(square(R"("gradientMap": "#00ff00")"))).at(0, 0), IsNear(turned));
  EXPECT_THAT(shootWith(shift, one(square(R"("gradientMap": [0.5, 0.5, 0.5])"))).at(0, 0), IsNear(Rgb{128, 128, 128}));
  const std::string varying = std::string(kParameters) + R"j("hueShift": {"expr": "turn + 240 * life"}, )j";
  EXPECT_THAT(shootWith(varying, one(square(R"("texture": "green.tga")"))).at(0, 0), IsNear(kGreen));
  EXPECT_THAT(shootWith(varying, one(square(R"("texture": "green.tga")")), 0.5).at(0, 0), IsNear(turned));
}

TEST_F(Restyling, OnlyGreyTexturesLeaveTheShiftToTheRecords) {
  int count = 0;
  for (const BuiltinAsset& asset : builtinImages()) {
    World world;
    world.play(effectWith(R"("hueShift": 90, )", one(square(R"("texture": ")" + std::string(asset.path) + '"'))));
    DrawList list;
    world.extract(camera, list);
    if (list.materials()[0]->program) continue;
    ++count;
    const std::vector<std::uint8_t> pixels = loadImage(std::string(asset.path))->pixels;
    bool isGrey = true;
    for (std::size_t i = 0; i < pixels.size(); i += 4)
      isGrey = isGrey && pixels[i] == pixels[i + 1] && pixels[i] == pixels[i + 2];
    EXPECT_TRUE(isGrey) << asset.path;
  }
  EXPECT_GT(count, 5);
}

}  // namespace
}  // namespace motes::test
