// Between steps, what the game's ray casts stop is drawn stopped.
#include <thread>

#include "support/playing.h"

namespace motes::test {
namespace {

void castAtFloor(std::span<const Ray> rays, std::span<RayHit> hits) {
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const float from = rays[i].from.y, to = rays[i].to.y;
    if (from >= 0 && to < 0) hits[i] = {.fraction = from / (from - to), .normal = {0, 1, 0}};
  }
}

std::string raining(const std::string& keys, const std::string& collide = "") {
  return keys + R"(, "initial": {"size": 0.001, "velocity": {"min": [1, -30, 0], "max": [2, -20, 0]}},
      "modules": [{"type": "collide", "shape": {"type": "world"})" +
         collide + "}]";
}

TEST(RayCasts, NothingIsDrawnUnderTheFloor) {
  const std::string drops =
      raining(rate(300) + R"("events": [{"on": "collision", "emitter": "b"}], "renderers": [{"type": "sprite"},
      {"type": "mesh"}, {"type": "light"}, {"type": "trail", "smoothing": 0}, {"type": "ribbon", "smoothing": 0}])");
  // From the lower, they land within the step of their birth.
  for (const float height : {1.02F, 0.05F}) {
    const Effect effect = effectOf(emitters({drops, R"("initial": {"speed": 1})"}));
    Played played(effect, {.rayCaster = castAtFloor}, {.position = {0, height, 0}});
    Played unseen(effect, {.rayCaster = castAtFloor}, {.position = {0, height, 0}});
    DrawList list;
    for (int frame = 0; frame < 70; ++frame) {
      played.run(1 / 600.0).world.extract({.culling = false}, list);
      const auto expectAbove = [](const auto& records) {
        for (const auto& record : records) ASSERT_GE(record.position.y, 0);
      };
      expectAbove(list.sprites());
      expectAbove(list.meshes());
      expectAbove(list.lights());
      expectAbove(list.ribbonPoints());
    }
    EXPECT_GT(list.lights().size() * list.meshes().size() * list.ribbonPoints().size(), 0U);
    EXPECT_GT(played.world.bounds(played.handle)->min.y, -0.1);
    EXPECT_EQ(played.hash(), unseen.run(70 / 600.0).hash());
  }
}

TEST(RayCasts, ADeathAndItsSplashShowBeforeTheStep) {
  Played played(
      effectOf(emitters({raining(burst(1) + R"("events": [{"on": "death", "emitter": "b"}])", R"(, "kill": true)"),
                         R"("initial": {"size": 2})"})),
      {.rayCaster = castAtFloor}, {.position = {0, 0.1F, 0}});
  const std::vector<Sprite> sprites = played.run(0.01).drawn();
  ASSERT_EQ(sprites.size(), 1U);
  EXPECT_EQ(sprites[0].width, 2);
  EXPECT_NEAR(sprites[0].position.y, 0.001, 1e-5);
}

TEST(RayCasts, DrawingAsksOnlyOnTheCallingThread) {
  // Every job runs on another thread.
  const auto elsewhere = [](int count, const std::function<void(int)>& job) {
    for (int i = 0; i < count; ++i) std::thread(job, i).join();
  };
  std::size_t asked = 0;
  const auto caster = [&, caller = std::this_thread::get_id()](std::span<const Ray> rays, std::span<RayHit>) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    asked += rays.size();
  };
  Played played(effectOf(emitters({raining(burst(9000) + R"("capacity": 9000)"), burst(9000) + R"("capacity": 9000)"})),
                {.threads = 2, .jobs = elsewhere, .rayCaster = caster});
  played.run(0.02);
  asked = 0;
  EXPECT_EQ(played.drawn().size(), 18000U);
  EXPECT_GE(asked, 9000U);
}

}  // namespace
}  // namespace motes::test
