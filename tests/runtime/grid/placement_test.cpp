// A grid, and the particles that meet it, play the same wherever their instance stands.
#include "runtime/grid/support.h"
#include "runtime/solvers/placed.h"

namespace motes::test {
namespace {

TEST(GridPlacement, ChangesNoCellAndNoParticleThatMeetsOne) {
  for (const std::string space : {"world", "local"}) {
    const std::string rain = burst(40) + R"("space": ")" + space + R"(", "position": [0, 1.5, 0],
        "shape": {"type": "box", "size": [1.5, 0.5, 0.5]}, "initial": {"lifetime": 9, "velocity": [0, -3, 0]},
        "modules": [{"type": "collide", "shape": {"type": "cells"}, "kill": true}],
        "events": [{"on": "collision", "material": "fire"}])";
    const Effect effect = effectOf(
        gridOf({20, 20, 8},
               {region("stone", {}, {19, 1, 7}), region("water", {2, 2, 0}, {3, 3, 3}),
                region("sand", {12, 4, 2}, {15, 6, 5})},
               R"(, "reactions": [{"material": "fire", "touching": "stone", "becomes": "sand", "emitter": "b"}])") +
        ", " +
        emitters({rain, R"("space": ")" + space + R"(", "initial": {"lifetime": 9, "speed": 1, "spread": 30})"}));
    Played home(effect);
    ASSERT_GT(home.run(0.7).alive(1), 5U);
    for (const Transform& pose : kPoses) {
      SCOPED_TRACE(space + " at a scale of " + std::to_string(pose.scale.x));
      Played away(effect, {}, standingAt(pose));
      away.run(0.7);
      for (const std::string material : {"sand", "water", "fire", "steam"})
        EXPECT_TRUE(cellsOf(away, material) == cellsOf(home, material)) << material;
      for (const int emitter : {0, 1}) EXPECT_TRUE(playsAs(away, pose, home, 1e-3, emitter));
    }
  }
}

}  // namespace
}  // namespace motes::test
