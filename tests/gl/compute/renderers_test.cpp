// The pixels of rings, decals, liquids, facings and fixed tiles, on both back ends.
#include <cmath>

#include "gl/compute/both.h"

namespace motes::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;

auto isBox(float left, float bottom, float right, float top) {
  const auto close = [](float want) { return FloatNear(want, 0.07F); };
  return ElementsAre(close(left), close(bottom), close(right), close(top));
}

class Renderers : public Gpu {
 protected:
  /// Over `scene`, with copies of its depth and colour if there is one.
  Shot shootOver(Played& played) {
    if (scene.empty()) return shoot(played.world);
    Played behind(load(scene));
    gl::HdrFrame frame(stage::HeadlessContext::getProcAddress);
    clear();
    EXPECT_TRUE(frame.begin(background, camera));
    renderer().draw(behind.world, camera, options);
    gl::DrawOptions over = frame.captureScene();
    if (!copiesScene) over = {.target = over.target, .look = gl::Look::Minimal};
    over.lighting = options.lighting;
    const gl::DrawStats stats = renderer().draw(played.world, camera, over);
    frame.end({.bloom = 0, .toneMapping = false});
    return read(stats);
  }

  Shot onCpu(const std::vector<std::string>& emitters, double seconds = 0.1) {
    Played played(load(emitters));
    const Shot shot = shootOver(played.run(seconds));
    for (const Diagnostic& problem : renderer().diagnostics()) ADD_FAILURE() << problem.message();
    return shot;
  }

  /// The CPU's picture, once the GPU has given the same picture and bounds. ES 3.0 has only the first.
  Shot onBoth(Both& both) {
    const Shot want = shootOver(both.cpu);
    for (const Diagnostic& problem : renderer().diagnostics()) ADD_FAILURE() << problem.message();
    if (api().isEs && api().version == 30) return want;
    std::ignore = both.gpu.world.bounds(both.gpu.handle);
    both.gpu.world.synchronize();
    EXPECT_LE(shootOver(both.gpu).differences(want), 4);
    EXPECT_TRUE(both.agree());
    return want;
  }
  Shot onBoth(const std::vector<std::string>& emitters, double seconds = 0.1) {
    Both both(load(emitters));
    const Shot shot = onBoth(both.run(seconds));
    const auto got = both.gpu.world.bounds(both.gpu.handle), want = both.cpu.world.bounds(both.cpu.handle);
    EXPECT_TRUE(got && want && near(got->min, want->min, 1e-3) && near(got->max, want->max, 1e-3));
    bounds = want.value_or(Bounds{});
    return shot;
  }

  std::vector<std::string> scene;
  bool copiesScene = true;
  Bounds bounds;
};

const std::string kSolidEdges = R"("innerColor": [1, 1, 1, 1], "outerColor": [1, 1, 1, 1])";

std::string ring(const std::string& more, const std::string& initial = R"("size": 3)") {
  return one(R"("type": "ring", )" + more, initial);
}

/// An unlit cube of the scene.
std::string block(const std::string& position, const std::string& scale, const std::string& color) {
  return one(R"("type": "mesh", "lighting": 0)", R"("scale": )" + scale + R"(, "color": )" + color,
             R"("position": )" + position);
}

TEST_F(Renderers, ARingHasThreeCirclesOfColourThatAreValues) {
  const Shot shot = onBoth({ring(R"("facing": "camera", "innerRadius": 0.2, "middleRadius": 0.3,
      "outerRadius": {"expr": "0.5 + age"}, "innerColor": [1, 0, 0], "middleColor": [0, 1, 0], "outerColor": [0, 0, 1])")});
  EXPECT_THAT(shot.box(), isBox(-1.8F, -1.8F, 1.8F, 1.8F));
  EXPECT_EQ(shot.at(0.4F, 0), kBlack);
  EXPECT_GT(shot.at(0.63F, 0)[0], 190);
  EXPECT_GT(shot.at(0, 0.9F)[1], 240);
  EXPECT_GT(shot.at(-1.74F, 0)[2], 220);
}

TEST_F(Renderers, ARingsArcStartsSweepsAndFades) {
  const std::string flat = kSolidEdges + R"(, "facing": "camera", "innerRadius": 0, "arcStart": 90, )";
  EXPECT_THAT(onCpu({ring(flat + R"("arc": 90)")}).box(), isBox(-1.5F, 0, 0, 1.5F));
  EXPECT_THAT(onCpu({ring(flat + R"("arc": -90)")}).box(), isBox(0, 0, 1.5F, 1.5F));
  const Shot faded = onCpu({ring(flat + R"("arc": 270, "arcFadeIn": 90, "arcFadeOut": 60)")});
  EXPECT_NEAR(faded.at(-0.75F, 0.7F)[0], 128, 8);
  EXPECT_THAT(faded.at(-0.7F, -0.7F), IsNear(kWhite));
  EXPECT_NEAR(faded.at(0.7F, -0.75F)[0], 191, 8);
}

TEST_F(Renderers, ARingsTextureRunsRoundAndAcrossEvenToItsCentre) {
  addImage("t.tga",
           {{0xff0000ff, 0x00ff00ff, 0xff0000ff, 0x00ff00ff}, {0x0000ffff, 0xffffffff, 0x0000ffff, 0xffffffff}});
  const Shot shot = onCpu({ring(kSolidEdges + R"(, "facing": "camera", "innerRadius": 0, "texture": "t.tga",
      "pixelated": true, "segments": 6)")});
  // The texture's first quarter ends straight up, in the middle of a segment.
  EXPECT_THAT(shot.at(0.1F, 1), IsNear(kRed));
  EXPECT_THAT(shot.at(-0.1F, 1), IsNear(kGreen));
  EXPECT_THAT(shot.at(0.07F, 0.4F), IsNear(kBlue));
  EXPECT_THAT(shot.at(-0.1F, 0.4F), IsNear(kWhite));
}

TEST_F(Renderers, ARingMakesConesAndColumnsWithBoundsAndNormals) {
  const Shot cone = onBoth({ring(kSolidEdges + R"(, "innerRadius": 0, "innerHeight": 0.5, "blend": "opaque")")});
  EXPECT_THAT(cone.box(), isBox(-1.5F, 0, 1.5F, 1.5F));
  EXPECT_EQ(cone.at(1, 1), kBlack);
  EXPECT_TRUE(near(bounds.min, {-1.5F, 0, -1.5F}) && near(bounds.max, {1.5F, 1.5F, 1.5F}));

  options.lighting = {.toSun = {1, 0, 0}, .sun = {1, 1, 1}, .ambient = {0, 0, 0}};
  const Shot column =
      onCpu({ring(kSolidEdges + R"(, "innerRadius": 0.5, "innerHeight": 0.5, "blend": "opaque", "lighting": 1)")});
  EXPECT_NEAR(column.at(0.75F, 0.7F)[0], 135, 12);
  EXPECT_EQ(column.at(-0.75F, 0.7F), kBlack);
}

TEST_F(Renderers, ARingSwingsAboutItsAxisAndIsSeenFromBeyondTheView) {
  camera = Camera::orthographic({.eye = {5, 0, 0}}, 4, 1);
  const std::string half = kSolidEdges + R"(, "facing": "axis", "arc": 90)";
  EXPECT_THAT(onBoth({ring(half)}).box(), isBox(0, 0, 1.5F, 1.5F));
  EXPECT_GT(onCpu({ring(half, R"("size": 8, "offset": [0, -3, 3])")}).litPixels(), 100);
}

TEST_F(Renderers, RingsKeepTheirShapesWhenSortedAmongMeshesAndSprites) {
  const std::string facing = kSolidEdges + R"(, "facing": "camera", "innerRadius": 0, )";
  const Shot shot = onCpu({ring(facing + R"("arc": 90)", R"("size": 3, "color": [1, 0, 0], "offset": [0, 0, 1])"),
                           one(R"("type": "mesh", "lighting": 0, "blend": "alpha")", R"("color": [0, 1, 0])"),
                           block("[1.5, -1.5, -2]", "[1, 1, 1]", "[1, 1, 1]"),
                           ring(facing + R"("arc": 180)", R"("size": 3, "color": [0, 0, 1], "offset": [0, 0, -1])")});
  EXPECT_THAT(shot.at(0.2F, 0.2F), IsNear(kRed));
  EXPECT_THAT(shot.at(-0.2F, 0.2F), IsNear(kGreen));
  EXPECT_THAT(shot.at(-1, 0.2F), IsNear(kBlue));
  EXPECT_EQ(shot.at(-1, -0.2F), kBlack);
}

/// A red mark that faces +Z from the plane z = 0.
std::string mark(const std::string& more = "", const std::string& position = "[0, 0, 0]") {
  return one(R"("type": "decal", "texture": "builtin:square")" + more, R"("size": 2, "color": [1, 0, 0])",
             R"("rotation": [90, 0, 0], "position": )" + position);
}

TEST_F(Renderers, ADecalMarksTheSceneWithinItsBoxOrElseLiesFlat) {
  // A wall below y = 0.5, with a low step on the left and a high one on the right.
  scene = {block("[0, -1.5, -0.5]", "[4, 4, 1]", "[0, 0, 1]"), block("[-1, 0, 0]", "[1, 1, 0.4]", "[0, 0, 1]"),
           block("[1, 0, 0]", "[1, 1, 2]", "[0, 1, 0]")};
  const Shot projected = onBoth({mark()});
  EXPECT_THAT(projected.at(0, 0), IsNear(kRed));
  EXPECT_THAT(projected.at(-0.75F, 0), IsNear(kRed));
  EXPECT_THAT(projected.at(-1.25F, 0), IsNear(kBlue));
  EXPECT_THAT(projected.at(0.75F, 0), IsNear(kGreen));
  EXPECT_EQ(projected.at(0, 0.75F), kBlack) << "there is nothing there to mark";
  EXPECT_TRUE(near(bounds.min, {-1, -1, -0.5F}) && near(bounds.max, {1, 1, 0.5F}));

  copiesScene = false;
  const Shot flat = onCpu({mark()});
  EXPECT_THAT(flat.at(0, 0), IsNear(kRed));
  EXPECT_THAT(flat.at(0, 0.75F), IsNear(kRed));
  EXPECT_THAT(flat.at(-0.75F, 0), IsNear(kBlue));
}

TEST_F(Renderers, ADecalLiesFlatWhereItsBoxHasNothingToMark) {
  // A wall far behind the left half, nothing behind the right, a post in front and a pebble in the box.
  scene = {block("[-2, 0, -3]", "[4, 4, 1]", "[0, 0, 1]"), block("[0.6, 0, 2]", "[0.2, 4, 0.2]", "[0, 1, 0]"),
           block("[0, 0, 0]", "[0.2, 0.2, 0.2]", "[0, 0, 1]")};
  const Shot shot = onBoth({mark()});
  for (const float x : {-0.9F, 0.0F, 0.9F}) EXPECT_THAT(shot.at(x, 0), IsNear(kRed)) << x;
  EXPECT_THAT(shot.at(0.6F, 0), IsNear(kGreen));
  EXPECT_THAT(shot.at(-1.1F, 0), IsNear(kBlue));
  EXPECT_EQ(shot.at(1.1F, 0), kBlack);

  scene.clear();
  options = {};
  for (const DepthRange range : {DepthRange::MinusOneToOne, DepthRange::OneToMinusOne}) {
    camera = Camera::perspective({.eye = {2, 1, 4}, .depthRange = range}, 45, 1);
    options.look = gl::Look::Minimal;
    const Shot flat = onCpu({mark()});
    options.look = gl::Look::Full;
    options.post = {.bloom = 0, .toneMapping = false};
    options.samples = 1;
    EXPECT_GT(flat.litPixels(), 500);
    EXPECT_LE(onCpu({mark()}).differences(flat), 8);
  }
}

TEST_F(Renderers, ADecalFadesOnSteepSurfacesAndWorksFromInsideItsBox) {
  const auto onSlope = [&](const std::string& degrees) {
    scene = {one(R"("type": "mesh", "mesh": "builtin:quad", "lighting": 0)",
                 R"("size": 9, "color": [0, 0, 0], "orientation": [0, )" + degrees + ", 0]")};
    return onCpu({mark(R"(, "depth": 4)")}).at(0, 0)[0];
  };
  EXPECT_EQ(onSlope("45"), 255);
  EXPECT_NEAR(onSlope("68"), 188, 8) << "half, in sRGB";
  EXPECT_EQ(onSlope("82"), 0);
  camera = Camera::perspective({.eye = {0.3F, 0, 0.5F}, .depthRange = DepthRange::OneToMinusOne}, 45, 1);
  EXPECT_EQ(onSlope("0"), 255);
}

TEST_F(Renderers, ADecalLiesUprightOnTheWallThatWasHit) {
  addImage("t.tga", {{0xff0000ff, 0x00ff00ff}, {0x0000ffff, 0xffffffff}});
  camera = Camera::orthographic({.eye = {5, 0, 0}}, 4, 1);
  options.look = gl::Look::Minimal;  // With no depth to read, it needs no wall to be drawn.
  const Shot shot =
      onBoth({R"("spawners": [{"type": "burst", "count": 1}], "position": [1, 0, 0],
      "initial": {"velocity": [-20, 0, 0]}, "events": [{"on": "collision", "emitter": "e1", "inheritNormal": true}],
      "modules": [{"type": "collide", "shape": {"type": "plane", "normal": [1, 0, 0]}, "kill": true}])",
              R"("initial": {"size": 2}, "renderers": [{"type": "decal", "texture": "t.tga", "pixelated": true}])"});
  EXPECT_THAT(shot.box(), isBox(-1, -1, 1, 1));
  EXPECT_THAT(shot.at(-0.5F, 0.5F), IsNear(kRed));
  EXPECT_THAT(shot.at(0.5F, 0.5F), IsNear(kGreen));
}

/// A sheet of balls 2 m wide, `layers` of them deep.
std::string pool(const std::string& more, int layers = 1, const std::string& color = "[1, 0.5, 0]") {
  return one(R"("type": "liquid", )" + more,
             R"x("size": 0.3, "offset": {"expr":
                 "vec3(index % 9 - 4, floor(index / 9) % 9 - 4, -floor(index / 81)) / 4"}, "color": )x" +
                 color,
             R"("spawners": [{"type": "burst", "count": )" + std::to_string(81 * layers) + "}]");
}
const std::string kMatt = R"("glints": 0, "reflection": 0, )";

TEST_F(Renderers, ALiquidIsOneSmoothSurface) {
  options.lighting = {.toSun = {1, 0, 0}, .sun = {1, 1, 1}, .ambient = {0, 0, 0}};
  const auto unevenness = [](const Shot& shot) {
    int most = 0;
    for (int column = 24; column < 40; ++column) most = std::max(most, std::abs(shot.pixel(column, 32)[0] - 128));
    return most;
  };
  const Shot smooth = onBoth({pool(kMatt + R"("cloudiness": 1)")});
  EXPECT_GT(smooth.at(1.1F, 0)[0], 150) << "its edge is rounded";
  EXPECT_EQ(smooth.at(1.5F, 0), kBlack);
  camera = Camera::orthographic({}, 2, 1);
  EXPECT_LE(unevenness(onCpu({pool(kMatt + R"("cloudiness": 1)")})), 3);
  EXPECT_GT(unevenness(onCpu({pool(kMatt + R"("cloudiness": 1, "smoothing": 0)")})), 15);
}

TEST_F(Renderers, ALiquidHasNoSpecksAtPinholes) {
  // The balls of the front sheet just fail to cover the one behind.
  options.lighting = {.toSun = {1, 0, 0.5F}, .sun = {1, 1, 1}, .ambient = {0, 0, 0}};
  camera = Camera::orthographic({}, 2, 1);
  const Shot shot = onCpu({one(R"("type": "liquid", "cloudiness": 1)",
                               R"x("size": 0.6, "color": [0.5, 0.5, 0.5], "offset": {"expr":
          "vec3(index % 7 - 3, floor(index / 7) % 7 - 3, 0) * 0.9 + floor(index / 49) * vec3(0.45, 0.45, -4)"})x",
                               R"("spawners": [{"type": "burst", "count": 98}])")});
  int steepest = 0;
  for (int row = 8; row < 56; ++row) {
    for (int column = 8; column < 56; ++column)
      steepest = std::max(steepest, std::abs(shot.pixel(column + 1, row)[0] - shot.pixel(column, row)[0]));
  }
  EXPECT_GT(shot.at(0, 0)[0], 60);
  EXPECT_LE(steepest, 4);
}

TEST_F(Renderers, ALiquidAbsorbsByThicknessAndTheSceneHidesIt) {
  background = {1, 1, 1, 1};
  const std::string clear = kMatt + R"("cloudiness": 0, "clarity": 1)";
  const Rgb thin = onCpu({pool(clear)}).at(0, 0), thick = onCpu({pool(clear, 2)}).at(0, 0);
  EXPECT_EQ(thin[0], 255);
  EXPECT_NEAR(thin[1], 140, 30);
  EXPECT_NEAR(thick[1], thin[1] * thin[1] / 255.0, 3);

  scene = {block("[1, 0, 1]", "[1, 1, 1]", "[0, 0, 1]")};
  for (const bool copies : {true, false}) {
    copiesScene = copies;
    const Shot shot = onCpu({pool(clear)});
    EXPECT_THAT(shot.at(0.6F, 0), IsNear(kBlue)) << copies;
    EXPECT_LT(shot.at(0.4F, 0)[2], 100) << copies;
  }
}

TEST_F(Renderers, ALiquidGlintsReflectsAndBendsWhatIsBehind) {
  const auto drop = [](const std::string& more) {
    return one(R"("type": "liquid", "cloudiness": 0, "smoothing": 0, )" + more, R"("size": 1.5)");
  };
  options.lighting = {.toSun = {0, 0, 1}, .sun = {1, 1, 1}, .ambient = {0, 0.5F, 0}};
  const Shot lit = onCpu({drop(R"("glints": 1)")});
  EXPECT_GT(lit.at(0, 0)[0], 200);
  EXPECT_GT(lit.at(1.15F, 0)[1], 2 * lit.at(0.6F, 0)[1]) << "its rim";

  scene = {block("[2.75, 0, -3]", "[4, 4, 1]", "[1, 0, 0]")};
  EXPECT_GT(onCpu({drop(kMatt + R"("distortion": 0)")}).at(0.85F, 0)[0], 250);
  EXPECT_LT(onCpu({drop(kMatt + R"("distortion": 1.5)")}).at(0.85F, 0)[0], 5);
}

TEST_F(Renderers, ALiquidTakesFogAndTheGamesShading) {
  const std::string paint = pool(kMatt + R"("cloudiness": 1, "lighting": 0)", 1, "[1, 0, 0]");
  options.fog = {.color = {0, 0, 1}, .end = 0.1F};
  EXPECT_THAT(onCpu({paint}).at(0, 0), IsNear(kBlue));
  background = {0, 0, 1, 1};
  EXPECT_THAT(onCpu({pool(kMatt + R"("cloudiness": 0)")}).at(0, 0), IsNear(kBlue)) << "it tints no fog";
  options.fog = {};
  options.shading.glsl = "void motesShade(inout MotesPixel pixel) { pixel.color.rgb = pixel.color.grb; }";
  EXPECT_THAT(onCpu({paint}).at(0, 0), IsNear(kGreen));
}

TEST_F(Renderers, ADecalMarksItsOwnEffectsSolidsWhateverItsBlend) {
  for (const char* blend : {R"(, "blend": "alpha")", R"(, "blend": "opaque")"}) {
    const Shot shot = onCpu({mark(blend), block("[-1, 0, 0]", "[2, 2, 0.4]", "[0, 0, 1]")});
    EXPECT_THAT(shot.at(-0.75F, 0), IsNear(kRed)) << blend;
    EXPECT_THAT(shot.at(-1.25F, 0), IsNear(kBlue)) << blend;
    EXPECT_EQ(shot.at(0.5F, 0), kBlack) << blend;
  }
}

std::string dart(const std::string& renderer, const std::string& initial = "", const std::string& rest = "") {
  return one(renderer, R"("size": 0.5, "scale": [1, 4, 1], "lifetime": 9, "velocity": [0.5, 0, 0])" + initial, rest);
}

TEST_F(Renderers, FacingTheVelocityNeedsNoStretchAndKeepsOtherTurns) {
  const auto facing = [](const std::string& stretch) {
    return square(R"("facing": "velocity", "stretch": )" + stretch);
  };
  EXPECT_THAT(onCpu({dart(facing("0"))}, 0).box(), isBox(-1, -0.25F, 1, 0.25F));
  EXPECT_THAT(onBoth({dart(facing("2"), R"(, "rotation": 90)")}).box(), isBox(-0.7F, -1, 0.8F, 1));
  EXPECT_THAT(onCpu({dart(facing("0"), R"(, "orientation": [0, 60, 0])")}, 0).box(), isBox(-1, -0.125F, 1, 0.125F));
}

TEST_F(Renderers, SpritesAndMeshesKeepTheirHeadingAtRest) {
  const std::string sprite = square(R"("facing": "velocity")"), mesh = R"("type": "mesh", "facing": "velocity")";
  const std::string stopped = R"("modules": [{"type": "set", "attribute": "velocity", "value": [0, 0, 0]}])";
  EXPECT_THAT(onBoth({dart(sprite, "", stopped)}).box(), isBox(-1, -0.25F, 1, 0.25F));
  for (const std::string& rest :
       {stopped, std::string(R"("modules": [{"type": "drag", "rate": 100}])"),
        std::string(R"("modules": [{"type": "gravity"}, {"type": "collide", "friction": 1}])")}) {
    for (const std::string& renderer : {sprite, mesh})
      EXPECT_THAT(onCpu({dart(renderer, "", rest)}, 2).box(), isBox(-1, -0.25F, 1, 0.25F)) << renderer << rest;
  }
  Played carried(load({one(sprite, R"("size": 0.5, "scale": [1, 4, 1])", R"("space": "local")")}));
  EXPECT_THAT(shoot(carried.run(0.2, 60, Vec3{2.5F, 0, 0}).run(0.2).world).box(), isBox(-0.5F, -0.25F, 1.5F, 0.25F));
}

TEST_F(Renderers, ASpriteThatFacesTheEyeStaysUprightWhenTheCameraRolls) {
  const auto tall = [](const std::string& facing) {
    return one(square(R"("facing": )" + facing), R"("scale": [1, 3, 1])");
  };
  camera = Camera::orthographic({.up = {1, 0, 0}}, 4, 1);
  EXPECT_THAT(onCpu({tall(R"("camera")")}).box(), isBox(-0.5F, -1.5F, 0.5F, 1.5F));
  EXPECT_THAT(onBoth({tall(R"("eye")")}).box(), isBox(-1.5F, -0.5F, 1.5F, 0.5F));
  camera = Camera::orthographic({.eye = {0, 4, 3}}, 4, 1);
  EXPECT_THAT(onCpu({tall(R"("eye")")}).box(), isBox(-0.5F, -1.5F, 0.5F, 1.5F)) << "it tips back to face the eye";
}

TEST_F(Renderers, FixedTilesStayWhereTheyWereLaid) {
  addImage("t.tga", {{0xff0000ff, 0x0000ffff}});
  const std::string tiles = R"("texture": "t.tga", "pixelated": true, "mapping": "fixed")";
  const std::string start = R"("size": 0.5, "offset": [-2, 0, 0], "lifetime": )";
  const std::string trail = R"("type": "trail", "lifetime": 1.2, "interval": 0.11, )" + tiles;
  const std::vector<std::pair<std::string, float>> tracks{
      {one(trail, start + R"(9, "velocity": [2, 0, 0])"), 0},
      {one(trail, start + "9", R"("space": "local")"), 2},
      {one(R"("type": "ribbon", )" + tiles, start + "1.2", R"("spawners": [{"type": "distance", "spacing": 0.05}])"),
       2},
      {one(R"("type": "ribbon", )" + tiles, start + "1.2",
           R"x("spawners": [{"type": "distance", "spacing": 0.05}], "position": {"expr": "vec3(2 * time, 0, 0)"})x"),
       0}};
  for (const auto& [emitter, speed] : tracks) {
    Both both(load({emitter}));
    for (const double seconds : {1.41, 0.27}) {
      both.run(seconds, 50, Vec3{speed, 0, 0});
      const Shot shot = onBoth(both);
      for (const float x : {-0.85F, -0.6F, 0.15F, 0.4F}) EXPECT_THAT(shot.at(x, 0), IsNear(kBlue)) << emitter << x;
      for (const float x : {-0.35F, -0.1F, 0.65F}) EXPECT_THAT(shot.at(x, 0), IsNear(kRed)) << emitter << x;
    }
  }
}

/// Two runs of the next emitter, at y = 1 and y = -1.
std::string twoRuns(const std::string& initial, const std::string& event) {
  return R"("spawners": [{"type": "burst", "count": 2}], "shape": {"type": "points", "points": [[0, 1, 0], [0, -1, 0]]},
      "initial": {"lifetime": 9, )" +
         initial + R"(}, "events": [{"on": "birth", "play": "e1", )" + event + "}]";
}

TEST_F(Renderers, FixedTilesStayWhereTheyWereLaidInEachRun) {
  addImage("t.tga", {{0xff0000ff, 0x0000ffff}});
  const std::string tiles = R"("texture": "t.tga", "pixelated": true, "mapping": "fixed")";
  for (const std::string& track : {one(R"("type": "trail", "lifetime": 1.2, "interval": 0.11, )" + tiles,
                                       R"("size": 0.5, "lifetime": 9)", R"("space": "local")"),
                                   one(R"("type": "ribbon", )" + tiles, R"("size": 0.5, "lifetime": 1.2)",
                                       R"("spawners": [{"type": "distance", "spacing": 0.05}])")}) {
    Both both(load({twoRuns(R"("offset": [-2, 0, 0], "velocity": [2, 0, 0])", R"("attach": true)"), track}));
    for (const double seconds : {1.41, 0.27}) {
      const Shot shot = onBoth(both.run(seconds, 50));
      for (const float y : {-1.0F, 1.0F}) {
        for (const float x : {-0.85F, -0.6F, 0.15F, 0.4F}) EXPECT_THAT(shot.at(x, y), IsNear(kBlue)) << track << x;
        for (const float x : {-0.35F, -0.1F, 0.65F}) EXPECT_THAT(shot.at(x, y), IsNear(kRed)) << track << x;
      }
    }
  }
}

TEST_F(Renderers, HeadingsTurnWithARunAndAreKeptAtRest) {
  // Each dart is thrown up its run, which lies on its side.
  const std::string turned = twoRuns(R"("rotation": 90)", R"("parentRotation": "birth")");
  for (const char* space : {"world", "local"}) {
    for (const std::string& renderer :
         {square(R"("facing": "velocity")"), std::string(R"("type": "mesh", "facing": "velocity")")}) {
      const std::string stopping =
          one(renderer, R"("size": 0.5, "scale": [1, 4, 1], "lifetime": 9, "velocity": [0, 0.5, 0])",
              R"("modules": [{"type": "drag", "rate": 100}], "space": ")" + std::string(space) + '"');
      Both both(load({turned, stopping}));
      EXPECT_THAT(onBoth(both.run(1)).box(), isBox(-1, -1.25F, 1, 1.25F)) << space << renderer;
    }
  }
}

TEST_F(Renderers, ADecalLiesOnTheGroundOfItsRun) {
  addImage("t.tga", {{0xff0000ff, 0x00ff00ff}, {0x0000ffff, 0xffffffff}});
  scene = {block("[0, 0, -0.5]", "[4, 4, 1]", "[0, 0, 0]")};
  for (const char* space : {"world", "local"}) {
    const Shot shot = onBoth({twoRuns(R"("orientation": [90, 0, 0])", R"("parentRotation": "birth")"),
                              one(R"("type": "decal", "texture": "t.tga", "pixelated": true)", R"("size": 1)",
                                  R"("space": ")" + std::string(space) + '"')});
    EXPECT_THAT(shot.box(), isBox(-0.5F, -1.5F, 0.5F, 1.5F)) << space;
    for (const float y : {-1.0F, 1.0F}) {
      EXPECT_THAT(shot.at(-0.25F, y + 0.25F), IsNear(kRed)) << space;
      EXPECT_THAT(shot.at(0.25F, y + 0.25F), IsNear(kGreen)) << space;
    }
  }
}

}  // namespace
}  // namespace motes::test
