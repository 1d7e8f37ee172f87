// The order of passes, and what a game adds to them: on both back ends.
#include "gl/compute/both.h"
#include "gl/window.h"

namespace motes::test {
namespace {

const std::string kOpaque = R"("blend": "opaque")";

class Passes : public Gpu, public testing::WithParamInterface<Backend> {
 protected:
  Shot show(const std::vector<std::string>& emitters) {
    Played played(load(emitters), {.device = compute().device()}, {.backend = GetParam()});
    played.run(0.05);
    return shootSettled(played);
  }
  static std::string mesh(const std::string& renderer, const std::string& initial,
                          const std::string& position = "[0, 0, 0]") {
    return one(R"("type": "mesh", "lighting": 0, )" + renderer, initial, R"("capacity": 9, "position": )" + position);
  }
};

TEST_P(Passes, DistortionBendsAndSoftParticlesFadeAgainstTheEffectsOwnSolids) {
  addImage("right.tga", {{0xff8080ff}});
  const std::string lens =
      card("[1, 1, 1]", 1, R"("blend": "distort", "distortion": 0.5, "normalMap": "right.tga")", R"("size": 3)");
  for (const gl::Target target : {gl::Target::Linear, gl::Target::Gamma}) {
    options.target = target;
    EXPECT_THAT(show({lens, card("[0.4, 0, 0]", 0, kOpaque)}).box(),
                testing::Pointwise(testing::FloatNear(0.07F), {0.0F, -0.5F, 1.0F, 0.5F}));
    const Shot soft = show({card("[0.4, 0, 0]", 0.25F, R"("soft": 0.5)"), card("[0, 0, 0]", 0, kOpaque)});
    EXPECT_NEAR(soft.at(0, 0)[0], target == gl::Target::Linear ? 51 : 124, 2);
  }
}

TEST_P(Passes, ASeeThroughMeshShowsItsNearSideOnTop) {
  // Red is nearness. All but opaque, it must look as it does with a depth test.
  const std::string glass =
      R"("blend": "alpha", "shader": "color.rgb = vec3(position.z * 0.3 + 0.5, 0, 0);", "mesh": "builtin:)";
  for (const char* name : {"sphere", "cube", "torus"}) {
    for (const char* turn : {"[20, 30, 0]", "[20, 210, 0]", "[-160, 0, 0]"}) {
      const std::string initial = std::string(R"("size": 2, "orientation": )") + turn;
      const Shot clear = show({mesh(glass + name + '"', initial + R"(, "color": [1, 1, 1, 0.99])")});
      const Shot solid = show({mesh(kOpaque + glass.substr(glass.find(',')) + name + '"', initial)});
      EXPECT_GT(solid.litPixels(), 200);
      EXPECT_LE(clear.differences(solid, 6), 12) << name << turn;
    }
  }
  const Shot ball =
      show({mesh(R"("blend": "alpha", "mesh": "builtin:sphere")", R"("size": 2, "color": [1, 1, 1, 0.5])")});
  EXPECT_THAT(ball.at(0, 0), IsNear(Rgb{191, 191, 191})) << "each side is drawn once";
}

TEST_P(Passes, SeeThroughMeshesKeepTheirOrderAmongThemselves) {
  const Shot shot = show({one(
      R"("type": "mesh", "lighting": 0, "blend": "alpha", "shader": "color.rgb = position.z > 0.0 ? vec3(1, 0, 0) : vec3(0, 0, 1);")",
      R"("color": [1, 1, 1, 0.5])",
      R"("capacity": 9, "spawners": [{"type": "burst", "count": 2}],
                                 "shape": {"type": "points", "points": [[0, 0, 1], [0, 0, -1]]})")});
  EXPECT_THAT(shot.at(0, 0), IsNear(Rgb{191, 0, 48}));
}

TEST_P(Passes, ADistortingBallMagnifies) {
  const std::string dot = card("[1, 0, 0]", -2, kOpaque);
  const auto behindBall = [&](const std::string& alpha) {
    return show({dot, mesh(R"("blend": "distort", "distortion": 0.75, "mesh": "builtin:sphere")",
                           R"("size": 3, "color": [1, 1, 1, )" + alpha + "]")})
        .box();
  };
  // At half of its radius of 1.5 m, it looks half of 0.75 m inwards: twice the size.
  EXPECT_THAT(behindBall("1"), testing::Pointwise(testing::FloatNear(0.13F), {-1.0F, -1.0F, 1.0F, 1.0F}));
  EXPECT_THAT(behindBall("0"), testing::Pointwise(testing::FloatNear(0.01F), {-0.5F, -0.5F, 0.5F, 0.5F}));
}

TEST_P(Passes, FogFadesEachBlendRightly) {
  // The card is 5 m away, where a quarter of it is lost. The background stands for a scene that has its own fog.
  options.fog = {.color = {0, 0, 0.8F}, .start = 4, .end = 8};
  background = {0.4F, 0.4F, 0.4F, 1};
  const auto fogged = [&](const std::string& color, const std::string& blend) {
    return show({card(color, 0, R"("blend": ")" + blend + '"')}).at(0, 0);
  };
  EXPECT_THAT(fogged("[0.8, 0, 0]", "opaque"), IsNear(Rgb{153, 0, 51}));
  EXPECT_THAT(fogged("[0.8, 0, 0, 0.5]", "alpha"), IsNear(Rgb{128, 51, 77}));
  EXPECT_THAT(fogged("[0.4, 0, 0]", "additive"), IsNear(Rgb{179, 102, 102}));
  EXPECT_THAT(fogged("[0.4, 0, 0]", "subtract"), IsNear(Rgb{26, 102, 102}));
  EXPECT_THAT(fogged("[1, 0, 0]", "multiply"), IsNear(Rgb{102, 26, 26}));

  options.fog = {.color = {0, 0, 0}, .density = 0.2F};
  EXPECT_NEAR(fogged("[1, 0, 0]", "opaque")[0], 255 / 2.718, 2);
  options.fog = {.color = {0, 0, 0}, .squaredDensity = 0.1F};
  EXPECT_NEAR(fogged("[1, 0, 0]", "opaque")[0], 199, 2);
  options.fog = {.color = {0, 0, 0}, .start = 5, .end = 5.2F, .isRadial = true};
  const Shot wide = show({card("[1, 0, 0]", 0, kOpaque, R"("size": 4)")});
  EXPECT_THAT(wide.at(0, 0), IsNear(kRed));
  EXPECT_THAT(wide.at(1.6F, 0), IsNear(kBlack));
}

TEST_P(Passes, WhatIsLostInBrightFogLeavesNoTrace) {
  options = {.fog = {.color = {0.8714F, 0.8714F, 0.8714F}, .start = 1, .end = 2}};
  background = {240.F / 255, 240.F / 255, 240.F / 255, 1};
  clear();
  const Shot empty = read();
  EXPECT_EQ(show({card("[9, 0, 0]", 0, kOpaque), card("[0, 9, 0, 0.5]", 1, "", R"("size": 2)")}).differences(empty, 1),
            0);
}

const std::string kStones = R"("grids": [{"name": "g", "cellSize": 0.25, "size": )";

class GameShading : public Passes {
 protected:
  Shot showGrid(const std::string& size) {
    Played played(*loadEffectFromMemory(R"({"motes": 1, )" + kStones + size + "}]}", "grid.json"),
                  {.device = compute().device()}, {.backend = GetParam()});
    const CellIndex cells = played.effect.grids()[0].size;
    played.world.paint(played.handle, 0, CellMaterial::Stone,
                       {.from = {0, 0, 0}, .to = {cells.x - 1, cells.y - 1, cells.z - 1}});
    played.run(0.05);
    return shootSettled(played);
  }
};

TEST_P(GameShading, FogReachesGrids) {
  options.fog = {.color = {0, 0, 1}, .start = 1, .end = 2};
  for (const char* size : {"[4, 4, 1]", "[4, 4, 4]"}) EXPECT_EQ(showGrid(size).at(0, 0.5F), kBlue) << size;
}

TEST_P(GameShading, TheGamesLightsCompeteWithTheEffects) {
  std::vector<Light> lamps(40, {.position = {0, 0, -90}, .radius = 1, .color = {1, 1, 1, 1}});
  lamps[30] = {.position = {0, 0.5F, 2}, .radius = 100, .color = {0, 1, 0, 0.5F}};
  options.lighting = {.sun = {0, 0, 0}, .ambient = {0, 0, 0}, .lights = lamps};
  EXPECT_THAT(show({card("[1, 1, 1]", 0, R"("lighting": 1, "facing": "plane", "normal": [0, 0, 1])")}).at(0, 0.4F),
              IsNear(Rgb{0, 127, 0}));
  const Rgb stone = showGrid("[4, 4, 4]").at(0, 0.5F);
  EXPECT_GT(stone[1], 5);
  EXPECT_EQ(stone[0], 0);
}

TEST_P(GameShading, RunsWithItsOwnUniformsAndTextures) {
  const gl::Api& gl = api();
  constexpr std::array<std::uint8_t, 4> kTexel{0, 255, 0, 255};
  const gl::Texture texture = gl::makeTexture(gl, gl::kRgba8, 1, 1, kTexel.data());
  gl::bindTexture(gl, gl::Shading::kFirstTextureUnit, gl::kTexture2D, texture);
  gl.ActiveTexture(gl::kTexture0);
  options.shading = {R"(uniform sampler2D gameMap;
                        uniform float gameEdge;
                        void motesShade(inout MotesPixel pixel) {
                          if (pixel.position.x > gameEdge) discard;
                          pixel.color.rgb = texture(gameMap, vec2(0.5)).rgb;
                        })",
                     [&](std::uint32_t program) {
                       gl.Uniform1i(gl.GetUniformLocation(program, "gameMap"), gl::Shading::kFirstTextureUnit);
                       gl.Uniform1f(gl.GetUniformLocation(program, "gameEdge"), 0.25F);
                     }};
  for (const Shot& shot : {show({card("[1, 0, 0]", 0)}), show({mesh(kOpaque, R"("color": [1, 0, 0])")}),
                           showGrid("[4, 4, 1]"), showGrid("[4, 4, 4]")}) {
    EXPECT_EQ(shot.at(0.1F, 0.3F), kGreen);
    EXPECT_EQ(shot.at(0.3F, 0.3F), kBlack);
  }
  EXPECT_TRUE(renderer().diagnostics().empty());

  options.shading = {"\nvoid motesShade(inout MotesPixel pixel) { nonsense; }"};
  EXPECT_EQ(show({card("[1, 0, 0]", 0)}).at(0, 0), kRed);
  ASSERT_EQ(renderer().diagnostics().size(), 1U);
  EXPECT_THAT(renderer().diagnostics()[0].cause, testing::ContainsRegex("shading doesn't compile: 0:2.*nonsense"));
}

TEST_P(Passes, AZoomInTheViewIsAZoomInTheProjection) {
  const std::vector effect{card("[1, 0, 0]", 0, "", R"("size": 0.5, "rotation": 20)"),
                           card("[0, 0, 0]", 0.5F, kOpaque, R"("size": 0.2)"),
                           card("[0, 1, 0]", 0.75F, R"("soft": 0.5)", R"("size": 0.3)")};
  for (const Camera& plain :
       {Camera::orthographic({.eye = {0.2F, 0.1F, 5}}, 4, 1), Camera::perspective({.eye = {1, 2, 5}}, 45, 1)}) {
    for (const Vec3 zoom : {Vec3{2, 2, 1}, Vec3{3, 1.5F, 2}}) {
      Camera zoomed = camera = plain;
      const std::array factors{zoom.x, zoom.y, zoom.z};
      for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < 4; ++i) {
          zoomed.view[4 * i + axis] *= factors[axis];
          camera.projection[4 * axis + i] *= factors[axis];
        }
      }
      const Shot expected = show(effect);
      EXPECT_GT(expected.litPixels(), 50);
      camera = zoomed;
      EXPECT_LE(show(effect).differences(expected), 1);
      EXPECT_NEAR(zoomed.depthOf({1, 2, 3}), plain.depthOf({1, 2, 3}), 1e-4);
      EXPECT_NEAR(zoomed.position().x, plain.position().x, 1e-4);
    }
  }
}

std::string nameOf(const testing::TestParamInfo<Backend>& info) { return info.param == Backend::Gpu ? "Gpu" : "Cpu"; }
INSTANTIATE_TEST_SUITE_P(On, Passes, testing::Values(Backend::Cpu, Backend::Gpu), nameOf);
INSTANTIATE_TEST_SUITE_P(On, GameShading, testing::Values(Backend::Cpu, Backend::Gpu), nameOf);

}  // namespace
}  // namespace motes::test
