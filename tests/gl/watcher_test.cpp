// What a Watcher finds shows in the renderer.
#include "motes/watcher.h"

#include "canvas.h"

namespace motes::test {
namespace {

using LiveTuning = Canvas;

TEST_F(LiveTuning, ASavedTextureShowsAndABrokenOneDoesNot) {
  const FileReader reader = [](const std::string& path, std::size_t) { return files()[path]; };
  addImage("live.tga", {{0xff0000ff}});
  const Effect effect = load({one(R"("type": "sprite", "texture": "live.tga")")});
  World world;
  world.play(effect);
  world.update(0);
  Watcher watcher({.interval = 0});
  watcher.watch(effect, {.files = reader});
  const auto shown = [&] {
    for (int look = 0; look < 2; ++look) watcher.update(world, renderer());
    return shoot(world).at(0, 0);
  };
  EXPECT_EQ(shown(), kRed);
  files()["live.tga"] = "rubbish";
  EXPECT_EQ(shown(), kRed);
  addImage("live.tga", {{0x00ff00ff}});
  EXPECT_EQ(shown(), kGreen);
}

}  // namespace
}  // namespace motes::test
