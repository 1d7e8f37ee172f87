// A grid's cells are solids that move with their instance.
#include "support/playing.h"

namespace motes::test {
namespace {

TEST(MovingGrid, ItsCellsBatParticlesThatStayInTheWorld) {
  Played played(R"("grids": [{"name": "wall", "size": [1, 8, 8], "cellSize": 0.05, "position": [0, -0.2, 0],
      "fills": [{"material": "stone", "from": [0, 0, 0], "to": [0, 7, 7]}]}], )" +
                emitters({burst(50) + R"("position": [1, 0, 0], "shape": {"type": "line"},
                    "modules": [{"type": "collide", "shape": {"type": "cells"}, "bounce": 1}])"}));
  const std::vector<Particle> batted = played.run(0.5, 60, Vec3{10, 0, 0}).particles();
  ASSERT_EQ(batted.size(), 50U);
  for (const Particle& p : batted) ASSERT_TRUE(near(p.velocity, {20, 0, 0}, 0.01));
}

TEST(Particles, RollOnCellsAsBalls) {
  Played played(R"("grids": [{"name": "floor", "size": [40, 2, 8], "cellSize": 0.1,
      "fills": [{"material": "stone", "from": [0, 0, 0], "to": [39, 0, 7]}]}], )" +
                emitters({burst(1) + R"("position": [0, 1, 0], "initial": {"lifetime": 9, "velocity": [1, 0, 0]},
                    "modules": [{"type": "gravity"},
                                {"type": "collide", "shape": {"type": "cells"}, "bounce": 0, "radius": 0.25}])"}));
  EXPECT_TRUE(near(played.run(1).only().position, {1, 0.35F, 0}, 0.005));
}

}  // namespace
}  // namespace motes::test
