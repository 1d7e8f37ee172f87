// The GPU gives room to the same births as the CPU, and says what it drops.
#include "gl/compute/both.h"

namespace motes::test {
namespace {

TEST_F(Gpu, ReservesWhatAnEmitterWithNoCapacityAsksFor) {
  Both both(emitters({burst(130000) + R"("renderers": [], "initial": {"lifetime": 9})"}));
  both.run(0);
  EXPECT_TRUE(both.agree());
  EXPECT_EQ(both.gpu.alive(), 130000U);
}

TEST_F(Gpu, GivesShortLivesTheSameRoom) {
  Both both(emitters({rate(30000) + R"("renderers": [], "capacity": 20, "initial": {"lifetime": 0.001},
          "events": [{"on": "death", "emitter": "b", "count": 2}])",
                      R"("renderers": [], "capacity": 30, "initial": {"lifetime": {"min": 0.001, "max": 0.002}})"}));
  both.run(0.1);
  EXPECT_TRUE(both.agree());
  EXPECT_GT(both.gpu.world.stats(both.gpu.handle, 0).spawned, 2900U);
}

TEST_F(Gpu, DrawsRepeatedEventsAndCountsTheirExcessAlike) {
  Both both(emitters({burst(3) + R"("renderers": [], "initial": {"speed": 1}, "events": [
          {"on": "time", "interval": 0.043, "emitter": "b", "count": {"min": 1, "max": 100}}])",
                      R"("renderers": [], "initial": {"lifetime": 9})"}));
  EXPECT_TRUE(both.run(0.3).agree());
  Both fast(emitters({burst(1) + R"("renderers": [], "initial": {"speed": 100}, "events": [
          {"on": "distance", "spacing": 0.0021, "emitter": "b"}])",
                      R"("renderers": [], "initial": {"lifetime": 9})"}));
  EXPECT_TRUE(fast.run(2 / 60.0).agree());
  EXPECT_EQ(fast.gpu.world.stats(fast.gpu.handle, 1).dropped, 1587U - 2 * 256);
}

TEST_F(Gpu, ReportsTheSignalsThatItHasNoRoomFor) {
  Played played =
      onGpu(effectOf(emitters({burst(5000) + R"("renderers": [], "events": [{"on": "birth", "signal": "pop"}])"})));
  played.run(0).world.synchronize();
  ASSERT_EQ(played.run(0).events.size(), 4097U);
  EXPECT_EQ(played.events.back().type, Event::Type::SignalsDropped);
  EXPECT_EQ(played.events.back().count, 5000U - 4096);
}

}  // namespace
}  // namespace motes::test
