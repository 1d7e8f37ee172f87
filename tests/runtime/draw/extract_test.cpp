// Draw lists as data: order, culling, bounds and batches. tests/gl looks at the pixels.
#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <stdexcept>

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

TEST_F(Extraction, GivesTheSameListOnAnyNumberOfThreads) {
  const Effect effect = cloud(300, R"({"type": "sprite"}, {"type": "trail"}, {"type": "mesh"}, {"type": "light"},
                                      {"type": "sprite", "blend": "additive", "layer": 1})");
  World threaded({.threads = 3});
  DrawList other;
  for (World* each : {&world, &threaded}) {
    for (int i = 0; i < 30; ++i) each->play(effect, {.position = {static_cast<float>(i % 5) * 12, 0, 0}});
    each->update(0.21);
  }
  world.extract(camera, list);
  threaded.extract(camera, other);
  EXPECT_EQ(list.meshes().size(), 12U * 300);
  EXPECT_GT(list.ribbonPoints().size(), 12U * 300 * 5);
  EXPECT_TRUE(sameBytes(list.sprites(), other.sprites()));
  EXPECT_TRUE(sameBytes(list.ribbonPoints(), other.ribbonPoints()));
  EXPECT_TRUE(sameBytes(list.meshes(), other.meshes()));
  EXPECT_TRUE(sameBytes(list.lights(), other.lights()));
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
  const auto isBox = [](std::vector<float> box) { return Pointwise(FloatNear(1e-3F), std::move(box)); };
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
