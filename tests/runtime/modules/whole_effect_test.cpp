// An effect's own scale and timeScale.
#include "support/playing.h"

namespace motes::test {
namespace {

const std::string kSparks = emitters({rate(20) + R"("duration": 2, "initial": {"speed": 3, "spread": 40},
    "modules": [{"type": "gravity"}], "events": [{"on": "death", "signal": "out"}])"});

TEST(WholeEffect, ItsFactorsMultiplyTheInstancesThroughMovesAndTeleports) {
  Played own(R"("scale": 4, "timeScale": 2, )" + kSparks, {.scale = {0.5F, 0.5F, 0.5F}, .timeScale = 0.75});
  Played given(kSparks, {.scale = {2, 2, 2}, .timeScale = 1.5});
  EXPECT_EQ(own.run(0.4).hash(), given.run(0.4).hash());
  own.world.move(own.handle, {.position = {1, 0, 0}});
  given.world.move(given.handle, {.position = {1, 0, 0}, .scale = {4, 4, 4}});
  EXPECT_EQ(own.run(0.2).hash(), given.run(0.2).hash());
  own.world.teleport(own.handle, {});
  given.world.teleport(given.handle, {.scale = {4, 4, 4}});
  EXPECT_EQ(own.run(0.2).hash(), given.run(0.2).hash());
}

TEST(WholeEffect, TheGameCountsItsOwnSeconds) {
  const Effect effect = effectOf(R"("timeScale": 2, )" + kSparks);
  Played played(effect), sought(effect), warmed(effect, {}, {.prewarm = 0.7});
  EXPECT_NEAR(played.run(0.7).world.time(played.handle), 0.7, 1e-9);
  sought.world.seek(sought.handle, 0.7);
  warmed.world.seek(warmed.handle, 0);
  EXPECT_EQ(sought.hash(), played.hash());
  EXPECT_EQ(warmed.hash(), played.hash());
  EXPECT_NEAR(played.run(1).events.front().seconds, 1.05 / 2, 1e-4);
  EXPECT_NEAR(played.events.back().seconds, 3.0 / 2, 0.01);
}

TEST(WholeEffect, AFastOneDropsNoTimeInOrdinaryFrames) {
  World world;
  const Handle handle = world.play(effectOf(R"("timeScale": 100, )" + emitters({rate(1) + R"("enabled": true)"})));
  for (int frame = 0; frame < 3; ++frame) world.update(1.0 / 30);
  EXPECT_NEAR(world.time(handle), 0.1, 1e-6);
}

TEST(WholeEffect, AReloadTakesTheNewScaleAndASnapshotKeepsIt) {
  std::string text = R"({"motes": 1, "scale": 2, )" + kSparks + "}";
  const LoadOptions files{.files = [&](const std::string&, std::size_t) { return Result<std::string>(text); }};
  Played played(*loadEffect("sparks.json", files));
  Played copy(played.effect);
  played.run(0.3);
  ASSERT_TRUE(copy.world.restore(copy.handle, played.world.snapshot(played.handle)));
  EXPECT_EQ(copy.run(0.3).hash(), played.run(0.3).hash());
  text.replace(text.find('2'), 1, "5");
  ASSERT_TRUE(played.world.reload(played.effect, files));
  EXPECT_NEAR(played.run(0.1).particles().back().size, 0.5, 1e-5);
}

}  // namespace
}  // namespace motes::test
