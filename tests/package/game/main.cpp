#include <motes/gl.h>
#include <motes/motes.h>

#include <cstdio>

int main(int argc, char** argv) {
  auto effect = motes::loadEffect(argc > 1 ? argv[1] : "");
  if (!effect) {
    std::fprintf(stderr, "%s\n", effect.error().message().c_str());
    return 1;
  }
  motes::World world;
  world.play(*effect, {.seed = effect->seed()});
  for (int frame = 0; frame < 180; ++frame) world.update(1.0 / 60);
  std::printf("%zu\n", world.particleCount());
}
