#include "import/godot_support.h"

namespace motes::test {
namespace {

TEST_F(Godot, SlotsAreBornAcrossTheCycle) {
  EXPECT_EQ(aliveAfter(0.3, cpu2d("")), 3) << "8 a second, the first at once";
  EXPECT_EQ(aliveAfter(5.3, cpu2d("")), 8);
  const std::string squeezed = "amount = 10\nexplosiveness = 0.5\n";
  EXPECT_EQ(aliveAfter(0.22, cpu2d(squeezed)), 5);
  EXPECT_EQ(aliveAfter(3.7, cpu2d(squeezed)), 10);
  EXPECT_EQ(aliveAfter(1.6, cpu2d(squeezed + "one_shot = true")), 0);
  EXPECT_EQ(aliveAfter(0.9, cpu2d("amount = 4999\nexplosiveness = 0.9")), 4999);
  EXPECT_EQ(aliveAfter(0.1, gpu("3D", kThousand + "amount_ratio = 0.25", "")), 250);
  EXPECT_TRUE(fills(spanOf(after(0.1, cpu2d(kThousand + "lifetime_randomness = 0.25")), &Particle::lifetime), 1.5, 2));
}

TEST_F(Godot, EachNodeHasItsOwnPreprocessAndSpeedScale) {
  Played played(
      imported(cpu2d(kOne + "preprocess = 0.5") + node("Late", "CPUParticles2D", ".", kOne + "speed_scale = 2.0")));
  played.run(0.5);
  EXPECT_NEAR(played.only(0).age, 1, 1e-3);
  EXPECT_NEAR(played.only(1).lifetime, 1, 1e-5);
  EXPECT_TRUE(near(played.only(1).position, {0, -4.9, 0}, 1e-3)) << "its own second, under 980 pixels down";
}

TEST_F(Godot, TransformsComposeAndGravityStaysInTheWorldUnlessLocal) {
  const std::string parent =
      kScene + node("Root", "Node2D", "", "position = Vector2(100, 200)\nrotation = 1.5707964\nscale = Vector2(2, 2)");
  const std::string child =
      kOne + "position = Vector2(50, 0)\nspread = 0.0\ngravity = Vector2(100, 0)\n" + both("initial_velocity", 100);
  EXPECT_TRUE(near(firstAfter(1, parent + node("A", "CPUParticles2D", ".", child)).position, {1.5, -5, 0}, 1e-3));
  const Particle local = firstAfter(1, parent + node("A", "CPUParticles2D", ".", child + "local_coords = true"));
  EXPECT_TRUE(near(local.position, {1, -6, 0}, 1e-3));
  EXPECT_NEAR(local.size, 0.02, 1e-6);
  // The basis is given row by row: this one turns +x to -z.
  EXPECT_TRUE(near(firstAfter(1, gpu("3D", kOne + "transform = Transform3D(0, 0, 1, 0, 1, 0, -3, 0, 0, 1, 2, 3)",
                                     kWeightless + "spread = 0.0\n" + both("initial_velocity", 1)))
                       .position,
                   {1, 2, 0}, 1e-3));
}

TEST_F(Godot, AFresh2dMaterialIsPlanarAndAnyOtherIsFlattened) {
  EXPECT_TRUE(near(firstAfter(1, gpu("2D", kOne, "")).position, {0, -0.49, 0}, 1e-3));
  const auto found = after(1, gpu("2D", kThousand, kWeightless + "spread = 180.0\n" + both("initial_velocity", 100)));
  EXPECT_NEAR(spanOf(found, radiusOf).second, 1, 1e-3);
  EXPECT_LT(spanOf(found, radiusOf).first, 0.2) << "some fly towards the viewer";
  EXPECT_EQ(mean(found, [](const Particle& each) { return std::abs(each.position.z); }), 0);
}

TEST_F(Godot, SpreadIsAHalfAngleAndAPatchIn3d) {
  EXPECT_TRUE(fills(
      spanOf(after(1, cpu2d(kThousand + "direction = Vector2(0, -5)\nspread = 30.0\n" + both("initial_velocity", 9))),
             headingOf),
      60, 120));
  const std::string launch =
      "direction = Vector3(0, 0, 0)\nspread = 60.0\nflatness = 0.5\n" + kWeightless + both("initial_velocity", 1);
  const auto found = after(1, kScene + node("A", "CPUParticles3D", "", kThousand + launch));
  EXPECT_TRUE(fills(spanOf(found, yOf), -0.5, 0.5));
  EXPECT_TRUE(fills(spanOf(found, [](const Particle& each) { return std::atan2(each.position.x, each.position.z); }),
                    -1.0472, 1.0472));
}

TEST_F(Godot, ALoneEndOfARangeKeepsTheOthersDefaultOrPullsItAlong) {
  EXPECT_TRUE(fills(spanOf(after(1, cpu2d(kThousand + "scale_amount_min = 0.3")), &Particle::size), 0.003, 0.01));
  EXPECT_NEAR(firstAfter(1, cpu2d(kOne + "scale_amount_min = 5.0")).size, 0.05, 1e-6);
  EXPECT_NEAR(firstAfter(1, cpu2d(kOne + "scale_amount_max = 0.5")).size, 0.005, 1e-6);
}

TEST_F(Godot, Shapes) {
  const auto born = [&](const std::string& shape) { return after(1, gpu("3D", kThousand, kWeightless + shape)); };
  EXPECT_NEAR(mean(born("emission_shape = 1\nemission_sphere_radius = 2.0"), radiusOf), 1, 0.06)
      << "denser at the centre";
  EXPECT_NEAR(mean(after(1, cpu2d(kThousand + "emission_shape = 2\nemission_sphere_radius = 100.0")), radiusOf), 0.7854,
              0.03)
      << "a flattened sphere";
  EXPECT_TRUE(fills(
      spanOf(
          born("emission_shape = 3\nemission_shape_scale = Vector3(2, 1, 1)\nemission_shape_offset = Vector3(5, 0, 0)"),
          xOf),
      3, 7));
  const auto across = [](const Particle& each) { return std::hypot(each.position.x, each.position.y); };
  EXPECT_TRUE(fills(spanOf(born("emission_shape = 6\nemission_ring_inner_radius = 0.5"), across), 0.5, 1));
  for (const Particle& each :
       born("emission_shape = 6\nemission_ring_inner_radius = 1.0\nemission_ring_cone_angle = 45.0")) {
    ASSERT_NEAR(across(each), 0.5 - each.position.z, 1e-4);
  }
}

TEST_F(Godot, PointsHaveTheirColoursAndNormals) {
  const std::string points = kThousand + "emission_points = PackedVector2Array(100, 0, 0, 100)\n";
  for (const Particle& each :
       after(1, cpu2d(points + "emission_shape = 4\nemission_colors = PackedColorArray(1, 0, 0, 1, 0, 1, 0, 1)"))) {
    ASSERT_TRUE(near(each.position, {each.color.r, -each.color.g, 0}));
  }
  const std::string directed =
      "emission_shape = 5\nemission_normals = PackedVector2Array(1, 0, 0, 1)\nrotation = 1.5707964\n";
  for (const Particle& each : after(1, cpu2d(points + directed + both("initial_velocity", 100))))
    ASSERT_NEAR(radiusOf(each), 2, 1e-3);
  // Base64 of the floats 100 and 200.
  const std::string texture =
      resource("Image", "i",
               R"(data = {"data": PackedByteArray("AADIQgAASEM="), "format": "RGFloat", "height": 1, "width": 1})") +
      resource("ImageTexture", "t", "image = SubResource(\"i\")");
  const std::string process =
      kWeightless + "emission_shape = 4\nemission_point_count = 1\nemission_point_texture = SubResource(\"t\")";
  EXPECT_TRUE(near(firstAfter(1, gpu("2D", kOne, process, texture)).position, {1, -2, 0}));
}

TEST_F(Godot, ManyColouredPointsBecomeAPicture) {
  std::string places, colors;
  for (int i = 0; i < 40; ++i) {
    places += std::to_string(100 + i) + ", 50, ";
    colors += i < 20 ? "1, 0, 0, 1, " : "0, 0, 1, 1, ";
  }
  const auto found = after(1, cpu2d(kThousand + "emission_shape = 4\nemission_points = PackedVector2Array(" + places +
                                    ")\nemission_colors = PackedColorArray(" + colors + ')'));
  EXPECT_TRUE(fills(spanOf(found, xOf), 0.995, 1.395));
  EXPECT_NEAR(mean(found, yOf), -0.5, 1e-3);
  for (const Particle& each : found) ASSERT_EQ(each.color.r, each.position.x < 1.195 ? 1 : 0);
}

TEST_F(Godot, DampingIsLinearAndStops) {
  const std::string slowed = cpu2d(kOne + both("initial_velocity", 400) + both("damping", 400));
  EXPECT_NEAR(firstAfter(0.5, slowed).velocity.x, 2, 1e-3);
  EXPECT_TRUE(near(firstAfter(1.9, slowed).position, {2, 0, 0}, 1e-3));
  EXPECT_NEAR(firstAfter(1, gpu("3D", kOne, both("damping", 4))).velocity.y, -5.8, 1e-3);
  EXPECT_NEAR(firstAfter(1, gpu("3D", kOne, both("damping", 20))).position.y, 0, 1e-4);
  // v = 10 / (1 + 0.05 · 2 · 10 t)
  const std::string friction =
      kWeightless + "particle_flag_damping_as_friction = true\n" + both("damping", 2) + both("initial_velocity", 10);
  EXPECT_NEAR(distance(firstAfter(1, gpu("3D", kOne, friction)).velocity), 5, 0.05);
}

TEST_F(Godot, AccelerationsAndTheirSenses) {
  const std::string fast = kOne + both("initial_velocity", 1000);
  EXPECT_NEAR(firstAfter(1, cpu2d(fast + both("linear_accel", 200) + both("radial_accel", 100))).velocity.x, 13, 0.02);
  EXPECT_NEAR(firstAfter(0.1, cpu2d(fast + both("tangential_accel", 100))).velocity.y, -0.1, 0.002)
      << "clockwise on screen";
  // +x × -y is -z.
  const std::string sideways = "spread = 0.0\n" + both("initial_velocity", 10) + both("tangential_accel", 1);
  EXPECT_NEAR(firstAfter(0.1, gpu("3D", kOne, sideways)).velocity.z, -0.1, 0.002);
  EXPECT_NEAR(firstAfter(0.1, gpu("3D", kOne, kWeightless + sideways)).velocity.z, -0.1, 0.002)
      << "a material with no gravity still takes -y for down";
  EXPECT_EQ(firstAfter(0.1, kScene + node("A", "CPUParticles3D", "", kOne + kWeightless + sideways)).velocity.z, 0);
}

TEST_F(Godot, VelocitiesThatCarry) {
  const std::string aside =
      kWeightless + "emission_shape_offset = Vector3(100, 0, 0)\nparticle_flag_disable_z = true\n";
  EXPECT_TRUE(near(firstAfter(1, gpu("2D", kOne, aside + both("orbit_velocity", 0.25))).position, {0, 1, 0}, 1e-3));
  EXPECT_TRUE(
      near(firstAfter(1, gpu("2D", kOne, aside + both("radial_velocity", 50) + "velocity_pivot = Vector3(100, 9, 0)"))
               .position,
           {1, 0.5, 0}, 1e-3));
  const std::string upward = kCurves + resource("CurveXYZTexture", "xyz", "curve_y = SubResource(\"rise\")");
  EXPECT_TRUE(
      near(firstAfter(1, gpu("3D", kOne, kWeightless + "directional_velocity_curve = SubResource(\"xyz\")", upward))
               .position,
           {0, 0.25, 0}, 1e-3));
  EXPECT_NEAR(firstAfter(1, gpu("3D", kOne, "velocity_limit_curve = SubResource(\"riseTexture\")", kCurves)).velocity.y,
              -0.5, 1e-3);
}

TEST_F(Godot, LevelTangentsEaseAndSpinIsAProduct) {
  EXPECT_NEAR(
      firstAfter(0.5, cpu2d(kOne + both("scale_amount", 100) + "scale_amount_curve = SubResource(\"ease\")", kCurves))
          .size,
      0.15625, 1e-4);
  const std::string spun =
      kOne + both("angle", 10) + both("angular_velocity", 100) + "angular_velocity_curve = SubResource(\"rise\")";
  EXPECT_NEAR(spriteAfter(1, cpu2d(spun, kCurves)).rotation, 1.0472, 1e-3) << "10° + 1 s × 100°/s × 0.5";
}

TEST_F(Godot, Gradients) {
  const auto redAfter = [&](double seconds, const std::string& gradient) {
    return firstAfter(seconds, cpu2d(kOne + "color_ramp = SubResource(\"g\")", resource("Gradient", "g", gradient)))
        .color.r;
  };
  EXPECT_NEAR(redAfter(1, ""), kHalfGrey, 0.005);
  EXPECT_NEAR(redAfter(1, "interpolation_color_space = 1"), 0.5, 0.005);
  EXPECT_NEAR(redAfter(1, "interpolation_color_space = 2"), 0.125, 0.005);
  EXPECT_EQ(redAfter(1.9, "interpolation_mode = 1"), 0);
  EXPECT_NEAR(redAfter(0.5, "interpolation_mode = 2"), 0.0340, 0.004) << "the spline gives 0.203";
  EXPECT_EQ(redAfter(1.5, "offsets = PackedFloat32Array(0.5, 0)\ncolors = PackedColorArray(1, 0, 0, 1, 0, 0, 0, 1)"),
            1);
  const auto drawn =
      after(1, cpu2d(kThousand + "color_initial_ramp = SubResource(\"g\")", resource("Gradient", "g", "")));
  EXPECT_NEAR(mean(drawn, [](const Particle& each) { return each.color.r < kHalfGrey; }), 0.5, 0.05);
}

TEST_F(Godot, HueTurnsOnlyInAMaterialOrWithACurve) {
  const std::string red = "color = Color(1, 0, 0, 1)\n" + both("hue_variation", 0.5);
  EXPECT_EQ(firstAfter(1, cpu2d(kOne + red)).color.r, 1);
  const Color turned = firstAfter(1, gpu("2D", kOne, red)).color;
  EXPECT_EQ(turned.r, 0);
  EXPECT_NEAR(turned.g, 1.4425, 0.01) << "twice 0.587, as light";
}

TEST_F(Godot, ACanvasItemTakesItsTextureFramesAndModulation) {
  write("project.godot", "");
  write("art/sheet.png", png(40, 10));
  const std::string resources =
      "[ext_resource type=\"Texture2D\" path=\"res://art/sheet.png\" id=\"1\"]\n" +
      resource("CanvasItemMaterial", "m", "blend_mode = 1\nparticles_animation = true\nparticles_anim_h_frames = 4");
  const std::string source =
      kScene + resources +
      node("Root", "Node2D", "", "modulate = Color(0.5, 1, 1, 1)\nself_modulate = Color(0, 0, 0, 0)") +
      node("A", "CPUParticles2D", ".",
           kOne + "texture = ExtResource(\"1\")\nmaterial = SubResource(\"m\")\n" + both("anim_speed", 2));
  const Sprite sprite = spriteAfter(0.6, source);
  EXPECT_EQ(warnings, "");
  EXPECT_THAT(text, HasSubstr("additive"));
  EXPECT_NEAR(sprite.width, 0.1, 1e-6);
  EXPECT_NEAR(sprite.color.r, kHalfGrey, 1e-4);
  EXPECT_EQ(sprite.frame, 2);
  EXPECT_EQ(spriteAfter(1.6, source).frame, 3) << "it doesn't loop";
}

TEST_F(Godot, ANodeThatWaitsToBeFadedInShows) {
  const std::string fade = resource("Animation", "a", "tracks/0/path = NodePath(\".:self_modulate\")");
  EXPECT_EQ(firstAfter(1, cpu2d(kOne + "emitting = false\nself_modulate = Color(1, 1, 1, 0)", fade)).color.a, 1);
  EXPECT_THAT(warnings, HasSubstr("the animation of \"self_modulate\""));
}

TEST_F(Godot, AGradientTextureIsPainted) {
  imported(
      cpu2d("texture = SubResource(\"t\")",
            resource("Gradient", "g", "") + resource("GradientTexture2D", "t",
                                                     "gradient = SubResource(\"g\")\nwidth = 5\nheight = 5\nfill = "
                                                     "1\nfill_from = Vector2(0.5, 0.5)\nfill_to = Vector2(1, 0.5)")));
  const Image image = *loadImage(path("out/Dust.png"));
  EXPECT_EQ(image.pixels[4 * 12], 0);
  EXPECT_EQ(image.pixels[4 * 13], 128);
  EXPECT_EQ(image.pixels[0], 255);
}

TEST_F(Godot, A3dMaterialDecidesWhetherColourAndScaleCount) {
  const auto drawn = [&](const std::string& material) {
    const std::string resources = resource("StandardMaterial3D", "m", "billboard_mode = 3\n" + material) +
                                  resource("QuadMesh", "q", "size = Vector2(0.5, 2)\nmaterial = SubResource(\"m\")");
    return spriteAfter(1, gpu("3D", kOne + "draw_pass_1 = SubResource(\"q\")",
                              "color = Color(0, 1, 0, 1)\n" + both("scale", 3), resources));
  };
  EXPECT_EQ(drawn("").color.r, 1);
  EXPECT_EQ(drawn("").height, 2);
  EXPECT_EQ(drawn("vertex_color_use_as_albedo = true").color.r, 0);
  EXPECT_EQ(drawn("billboard_keep_scale = true").height, 6);
}

TEST_F(Godot, PrimitiveMeshesAreBuilt) {
  for (const char* type : {"CylinderMesh", "CapsuleMesh", "TorusMesh", "PrismMesh"}) {
    imported(kScene + resource(type, "m", "") + node(type, "CPUParticles3D", "", "mesh = SubResource(\"m\")"));
    const Mesh mesh = *loadMesh(path("out/") + type + ".obj");
    const auto height = [](const MeshVertex& vertex) { return vertex.position.y; };
    EXPECT_NEAR(height(std::ranges::max(mesh.vertices, {}, height)),
                type[0] == 'C'   ? 1
                : type[0] == 'T' ? 0.25
                                 : 0.5,
                1e-5)
        << type;
  }
}

TEST_F(Godot, ASubEmitterStartsAtItsParentAndAColliderStopsIt) {
  const std::string source =
      gpu("3D", kOne + "sub_emitter = NodePath(\"Child\")",
          "collision_mode = 2\nsub_emitter_mode = 3\nsub_emitter_amount_at_collision = 5",
          resource("ParticleProcessMaterial", "c", kWeightless)) +
      node("Child", "GPUParticles3D", ".", "process_material = SubResource(\"c\")") +
      node("Floor", "GPUParticlesCollisionBox3D", ".", "transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, -3, 0)");
  Played played(imported(source));
  EXPECT_EQ(played.run(0.5).alive(1), 0);
  EXPECT_EQ(played.run(0.5).alive(0), 0);
  ASSERT_EQ(played.alive(1), 5);
  EXPECT_TRUE(near(played.particles(1)[0].position, {0, -1.99, 0}, 1e-3));
}

TEST_F(Godot, ScenesAndMaterialsComeFromTheProjectAndNowhereElse) {
  write("in/project.godot", "");
  const std::string material =
      "[gd_resource type=\"ParticleProcessMaterial\" format=3]\n[resource]\ngravity = Vector3(2, 0, 0)\n";
  write("in/fx/push.tres", material);
  write("outside.tres", material);
  const auto inner = [&](const std::string& file) {
    write("in/fx/inner.tscn", kScene + "[ext_resource type=\"Material\" path=\"" + file + "\" id=\"1\"]\n" +
                                  node("Inner", "GPUParticles3D", "", "process_material = ExtResource(\"1\")"));
  };
  const std::string outer = kScene + "[ext_resource type=\"PackedScene\" path=\"res://fx/inner.tscn\" id=\"1\"]\n" +
                            node("Root", "Node3D", "", "") +
                            "[node name=\"Copy\" parent=\".\" unique_id=7 instance=ExtResource(\"1\")]\n" + kOne;
  inner("push.tres");
  EXPECT_TRUE(near(after(1, outer).at(0).position, {1, 0, 0}, 1e-3));
  inner("res://../outside.tres");
  EXPECT_THAT(refusal(outer), HasSubstr("outside the Godot project"));
  write("in/fx/inner.tscn", outer);
  EXPECT_THAT(refusal(outer), HasSubstr("holds itself"));
  EXPECT_TRUE(near(firstAfter(0.5, material).position, {0.25, 0, 0}, 1e-3));
}

TEST_F(Godot, AChosenNodeComesAloneAtTheOrigin) {
  const std::string source = cpu2d("") + node("Far", "CPUParticles2D", ".", kOne + "position = Vector2(900, 0)");
  EXPECT_EQ(after(0.5, source, {.node = "Far"}).at(0).position.x, 0);
  EXPECT_THAT(text, Not(HasSubstr("Dust")));
  EXPECT_THAT(refusal(source, {.node = "Near"}), HasSubstr("choose from Dust, Far"));
}

TEST_F(Godot, WhatIsLostIsNamed) {
  imported(gpu("3D", "randomness = 0.5\nfrom_the_future = 1", "turbulence_enabled = true",
               resource("ShaderMaterial", "s", "")) +
           node("Program", "GPUParticles3D", ".", "process_material = SubResource(\"s\")"));
  for (const char* name :
       {"randomness", "from_the_future", "turbulence", "\"Program\" (its process_material is a ShaderMaterial"}) {
    EXPECT_THAT(warnings, HasSubstr(name));
  }
  EXPECT_THAT(text, HasSubstr("from_the_future")) << "a note in the graph keeps the list";
}

TEST_F(Godot, RadialVelocitySpraysFromAPoint) {
  for (const std::string dimensions : {"2D", "3D"}) {
    const bool is2d = dimensions == "2D";
    const std::string process = kWeightless + both("radial_velocity", is2d ? 200 : 2);
    const auto found = after(0.5, gpu(dimensions, kThousand, process + (is2d ? "particle_flag_disable_z = true" : "")));
    for (const Particle& particle : found) ASSERT_NEAR(radiusOf(particle), 1, 0.01) << dimensions;
    EXPECT_TRUE(fills(spanOf(found, xOf), -1, 1)) << dimensions;
    EXPECT_TRUE(fills(spanOf(found, yOf), -1, 1)) << dimensions;
  }
}

TEST_F(Godot, WhatChangesAMeshsLookIsListed) {
  const std::string look =
      resource("StandardMaterial3D", "m", "fixed_size = true\nuse_point_size = true\ngrow = true") +
      resource("QuadMesh", "q", "material = SubResource(\"m\")");
  imported(gpu("3D", "draw_pass_1 = SubResource(\"q\")\nmaterial_overlay = SubResource(\"m\")", "", look));
  for (const char* name : {"fixed_size", "use_point_size", "grow", "material_overlay"}) {
    EXPECT_THAT(warnings, HasSubstr(name));
  }
}

TEST_F(Godot, ASavedSceneThatIsCutBetweenValuesIsNoticed) {
  const std::string whole =
      "[gd_scene format=3 uid=\"uid://b1\"]\n" + resource("Gradient", "g", "") +
      node("Dust", "CPUParticles2D", "", "amount = 250\ncolor_ramp = SubResource(\"g\")\nspread = 15.0");
  imported(whole);
  EXPECT_EQ(warnings, "");
  EXPECT_THAT(refusal(whole.substr(0, whole.find("0\ncolor_ramp"))),
              HasSubstr("source:5: error: the file is cut short"));
  imported(whole.substr(0, whole.find("color_ramp")));
  EXPECT_THAT(warnings, HasSubstr("may be cut short: nothing uses the Gradient on line 2"));
  imported(whole.substr(0, whole.find("5.0")));
  EXPECT_THAT(warnings, HasSubstr("may be cut short: its last line has no end"));
}

TEST_F(Godot, ReadsAllOfTheSyntaxAndRefusesWhatIsBroken) {
  const std::string odd = R"(; a comment
metadata/a = {&"b": Array[int]([1, 2]), "c
[node]": [null, -inf, 1e-05, Object(InputEventKey,"d":false)], ^"e": Array[ExtResource("1")]([])}
"metadata/quoted name" = "\"\u00e9"
amount = 3 ; another
)";
  EXPECT_EQ(aliveAfter(0.9, cpu2d(odd)), 3);
  EXPECT_THAT(refusal(cpu2d("direction = Vector2(1,")), HasSubstr("cut short"));
  EXPECT_THAT(refusal(cpu2d("amount = \"many\"")), HasSubstr("source:5: error: amount must be a number"));
  EXPECT_THAT(refusal(cpu2d("color_ramp = SubResource(\"gone\")")), HasSubstr("\"gone\""));
  EXPECT_THAT(refusal(cpu2d("metadata/a = " + std::string(100, '['))), HasSubstr("64 levels"));
  EXPECT_THAT(refusal("[gd_scene format=1]\n"), HasSubstr("Godot 2"));
  EXPECT_THAT(refusal(kScene + node("A", "Node2D", "", "")), HasSubstr("no particle node"));
}

}  // namespace
}  // namespace motes::test
