// Godot 3's files, and the rules that it doesn't share with Godot 4.
#include <map>

#include "import/godot_support.h"

namespace motes::test {
namespace {

using testing::Not;

const std::string kScene3 = "[gd_scene format=2]\n\n";

std::string resource3(const std::string& type, int id, const std::string& properties) {
  return "[sub_resource type=\"" + type + "\" id=" + std::to_string(id) + "]\n" + properties + '\n';
}
std::string cpu(const std::string& properties, const std::string& resources = "") {
  return kScene3 + resources + node("Dust", "CPUParticles2D", "", "gravity = Vector2( 0, 0 )\n" + properties);
}
std::string material(const std::string& type, const std::string& properties, const std::string& process,
                     const std::string& resources = "") {
  return kScene3 + resources + resource3("ParticlesMaterial", 9, kWeightless + process) +
         node("Dust", type, "", "process_material = SubResource( 9 )\n" + properties);
}
std::string planar(const std::string& properties, const std::string& process, const std::string& resources = "") {
  return material("Particles2D", properties, "flag_disable_z = true\n" + process, resources);
}
std::string drawnBy(const std::string& spatial, const std::string& process = "", const std::string& mesh = "QuadMesh") {
  return material("Particles", kOne + "draw_pass_1 = SubResource( 2 )", process,
                  resource3("SpatialMaterial", 1, spatial) + resource3(mesh, 2, "material = SubResource( 1 )"));
}
/// A straight curve as 1, and its texture as 2.
std::string curve(double from, double to) {
  const std::string slope = std::to_string(to - from);
  return resource3("Curve", 1,
                   "_data = [ Vector2( 0, " + std::to_string(from) + " ), 0.0, " + slope + ", 0, 0, Vector2( 1, " +
                       std::to_string(to) + " ), " + slope + ", 0.0, 0, 0 ]") +
         resource3("CurveTexture", 2, "curve = SubResource( 1 )");
}
double speedOf(const Particle& particle) { return distance(particle.velocity); }

using Godot3 = Import;

TEST_F(Godot3, NodesAreLocalAndA2dOneFallsAt98) {
  const std::string turned = kScene3 + node("Dust", "CPUParticles2D", "", kOne + "rotation = 1.5707964");
  EXPECT_TRUE(near(firstAfter(1, turned).position, {-0.49, 0, 0}, 1e-3));
  EXPECT_TRUE(near(firstAfter(1, turned + "local_coords = false").position, {0, -0.49, 0}, 1e-3));
  const std::string moved = kOne + "transform = Transform( 0, 0, 1, 0, 1, 0, -1, 0, 0, 1, 2, 3 )";
  EXPECT_TRUE(near(firstAfter(1, material("Particles", moved, "spread = 0.0\ninitial_velocity = 1.0")).position,
                   {1, 2, 2}, 1e-3));
}

TEST_F(Godot3, RandomnessDrawsTowardsZeroOneOrTheOpposite) {
  const std::string speeds = "initial_velocity = 400.0\ninitial_velocity_random = 0.75\n";
  EXPECT_TRUE(fills(spanOf(after(0.1, cpu(kThousand + speeds)), speedOf), 1, 4));
  EXPECT_TRUE(
      fills(spanOf(after(0.1, planar(kThousand, "scale = 5.0\nscale_random = 0.5")), &Particle::size), 0.03, 0.05));
  EXPECT_TRUE(
      fills(spanOf(after(0.1, cpu(kThousand + "scale_amount = 0.2\nscale_amount_random = 1.0")), &Particle::size),
            0.002, 0.01));
  const std::string spins = "angular_velocity = 40.0\nangular_velocity_random = 0.75\n";
  const auto sprites = Played(imported(cpu(kThousand + spins))).run(1).drawn();
  const auto [least, most] = std::ranges::minmax(sprites, {}, &Sprite::rotation);
  EXPECT_TRUE(fills({least.rotation * 57.29578, most.rotation * 57.29578}, -20, 40));
}

TEST_F(Godot3, ACurveAddsToItsValueButMultipliesAScale) {
  const std::string launched = "spread = 0.0\ninitial_velocity = 100.0\n";
  const std::string pushed = launched + "linear_accel = 50.0\nlinear_accel_curve = SubResource( 2 )\n";
  EXPECT_NEAR(speedOf(firstAfter(1, planar(kOne, pushed, curve(0, 200)))), 2, 0.02);
  EXPECT_TRUE(
      fills(spanOf(after(1, planar(kThousand, pushed + "linear_accel_random = 0.5", curve(50, 50))), speedOf), 1.5, 2));
  EXPECT_NEAR(speedOf(firstAfter(1, cpu(kOne + launched + "damping_curve = SubResource( 1 )", curve(40, 40)))), 0.6,
              0.01);
  EXPECT_NEAR(speedOf(firstAfter(1, cpu(kOne + launched + "damping = -40.0"))), 1, 1e-4);
  const std::string orbits =
      "emission_shape = 3\nemission_points = PoolVector2Array( 100, 0 )\norbit_velocity_curve = SubResource( 1 )";
  EXPECT_TRUE(near(firstAfter(1, cpu(kOne + orbits, curve(0.25, 0.25))).position, {0, 1, 0}, 0.01));
  EXPECT_NEAR(firstAfter(1, planar(kOne, "scale = 4.0\nscale_curve = SubResource( 2 )", curve(0, 1))).size, 0.02, 1e-4);
}

TEST_F(Godot3, ANodeThatAnEmptyScaleCurveHidesIsImportedAsShowing) {
  EXPECT_NEAR(firstAfter(1, cpu(kOne + "scale_amount_curve = SubResource( 1 )", resource3("Curve", 1, ""))).size, 0.01,
              1e-6);
  EXPECT_THAT(warnings, HasSubstr("empty scale_amount_curve"));
}

TEST_F(Godot3, ShapesHaveOtherNumbersAndASphereIsASurface) {
  const auto [inner, outer] = spanOf(after(0.1, material("Particles", kThousand, "emission_shape = 1")), radiusOf);
  EXPECT_NEAR(inner, 1, 1e-3);
  EXPECT_NEAR(outer, 1, 1e-3);
  const std::string box = "emission_shape = 2\nemission_rect_extents = Vector2( 300, 1 )";
  EXPECT_TRUE(fills(spanOf(after(0.1, cpu(kThousand + box)), xOf), -3, 3));
  const auto ring = after(0.1, material("Particles", kThousand, "emission_shape = 5\nemission_ring_height = 0.0"));
  EXPECT_NEAR(mean(ring, radiusOf), 1, 0.06) << "an even draw of the radius, up to 2";
}

TEST_F(Godot3, AWideSpreadIn3dSpeedsSomeUp) {
  const auto found = after(0.1, material("Particles", kThousand, "spread = 180.0\ninitial_velocity = 1.0"));
  EXPECT_TRUE(fills(spanOf(found, speedOf), 1, std::sqrt(1.25)));
}

TEST_F(Godot3, SpeedScaleQuickensThePreprocess) {
  EXPECT_NEAR(firstAfter(0.1, cpu(kOne + "preprocess = 0.5\nspeed_scale = 2.0")).age, 0.6, 1e-3);
}

TEST_F(Godot3, TheParticlesOfATrailShareTheirDraws) {
  const std::string process =
      "trail_divisor = 5\ntrail_size_modifier = SubResource( 2 )\nspread = 180.0\ninitial_velocity = 100.0\n"
      "initial_velocity_random = 0.5\nemission_shape = 2\nemission_box_extents = Vector3( 50, 50, 0 )";
  const auto found = after(1, planar(kThousand, process, curve(1, 0.2)));
  std::map<std::pair<float, float>, std::vector<Particle>> trails;
  for (const Particle& each : found) trails[{each.position.x, each.position.y}].push_back(each);
  ASSERT_EQ(trails.size(), 200);
  EXPECT_TRUE(fills(spanOf(trails.begin()->second, &Particle::size), 0.002, 0.01));
  EXPECT_TRUE(fills(spanOf(found, speedOf), 0.5, 1));
}

TEST_F(Godot3, NoColorIsDecodedAndACpuNodesClips) {
  const std::string grey = "color = Color( 0.5, 0.5, 0.5, 1 )";
  EXPECT_NEAR(firstAfter(1, planar(kOne, grey)).color.r, kHalfGrey, 1e-3);
  EXPECT_NEAR(firstAfter(1, drawnBy("vertex_color_use_as_albedo = true", grey)).color.r, 0.5, 1e-3);
  const std::string dimmed = "color = Color( 3, 1, 1, 1 )\nmodulate = Color( 0.5, 0.5, 0.5, 1 )";
  EXPECT_NEAR(firstAfter(1, cpu(kOne + dimmed)).color.r, kHalfGrey, 1e-3);
  const std::string ramp = resource3("Gradient", 1, "colors = PoolColorArray( 0, 0, 0, 1, 1, 1, 1, 1 )") +
                           resource3("GradientTexture", 2, "gradient = SubResource( 1 )");
  EXPECT_NEAR(firstAfter(1, planar(kOne, "color_ramp = SubResource( 2 )", ramp)).color.r, kHalfGrey, 0.01);
  write("in/project.godot", "[rendering]\nquality/driver/driver_name=\"GLES2\"\n");
  EXPECT_NEAR(firstAfter(1, drawnBy("vertex_color_use_as_albedo = true", grey)).color.r, kHalfGrey, 1e-3);
}

TEST_F(Godot3, ASpatialMaterialAndItsMeshHaveOtherNamesAndDefaults) {
  const std::string glowing = "flags_transparent = true\nflags_unshaded = true\nparams_blend_mode = 1\n";
  EXPECT_NEAR(firstAfter(1, drawnBy(glowing + "params_billboard_mode = 3", "scale = 0.25")).size, 0.25, 1e-5);
  EXPECT_THAT(text, AllOf(HasSubstr("additive"), HasSubstr("sprite"), Not(HasSubstr("lighting"))));
  EXPECT_NEAR(firstAfter(1, drawnBy("params_billboard_mode = 1", "scale = 0.25")).size, 1, 1e-5);
  EXPECT_THAT(text, AllOf(HasSubstr("opaque"), HasSubstr("lighting")));
  EXPECT_NEAR(firstAfter(1, drawnBy("next_pass = null", "", "CubeMesh")).size, 2, 1e-5);
  EXPECT_EQ(warnings, "");
  imported(drawnBy("", "", "CapsuleMesh"));
  EXPECT_THAT(*readFile(path("out/Dust.obj"), 1 << 20), testing::StartsWith("v 0 0 1.5\n")) << "it lies along z";
}

TEST_F(Godot3, ATextureHasItsOwnFilterAndTheOldestFlipbooksAreOnTheNode) {
  write("in/dot.png", png(8, 4));
  const std::string source = planar(kOne + "texture = ExtResource( 1 )\nh_frames = 2\nnormal_map = null", "",
                                    "[ext_resource path=\"res://dot.png\" type=\"Texture\" id=1]\n");
  EXPECT_NEAR(firstAfter(1, source).size, 0.04, 1e-6);
  EXPECT_THAT(text, Not(HasSubstr("pixelated")));
  write("in/dot.png.import", "[params]\nflags/filter=false\n");
  imported(source);
  EXPECT_THAT(text, HasSubstr("pixelated"));
  EXPECT_EQ(warnings, "");
}

TEST_F(Godot3, MaterialsAndScenesInOtherFilesAreRestatedToo) {
  const std::string push = "[gd_resource type=\"ParticlesMaterial\" format=2]\n[resource]\n" + kWeightless +
                           "flag_disable_z = true\nspread = 0.0\ninitial_velocity = 100.0\n";
  EXPECT_NEAR(speedOf(firstAfter(0.5, push)), 1, 1e-4);
  write("in/push.tres", push);
  write("in/inner.tscn",
        kScene3 + "[ext_resource path=\"res://push.tres\" type=\"Material\" id=1]\n" +
            node("Particles2D", "Particles2D", "", kOne + "process_material = ExtResource( 1 )") +
            node("Cpu", "CPUParticles2D", ".", kOne + "gravity = Vector2( 0, 0 )\ninitial_velocity = 1.0"));
  Played played(imported(kScene3 + "[ext_resource path=\"res://inner.tscn\" type=\"PackedScene\" id=1]\n" +
                         node("Torch", "Control", "", "margin_left = 200.0") +
                         "[node name=\"Particles2D\" parent=\".\" instance=ExtResource( 1 )]\n"
                         "pause_mode = 2\n__meta__ = {\n\"_edit_lock_\": true\n}\n"
                         "[node name=\"Cpu\" parent=\"Particles2D\" index=\"0\"]\ninitial_velocity = 300.0\n"));
  played.run(1);
  EXPECT_TRUE(near(played.only(0).position, {3, 0, 0}, 1e-3));
  EXPECT_NEAR(speedOf(played.only(1)), 3, 1e-4);
  EXPECT_THAT(text, HasSubstr(R"("name": "Torch")"));
  EXPECT_EQ(warnings, "");
}

TEST_F(Godot3, FaultsAreNamedAsTheFileHasThem) {
  EXPECT_THAT(refusal(cpu("damping = \"much\"")), HasSubstr("source:5: error: damping must be a number"));
  EXPECT_THAT(refusal(drawnBy("flags_unshaded = \"yes\"")), HasSubstr("flags_unshaded must be a number"));
  const std::string saved =
      "[gd_scene load_steps=2 format=2]\n" + resource3("Curve", 1, "") + node("A", "CPUParticles2D", "", "");
  EXPECT_THAT(refusal(saved + "amount = 1"), HasSubstr("cut short"));
}

TEST_F(Godot3, Godot4sParticlesUnderTheOldFormatNumberKeepTheirOwnRules) {
  EXPECT_NEAR(speedOf(firstAfter(1, cpu(kOne + both("initial_velocity", 100)))), 1, 1e-4);
}

}  // namespace
}  // namespace motes::test
