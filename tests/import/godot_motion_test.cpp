// Godot's rules for births and motion where they aren't the obvious ones. The places are those of Godot 4.6.
#include "import/godot_support.h"

namespace motes::test {
namespace {

const std::string kAside = "emission_shape_offset = Vector3(30, 0, 0)\n";
const std::string kTurned = "rotation = 0.5\nscale = Vector2(1.5, 1.5)\nposition = Vector2(10, 5)\n";
const std::string kLocal = "local_coords = true\n";
/// x is 1, y is absent, and z rises from 0 to 1.
const std::string kXyz = kCurves + straightCurve("one", 1, 1) +
                         resource("CurveXYZTexture", "xyz", uses("curve_x", "one") + uses("curve_z", "rise"));
/// A pixel and a half.
constexpr double kClose = 0.015;

TEST_F(Godot, ACpuStreamRefillsEachSlotAtOnce) {
  const std::string stream = "amount = 2000\nlifetime_randomness = 0.8\n";
  Played played(imported(cpu2d(stream)));
  EXPECT_NEAR(played.run(0.5).alive(), 1000, 40) << "half the slots have started";
  for (const double seconds : {0.6, 0.7, 2.0}) EXPECT_NEAR(played.run(seconds).alive(), 2000, 70);
  const auto found = played.particles();
  EXPECT_TRUE(fills(spanOf(found, &Particle::lifetime), 0.2, 1)) << "one that is cut short keeps its curves' pace";

  Played once(imported(cpu2d(stream + "one_shot = true")));
  EXPECT_NEAR(once.run(1).alive(), 2000, 70);
  EXPECT_EQ(once.run(1.05).alive(), 0);
  // These wait for the next cycle, so they are alive for the mean life of 0.6.
  EXPECT_NEAR(aliveAfter(3, gpu("2D", "amount = 2000", "lifetime_randomness = 0.8")), 1200, 70);
  EXPECT_LT(aliveAfter(2.9, cpu2d(stream + "explosiveness = 0.5")), 1300);
}

TEST_F(Godot, ADirectedPointMirrorsThePlanarLaunch) {
  const std::string point = kOne + "emission_shape = 5\nemission_points = PackedVector2Array(10, 0)\n";
  EXPECT_TRUE(
      near(firstAfter(1, cpu2d(point + "emission_normals = PackedVector2Array(1, 0)\ndirection = Vector2(0, -1)\n" +
                               both("initial_velocity", 100)))
               .position,
           {0.1, -1, 0}, 1e-3));
  const std::string slanted = point + "emission_normals = PackedVector2Array(0.6, 0.8)\ndirection = Vector2(1, -2)\n" +
                              both("initial_velocity", 40);
  EXPECT_TRUE(near(firstAfter(1, cpu2d(slanted + kTurned)).position, {-0.27, -0.47, 0}, kClose));
  EXPECT_TRUE(near(firstAfter(1, cpu2d(slanted + "rotation = 0.5\nscale = Vector2(1.5, -1)")).position, {0.07, 0.38, 0},
                   kClose));
}

TEST_F(Godot, ADirectionalVelocityFollowsTheNodeOnlyWhenLocal) {
  const std::string process = kPlanar + both("directional_velocity", 40) + uses("directional_velocity_curve", "xyz");
  EXPECT_TRUE(near(firstAfter(1, gpu("2D", kOne + kTurned, process, kXyz)).position, {0.5, -0.05, 0}, 1e-3));
  EXPECT_TRUE(
      near(firstAfter(1, gpu("2D", kOne + kTurned + kLocal, process, kXyz)).position, {0.63, -0.34, 0}, kClose));
}

TEST_F(Godot, APlanarOrbitHasNoPivotAndSpiralsOnATurnedNode) {
  const std::string process = kPlanar + kAside + both("orbit_velocity", 0.2) + "velocity_pivot = Vector3(20, 10, 0)\n";
  const auto place = [&](const std::string& node) { return firstAfter(0.6, gpu("2D", kOne + node, process)).position; };
  EXPECT_TRUE(near(place(""), {0.2187, 0.2054, 0}, 1e-3));
  EXPECT_TRUE(near(place(kTurned + kLocal), {0.54, 0.06, 0}, kClose));
  EXPECT_TRUE(near(place(kTurned), {0.79, 0.30, 0}, kClose));
  EXPECT_TRUE(near(place("rotation = 0.5\nscale = Vector2(1.5, -1)"), {0.65, -0.77, 0}, kClose));
}

TEST_F(Godot, AnOrbitReadsTheChannelsOfItsCurve) {
  const auto place = [&](const std::string& process, double turns) {
    const std::string orbit = kAside + both("orbit_velocity", turns) + uses("orbit_velocity_curve", "xyz");
    return firstAfter(1, gpu("2D", kOne, process + orbit, kXyz)).position;
  };
  EXPECT_TRUE(near(place(kPlanar, 0.5), {0.2121, 0.2121, 0}, 1e-3)) << "z alone, for an eighth of a turn";
  EXPECT_TRUE(near(place(kPlanar, 0.009), {0.3, 0, 0})) << "too slow to count";
  const Vec3 deep = place(kWeightless, 0.2);
  EXPECT_TRUE(near({deep.x, deep.y, 0}, {0.09, -0.23, 0}, kClose)) << "the absent y counts as 1";
}

TEST_F(Godot, ARadialVelocityStopsOnThePivotAndLeavesItInAnyDirection) {
  const std::string inward = kPlanar + kAside + both("radial_velocity", -200) + "velocity_pivot = Vector3(-20, 10, 0)";
  EXPECT_TRUE(near(firstAfter(1, gpu("2D", kOne, inward)).position, {-0.2, -0.1, 0}, 1e-3));
  const auto found =
      after(1, gpu("2D", kThousand, kPlanar + both("radial_velocity", 100) + both("initial_velocity", 1)));
  EXPECT_TRUE(fills(spanOf(found, yOf), -1, 1)) << "a launch to the right doesn't decide it";
}

TEST_F(Godot, AVelocityLimitCapsTheStepAndNotTheVelocity) {
  const auto place = [&](double seconds, const std::string& process, double from, double to) {
    return firstAfter(seconds, gpu("2D", kOne, kPlanar + uses("velocity_limit_curve", "limitTexture") + process,
                                   straightCurve("limit", from, to)))
        .position;
  };
  const std::string fast = both("initial_velocity", 300);
  EXPECT_TRUE(near(place(1, fast, 10, 200), {0.575, 0, 0}, 1e-3)) << "it speeds up as the limit lifts";
  EXPECT_TRUE(near(place(1.5, fast + "gravity = Vector3(0, 200, 0)", 40, 40), {0.53, -0.25, 0}, kClose));
  EXPECT_TRUE(
      near(place(1, kAside + both("orbit_velocity", 1) + both("radial_velocity", 50), 40, 40), {0.13, 0.34, 0}, 0.025));
  EXPECT_EQ(warnings, "");
}

TEST_F(Godot, RingsAndCones) {
  EXPECT_TRUE(fills(spanOf(after(1, cpu2d(kThousand + "emission_shape = 6")), radiusOf), 0.008, 0.01));
  // The height is 0.5 - u^0.5, whose mean is -1/6.
  const auto cone = after(1, gpu("3D", kThousand, kWeightless + "emission_shape = 6\nemission_ring_cone_angle = 45.0"));
  EXPECT_NEAR(mean(cone, [](const Particle& each) { return each.position.z; }), -1 / 6.0, 0.025);
}

TEST_F(Godot, TransformsAsPeopleWriteThem) {
  const std::string thrown = kOne + kWeightless + "spread = 0.0\n" + both("initial_velocity", 1);
  // About z, then x, then y: +x goes to +y, to +z, and back to +x.
  const std::string parts =
      "position = Vector3(1, 2, 3)\nrotation_degrees = Vector3(90, 90, 90)\nscale = Vector3(2, 2, 2)\n";
  EXPECT_TRUE(near(firstAfter(1, kScene + node("A", "CPUParticles3D", "", thrown + parts)).position, {3, 2, 3}, 1e-3));
  EXPECT_TRUE(
      near(firstAfter(1, cpu2d(kOne + both("initial_velocity", 100) + "transform = Transform2D(0, 1, -1, 0, 50, 0)"))
               .position,
           {0.5, -1, 0}, 1e-3));
  EXPECT_TRUE(near(firstAfter(1, gpu("3D", kOne + parts, kPlanar)).position, {1, 2, 0}))
      << "disable_z means the world's z";
}

TEST_F(Godot, ACpuNodeSkipsWhatOnlyAMaterialHas) {
  EXPECT_TRUE(near(firstAfter(1, cpu2d(kOne + kAside + both("radial_velocity", 100))).position, {0, 0, 0}));
}

TEST_F(Godot, SurroundingsActInTheSpaceOfTheSimulationUnlessHidden) {
  const auto pulled = [&](const std::string& own, const std::string& attractor) {
    return firstAfter(0.1, gpu("3D", kOne + "scale = Vector3(2, 2, 2)\n" + own, kWeightless) +
                               node("Pull", "GPUParticlesAttractorSphere3D", ".",
                                    "position = Vector3(1, 0, 0)\nradius = 2.0\n" + attractor))
        .velocity.x;
  };
  EXPECT_NEAR(pulled("", ""), 0.05, 1e-3);
  EXPECT_NEAR(pulled(kLocal, ""), 0.1, 1e-3);
  EXPECT_EQ(pulled("", "visible = false"), 0);
}

TEST_F(Godot, ASubEmitterAtTheEndMissesWhatVanishesOnContact) {
  const auto children = [&](const std::string& process, const std::string& child) {
    const std::string source =
        gpu("3D", kOne + "sub_emitter = NodePath(\"Child\")",
            "sub_emitter_mode = 2\nsub_emitter_amount_at_end = 4\n" + process,
            resource("ParticleProcessMaterial", "c", "")) +
        node("Child", "GPUParticles3D", ".", "lifetime = 9.0\n" + uses("process_material", "c") + child) +
        node("Floor", "GPUParticlesCollisionBox3D", ".", "position = Vector3(0, -3, 0)");
    return Played(imported(source)).run(2.5).alive(1);
  };
  EXPECT_EQ(children("collision_mode = 2", ""), 0);
  EXPECT_EQ(children("collision_mode = 2\n" + kWeightless, ""), 4);
  EXPECT_EQ(children("", "amount_ratio = 0.5"), 2);
  EXPECT_THAT(warnings, HasSubstr("approximated: sub_emitter_amount_at_end"));
  children("sub_emitter_keep_velocity = true", "");
  EXPECT_THAT(warnings, Not(HasSubstr("sub_emitter_keep_velocity")));
  children("sub_emitter_keep_velocity = true", "rotation = Vector3(0, 1, 0)");
  EXPECT_THAT(warnings, HasSubstr("approximated: sub_emitter_keep_velocity"));
}

TEST_F(Godot, TracksThatMoveTheNodeAreListed) {
  const auto importWith = [&](const std::string& type) {
    imported(
        cpu2d("", resource("Animation", "a", "tracks/0/type = \"" + type + "\"\ntracks/0/path = NodePath(\".\")")));
  };
  importWith("method");
  EXPECT_EQ(warnings, "");
  imported(kScene + resource("Animation", "a", "tracks/0/path = NodePath(\".:progress_ratio\")") +
           node("Rail", "PathFollow2D", "", "") + node("A", "CPUParticles2D", ".", ""));
  EXPECT_THAT(warnings, HasSubstr("the animation of \"Rail:progress_ratio\""));
  importWith("position_3d");
  EXPECT_THAT(warnings, HasSubstr("the animation of \"transform\""));
}

TEST_F(Godot, MotionThatIsOnlyImitatedIsNamed) {
  const std::string tracks =
      resource("Animation", "a", "tracks/0/path = NodePath(\".:position\")\ntracks/1/path = NodePath(\"B:emitting\")");
  imported(gpu("3D", kLocal + "scale = Vector3(1, 2, 1)\nvisible = false\nvisibility_range_end = 9.0",
               both("damping", 1) + "collision_mode = 1\ncollision_friction = 0.5\ncollision_bounce = 0.5\n" +
                   uses("scale_curve", "rise"),
               kCurves + tracks) +
           node("B", "CPUParticles3D", ".", ""));
  for (const char* name :
       {"uneven scale", "collision_friction", "collision_bounce", "not visible", "visibility_range_end",
        "ignores a Curve as its scale_curve", "B: not converted: the animation of \"Dust:position\"",
        "B: not converted: the animation of \"emitting\""}) {
    EXPECT_THAT(warnings, HasSubstr(name));
  }
}

}  // namespace
}  // namespace motes::test
