// motes/sdl.h and the code of docs/2d.md, on SDL's software renderer, which needs no display.
#define SDL_MAIN_HANDLED
#include <gtest/gtest.h>

#include "guide.inc"
#include "support/playing.h"

namespace motes::test {
namespace {

class Sdl : public testing::Test {
 protected:
  ~Sdl() override {
    SDL_DestroyRenderer(sdl);
    SDL_FreeSurface(surface);
  }

  Rgba8 at(int x, int y) {
    SDL_RenderFlush(sdl);
    return static_cast<const Rgba8*>(surface->pixels)[y * surface->w + x];
  }

  SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormat(0, 640, 360, 32, SDL_PIXELFORMAT_RGBA32);
  SDL_Renderer* sdl = SDL_CreateSoftwareRenderer(surface);
};

const std::string kRedCard =
    emitters({burst(1) + R"("position": [0, 1, 0], "initial": {"size": 1, "color": [0.5, 0, 0]},
    "renderers": [{"type": "sprite", "texture": "builtin:square"}])"});

TEST_F(Sdl, TheTenLinesDrawAnExplosion) {
  Particles particles(sdl);
  particles.explode(*loadEffect("effects/explosion.json"), 320, 300);
  particles.frame(0.15);
  int flames = 0;
  for (int y = 200; y < 300; ++y) flames += at(320, y).r > 230 && at(320, y).b < 200 ? 1 : 0;
  EXPECT_GT(flames, 20);
}

TEST_F(Sdl, AnInstanceGoesBetweenTheGamesSprites) {
  Particles particles(sdl);
  const Effect effect = effectOf(kRedCard);
  const Handle shown = particles.world.play(effect, {.position = {1100, 150}});
  particles.world.play(effect, {.position = {1300, 150}});
  SDL_SetRenderDrawColor(sdl, 0, 255, 0, 255);
  drawBehind(particles, sdl, shown, {100, 0, 50, 200}, {1000, 0});
  EXPECT_NEAR(at(90, 100).r, 188, 3);
  EXPECT_EQ(at(110, 100).r, 0);
  EXPECT_EQ(at(300, 100).r, 0);
}

TEST_F(Sdl, FollowsALogicalSizeAndLeavesItSet) {
  SDL_RenderSetLogicalSize(sdl, 160, 180);  // Twice the size, between bars 160 wide.
  World world(screenWorld(20));
  world.play(effectOf(kRedCard), {.position = {40, 60}});
  ASSERT_TRUE(sdl::Renderer(sdl).draw(world, screenCamera({160, 180}))) << SDL_GetError();
  for (const int side : {-1, 1}) {
    EXPECT_NEAR(at(240 + 18 * side, 80 + 18 * side).r, 188, 3);
    EXPECT_EQ(at(240 + 22 * side, 80).r + at(240, 80 + 22 * side).r, 0);
  }
  Vec2 scale;
  SDL_RenderGetScale(sdl, &scale.x, &scale.y);
  EXPECT_EQ(scale, (Vec2{2, 2}));
}

TEST(AnyHost, GetsTexelsAndThenTriangles) {
  struct Counter {
    void upload(const AtlasUpdate& update) { texels += update.width * update.height; }
    void draw(TriangleBlend /*blend*/, std::span<const TriangleVertex> /*vertices*/,
              std::span<const std::uint32_t> drawn) {
      EXPECT_GT(texels, 0);
      indices += drawn.size();
    }
    int texels = 0;
    std::size_t indices = 0;
  } host;
  World world(screenWorld(10));
  world.play(effectOf(kRedCard), {.position = {40, 60}});
  TriangleBuilder builder;
  DrawList list;
  drawParticles(world, builder, list, host);
  EXPECT_GE(host.indices, 6U);
}

}  // namespace
}  // namespace motes::test
