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

}  // namespace
}  // namespace motes::test
