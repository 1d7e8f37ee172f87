// Emitters that the game moves through a parameter.
#include <gtest/gtest.h>

#include "base/internal.h"
#include "effect/compiled_effect.h"
#include "support/linked.h"
#include "support/playing.h"

namespace motes::test {
namespace {

/// It lays a particle every 0.3 m, wherever the parameter `at` takes it.
std::string trailFollowing(const std::string& type) {
  return R"("parameters": {"at": {"type": ")" + type + R"(", "default": [0, 0, 0]}}, )" +
         emitters({R"("position": {"param": "at"}, "spawners": [{"type": "distance", "spacing": 0.3}],
                      "initial": {"lifetime": 9, "inheritVelocity": 1})"});
}

TEST(MovingEmitters, FollowTheWayOfAParameterAtAnyFrameRate) {
  for (const char* type : {"vec3", "point"}) {
    for (const int fps : {10, 60, 144}) {
      SCOPED_TRACE(testing::Message() << type << " at " << fps);
      // The slowest plays it through a link.
      Played played(effectOf(fps == 10 ? R"("links": [{"name": "in", "file": "trail.json"}])" : trailFollowing(type),
                             withFiles({{"trail.json", trailFollowing(type)}})));
      played.world.setParameter(played.handle, "at", Vec3{});
      played.run(0.5);
      for (int frame = 1; frame <= fps; ++frame) {
        played.world.setParameter(played.handle, "at",
                                  Vec3{10.F * static_cast<float>(frame) / static_cast<float>(fps), 0, 0});
        played.world.update(1.0 / fps);
      }
      const std::vector<Particle> all = played.particles();
      ASSERT_EQ(all.size(), 33U);
      for (std::size_t i = 0; i < all.size(); ++i) {
        EXPECT_NEAR(all[i].velocity.x, 10, 0.01);
        EXPECT_NEAR(all[i].position.x - all[i].velocity.x * all[i].age, 0.3 * static_cast<double>(i + 1), 0.01);
      }
    }
  }
}

TEST(MovingEmitters, OneAtAPointStandsStillWhileTheInstanceMoves) {
  EXPECT_EQ(Played(trailFollowing("point")).run(1, 60, Vec3{5, 0, 0}).alive(), 0U);
}

TEST(MovingEmitters, ADistanceSpawnerReservesModestRoom) {
  EXPECT_EQ(Internal::compiled(effectOf(trailFollowing("vec3")))->emitters[0].reservation, 100000U);
}

}  // namespace
}  // namespace motes::test
