// The rules under "Keyed motion" in docs/simulation.md, and what a run's particles take from their parent.
#include "support/keyed.h"

namespace motes::test {
namespace {

TEST(KeyedMotion, IsTheSameAtAnyFrameRateAndThroughASnapshot) {
  Played straight(kKeyed), restored(kKeyed, {.seed = 9});
  ASSERT_TRUE(restored.world.restore(restored.handle, straight.run(0.57, 47).world.snapshot(straight.handle)));
  EXPECT_EQ(restored.run(0.43).hash(), straight.run(0.43, 13).hash());
  EXPECT_EQ(Played(kKeyed).run(1, 144).hash(), straight.hash());
  EXPECT_GT(straight.alive(1), 8U);
}

TEST(KeyedMotion, SpokesTurnAMoveAndACubicEaseTimesIt) {
  Played played(emitters({burst(4) + R"("shape": {"type": "spokes", "axis": "z", "count": 4, "order": "forward"},
      "initial": {"lifetime": 2, "align": "up"},
      "modules": [{"type": "move", "offset": {"curve": [[0, [0, 0, 0], "cubic", 3, 0], [1, [0, 8, 0]]]}}])"}));
  // Those slopes give 1 - (1 - t)³, which is 7/8 at half way.
  const std::vector<Particle> blades = played.run(1).particles();
  ASSERT_EQ(blades.size(), 4U);
  EXPECT_TRUE(near(blades[0].position, {0, 8, 0}, 0.01));
  EXPECT_TRUE(near(blades[1].position, {-8, 0, 0}, 0.01));
}

TEST(KeyedMotion, ASegmentIncludesBothEnds) {
  Played played(emitters({burst(3) + R"("shape": {"type": "segment", "count": 3, "order": "backward"})"}));
  const std::vector<Particle> row = played.run(0.1).particles();
  ASSERT_EQ(row.size(), 3U);
  EXPECT_TRUE(near(row[0].position, {1, 0, 0}) && near(row[1].position, {}) && near(row[2].position, {-1, 0, 0}));
}

TEST(KeyedMotion, ASequenceStartsAtOnceAndEndsAtItsCount) {
  Played played(emitters({R"("spawners": [{"type": "sequence", "interval": 0.25, "count": 3}],
                             "initial": {"lifetime": 9})"}));
  EXPECT_EQ(played.run(0.1).alive(), 1U);
  EXPECT_EQ(played.run(0.2).alive(), 2U);
  EXPECT_EQ(played.run(3).alive(), 3U);
}

TEST(KeyedMotion, WithWholeStepsAStepsBirthsHaveOneAge) {
  Played played(emitters({rate(600) + R"("wholeSteps": true, "initial": {"velocity": [6, 0, 0]})"}));
  const std::vector<Particle> born = played.run(1 / 60.0).particles();
  ASSERT_GE(born.size(), 9U);
  for (const Particle& each : born) EXPECT_TRUE(near(each.position, {}));
}

TEST(KeyedMotion, ARunsParticlesFollowTheirParentStayOrIgnoreIt) {
  for (const auto& [choice, x] : {std::pair("live", 2.F), {"spawn", 1.F}, {"effect", 0.F}}) {
    Played played(emitters({burst(1) + R"("initial": {"lifetime": 9, "velocity": [2, 0, 0]},
                              "events": [{"on": "birth", "play": "b", "attach": true, "parentPosition": ")" +
                                choice + "\"}]",
                            R"("space": "local", "spawners": [{"type": "burst", "count": 1, "time": 0.5}],
                               "initial": {"lifetime": 9})"}));
    EXPECT_TRUE(near(played.run(1).only(1).position, {x, 0, 0}, 0.04)) << choice;
  }
}

}  // namespace
}  // namespace motes::test
