// Particles that collide as balls.
#include "support/playing.h"

namespace motes::test {
namespace {

std::string dropped(const std::string& collide, const std::string& modules = "", const std::string& initial = "") {
  return emitters({burst(1) + R"("position": [0, 3, 0], "initial": {)" + initial + R"("lifetime": 99, "size": 0.4},
      "modules": [)" +
                   modules + R"({"type": "gravity"}, {"type": "collide", "bounce": 0.2, )" + collide + "}]"});
}

/// A ball of radius 0.5 that flies along +X at a height, with nothing else acting.
std::string thrown(const std::string& shape, float height, float speed) {
  return emitters({burst(1) + R"("position": [-5, )" + std::to_string(height) + R"(, 0], "initial": {"lifetime": 99,
      "velocity": [)" +
                   std::to_string(speed) + R"(, 0, 0]}, "events": [{"on": "collision", "signal": "hit"}],
      "modules": [{"type": "collide", "radius": 0.5, "shape": )" +
                   shape + "}]"});
}

void groundAtZero(std::span<const Ray> rays, std::span<RayHit> hits) {
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const float from = rays[i].from.y, to = rays[i].to.y;
    if (from >= 0 && to < 0) hits[i] = {from / (from - to), {0, 1, 0}};
  }
}

TEST(Balls, RestOnTheirRadiusOnEverySolid) {
  for (const std::string shape :
       {R"({"type": "plane"})", R"({"type": "sphere"}, "position": [0, -1, 0])",
        R"({"type": "box"}, "position": [0, -0.5, 0])", R"({"type": "instance"})", R"({"type": "world"})"}) {
    Played played(effectOf(dropped(R"("radius": 0.5, "shape": )" + shape)), {.rayCaster = groundAtZero},
                  {.scale = {2, 2, 2}});
    played.world.setColliders(played.handle, std::vector<Collider>{{.shape = Collider::Shape::Plane}});
    EXPECT_TRUE(near(played.run(2).only().position, {0, 1, 0}, 0.003)) << shape;
  }
}

TEST(Balls, RollOverGroundThatOnlyRaysFind) {
  Played played(effectOf(dropped(R"("radius": 0.5, "shape": {"type": "world"})", "", R"("velocity": [9, 0, 0], )")),
                {.rayCaster = groundAtZero});
  EXPECT_TRUE(near(played.run(2).only().position, {18, 0.5F, 0}, 0.01));
}

TEST(Balls, CanTakeTheSizeAtWhichTheyAreDrawn) {
  Played played(dropped(R"("useSize": true, "radius": 0.1)", R"({"type": "size", "value": 3}, )"));
  EXPECT_NEAR(played.run(2).only().position.y, 0.7, 1e-3);
  Played larger(dropped(R"("useSize": true, "radius": 0.1)", R"({"type": "size", "value": 4}, )"));
  EXPECT_FALSE(larger.world.restore(larger.handle, played.world.snapshot(played.handle))) << "it is another simulation";
}

TEST(Balls, GlanceOffTheEdgeOfABoxAtAnySpeed) {
  for (const char* shape : {R"({"type": "box", "size": 2})", R"({"type": "instance"})"}) {
    const auto eventsAt = [&](float height, float speed) {
      Played played(thrown(shape, height, speed));
      played.world.setColliders(played.handle,
                                std::vector<Collider>{{.shape = Collider::Shape::Box, .size = {2, 2, 2}}});
      return played.run(10 / speed + 0.02).events;
    };
    for (const float speed : {10.F, 2000.F}) {
      EXPECT_TRUE(eventsAt(1.51F, speed).empty()) << shape;
      const std::vector<Event> events = eventsAt(1.3F, speed);
      ASSERT_EQ(events.size(), 1U) << shape;
      EXPECT_TRUE(near(events[0].position, {-1.4F, 1.3F, 0}, 0.003)) << shape;
      EXPECT_TRUE(near(events[0].normal, {-0.8F, 0.6F, 0}, 0.003)) << shape;
    }
  }
}

TEST(Balls, AMovingSolidPushesThemAtTheirRadius) {
  Played played(emitters({burst(1) + R"("initial": {"lifetime": 9}, "modules": [{"type": "collide", "radius": 0.5,
      "bounce": 0, "shape": {"type": "box"}, "position": {"expr": "vec3(30, 0, 0) * time - vec3(1, 0, 0) * 3"}}])"}));
  EXPECT_TRUE(near(played.run(0.5).only().position, {13, 0, 0}, 0.01));
}

}  // namespace
}  // namespace motes::test
