// Saving files under a running game.
#include "motes/watcher.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <random>

#include "support/playing.h"
#include "triangles/host.h"

namespace motes::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre, testing::HasSubstr, testing::IsEmpty;

std::string fileOf(const std::string& keys) { return R"({"motes": 1, )" + keys + "}"; }
std::string sparks(int size, const std::string& renderer = R"("type": "sprite")") {
  return emitters({burst(1) + R"("initial": {"lifetime": 99}, "modules": [{"type": "size", "value": )" +
                   std::to_string(size) + R"(}], "renderers": [{)" + renderer + "}]"});
}
/// A TGA file of one pixel.
std::string pixel(char red, char green) {
  return std::string("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\30\0\0", 19) + green + red;
}

struct Watching : testing::Test {
  Watching() { fs::create_directories(folder); }
  ~Watching() override { fs::remove_all(folder); }

  [[nodiscard]] std::string path(const std::string& name) const { return (folder / name).generic_string(); }
  /// As the editor saves: to another file, which then takes the name.
  void save(const std::string& name, const std::string& bytes) {
    std::ofstream(path("saving"), std::ios::binary) << bytes;
    fs::last_write_time(path("saving"), time += std::chrono::seconds(2));
    fs::rename(path("saving"), path(name));
  }
  void start(const std::string& keys) {
    save("main.json", fileOf(keys));
    effect = *loadEffect(path("main.json"));
    ASSERT_TRUE(watcher.watch(effect));
    handle = world.play(effect);
    world.update(0.1);
  }
  /// The second look takes a change, and the first and the third find none.
  Changes settle() {
    const auto isQuiet = [&] {
      const Changes& changes = watcher.update(world, builder);
      return changes.effects.empty() && changes.assets.empty() && changes.diagnostics.empty();
    };
    EXPECT_TRUE(isQuiet());
    Changes changes = watcher.update(world, builder);
    EXPECT_TRUE(isQuiet());
    return changes;
  }
  float sizeOf(Handle instance) {
    std::vector<Particle> particles;
    world.readParticles(instance, 0, particles);
    return particles.size() == 1 ? 10 * particles[0].size : 0;
  }
  Triangles draw() {
    world.extract(Camera::orthographic({}, 1, 1), list);
    host.clear({0, 0, 0, 255});
    return host.draw(list);
  }
  bool showsGreen() {
    draw();
    EXPECT_THAT(builder.diagnostics(), IsEmpty());
    const Rgba8 shown = host.at(34, 30);
    EXPECT_GT(shown.r + shown.g, 50);
    return shown.g > shown.r;
  }

  fs::path folder = fs::temp_directory_path() / ("motes-watch-" + std::to_string(std::random_device()()));
  fs::file_time_type time = fs::file_time_type::clock::now();
  Watcher watcher{{.interval = 0}};
  World world;
  Effect effect;
  Handle handle;
  DrawList list;
  Host host{64, 64};
  TriangleBuilder& builder = host.builder;
};

TEST_F(Watching, ASaveReachesEveryWorldAndPlaysOfTheFirstVersion) {
  start(sparks(1));
  World second;
  const Handle there = second.play(effect);
  for (const int size : {2, 3}) {
    save("main.json", fileOf(sparks(size)));
    const Changes changes = settle();
    EXPECT_THAT(changes.effects, ElementsAre(world.effect(handle)));
    EXPECT_FLOAT_EQ(sizeOf(handle), static_cast<float>(size));
  }
  watcher.apply(second);
  EXPECT_EQ(second.effect(there), watcher.latest(effect));
  const Handle late = world.play(effect);
  world.update(0.1);
  EXPECT_FLOAT_EQ(sizeOf(late), 3);

  EXPECT_TRUE(watcher.unwatch(effect));
  EXPECT_FALSE(watcher.unwatch(effect) || watcher.watch(Effect()));
  save("main.json", fileOf(sparks(4)));
  EXPECT_THAT(settle().effects, IsEmpty());
}

TEST_F(Watching, ABrokenOrMissingFileIsReportedOnceAndTheOldOnePlaysOn) {
  start(sparks(1));
  save("main.json", fileOf(sparks(2)).substr(0, 40));
  EXPECT_THAT(Error{settle().diagnostics}.message(), HasSubstr("main.json"));
  fs::remove(path("main.json"));
  EXPECT_THAT(Error{settle().diagnostics}.message(), HasSubstr("no such file"));
  EXPECT_EQ(world.effect(handle), effect);

  save("main.json", "{");
  watcher.update(world);
  save("main.json", fileOf(sparks(2)));
  EXPECT_THAT(settle().diagnostics, IsEmpty()) << "a save that is still under way isn't read";
  EXPECT_FLOAT_EQ(sizeOf(handle), 2);
}

TEST_F(Watching, FollowsLinksAsTheyComeAndGo) {
  const auto linking = [](const std::string& file) { return R"("links": [{"name": "in", "file": ")" + file + "\"}]"; };
  save("inner.json", fileOf(sparks(1)));
  save("middle.json", fileOf(linking("inner.json")));
  start(linking("middle.json"));
  save("inner.json", fileOf(sparks(2)));
  settle();
  EXPECT_FLOAT_EQ(sizeOf(handle), 2);
  save("middle.json", fileOf(linking("new.json")));
  EXPECT_THAT(Error{settle().diagnostics}.message(), HasSubstr("new.json"));
  save("new.json", fileOf(sparks(3)));
  settle();
  EXPECT_FLOAT_EQ(sizeOf(handle), 3);
  save("inner.json", fileOf(sparks(4)));
  EXPECT_THAT(settle().effects, IsEmpty());
}

TEST_F(Watching, ATextureRefreshesInTrianglesUnlessItIsBroken) {
  save("a.tga", pixel('\377', 0));
  start(sparks(5, R"("type": "sprite", "texture": "a.tga")"));
  EXPECT_FALSE(showsGreen());
  save("a.tga", "rubbish");
  EXPECT_EQ(settle().diagnostics.size(), 1U);
  EXPECT_FALSE(showsGreen());
  save("a.tga", pixel(0, '\377'));
  const Changes changes = settle();
  EXPECT_THAT(changes.assets, ElementsAre(path("a.tga")));
  EXPECT_THAT(changes.effects, IsEmpty());
  EXPECT_TRUE(showsGreen());

  save("main.json", fileOf(sparks(5, R"("type": "sprite", "texture": "b.tga")")));
  settle();
  watcher.watchTexture(path("c.tga"));
  for (const char* name : {"a.tga", "b.tga", "c.tga"}) save(name, pixel(0, 0));
  EXPECT_THAT(settle().assets, ElementsAre(path("b.tga"), path("c.tga")));
}

TEST_F(Watching, AMeshRefreshesWhenItOrItsTextureIsSaved) {
  const std::string triangle =
      "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nvt 0.5 0.5\nf 1/1 2/1 3/1\n";
  save("m.obj", triangle);
  save("m.mtl", "newmtl m\nKd 1 1 1\nmap_Kd a.tga\n");
  save("a.tga", pixel('\377', 0));
  start(sparks(3, R"("type": "mesh", "mesh": "m.obj")"));
  EXPECT_FALSE(showsGreen());
  const std::size_t indices = draw().indices.size();
  save("a.tga", "rubbish");
  const Changes refused = settle();
  EXPECT_TRUE(refused.assets.empty() && refused.effects.empty() && !refused.diagnostics.empty());
  save("a.tga", pixel(0, '\377'));
  EXPECT_THAT(settle().assets, ElementsAre(path("m.obj")));
  EXPECT_TRUE(showsGreen());
  save("m.obj", triangle + "f 2/1 4/1 3/1\n");
  settle();
  EXPECT_EQ(draw().indices.size(), 2 * indices);
}

TEST_F(Watching, WorksThroughTheGamesReaderAndStamps) {
  std::string text = fileOf(sparks(1));
  int reads = 0;
  const LoadOptions options{.files = [&](const std::string&, std::size_t) { return ++reads, text; }};
  effect = *loadEffect("packed.json", options);
  watcher.watch(effect, options);
  text = fileOf(sparks(2));
  EXPECT_EQ(settle().effects.size(), 1U);

  std::uint64_t stamp = 0;
  watcher = Watcher({.interval = 0, .stamps = [&](const std::string&) { return stamp; }});
  watcher.watch(effect, options);
  reads = 0;
  settle();
  EXPECT_EQ(reads, 0);
  ++stamp;
  EXPECT_EQ(settle().effects.size(), 1U);

  watcher = Watcher({.interval = 1e6});
  watcher.watch(effect, options);
  reads = 0;
  settle();
  EXPECT_EQ(reads, 1) << "it looks once in an interval";
}

}  // namespace
}  // namespace motes::test
