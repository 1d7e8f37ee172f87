// A solver's walls keep a collider's radius.
#include "support/playing.h"

namespace motes::test {
namespace {

TEST(SolverBalls, APileRestsOnTheRadius) {
  for (const std::string shape : {"plane", "instance"}) {
    Played played(emitters({burst(30) + R"("position": [0, 1, 0], "shape": {"type": "box", "size": 0.6},
        "initial": {"lifetime": 99, "size": 0.2}, "modules": [{"type": "gravity"}, {"type": "contacts", "bounce": 0},
        {"type": "collide", "bounce": 0, "friction": 0.9, "useSize": true, "shape": {"type": ")" +
                            shape + R"("}}])"}));
    played.world.setColliders(played.handle, std::vector<Collider>{{.shape = Collider::Shape::Plane}});
    const std::vector<Particle> pile = played.run(1.5).particles();
    EXPECT_NEAR(std::ranges::min(pile, {}, [](const Particle& ball) { return ball.position.y; }).position.y, 0.1, 0.003)
        << shape;
  }
}

}  // namespace
}  // namespace motes::test
