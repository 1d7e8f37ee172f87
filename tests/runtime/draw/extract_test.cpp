// Draw lists as data: order, culling, bounds and batches. tests/gl looks at the pixels.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <stdexcept>

#include "base/prefetch.h"
#include "draw/depth_sort.h"
#include "motes/draw_list.h"
#include "motes/motes.h"

namespace motes {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

Effect load(const std::string& emitters) {
  const auto effect = loadEffectFromMemory(R"({"motes": 1, "emitters": [)" + emitters + "]}", "test.json");
  if (!effect) throw std::runtime_error(effect.error().message());
  return *effect;
}

Effect single(const std::string& renderer, const std::string& initial = "") {
  return load(R"({"name": "a", "spawners": [{"type": "burst", "count": 1}], "renderers": [)" + renderer +
              R"(], "initial": {"lifetime": 9, "size": 2)" + initial + "}}");
}

Effect cloud(int count, const std::string& renderers) {
  return load(R"({"name": "a", "shape": {"type": "sphere"}, "initial": {"lifetime": 9, "speed": 1, "spread": 180},
                  "modules": [{"type": "gravity", "acceleration": [0, -1, 0]}],
                  "spawners": [{"type": "burst", "count": )" +
              std::to_string(count) + R"(}], "renderers": [)" + renderers + "]}");
}

template <class Record>
bool sameBytes(std::span<const Record> a, std::span<const Record> b) {
  return std::ranges::equal(std::as_bytes(a), std::as_bytes(b));
}

// Unsorted sprites that outgrow the cache are written with streaming stores.
TEST(LargeLists, HoldTheSameSpritesAsTheirHalves) {
  // An odd count leaves a part of a vector, and puts the second instance's records off a vector's alignment.
  constexpr std::size_t kHalf = kLargestCached / sizeof(Sprite) / 2 + 1001;
  const Effect effect = load(R"({"name": "a", "capacity": 1000000, "shape": {"type": "sphere"},
      "initial": {"lifetime": 9, "size": {"min": 1, "max": 2}, "rotation": {"min": 0, "max": 90},
                  "color": {"min": "#10203040", "max": "#ffffffff"}},
      "renderers": [{"type": "sprite", "blend": "additive"}], "spawners": [{"type": "burst", "count": )" +
                             std::to_string(kHalf) + "}]}");
  const auto spritesOf = [&](std::initializer_list<std::uint32_t> seeds) {
    World world({.threads = 2});
    for (const std::uint32_t seed : seeds) world.play(effect, {.seed = seed});
    world.update(0.05);
    DrawList list;
    world.extract(Camera::perspective({.eye = {0, 0, 20}}, 90, 1), list);
    return std::vector(list.sprites().begin(), list.sprites().end());
  };
  const std::vector<Sprite> both = spritesOf({1, 2});
  ASSERT_EQ(both.size(), 2 * kHalf);
  EXPECT_TRUE(sameBytes<Sprite>(std::span(both).first(kHalf), spritesOf({1})));
  EXPECT_TRUE(sameBytes<Sprite>(std::span(both).last(kHalf), spritesOf({2})));
}

class Extraction : public testing::Test {
 protected:
  void extractAfter(double seconds) {
    world.update(seconds);
    world.extract(camera, list);
  }

  std::vector<float> boundsOf(const Effect& effect, double seconds = 0) {
    const Handle handle = world.play(effect, {.position = {10, 0, 0}});
    world.update(seconds);
    const auto [low, high] = world.bounds(handle).value();
    return {low.x, low.y, low.z, high.x, high.y, high.z};
  }

  World world;
  DrawList list;
  Camera camera = Camera::perspective({.eye = {0, 0, 20}, .farPlane = 100}, 90, 1);
};

TEST(DepthSort, AgreesWithAStableSortAndTellsMillimetresApartBesideAFarOutlier) {
  const draw::DepthScale scale(-5, 1e9F);
  std::mt19937 random(1);
  std::vector<draw::SortItem> items(20000);
  std::vector<std::pair<int, std::uint32_t>> expected;
  expected.reserve(items.size());
  for (std::uint32_t i = 0; i < items.size(); ++i) {
    const auto millimetres = static_cast<int>(random() % 15000) - 5000;
    items[i] = {scale.keyOf(static_cast<float>(millimetres) / 1000), i};
    expected.emplace_back(-millimetres, i);
  }
  draw::Buffer<draw::SortItem> scratch(std::pmr::new_delete_resource());
  draw::sortItems(items, scratch);
  std::ranges::sort(expected);
  for (std::size_t i = 0; i < items.size(); ++i) ASSERT_EQ(items[i].record, expected[i].second) << i;
}

TEST_F(Extraction, SortsEverySpriteWithItsOwnDetail) {
  const Effect effect = cloud(5000, R"({"type": "sprite"},
      {"type": "sprite", "blend": "additive", "erosion": 0.5, "custom": {"expr": "position"}})");
  for (const float z : {0.0F, 0.5F, -1.0F}) world.play(effect, {.position = {0, 0, z}});
  extractAfter(0.31);
  ASSERT_EQ(list.sprites().size(), 30000U);
  ASSERT_EQ(list.batches().size(), 1U);
  EXPECT_TRUE(list.batches()[0].hasDetail);
  float last = -99;
  for (std::size_t i = 0; i < list.sprites().size(); ++i) {
    const Sprite& sprite = list.sprites()[i];
    ASSERT_GE(sprite.position.z, last - 1e-5F) << i;
    last = sprite.position.z;
    if (sprite.material == 0) continue;
    ASSERT_NEAR(list.details()[i].surface.custom[0], sprite.position.x, 1e-5F) << i;
  }
}

TEST_F(Extraction, KeepsTheYoungerInFrontAtEqualDepthsWhileOthersDie) {
  for (const char* renderer : {"sprite", "mesh"}) {
    // A count for each way of sorting them. The last is more than one task takes.
    for (const int count : {20, 200, 3000}) {
      world = World();
      const Effect effect = load(R"({"name": "a", "shape": {"type": "box", "size": [4, 4, 0]},
          "spawners": [{"type": "burst", "cycles": 0, "interval": 0.23, "count": )" +
                                 std::to_string(count) + R"json(}],
          "initial": {"lifetime": {"min": 0.1, "max": 1.5}, "color": {"expr": "vec4(index, 0, 0, 0.5)"}},
          "renderers": [{"blend": "alpha", "type": ")json" +
                                 renderer + R"("}]})");
      world.play(effect, {.seed = 1});
      world.play(effect, {.position = {0, 0, 1}, .seed = 2});
      for (int frame = 0; frame < 12; ++frame) {
        extractAfter(0.1153);
        std::vector<std::pair<float, float>> order;
        for (const Sprite& sprite : list.sprites()) order.emplace_back(sprite.position.z, sprite.color.r);
        for (const MeshInstance& mesh : list.meshes()) order.emplace_back(mesh.position.z, mesh.color.r);
        ASSERT_GT(std::ssize(order), count);
        ASSERT_TRUE(std::ranges::is_sorted(order)) << count << ' ' << renderer << " in frame " << frame;
      }
    }
  }
}

TEST_F(Extraction, KeepsTrailsAtEqualDepthsInOrderWhileOthersDie) {
  world.play(load(R"json({"name": "a", "spawners": [{"type": "burst", "count": 30}],
      "initial": {"lifetime": {"min": 0.1, "max": 1.5}, "velocity": [1, 0, 0], "color": {"expr": "vec4(index, 0, 0, 1)"}},
      "renderers": [{"type": "trail"}]})json"),
             {.seed = 1});
  for (int frame = 0; frame < 10; ++frame) {
    extractAfter(0.1153);
    ASSERT_GT(list.sprites().size(), 10U);
    ASSERT_TRUE(std::ranges::is_sorted(list.sprites(), {}, [](const Sprite& piece) { return piece.color.r; })) << frame;
  }
}

class Jumping : public Extraction {
 protected:
  void start(const std::string& emitters) {
    camera.culling = false;
    world = World();
    handle = world.play(load(emitters));
    extractAfter(0.207);
  }

  /// The lengths of all the pieces of trails and ribbons.
  [[nodiscard]] std::vector<float> pieces() const {
    std::vector<float> lengths;
    lengths.reserve(list.sprites().size());
    for (const Sprite& piece : list.sprites()) {
      const RibbonPoint* ends = &list.ribbonPoints()[static_cast<std::size_t>(piece.frame)];
      lengths.push_back(std::hypot(ends[0].position.x - ends[1].position.x, ends[0].position.y - ends[1].position.y));
    }
    return lengths;
  }

  static std::string rising(const std::string& members) {
    return R"({"name": "a", "initial": {"lifetime": 9, "speed": 1}, )" + members + "}";
  }

  const std::string kStream = R"("spawners": [{"type": "rate", "rate": 50}], )";
  const std::string kOne = R"("spawners": [{"type": "burst", "count": 1}], )";
  const std::string kRibbon = R"("renderers": [{"type": "ribbon"}])";
  const Transform kFar{.position = {50, 0, 0}};
  Handle handle;
};

TEST_F(Jumping, BreaksWhatWouldBeDrawnOnTheWay) {
  const std::string parent =
      R"({"name": "b", "space": "local", )" + kOne +
      R"("initial": {"lifetime": 9}, "events": [{"on": "time", "interval": 0.02, "emitter": "a"}]}, )";
  const std::vector<std::function<void()>> jumps{
      [&] { world.teleport(handle, kFar); },
      [&] { world.stop(handle) && world.move(handle, kFar) && world.resume(handle); },
      [&] { world.stop(handle) && world.resume(handle) && world.move(handle, kFar); },
      [&] {
        world.setPaused(handle, true) && world.move(handle, kFar) && world.update(0.1) &&
            world.setPaused(handle, false);
      }};
  for (const std::string& emitters :
       {rising(kStream + kRibbon), parent + rising(kRibbon),
        rising(kOne + R"("space": "local", "renderers": [{"type": "trail", "lifetime": 9}])"),
        rising(kOne + R"("renderers": [{"type": "trail", "lifetime": 9, "space": "local"}])")}) {
    for (const auto& jump : jumps) {
      start(emitters);
      const std::size_t before = pieces().size();
      jump();
      for (const double seconds : {0.0, 0.003, 0.011, 0.2}) {
        extractAfter(seconds);
        ASSERT_THAT(pieces(), testing::Each(testing::Lt(0.1F))) << emitters;
      }
      EXPECT_GT(pieces().size(), before + 3) << "it starts again: " << emitters;
    }
  }
}

TEST_F(Jumping, LeavesWholeWhatStaysTogether) {
  const std::string parent = R"({"name": "b", "initial": {"lifetime": 9, "speed": 3}, )" + kOne +
                             R"("events": [{"on": "time", "interval": 0.02, "emitter": "a"}]}, )";
  for (const std::string& emitters :
       {rising(kStream + R"("space": "local", )" + kRibbon), parent + rising(kRibbon),
        rising(kOne + R"("renderers": [{"type": "trail"}])"),
        rising(kOne + R"("space": "local", "renderers": [{"type": "trail", "space": "local"}])")}) {
    start(emitters);
    extractAfter(0.1);
    const std::vector<float> undisturbed = pieces();
    start(emitters);
    world.teleport(handle, kFar);
    extractAfter(0.1);
    EXPECT_THAT(pieces(), Pointwise(FloatNear(1e-4F), undisturbed)) << emitters;
  }
}

TEST_F(Jumping, CountsOnlyRealJumpsAndIsSavedAndRewound) {
  start(rising(kStream + kRibbon));
  world.teleport(handle, {});
  world.seek(handle, 0.51);
  extractAfter(0);
  EXPECT_EQ(pieces().size(), world.particleCount() - 1);
  const std::uint64_t fresh = world.hash(handle);

  world.teleport(handle, kFar);
  const Handle copy = world.play(load(rising(kStream + kRibbon)));
  ASSERT_TRUE(world.restore(copy, world.snapshot(handle)));
  extractAfter(0.2);
  EXPECT_THAT(pieces(), testing::Each(testing::Lt(0.1F)));
  EXPECT_EQ(world.hash(copy), world.hash(handle));

  world.teleport(handle, {});
  world.seek(handle, 0.51);
  EXPECT_EQ(world.hash(handle), fresh);
}

TEST_F(Extraction, GivesTheSameListOnAnyNumberOfThreadsAndWithoutSimd) {
  const Effect effect = cloud(300, R"({"type": "sprite"}, {"type": "trail"}, {"type": "mesh"}, {"type": "light"},
      {"type": "sprite", "order": "newestOnTop"}, {"type": "mesh", "blend": "alpha"},
      {"type": "trail", "blend": "additive", "layer": 1}, {"type": "ribbon", "blend": "additive", "layer": -1},
      {"type": "sprite", "blend": "additive", "layer": 1})");
  const auto extract = [&](const WorldOptions& options, DrawList& into) {
    World own(options);
    for (int i = 0; i < 30; ++i) own.play(effect, {.position = {static_cast<float>(i % 5) * 12, 0, 0}});
    own.update(0.21);
    own.extract(camera, into);
  };
  extract({}, list);
  EXPECT_EQ(list.meshes().size(), 2 * 12U * 300);
  EXPECT_GT(list.ribbonPoints().size(), 2 * 12U * 300 * 5);
  for (const auto& [threads, simd] : {std::pair(1, false), {2, true}, {3, false}, {8, true}}) {
    WorldOptions options{.threads = threads};
    options.simd = simd;
    DrawList other;
    extract(options, other);
    EXPECT_TRUE(sameBytes(list.sprites(), other.sprites())) << threads;
    EXPECT_TRUE(sameBytes(list.ribbonPoints(), other.ribbonPoints())) << threads;
    EXPECT_TRUE(sameBytes(list.meshes(), other.meshes())) << threads;
    EXPECT_TRUE(sameBytes(list.lights(), other.lights())) << threads;
    EXPECT_TRUE(std::ranges::equal(list.batches(), other.batches(), [](const DrawBatch& a, const DrawBatch& b) {
      return a.kind == b.kind && a.material == b.material && a.first == b.first && a.count == b.count;
    })) << threads;
  }
}

TEST_F(Extraction, PutsEachInstanceInOrderOfBirthAsAWhole) {
  for (const int rate : {20, 20000}) {
    world = World();
    const Effect effect = load(R"({"name": "a", "shape": {"type": "sphere"}, "capacity": 50000,
        "spawners": [{"type": "rate", "rate": )" +
                               std::to_string(rate) + R"json(}],
        "initial": {"lifetime": {"min": 0.1, "max": 1.5}, "color": {"expr": "vec4(index, 0, 0, 0.5)"}},
        "renderers": [{"type": "sprite", "order": "oldestOnTop"}]})json");
    for (const float z : {0.0F, -5.0F, 5.0F}) world.play(effect, {.position = {0, 0, z}});
    extractAfter(1.0071);
    ASSERT_GT(std::ssize(list.sprites()), rate);
    EXPECT_TRUE(std::ranges::is_sorted(list.sprites(), {}, [](const Sprite& sprite) {
      return std::pair(std::round(sprite.position.z / 5), -sprite.color.r);
    })) << rate;
  }
}

TEST_F(Extraction, CullsWhatIsOutOfViewAndKeepsWhatReachesIn) {
  for (const char* renderer : {R"({"type": "sprite"})", R"({"type": "sprite", "blend": "additive", "erosion": 0.5})",
                               R"({"type": "mesh"})", R"({"type": "light", "radius": 1})"}) {
    world = World();
    const Effect effect = single(renderer);
    for (const Vec3 place :
         {Vec3{30, 0, 0}, {0, 0, 0}, {0, 0, 30}, {21.4F, 0, 0}, {0, -30, 0}, {0, 0, -90}, {5, 0, 0}}) {
      world.play(effect, {.position = place});
    }
    const auto shown = [&] {
      extractAfter(0.1);
      std::vector<float> xs;
      for (const Sprite& sprite : list.sprites()) xs.push_back(sprite.position.x);
      for (const MeshInstance& mesh : list.meshes()) xs.push_back(mesh.position.x);
      for (const Light& light : list.lights()) xs.push_back(light.position.x);
      return xs;
    };
    camera.culling = true;
    EXPECT_THAT(shown(), Pointwise(FloatNear(1e-4F), {0.0F, 21.4F, 5.0F})) << renderer;
    camera.culling = false;
    EXPECT_EQ(shown().size(), 7U) << renderer;
  }
}

TEST_F(Extraction, LeavesOutAMutedEmitterWithItsTrails) {
  const Handle handle = world.play(cloud(3, R"({"type": "sprite"}, {"type": "trail"})"));
  world.setMuted(handle, 0, true);
  extractAfter(0.5);
  EXPECT_TRUE(list.batches().empty());
  EXPECT_FALSE(world.bounds(handle));
  world.setMuted(handle, 0, false);
  extractAfter(0);
  EXPECT_GT(list.sprites().size(), 3U);
}

TEST_F(Extraction, OrdersPassesAndGroupsAdditiveMeshesAmongAdditiveSprites) {
  world.play(cloud(50, R"({"type": "sprite", "blend": "multiply", "layer": 2}, {"type": "mesh", "blend": "additive"},
                          {"type": "sprite", "blend": "additive"}, {"type": "sprite", "sortBias": 10},
                          {"type": "sprite", "blend": "distort"}, {"type": "mesh", "layer": 5})"));
  extractAfter(0);
  std::vector<Blend> blends;
  std::uint32_t records = 0;
  for (const DrawBatch& batch : list.batches()) {
    blends.push_back(list.materials()[batch.material]->blend);
    records += batch.count;
  }
  EXPECT_EQ(records, 300U);
  // The alpha sprites come last in their layer, and join the additive ones if those are last of the two.
  if (blends.size() == 6) {
    EXPECT_EQ(blends[4], Blend::Alpha);
    blends.erase(blends.begin() + 4);
  }
  EXPECT_THAT(blends, ElementsAre(Blend::Opaque, Blend::Distort, Blend::Additive, Blend::Additive, Blend::Multiply));
}

TEST_F(Extraction, TakesItsMemoryFromTheHostAndThenReusesIt) {
  struct Counter : std::pmr::memory_resource {
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
      held += bytes;
      ++calls;
      return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
      held -= bytes;
      std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
    std::size_t held = 0, calls = 0;
  } counter;
  world = World({.threads = 2});
  world.play(cloud(2000, R"({"type": "sprite", "order": "oldestOnTop"}, {"type": "trail"}, {"type": "mesh"})"));
  list = DrawList(&counter);
  extractAfter(1);
  EXPECT_GT(counter.held, list.sprites().size_bytes() + list.ribbonPoints().size_bytes());
  // Frames between steps use buffers of their own.
  for (int frame = 0; frame < 10; ++frame) extractAfter(0.007);
  counter.calls = 0;
  for (int frame = 0; frame < 20; ++frame) extractAfter(0.007);
  EXPECT_EQ(counter.calls, 0U);
  list = DrawList();
  EXPECT_EQ(counter.held, 0U);
}

TEST_F(Extraction, TakesAFormulaThatIsNotFiniteAsZero) {
  world.play(single(
      R"json({"type": "sprite", "blend": "additive", "scale": {"expr": "1 / age"}, "intensity": {"expr": "sqrt(age - 1)"}})json"));
  extractAfter(0);
  ASSERT_EQ(list.sprites().size(), 1U);
  EXPECT_EQ(list.sprites()[0].width, 0);
  EXPECT_EQ(list.sprites()[0].color, (Color{0, 0, 0, 1}));
}

TEST_F(Extraction, HandsLightsToTheHost) {
  world.play(single(R"({"type": "light", "radius": 3, "intensity": 4, "offset": [0, 1, 0]})",
                    R"(, "color": [1, 0.5, 0, 0.5])"),
             {.position = {1, 0, 0}, .scale = {2, 2, 2}});
  extractAfter(0);
  ASSERT_EQ(list.lights().size(), 1U);
  EXPECT_EQ(list.lights()[0].position, (Vec3{1, 2, 0}));
  EXPECT_EQ(list.lights()[0].radius, 6);
  EXPECT_EQ(list.lights()[0].color, (Color{1, 0.5F, 0, 2}));
  EXPECT_TRUE(list.batches().empty());
}

TEST_F(Extraction, GivesExactBounds) {
  const auto isBox = [](const std::vector<float>& box) { return Pointwise(FloatNear(1e-3F), box); };
  const float diagonal = std::sqrt(2.0F);
  EXPECT_THAT(boundsOf(single(R"({"type": "sprite"})")),
              isBox({10 - diagonal, -diagonal, -diagonal, 10 + diagonal, diagonal, diagonal}));
  EXPECT_THAT(boundsOf(single(R"({"type": "sprite", "facing": "plane", "pivot": [0.5, 0]})")),
              isBox({8, 0, -1, 10, 0, 1}));
  EXPECT_THAT(boundsOf(single(R"({"type": "mesh"})", R"(, "orientation": [0, 0, 45])")),
              isBox({10 - diagonal, -diagonal, -1, 10 + diagonal, diagonal, 1}));
  // Between two steps, and from the tail of the trail.
  EXPECT_THAT(boundsOf(single(R"({"type": "trail", "lifetime": 1})", R"(, "velocity": [0, 10, 0])"), 2.01),
              isBox({9, 9.1F, -1, 11, 21.1F, 1}));
}

}  // namespace
}  // namespace motes
