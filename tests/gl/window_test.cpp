// What `renderer.draw(world, camera)` does, with no options, in an ordinary window.
#include "gl/window.h"

#include "model/color.h"
#include "stage/framing.h"
#include "stage/view.h"
#include "support/library.h"
#include "support/playing.h"

namespace motes::test {
namespace {

constexpr std::array kWindows{WindowKind{0, gl::kDepth24Stencil8},
                              WindowKind{4, gl::kDepth24Stencil8},
                              WindowKind{0, gl::kNone},
                              WindowKind{4, gl::kNone},
                              WindowKind{0, gl::kDepthComponent16},
                              WindowKind{4, gl::kDepthComponent32F}};
const std::string kOpaque = R"("blend": "opaque")";

class InWindow : public Canvas {
 protected:
  void draw(const std::vector<std::string>& emitters, const gl::DrawOptions& with = {}) {
    Played played(load(emitters));
    played.world.update(0);
    renderer().draw(played.world, camera, with);
  }
  /// As the game's own: its colours and its depth go into the framebuffer as they are.
  void drawScene(const std::vector<std::string>& emitters) { draw(emitters, {.look = gl::Look::Minimal}); }

  /// Bright, and with slanted edges.
  void drawBusyScene() {
    clear();
    drawScene({card("[1, 1, 1]", -2, kOpaque, R"("size": 3.2, "rotation": 20)"),
               card("[1, 0.8, 0.1]", -1, kOpaque, R"("size": 2.5, "rotation": 50)")});
  }

  static stage::View& editor() {
    static stage::View view(stage::HeadlessContext::getProcAddress);
    return view;
  }
};

TEST_F(InWindow, TheWholeLibraryLooksAsItDoesInTheEditor) {
  gl::Renderer fromDisk(stage::HeadlessContext::getProcAddress);
  background = {0.2F, 0.4F, 0.6F, 1};
  const Color linear{0.0331F, 0.1329F, 0.3185F, 1};
  std::size_t count = 0;
  for (const std::string& name : libraryNames()) {
    Played played(*loadEffect("effects/" + name + ".json"));
    // Some are over in a moment, and those that simulate much take long to play.
    stage::Framing framing;
    played.world.update(0.06);
    if (played.world.particleCount() < 2000 && played.effect.grids().empty() && name != "muzzle-flash")
      played.world.update(0.2);
    framing.add(played.world);
    camera = Camera::perspective(framing.viewpoint(1), stage::kFieldOfView, 1);
    DrawList list;
    played.world.extract(camera, list);
    const Shot expected =
        read(editor().draw(list, {.backdrop = stage::Backdrop::Color, .color = linear, .ground = false}));

    const WindowKind kind = kWindows[count++ % 4];
    const Window window(api(), kind);
    clear();
    const Shot empty = window.read(context());
    EXPECT_GT(expected.differences(empty, 1), 0) << name << " shows nothing";
    fromDisk.draw(list);
    EXPECT_EQ(window.read(context()).differences(expected, 4), 0) << name << " with " << kind;
  }
  EXPECT_GT(count, 30U);
  EXPECT_EQ(glError(), 0U);
}

TEST_F(InWindow, FaintBrightLightAddsUpAsLight) {
  for (const WindowKind& kind : kWindows) {
    const Window window(api(), kind);
    const std::string glow = card("[8, 2, 0.3, 0.05]", 0, R"("blend": "additive")");
    clear();
    draw({glow});
    EXPECT_THAT(window.read(context()).at(0, 0), IsNear(Rgb{169, 89, 32})) << kind;
    clear();
    draw({glow}, {.look = gl::Look::Direct});
    EXPECT_THAT(window.read(context()).at(0, 0), IsNear(Rgb{31, 17, 7})) << kind;
  }
}

TEST_F(InWindow, TheGamesOwnPixelsAreNeitherToneMappedNorBloomed) {
  for (const WindowKind& kind : kWindows) {
    const Window window(api(), kind);
    drawBusyScene();
    const Shot before = window.read(context());
    draw({card("[0, 0, 0, 0.25]", 0)});
    const Shot after = window.read(context());
    EXPECT_EQ(after.differences(before, 0), 16 * 16) << kind;
    EXPECT_THAT(after.at(0, 0), IsNear(Rgb{225, 203, 77})) << "three quarters of the scene's light, with " << kind;
  }
}

TEST_F(InWindow, SoftParticlesDistortionAndDepthNeedNothingOfTheGame) {
  addImage("right.tga", {{0xff8080ff}});
  for (const WindowKind& kind : kWindows) {
    for (const gl::Look look : {gl::Look::Full, gl::Look::Direct}) {
      SCOPED_TRACE(testing::Message() << kind << (look == gl::Look::Full ? ", full" : ", direct"));
      const Window window(api(), kind);
      const auto over = [&](const std::string& scene, const std::string& particles) {
        clear();
        drawScene({scene});
        draw({particles}, {.look = look});
        return window.read(context());
      };
      const Shot bent = over(
          card("[0.4, 0, 0]", -1, kOpaque),
          card("[1, 1, 1]", 0, R"("blend": "distort", "distortion": 0.5, "normalMap": "right.tga")", R"("size": 3)"));
      EXPECT_THAT(bent.box(), testing::Pointwise(testing::FloatNear(0.07F), {0.0F, -0.5F, 1.0F, 0.5F}));
      if (kind.depthFormat == gl::kNone) continue;

      camera = Camera::orthographic({.farPlane = 20}, 4, 1);
      const std::string wall = card("[0, 0, 0]", 0, kOpaque, R"("size": 2)");
      EXPECT_EQ(over(wall, card("[0.4, 0, 0]", -1)).litPixels(), 0);
      EXPECT_NEAR(over(wall, card("[0.4, 0, 0]", 0.25F, R"("soft": 0.5)")).at(0, 0)[0],
                  look == gl::Look::Full ? 124 : 85, 2);

      // What the game draws next is hidden by the effect's solid parts, and by nothing else of it.
      over(wall, card("[0.4, 0, 0]", 2, kOpaque));
      draw({card("[0, 0, 0.4]", 3, "", R"("size": 0.5)")}, {.look = look});
      drawScene({card("[0, 1, 0]", 1, kOpaque, R"("size": 3)")});
      const Shot later = window.read(context());
      EXPECT_THAT(later.at(0.4F, 0), IsNear(Rgb{170, 0, 0}));
      EXPECT_EQ(later.at(0.7F, 0), kGreen);
    }
  }
  EXPECT_EQ(glError(), 0U);
}

TEST_F(InWindow, WhatLiesOnASlopingFloorIsWhole) {
  const std::string flat = R"("facing": "plane", "normal": [0, 1, 0])";
  camera = Camera::perspective({.eye = {0, 2, 4}}, 45, 1);
  const Window window(api(), kWindows[0]);
  clear();
  drawScene({one(square(flat + ", " + kOpaque), R"("size": 6, "color": [0, 0, 0])")});
  draw({one(square(flat), R"("size": 2, "color": [0.4, 0, 0])", R"("position": [0, 0.002, 0])")});
  EXPECT_THAT(window.read(context()).at(0, 0), IsNear(Rgb{170, 0, 0}));
}

TEST_F(InWindow, TheGamesEdgesStaySmoothInFrontOfParticles) {
  if (api().isEs) GTEST_SKIP() << "ES can't copy the depth of each sample";
  const Window window(api(), kWindows[1]);
  const std::string wall = card("[0, 0, 0]", 1, kOpaque, R"("size": 2, "rotation": 20)"),
                    fire = card("[0.4, 0, 0]", 0, "", R"("size": 4)");
  clear();
  draw({wall, fire});
  const Shot expected = window.read(context());
  clear();
  drawScene({wall});
  draw({fire});
  EXPECT_EQ(window.read(context()).differences(expected), 0);
}

TEST_F(InWindow, ItKeepsToTheViewportTheScissorAndTheStencil) {
  constexpr gl::Enum kEqual = 0x0202;
  const auto scissor = glFunction<void(int, int, int, int)>("glScissor");
  const auto clearIntegers = glFunction<void(gl::Enum, int, const int*)>("glClearBufferiv");
  for (const WindowKind& kind : std::span(kWindows).first(2)) {
    const Window window(api(), kind);
    drawBusyScene();
    const Shot before = window.read(context());
    const int zero = 0, one = 1;
    clearIntegers(gl::kStencil, 0, &zero);
    api().Enable(gl::kScissorTest);
    scissor(0, 0, 64, 30);
    clearIntegers(gl::kStencil, 0, &one);
    glFunction<void(gl::Enum, int, gl::Name)>("glStencilFunc")(kEqual, 1, 0xff);
    api().Enable(gl::kStencilTest);
    scissor(0, 0, 40, 64);
    api().Viewport(20, 10, 32, 32);
    draw({card("[0, 0, 0, 0.75]", 0, "", R"("size": 9)")});
    api().Viewport(0, 0, kSide, kSide);
    for (const gl::Enum test : {gl::kScissorTest, gl::kStencilTest}) api().Disable(test);
    const Shot after = window.read(context());
    EXPECT_EQ(after.differences(before, 0), (40 - 20) * (30 - 10)) << kind;
    EXPECT_THAT(after.pixel(36, 36), IsNear(Rgb{137, 124, 44})) << kind;
  }
}

TEST_F(InWindow, AGammaEffectBlendsInGammaBesideALinearOne) {
  const std::string text =
      R"({"motes": 1, "blending": "gamma", "emitters": [{"name": "e", )" + card("[1, 1, 1, 0.5]", 0) + "}]}";
  World world;
  world.play(*loadEffectFromMemory(text, "flat.json"), {.position = {-1, 0, 0}});
  world.play(load({card("[1, 1, 1, 0.5]", 0)}), {.position = {1, 0, 0}});
  world.update(0);
  options = {};
  const Shot shot = shoot(world);
  EXPECT_THAT(shot.at(-1, 0), IsNear(Rgb{128, 128, 128}));
  EXPECT_THAT(shot.at(1, 0), IsNear(Rgb{188, 188, 188}));
}

TEST_F(InWindow, TheEditorShowsThePlainerLooksAsAGameGetsThem) {
  Played played(load({card("[0, 0.3, 0]", 0, kOpaque, R"("size": 2, "rotation": 20)"),
                      card("[8, 2, 0.3, 0.2]", 0.2F, R"("blend": "additive", "soft": 0.5)")}));
  played.world.update(0);
  std::vector<Shot> shots;
  for (const gl::Look look : {gl::Look::Full, gl::Look::Direct, gl::Look::Minimal}) {
    options = {.look = look};
    const Shot inGame = shoot(played.world);
    const Shot inEditor =
        read(editor().draw(played.world, camera, {.backdrop = stage::Backdrop::Color, .ground = false, .look = look}));
    EXPECT_EQ(inGame.differences(inEditor), 0);
    for (const Shot& other : shots) EXPECT_GT(inGame.differences(other), 200);
    shots.push_back(inGame);
  }
}

TEST_F(InWindow, EdgesAndCutOutsAreAntialiased) {
  const auto edgePixels = [](const Shot& shot) {
    int count = 0;
    for (int i = 0; i < kSide * kSide; ++i) count += shot.pixel(i, 0)[0] > 20 && shot.pixel(i, 0)[0] < 160 ? 1 : 0;
    return count;
  };
  const std::string red = R"("size": 3, "color": [0.4, 0, 0], )";
  for (const std::string& emitter :
       {one(square(), red + R"("rotation": 20)"),
        one(R"("type": "mesh", "lighting": 0)", red + R"("orientation": [0, 0, 20])"),
        one(R"("type": "sprite", "texture": "builtin:disc", "blend": "opaque")", red + R"("rotation": 0)")}) {
    options = {};
    Played played(load({emitter}));
    played.world.update(0);
    const Shot smooth = shoot(played.world);
    EXPECT_GT(edgePixels(smooth), 60) << emitter;
    for (int i = 0; i < kSide * kSide; ++i) ASSERT_EQ(smooth.picture.pixels[std::size_t{4} * i + 3], 255);
    EXPECT_GT(edgePixels(read(editor().draw(played.world, camera, stage::ViewOptions::plain({0, 0, 0, 1})))), 60);
    options.samples = 1;
    EXPECT_EQ(edgePixels(shoot(played.world)), 0) << emitter;
  }
}

TEST_F(InWindow, AntialiasingKeepsTheLightOfSpritesSmallerThanAPixel) {
  const std::string dust =
      one(R"("type": "sprite", "blend": "additive")", R"("size": 0.04, "color": [0.3, 0, 0])",
          R"("spawners": [{"type": "burst", "count": 4000}], "shape": {"type": "box", "size": [3, 3, 0]})");
  const auto lightWith = [&](int samples) {
    options = {.post = {.bloom = 0, .toneMapping = false}, .samples = samples};
    const Shot shot = shoot(dust);
    double sum = 0;
    for (int i = 0; i < kSide * kSide; ++i) sum += linearFromSrgb(shot.pixel(i, 0)[0] / 255.0);
    return sum;
  };
  EXPECT_NEAR(lightWith(4) / lightWith(1), 1, 0.15);
}

TEST_F(InWindow, SpritesThinnerThanAPixelKeepTheirLight) {
  const auto lightOf = [&](int count, const std::string& width, int samples) {
    options = {.post = {.bloom = 0, .toneMapping = false}, .samples = samples};
    const Shot shot =
        shoot(one(R"("type": "sprite", "blend": "additive")",
                  R"("color": [0.3, 0, 0], "rotation": {"min": 0, "max": 360}, "scale": [)" + width + ", 1, 1]",
                  R"("shape": {"type": "box", "size": [2.5, 2.5, 0]}, "spawners": [{"type": "burst", "count": )" +
                      std::to_string(count) + "}]"));
    double sum = 0;
    for (int i = 0; i < kSide * kSide; ++i) sum += linearFromSrgb(shot.pixel(i, 0)[0] / 255.0);
    return sum;
  };
  const double wide = lightOf(10, "0.8", 1);
  for (const int samples : {1, 4}) EXPECT_NEAR(lightOf(400, "0.02", samples) / wide, 1, 0.2) << samples;
}

TEST_F(InWindow, AMultisampledDepthTextureSoftensParticles) {
  if (api().isEs) GTEST_SKIP() << "ES 3.0 has no multisampled textures";
  constexpr gl::Enum kTexture2DMultisample = 0x9100;
  const gl::Api& gl = api();
  const gl::Name canvas = gl.integer(gl::kDrawFramebufferBinding);
  const gl::Texture depth(gl);
  gl.BindTexture(kTexture2DMultisample, depth);
  glFunction<void(gl::Enum, int, gl::Enum, int, int, gl::Bool)>("glTexImage2DMultisample")(
      kTexture2DMultisample, 4, gl::kDepthComponent24, kSide, kSide, 1);
  {
    const Window scene(gl, {4, gl::kNone});
    gl.FramebufferTexture(gl::kFramebuffer, gl::kDepthAttachment, depth, 0);
    clear();
    drawScene({card("[0, 0, 0]", 0, kOpaque)});
  }
  options = {.target = gl::Target::Linear, .scene = {.depth = depth}, .look = gl::Look::Minimal};
  const Shot shot = shoot(card("[1, 1, 1]", 0.25F, R"("soft": 0.5)", R"("size": 2)"));
  EXPECT_THAT(shot.at(0, 0), IsNear(Rgb{128, 128, 128}));
  EXPECT_EQ(shot.at(0.8F, 0), kWhite);
  EXPECT_EQ(gl.integer(gl::kDrawFramebufferBinding), canvas);
  EXPECT_EQ(glError(), 0U);
}

}  // namespace
}  // namespace motes::test
