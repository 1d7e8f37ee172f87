// Points, homing, beams and balls on the GPU, against the CPU's.
#include "gl/compute/both.h"

namespace motes::test {
namespace {

TEST_F(Gpu, HomesOnAMovingPointAndHoldsABeamToIt) {
  Both both(R"("scale": 2, "timeScale": 1.5, "parameters": {"aim": {"type": "point"}}, )" +
            emitters({rate(60) + R"("initial": {"speed": 5, "spread": 60}, "renderers": [],
                "modules": [{"type": "homing", "target": {"param": "aim"}, "speed": 10, "arc": [0, 0.5, 0]}],
                "events": [{"on": "arrive", "emitter": "b"}])",
                      R"("renderers": [])", burst(32) + R"("initial": {"lifetime": 9}, "renderers": [],
                "modules": [{"type": "beam", "to": {"param": "aim"}, "sag": 0.3, "jitter": 0.2}])"}));
  for (int frame = 0; frame < 25; ++frame) {
    const Vec3 aim{5, 0.1F * static_cast<float>(frame), 0};
    both.each([&](Played& played) { played.world.setParameter(played.handle, "aim", aim); }).run(0.02, 50);
  }
  EXPECT_TRUE(both.agree());
}

TEST_F(Gpu, BallsMeetTheInstancesColliders) {
  Both both(
      emitters({burst(50) + R"("position": [0, 2, 0], "shape": {"type": "box", "size": [2, 0, 2]}, "renderers": [],
      "modules": [{"type": "gravity"}, {"type": "collide", "radius": 0.3, "shape": {"type": "instance"}}])"}));
  const std::vector<Collider> box{{.shape = Collider::Shape::Box}};
  both.each([&](Played& played) { played.world.setColliders(played.handle, box); });
  EXPECT_TRUE(both.run(0.7).agree(0.05));
}

}  // namespace
}  // namespace motes::test
