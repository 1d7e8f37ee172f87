// A 2D game on SDL_Renderer. The arrow keys walk, and the space bar sets off a bomb.
//
//     motes-sdl-game EFFECTS_FOLDER [PICTURE.bmp]
//
// With a picture's name it plays by itself for a moment, saves what it shows, and ends.
#include <motes/sdl.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

constexpr float kWidth = 960, kHeight = 540, kGround = 460;

[[noreturn]] void fail(const std::string& why) {
  std::fprintf(stderr, "%s\n", why.c_str());
  std::exit(1);
}

motes::Effect load(const std::string& path) {
  const auto effect = motes::loadEffect(path);
  if (!effect) fail(effect.error().message());
  return *effect;
}

void savePicture(SDL_Renderer* sdl, const char* path) {
  SDL_Surface* picture = SDL_CreateRGBSurfaceWithFormat(0, kWidth, kHeight, 24, SDL_PIXELFORMAT_BGR24);
  if (!picture || SDL_RenderReadPixels(sdl, nullptr, SDL_PIXELFORMAT_BGR24, picture->pixels, picture->pitch) != 0 ||
      SDL_SaveBMP(picture, path) != 0)
    fail(SDL_GetError());
  SDL_FreeSurface(picture);
}

void play(SDL_Renderer* sdl, const std::string& folder, const char* picture) {
  const motes::Effect explosion = load(folder + "/explosion.json"), pickup = load(folder + "/pickup-2d.json");
  motes::sdl::Renderer particles(sdl);
  particles.builder().prepare(explosion);
  motes::World level(motes::screenWorld(96)), overlay(motes::screenWorld(40));  // Pixels in a metre.
  float hero = 300;
  const auto hand = [&] { return motes::Vec3{hero + 34, kGround - 70}; };
  const motes::Handle torch = level.play(load(folder + "/torch.json"), {.position = hand()});
  const motes::Handle campfire = level.play(load(folder + "/campfire.json"), {.position = {140, kGround}});
  motes::Handle blast;

  Uint64 then = SDL_GetTicks64();
  for (int frame = 0; !SDL_QuitRequested(); ++frame) {
    SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    const Uint64 now = SDL_GetTicks64();
    const float seconds = picture ? 1.F / 60 : static_cast<float>(now - std::exchange(then, now)) / 1000;
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    hero += 120 * seconds * static_cast<float>(picture ? 1 : keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]);
    const float scroll = hero - 360;

    if ((picture ? frame == 10 : keys[SDL_SCANCODE_SPACE] != 0) && !level.isAlive(blast)) {
      blast = level.play(explosion, {.position = {hero + 400, kGround}, .scale = {0.6F, 0.6F, 0.6F}});
      overlay.play(pickup, {.position = {70, 70}});
    }
    level.move(torch, {.position = hand()});
    level.update(seconds);
    overlay.update(seconds);

    const auto box = [&](SDL_FRect area, Uint8 red, Uint8 green, Uint8 blue) {
      area.x -= scroll;
      SDL_SetRenderDrawColor(sdl, red, green, blue, 255);
      SDL_RenderFillRectF(sdl, &area);
    };
    const motes::Camera camera = motes::screenCamera({kWidth, kHeight}, {scroll, 0});
    SDL_SetRenderDrawColor(sdl, 30, 36, 58, 255);
    SDL_RenderClear(sdl);
    box({scroll, kGround, kWidth, kHeight - kGround}, 46, 62, 44);
    particles.draw(level, campfire, camera);
    particles.draw(level, blast, camera);
    box({640, kGround - 70, 70, 70}, 120, 84, 48);  // A crate, in front of those two.
    box({hero - 16, kGround - 70, 32, 70}, 70, 130, 200);
    box({hero - 12, kGround - 96, 24, 24}, 235, 190, 150);
    box({hero + 31, kGround - 72, 6, 36}, 120, 84, 48);
    particles.draw(level, torch, camera);
    if (!particles.draw(overlay, motes::screenCamera({kWidth, kHeight}))) fail(SDL_GetError());  // It doesn't scroll.

    if (picture && frame == 30) return savePicture(sdl, picture);
    SDL_RenderPresent(sdl);
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) fail("usage: motes-sdl-game EFFECTS_FOLDER [PICTURE.bmp]");
  SDL_Window* window = nullptr;
  SDL_Renderer* sdl = nullptr;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(kWidth, kHeight, 0, &window, &sdl) != 0)
    fail(SDL_GetError());
  play(sdl, argv[1], argc > 2 ? argv[2] : nullptr);
  SDL_DestroyRenderer(sdl);
  SDL_DestroyWindow(window);
  SDL_Quit();
  return 0;
}
