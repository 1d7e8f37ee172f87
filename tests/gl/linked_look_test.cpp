// Gradients, textures and hue shifts that a link gives to its file.
#include "gl/material_canvas.h"
#include "motes/assets.h"

namespace motes::test {
namespace {

using testing::HasSubstr;

const std::string kLook = R"("parameters": {
    "colors": {"type": "gradient", "default": {"gradient": [[0, "#ff0000"], [1, "#0000ff"]]}},
    "skin": {"type": "texture", "default": "own.tga"}}, )";
const std::string kPassedOn = R"("parameters": {"colors": {"param": "outer"}, "skin": {"param": "picture"}})";
const std::string kOuterLook = R"("parameters": {"glow": {"type": "color", "default": [0, 1, 0]},
    "outer": {"type": "gradient", "default": "#ffff00"}, "picture": {"type": "texture", "default": "green.tga"}}, )";

class LinkedLook : public MaterialCanvas {
 protected:
  void SetUp() override {
    MaterialCanvas::SetUp();
    addImage("base/own.tga", {{0xff0000ff}});
  }

  static void setBase(const std::string& renderer, const std::string& top = "") {
    files()["base/a.json"] =
        R"({"motes": 1, )" + kLook + top + R"("emitters": [{"name": "e", )" + one(square(renderer)) + "}]}";
  }

  static std::string linking(const std::string& file, const std::string& link, const std::string& top) {
    return R"({"motes": 1, )" + top + R"("links": [{"name": "a", "file": ")" + file + '"' +
           (link.empty() ? "" : ", " + link) + "}]}";
  }

  static Result<Effect> variant(const std::string& link, const std::string& top = "",
                                const std::string& file = "base/a.json") {
    return loadEffectFromMemory(linking(file, link, top), "variant.json", {.files = readFromMemory});
  }

  Rgb colorOf(const Result<Effect>& effect, std::string_view parameter = {}, const ParameterValue& value = {}) {
    if (!effect) throw std::runtime_error(effect.error().message());
    World world;
    const Handle handle = world.play(*effect);
    EXPECT_TRUE(parameter.empty() || world.setParameter(handle, parameter, value));
    world.update(0.25);
    return shoot(world).at(0, 0);
  }
};

TEST_F(LinkedLook, AGradientIsItsDefaultOrGivenOrPassedOn) {
  // Each reads it a quarter of the way along: for the particle, and for the pixel.
  for (const char* use :
       {R"("tint": {"param": "colors"})", R"j("pixelColor": {"expr": "sample(colors, 0.25 + uv.x / 1000)"})j"}) {
    SCOPED_TRACE(use);
    setBase(use);
    EXPECT_THAT(colorOf(variant("")), IsNear(Rgb{191, 0, 64}));
    const Result<Effect> given =
        variant(R"("parameters": {"colors": {"gradient": [[0, {"param": "glow"}], [0.5, "#0000ff"]]}})", kOuterLook);
    EXPECT_THAT(colorOf(given), IsNear(Rgb{0, 128, 128}));
    EXPECT_THAT(colorOf(given, "glow", Color{1, 0, 0, 1}), IsNear(Rgb{128, 0, 128}));
    EXPECT_THAT(colorOf(variant(kPassedOn, kOuterLook)), IsNear(Rgb{255, 255, 0}));
    EXPECT_THAT(colorOf(variant(kPassedOn, kOuterLook), "outer", Gradient{{{0, {0, 0, 1, 1}}}}), IsNear(kBlue));
  }
}

TEST_F(LinkedLook, ATextureIsRelativeToTheFileThatNamesIt) {
  setBase(R"("texture": {"param": "skin"})");
  EXPECT_EQ(colorOf(variant("")), kRed);
  const Result<Effect> given = variant(R"("parameters": {"skin": "green.tga"})");
  EXPECT_EQ(colorOf(given), kGreen);
  std::vector<std::string> assets;
  for (const AssetInfo& asset : listAssets(*given)) assets.push_back(asset.path);
  EXPECT_THAT(assets, testing::ElementsAre("base/a.json", "green.tga"));
  EXPECT_EQ(colorOf(variant(kPassedOn, kOuterLook)), kGreen);
  EXPECT_EQ(colorOf(variant(kPassedOn, kOuterLook), "picture", TexturePath{"builtin:square"}), kWhite);
}

TEST_F(LinkedLook, HueShiftsAddUpThroughLinks) {
  const std::string green = R"("texture": "../green.tga")";
  const Rgb turned = shootWith(R"("hueShift": 120, )", one(square(R"("texture": "green.tga")"))).at(0, 0);
  ASSERT_GT(turned[2], 100);
  files()["middle.json"] = linking("base/a.json", R"("hueShift": 20)", R"("hueShift": 30, )");
  for (const std::string& use : {green, std::string(R"("tint": [0, 1, 0])")}) {
    setBase(use, R"("hueShift": 10, )");
    const Result<Effect> effect =
        variant(R"("hueShift": {"param": "turn"})", R"("hueShift": 15, "parameters": {"turn": {"type": "float"}}, )",
                "middle.json");
    EXPECT_THAT(colorOf(effect, "turn", 45.F), IsNear(turned)) << use;
  }
}

TEST_F(LinkedLook, EachRunDrawsItsOwnColours) {
  setBase(R"("gradientMap": {"param": "colors"})");
  const std::string player =
      R"j("emitters": [{"name": "p", "spawners": [{"type": "burst", "count": 2}], "renderers": [],
      "initial": {"offset": {"expr": "vec3(index * 2 - 1, 0, 0)"}}, "events": [{"on": "birth", "play": "a"}]}], )j";
  const Result<Effect> effect = variant(R"("parameters": {"colors": {"min": "#ff0000", "max": "#00ff00"}})", player);
  ASSERT_TRUE(effect) << effect.error().message();
  World world;
  world.play(*effect, {.seed = 1});
  world.update(0.25);
  const Shot shot = shoot(world);
  for (const float x : {-1.F, 1.F}) EXPECT_NEAR(shot.at(x, 0)[0] + shot.at(x, 0)[1], 255, 2);
  EXPECT_NE(shot.at(-1, 0), shot.at(1, 0));
}

TEST_F(LinkedLook, WrongBindingsAreRefusedEvenIfNothingReadsThem) {
  setBase("");
  const auto errorOf = [](const std::string& bindings) {
    return variant(R"("parameters": {)" + bindings + "}", kOuterLook).error().message();
  };
  EXPECT_THAT(errorOf(R"("colors": "a.png")"), HasSubstr("is a gradient, and this is text"));
  EXPECT_THAT(errorOf(R"("colors": {"gradient": [[0, "#000000", "out"], [1, "#ffffff"]]})"), HasSubstr("no easing"));
  EXPECT_THAT(errorOf(R"("colors": {"param": "picture"})"), HasSubstr("is a texture"));
  EXPECT_THAT(errorOf(R"("skin": {"param": "glow"})"),
              testing::AllOf(HasSubstr("/links/0/parameters/skin"), HasSubstr(R"(is not of type "texture")")));
}

}  // namespace
}  // namespace motes::test
