// Trails, ribbons and meshes.
#include "gl/canvas.h"

namespace motes::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

auto isBox(float left, float bottom, float right, float top) {
  return Pointwise(FloatNear(0.07F), {left, bottom, right, top});
}

using Trails = Canvas;

std::string comet(const std::string& trail, const std::string& lifetime = "9") {
  return one(square(R"("type": "trail", )" + trail), R"("size": 0.5, "velocity": [1, 0, 0], "lifetime": )" + lifetime,
             R"("position": [-1, 0, 0])");
}

TEST_F(Trails, RunFromTheParticleBackOverTheirLifetime) {
  EXPECT_THAT(shoot(comet(R"("lifetime": 1)"), 0.5).box(), ElementsAre(-1, -0.25, -0.5, 0.25));
  // Both ends move smoothly, however far apart the points are.
  for (const float time : {1.5F, 1.625F, 1.75F, 1.875F}) {
    EXPECT_THAT(shoot(comet(R"("lifetime": 1, "interval": 0.4)"), time).box(),
                ElementsAre(time - 2, -0.25, time - 1, 0.25));
  }
}

TEST_F(Trails, OutliveTheirParticle) {
  EXPECT_THAT(shoot(comet(R"("lifetime": 1)", "2"), 2.5).box(), ElementsAre(0.5, -0.25, 1, 0.25));
  EXPECT_EQ(shoot(comet(R"("lifetime": 1)", "2"), 3.01).litPixels(), 0);
}

TEST_F(Trails, ChangeWidthAndColourAlongTheirLength) {
  const Shot shot = shoot(comet(R"("lifetime": 2, "width": {"curve": [[0, 4], [1, 0]]},
                                   "tint": {"gradient": [[0, [1, 0, 0]], [1, [0, 0, 1]]]})"),
                          2);
  EXPECT_THAT(shot.at(0.5F, 0.6F), IsNear(Rgb{195, 0, 60}));
  EXPECT_THAT(shot.at(-0.5F, 0), IsNear(Rgb{68, 0, 187}));
  EXPECT_EQ(shot.at(-0.5F, 0.3F), kBlack);
}

TEST_F(Trails, StretchOrTileTheirTexture) {
  addImage("pair.tga", {{0xff0000ff, 0x00ff00ff}});
  const std::string textured = R"("lifetime": 2, "texture": "pair.tga", "pixelated": true)";
  const Shot stretched = shoot(comet(textured), 2), tiled = shoot(comet(textured + R"(, "mapping": "tile")"), 2);
  EXPECT_THAT((std::array{stretched.at(0.75F, 0), stretched.at(0.25F, 0), stretched.at(-0.25F, 0)}),
              ElementsAre(kRed, kRed, kGreen));
  EXPECT_THAT((std::array{tiled.at(0.75F, 0), tiled.at(0.25F, 0), tiled.at(-0.25F, 0)}),
              ElementsAre(kRed, kGreen, kRed));
}

TEST_F(Trails, NeverJoinTwoParticles) {
  const Shot shot =
      shoot(one(square(R"("type": "trail", "lifetime": 2)"), R"("size": 0.25, "velocity": [1, 0, 0], "lifetime": 2)",
                R"("spawners": [{"type": "burst", "count": 2}],
                                 "shape": {"type": "points", "points": [[0, 1, 0], [0, -1, 0]]})"),
            1);
  EXPECT_EQ(shot.litPixels(), 2 * 16 * 4);
}

TEST_F(Trails, AreDrawnWhileTheirEmitterIsOffScreen) {
  World world;
  const Handle handle =
      world.play(load({one(square(R"("type": "trail", "lifetime": 5)"), R"("lifetime": 9)", R"("space": "local")")}));
  for (int frame = 1; frame <= 60; ++frame) {
    world.move(handle, {.position = {static_cast<float>(frame), 0, 0}});
    world.update(1.0 / 60);
  }
  EXPECT_THAT(shoot(world).box(), ElementsAre(0, -0.5, 2, 0.5));
}

class Ribbons : public Canvas {
 protected:
  Shot through(const std::string& points, int count, const std::string& more) {
    return shoot(one(square(R"("type": "ribbon", )" + more), R"("size": 0.5, "color": [1, 1, 1, 0.4])",
                     R"("spawners": [{"type": "burst", "count": )" + std::to_string(count) +
                         R"(}], "shape": {"type": "points", "points": [)" + points + "]}"));
  }
};

TEST_F(Ribbons, MitreACornerWithNoGapAndNoOverlap) {
  const Shot shot = through("[-1, 0, 0], [1, 0, 0], [1, 1.5, 0]", 3, R"("smoothing": 0)");
  EXPECT_THAT(shot.box(), ElementsAre(-1, -0.25, 1.25, 1.5));
  EXPECT_EQ(shot.litPixels(), 3.5 * 0.5 * 256);
  for (int i = 0; i < kSide * kSide; ++i) ASSERT_THAT(shot.pixel(i, 0)[0], testing::AnyOf(0, 102));
}

TEST_F(Ribbons, KeepTheirWidthAtAHairpinAndAtRepeatedPoints) {
  const Shot shot = through("[-1, 0, 0], [1, 0, 0], [1, 0, 0], [-1, 0.01, 0]", 4, R"("smoothing": 0)");
  EXPECT_THAT(shot.box(), isBox(-1, -0.25, 1, 0.25));
  for (const float x : {-0.9F, -0.5F, 0.0F, 0.5F, 0.9F})
    EXPECT_THAT(shot.at(x, 0.15F), IsNear(Rgb{163, 163, 163})) << x;
}

TEST_F(Ribbons, CurveThroughTheirPointsWhenSmoothed) {
  // Between two corners of a square, the curve bulges out by an eighth of the side.
  const std::string corners = "[-1, -1, 0], [-1, 1, 0], [1, 1, 0], [1, -1, 0]";
  EXPECT_NEAR(through(corners, 4, R"("smoothing": 0, "width": 0.25)").box()[3], 1.0625, 0.01);
  EXPECT_NEAR(through(corners, 4, R"("smoothing": 7, "width": 0.25)").box()[3], 1.3125, 0.01);
}

TEST_F(Ribbons, BreakAtAGap) {
  const std::string line = "[-2, 0, 0], [-1, 0, 0], [0.5, 0, 0], [1, 0, 0]";
  EXPECT_EQ(through(line, 4, R"("maxGap": 2)").litPixels(), 48 * 8);
  EXPECT_EQ(through(line, 4, R"("maxGap": 1.2)").litPixels(), 24 * 8);
}

TEST_F(Ribbons, DealParticlesToStrandsAndSpanAnAxis) {
  const Shot two = through("[-1, 1, 0], [-1, -1, 0], [1, 1, 0], [1, -1, 0]", 4, R"("strands": 2)");
  EXPECT_EQ(two.litPixels(), 2 * 32 * 8);
  EXPECT_EQ(through("[-1, 0, 0], [1, 0, 0]", 2, R"("facing": "axis", "axis": [0, 0, 1])").litPixels(), 0);
  EXPECT_EQ(through("[-1, 0, 0], [1, 0, 0]", 2, R"("facing": "axis", "axis": [0, 3, 0])").litPixels(), 32 * 8);
}

class Meshes : public Canvas {
 protected:
  void SetUp() override {
    Canvas::SetUp();
    options.lighting = {.toSun = {0, 0, 1}, .sun = {0.5F, 0, 0}, .ambient = {0, 0.8F, 0}};
  }

  static std::string mesh(const std::string& name, const std::string& more) {
    return R"("type": "mesh", "mesh": ")" + name + "\", " + more;
  }
  static std::string unlit(const std::string& name, const std::string& more = R"("scale": 1)") {
    return mesh(name, R"("lighting": 0, )" + more);
  }
};

TEST_F(Meshes, TakeTheirSizeOrientationAndPivot) {
  const std::string plank = R"("scale": [2, 0.5, 1])";
  EXPECT_THAT(shoot(one(unlit("builtin:cube"), plank)).box(), ElementsAre(-1, -0.25, 1, 0.25));
  EXPECT_THAT(
      shoot(one(unlit("builtin:cube", R"("pivot": [-0.5, 0, 0])"), plank + R"(, "orientation": [0, 0, 90])")).box(),
      ElementsAre(-0.25, 0, 0.25, 2));
}

TEST_F(Meshes, FaceTheirVelocityOrTheCamera) {
  const Shot cone = shoot(one(unlit("builtin:cone", R"("facing": "velocity")"), R"("size": 2, "velocity": [1, 0, 0])"));
  EXPECT_EQ(cone.at(-0.8F, 0.7F), kWhite);
  EXPECT_EQ(cone.at(0.8F, 0.7F), kBlack);
  camera = Camera::orthographic({.eye = {5, 0, 0}}, 4, 1);
  EXPECT_EQ(shoot(one(unlit("builtin:quad"))).litPixels(), 0);
  EXPECT_EQ(shoot(one(unlit("builtin:quad", R"("facing": "camera")"))).litPixels(), 256);
}

TEST_F(Meshes, HideTheirBacksIfAsked) {
  const std::string sheet = unlit("builtin:quad", R"("doubleSided": false)");
  EXPECT_EQ(shoot(one(sheet, R"("scale": [-1, 1, 1])")).litPixels(), 256);
  EXPECT_EQ(shoot(one(sheet, R"("orientation": [0, 180, 0])")).litPixels(), 0);
  EXPECT_EQ(shoot(one(unlit("builtin:quad"), R"("orientation": [0, 180, 0])")).litPixels(), 256);
}

TEST_F(Meshes, ComeFromFilesOrShowAPlaceholder) {
  files()["wedge.obj"] = "v 0 0 0\nv 1.5 0 0\nv 0 1 0\nf 1 2 3\n";
  const Shot wedge = shoot(one(unlit("wedge.obj")));
  EXPECT_EQ(wedge.at(0.3F, 0.3F), kWhite);
  EXPECT_NEAR(wedge.litPixels(), 0.75 * 256, 4);
  EXPECT_EQ(shoot(one(unlit("gone.glb"))).at(0, 0), (Rgb{255, 0, 255}));
  ASSERT_EQ(renderer().diagnostics().size(), 1U);
  EXPECT_THAT(renderer().diagnostics()[0].message(), testing::HasSubstr("gone.glb"));
}

TEST_F(Meshes, AreLitByTheCosineAndTakeTheirMaps) {
  const auto middle = [&](const std::string& more, const std::string& initial = "") {
    return shoot(one(mesh("builtin:quad", more), initial)).at(0, 0);
  };
  EXPECT_THAT(middle(R"("roughness": 1)"), IsNear(Rgb{129, 204, 0}));
  EXPECT_THAT(middle(R"("roughness": 1)", R"("orientation": [0, 60, 0])"), IsNear(Rgb{64, 204, 0}));

  addImage("half.tga", {{0x808080ff}});
  EXPECT_THAT(middle(R"("roughness": 1, "occlusionMap": "half.tga")"), IsNear(Rgb{129, 102, 0}));
  // A roughness of a half peaks at 0.01 / 0.5⁴ of the light.
  EXPECT_THAT(middle(R"("roughness": 1, "roughnessMap": "half.tga")"), IsNear(Rgb{148, 204, 0}));

  // The normal (0.6, 0.8, 0) in the texture's right and up.
  addImage("tilted.tga", {{0xcce680ff}});
  options.lighting.toSun = {1, 0, 0};
  EXPECT_NEAR(middle(R"("roughness": 1, "normalMap": "tilted.tga")")[0], 77, 3);
  options.lighting.toSun = {0, 1, 0};
  EXPECT_NEAR(middle(R"("roughness": 1, "normalMap": "tilted.tga")")[0], 103, 3);
}

TEST_F(Meshes, AreInstancedAndSortAmongSprites) {
  const Shot many = shoot(one(unlit("builtin:rock"), R"("size": 0.2)",
                              R"("spawners": [{"type": "burst", "count": 500}], "shape": {"type": "sphere"})"));
  EXPECT_EQ(many.stats.meshes, 500U);
  EXPECT_EQ(many.stats.drawCalls, 1U);

  const std::string glass = one(unlit("builtin:quad", R"("blend": "alpha")"), R"("color": [0, 1, 0, 0.5])");
  const std::string front = one(square(), R"("color": [1, 0, 0, 0.5])", R"("position": [0, 0, 1])");
  const std::string back = one(square(), R"("color": [0, 0, 1])", R"("position": [0, 0, -1])");
  EXPECT_THAT(shoot({front, glass, back}).at(0, 0), IsNear(Rgb{128, 64, 64}));
}

}  // namespace
}  // namespace motes::test
