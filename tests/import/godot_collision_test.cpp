// How a Godot particle meets colliders and occluders.
#include "import/godot_support.h"

namespace motes::test {
namespace {

/// Its top is at y = 0, less the particle's radius of 0.01.
const std::string kFloor =
    node("Floor", "GPUParticlesCollisionBox3D", ".", "position = Vector3(0, -1.01, 0)\nsize = Vector3(40, 2, 40)");

using GodotCollision = Import;

TEST_F(GodotCollision, FrictionTakesItsShareOnEachStepOfASlide) {
  const std::string pushed = "gravity = Vector3(3, -9.8, 0)\ncollision_mode = 1\ncollision_friction = 0.2";
  // Godot's 30 steps each add 0.1 m/s and then keep four fifths.
  EXPECT_TRUE(near(firstAfter(1.5, gpu("3D", kOne, pushed) + kFloor).velocity, {0.4, 0, 0}, 0.03));
}

TEST_F(GodotCollision, OnlyAFastImpactBounces) {
  const auto dropped = [](double speed) {
    return gpu("3D", kOne,
               kWeightless +
                   "emission_shape_offset = Vector3(0, 0.5, 0)\ndirection = Vector3(0, -1, 0)\nspread = 0.0\n" +
                   both("initial_velocity", speed) + "collision_mode = 1\ncollision_bounce = 0.5");
  };
  const std::string ball = node("Ball", "GPUParticlesCollisionSphere3D", ".", "position = Vector3(0, -1, 0)");
  for (const std::string& solid : {kFloor, ball}) {
    EXPECT_NEAR(firstAfter(1, dropped(1.2) + solid).velocity.y, 0, 1e-3);
    EXPECT_NEAR(firstAfter(1, dropped(1.5) + solid).velocity.y, 0.75, 1e-3);
  }
}

TEST_F(GodotCollision, TheRadiusCanFollowEachParticlesScale) {
  const std::string process =
      "emission_shape_offset = Vector3(0, 1, 0)\nscale_min = 1.0\nscale_max = 4.0\n"
      "collision_mode = 1\ncollision_use_scale = true";
  for (const Particle& each :
       after(1.5, gpu("3D", "explosiveness = 1.0\nlifetime = 2.0\ncollision_base_size = 0.1", process) + kFloor)) {
    EXPECT_NEAR(each.position.y, each.size * 0.1 - 0.01, 2e-3);
  }
}

TEST_F(GodotCollision, AnOccluderIsASolidOfItsOutline) {
  const auto fallsOnto = [&](const std::string& corners, const std::string& properties = "") {
    const std::string polygon = resource("OccluderPolygon2D", "o", "polygon = PackedVector2Array(" + corners + ")");
    return firstAfter(
               1.5, gpu("2D", kOne, "particle_flag_disable_z = true\ngravity = Vector3(0, 400, 0)\ncollision_mode = 1",
                        polygon) +
                        node("Wall", "LightOccluder2D", ".",
                             "position = Vector2(0, 100)\n" + uses("occluder", "o") + properties))
        .position;
  };
  const std::string slab = "-500, 0, 500, 0, 500, 30, -500, 30";
  EXPECT_TRUE(near(fallsOnto(slab), {0, -1, 0}, 0.02));
  EXPECT_EQ(warnings, "");
  const std::string cup = "-100, 0, -100, 100, 100, 100, 100, 0, 60, 0, 60, 60, -60, 60, -60, 0";
  EXPECT_TRUE(near(fallsOnto(cup), {0, -1.6, 0}, 0.02)) << "concave, and wound the other way";
  EXPECT_NEAR(fallsOnto(slab, "sdf_collision = false").y, -4.5, 0.01);
  for (const char* tooThin : {"0, 0, 10, 0", "0, 0, 10, 0, 20, 0", "-500, 0, 500, 0, 500, 1, -500, 1"}) {
    fallsOnto(tooThin);
    EXPECT_THAT(warnings, HasSubstr("not converted: the LightOccluder2D \"Wall\""));
  }
}

}  // namespace
}  // namespace motes::test
