// How Godot colours, blends and turns a particle. The colours are the levels, of 255, that Godot 4.6 draws.
#include "import/godot_support.h"
#include "model/color.h"

namespace motes::test {
namespace {

const std::string kBrown = "color = Color(0.8, 0.5, 0.2, 1)\n";
const std::string kVertexColors = "vertex_color_use_as_albedo = true\n";
const std::string kPicture = "[ext_resource type=\"Texture2D\" path=\"dot.png\" id=\"1\"]\n";

/// A gradient of one colour as "g", and its texture as "t".
std::string ramp(const std::string& color, const std::string& texture = "") {
  return resource("Gradient", "g", "colors = PackedColorArray(" + color + ", 1, " + color + ", 1)") +
         resource("GradientTexture1D", "t", uses("gradient", "g") + texture);
}
/// As "q", with an unlit material.
std::string mesh(const std::string& material, const std::string& type = "QuadMesh",
                 const std::string& properties = "") {
  return resource("StandardMaterial3D", "m", "shading_mode = 0\n" + material) +
         resource(type, "q", uses("material", "m") + properties);
}
std::string gpu3d(const std::string& process, const std::string& resources, const std::string& properties = "") {
  return gpu("3D", kOne + uses("draw_pass_1", "q") + properties, kWeightless + process, resources);
}

testing::AssertionResult shows(const Particle& particle, Vec3 levels) {
  const auto level = [](float light) { return static_cast<float>(255 * srgbFromLinear(std::min(light, 1.0F))); };
  return near({level(particle.color.r), level(particle.color.g), level(particle.color.b)}, levels, 2.5);
}

class GodotAppearance : public Import {
 protected:
  /// Of the texture that the last import wrote.
  std::vector<std::uint8_t> pixel() {
    Image image = *loadImage(path("out/dot.png"));
    std::filesystem::remove(path("out/dot.png"));
    return std::move(image.pixels);
  }
};

TEST_F(GodotAppearance, ATargetOfBytesBlendsInGammaAndClipsBeforeAlpha) {
  const auto clips = [&](const std::string& source) {
    imported(source);
    return text.find("min(color, vec4(1))") != std::string::npos;
  };
  const std::string bright = cpu2d("modulate = Color(3, 1, 1, 0.3)");
  const std::string solid = gpu3d("", mesh("transparency = 1\nalbedo_color = Color(3, 1, 1, 0.3)"));
  EXPECT_TRUE(clips(bright));
  EXPECT_TRUE(clips(cpu2d(uses("color_initial_ramp", "g"), ramp("2, 1, 1"))));
  EXPECT_FALSE(clips(cpu2d(kBrown + uses("color_initial_ramp", "g"), ramp("1, 1, 1"))));
  EXPECT_FALSE(clips(solid));
  EXPECT_FALSE(imported(solid).blendsInGamma());
  write("in/project.godot", "[rendering]\nrenderer/rendering_method=\"gl_compatibility\"\nviewport/hdr_2d=true\n");
  EXPECT_FALSE(clips(bright));
  EXPECT_TRUE(clips(solid));
  EXPECT_TRUE(imported(solid).blendsInGamma());
}

TEST_F(GodotAppearance, TheHueMatrixIsTransposed) {
  const std::string turned = kPlanar + both("hue_variation", 0.1);
  EXPECT_TRUE(shows(firstAfter(1, gpu("2D", kOne, turned + "color = Color(1, 0, 0, 1)")), {246, 78, 0}));
  EXPECT_TRUE(shows(firstAfter(1, gpu("2D", kOne, turned)), {255, 189, 162}));
  const std::string drawn = ramp("1, 0.5, 0.2") + straightCurve("one", 1, 1);
  EXPECT_TRUE(
      shows(firstAfter(1, gpu("2D", kOne + "modulate = Color(0.7, 1, 0.8, 1)",
                              kPlanar + kBrown + both("hue_variation", -0.2) + uses("color_initial_ramp", "t"), drawn)),
            {47, 35, 64}));
  EXPECT_TRUE(shows(firstAfter(1, cpu2d(kOne + kBrown + both("hue_variation", 0.2) +
                                            uses("hue_variation_curve", "one") + uses("color_initial_ramp", "g"),
                                        drawn)),
                    {196, 106, 0}))
      << "a CPU node's initial colour comes after the turn";
}

TEST_F(GodotAppearance, In3dOnlyAMaterialsColorIsSrgbUnlessTheMeshSaysSo) {
  const std::string orange = ramp("1, 0.5, 0.2"), saysSrgb = kVertexColors + "vertex_color_is_srgb = true";
  const Color light = firstAfter(1, gpu3d(uses("color_ramp", "t"), orange + mesh(kVertexColors))).color;
  EXPECT_TRUE(near({light.r, light.g, light.b}, {1, 0.5, 0.2}));
  EXPECT_NEAR(firstAfter(1, gpu3d(uses("color_ramp", "t"), orange + mesh(saysSrgb))).color.g, kHalfGrey, 1e-4);
  EXPECT_TRUE(shows(firstAfter(1, gpu3d(kBrown, mesh(kVertexColors))), {204, 127, 51}));
  const std::string cpu = node("A", "CPUParticles3D", "", kOne + kBrown + uses("mesh", "q"));
  EXPECT_TRUE(shows(firstAfter(1, kScene + mesh(kVertexColors) + cpu), {231, 187, 124}));
  EXPECT_TRUE(shows(firstAfter(1, kScene + mesh(saysSrgb) + cpu), {204, 127, 51}));
  EXPECT_TRUE(shows(firstAfter(1, gpu3d(kBrown + both("hue_variation", 0.15) + uses("emission_curve", "riseTexture"),
                                        kCurves + mesh(kVertexColors + "albedo_color = Color(0.5, 0.7, 1, 1)"))),
                    {112, 151, 0}));
}

TEST_F(GodotAppearance, TheProjectDecidesWhatAColourMeans) {
  const std::string flat = gpu("2D", kOne, kPlanar + kBrown);
  EXPECT_TRUE(shows(firstAfter(1, flat), {154, 55, 8})) << "Forward+ decodes it, and the canvas shows it as it is";
  EXPECT_TRUE(shows(firstAfter(1, gpu("2D", kOne, kPlanar + kBrown + uses("emission_curve", "riseTexture"), kCurves)),
                    {231, 82, 13}));
  write("in/project.godot",
        "[rendering]\nrenderer/rendering_method=\"gl_compatibility\"\n"
        "textures/canvas_textures/default_texture_filter=0\n");
  EXPECT_TRUE(shows(firstAfter(1, flat), {204, 127, 51}));
  EXPECT_THAT(text, HasSubstr(R"("pixelated": true)"));
  EXPECT_TRUE(shows(firstAfter(1, gpu3d(uses("color_ramp", "t"), ramp("0.8, 0.5, 0.2") + mesh(kVertexColors))),
                    {204, 127, 51}));
  write("in/project.godot", "[rendering]\nviewport/hdr_2d=true\n");
  EXPECT_TRUE(shows(firstAfter(1, cpu2d(kOne + kBrown)), {231, 187, 124}));
  EXPECT_THAT(text, Not(HasSubstr("gamma")));
}

TEST_F(GodotAppearance, ARampsTextureClipsUnlessItIsHdr) {
  const std::string process = kPlanar + "color = Color(0.4, 0.4, 0.4, 1)\n" + uses("color_ramp", "t");
  EXPECT_TRUE(shows(firstAfter(1, gpu("2D", kOne, process, ramp("3, 2, 0.5"))), {34, 34, 17}));
  EXPECT_TRUE(shows(firstAfter(1, gpu("2D", kOne, process, ramp("3, 2, 0.5", "use_hdr = true"))), {102, 68, 17}));
}

TEST_F(GodotAppearance, MultiplyIgnoresAlphaAndPremultipliedOnlyCoversWithIt) {
  write("in/dot.png", png(1, 1, {100, 50, 0, 128}));
  const auto drawn = [&](const char* mode) {
    return spriteAfter(
        1, cpu2d(kOne + "color = Color(1, 1, 1, 0.25)\ntexture = ExtResource(\"1\")\n" + uses("material", "m"),
                 kPicture + resource("CanvasItemMaterial", "m", mode)));
  };
  EXPECT_EQ(drawn("blend_mode = 3").color.a, 1);
  EXPECT_THAT(pixel(), testing::ElementsAre(100, 50, 0, 255));
  EXPECT_EQ(drawn("blend_mode = 4").color.a, 1);
  EXPECT_THAT(text, HasSubstr(R"("additive": 0.75)"));
  EXPECT_THAT(pixel(), testing::ElementsAre(199, 100, 0, 128));
  write("in/dot.png.import", "[params]\nprocess/premult_alpha=true\n");
  drawn("blend_mode = 4");
  EXPECT_THAT(pixel(), testing::ElementsAre(100, 50, 0, 128)) << "the file itself is straight";
}

TEST_F(GodotAppearance, A3dMaterialWithNoTransparencyIgnoresEveryAlpha) {
  write("in/dot.png", png(1, 1, {100, 50, 0, 40}));
  const auto alphaWith = [&](const std::string& material) {
    const std::string textured = kVertexColors + "billboard_mode = 1\nalbedo_texture = ExtResource(\"1\")\n";
    return spriteAfter(1, gpu3d("color = Color(1, 1, 1, 0.25)", kPicture + mesh(textured + material))).color.a;
  };
  for (const char* material : {"", "blend_mode = 1"}) {
    EXPECT_EQ(alphaWith(material), 1);
    EXPECT_EQ(pixel()[3], 255);
  }
  EXPECT_EQ(alphaWith("blend_mode = 1\ntransparency = 1"), 0.25);
  EXPECT_EQ(pixel()[3], 40);
  EXPECT_NEAR(alphaWith("transparency = 2\nalpha_scissor_threshold = 0.25"), 0.5, 1e-5) << "just where `opaque` cuts";
}

TEST_F(GodotAppearance, AFlipbookMayStartWithinAFrame) {
  write("in/dot.png", png(4, 1));
  const std::string book =
      resource("CanvasItemMaterial", "m", "particles_animation = true\nparticles_anim_h_frames = 4");
  const std::string source = cpu2d(kOne + "texture = ExtResource(\"1\")\n" + uses("material", "m") +
                                       both("anim_speed", 0.5) + both("anim_offset", 0.2),
                                   kPicture + book);
  EXPECT_EQ(std::floor(spriteAfter(0.4, source).frame), 1) << "0.2 + 0.1 of four frames";
}

TEST_F(GodotAppearance, ATrailRunsDownItsTexture) {
  Image image = foreign::blankImage(2, 3);
  image.pixels[4] = 255;
  write("in/dot.png", foreign::encodePng(image));
  imported(gpu("2D", "trail_enabled = true\ntexture = ExtResource(\"1\")", "", kPicture));
  EXPECT_EQ(pixel()[4 * 3], 255) << "the top right corner is at the bottom of the head";
}

TEST_F(GodotAppearance, AnAlignedSpriteHasAWayToPoint) {
  Played played(imported(cpu2d(kOne + "particle_flag_align_y = true\n" + both("initial_velocity", 100))));
  DrawList list;
  played.run(1).world.extract(Camera::perspective({.eye = {0, 0, 10}}, 45, 1), list);
  EXPECT_TRUE(near(list.details()[0].up, {std::abs(list.sprites()[0].height) / 1000, 0, 0}, 1e-6));
}

TEST_F(GodotAppearance, Under3dRulesA2dParticleKeepsItsNodesTurn) {
  const auto drawn = [&](const std::string& process) {
    return spriteAfter(1, gpu("2D", kOne + "rotation = 0.5", kWeightless + both("angle", 60) + process));
  };
  EXPECT_NEAR(drawn("").rotation, -0.5, 1e-4);
  EXPECT_NEAR(drawn(kPlanar).rotation, 1.0472, 1e-4);
  const Sprite flipping = drawn("particle_flag_rotate_y = true");
  EXPECT_EQ(flipping.rotation, 0);
  EXPECT_NEAR(flipping.width, flipping.height / 2, 1e-6);
}

TEST_F(GodotAppearance, ANegativeScaleMirrorsInAMaterialAndHidesOnACpuNode) {
  const std::string curve = straightCurve("down", 1, -3);
  EXPECT_NEAR(spriteAfter(1, gpu("2D", kOne, kPlanar + uses("scale_curve", "downTexture"), curve)).height, -0.01, 1e-6);
  EXPECT_NEAR(spriteAfter(1, gpu("2D", kOne, kPlanar + both("scale", -2))).height, -0.02, 1e-6);
  EXPECT_EQ(firstAfter(1, cpu2d(kOne + uses("scale_amount_curve", "down"), curve)).size, 0);
  EXPECT_EQ(firstAfter(1, cpu2d(kOne + both("scale_amount", -2))).size, 0);
}

TEST_F(GodotAppearance, AMeshTurnsAboutYWithinALocalNode) {
  const auto xAxisOf = [&](const std::string& properties) {
    const std::string process = "particle_flag_rotate_y = true\nparticle_flag_align_y = true\n" + both("angle", 30);
    Played played(imported(gpu3d(process, mesh(""), "rotation_degrees = Vector3(0, 0, 90)\n" + properties)));
    DrawList list;
    played.run(1).world.extract(Camera::perspective({.eye = {0, 0, 10}}, 45, 1), list);
    return list.meshes()[0].x;
  };
  EXPECT_TRUE(near(xAxisOf(""), {0.866, 0, -0.5}, 1e-3));
  EXPECT_TRUE(near(xAxisOf("local_coords = true"), {0, 0.866, -0.5}, 1e-3));
  EXPECT_THAT(text, HasSubstr(R"("doubleSided": false)")) << "Godot culls a quad's back";
}

TEST_F(GodotAppearance, PlanesAndSpheresKeepTheirShapes) {
  const auto built = [&](const char* type, const char* properties) {
    std::filesystem::remove(path("out/Dust.obj"));
    imported(gpu3d("", mesh("", type, properties)));
    return loadMesh(path("out/Dust.obj"))->vertices;
  };
  for (const MeshVertex& vertex : built("PlaneMesh", "")) {
    EXPECT_TRUE(near(vertex.position, {vertex.uv.x - 0.5F, 0, vertex.uv.y - 0.5F}));
  }
  const auto height = [](const MeshVertex& vertex) { return vertex.position.y; };
  const auto [bottom, top] = std::ranges::minmax(built("SphereMesh", "is_hemisphere = true"), {}, height);
  EXPECT_EQ(height(bottom), 0);
  EXPECT_EQ(height(top), 1);
  for (const MeshVertex& vertex : built("SphereMesh", "radial_segments = 4\nrings = 1")) {
    EXPECT_NEAR(std::abs(vertex.position.x) + std::abs(vertex.position.y) + std::abs(vertex.position.z), 0.5, 1e-5);
  }
}

TEST_F(GodotAppearance, TheTreeDecidesOrderAndModulation) {
  const std::string still = kOne + "gravity = Vector2(0, 0)\n";
  const auto drawn = Played(imported(cpu2d(kOne + "modulate = Color(1, 0, 0, 1)") +
                                     node("Behind", "CPUParticles2D", ".",
                                          still + "show_behind_parent = true\n" + both("scale_amount", 2)) +
                                     node("Plain", "Node", ".", "") + node("Apart", "CPUParticles2D", "Plain", still)))
                         .run(1)
                         .drawn();
  ASSERT_EQ(drawn.size(), 3);
  EXPECT_NEAR(drawn[0].width, 0.02, 1e-6);
  EXPECT_EQ(drawn[0].color.g, 0);
  EXPECT_EQ(drawn[2].color.g, 1) << "a plain Node passes nothing on";
}

TEST_F(GodotAppearance, LooksThatAreOnlyImitatedAreNamed) {
  write("in/dot.png", png(1, 1));
  imported(gpu3d("", kPicture + mesh("billboard_mode = 2\ncull_mode = 1\ntransparency = 3\nuv1_triplanar = true\n"
                                     "albedo_texture = ExtResource(\"1\")",
                                     "BoxMesh")));
  for (const char* name : {"Y billboard", "only its inside", "alpha hash", "uv1_triplanar", "texture on a BoxMesh"}) {
    EXPECT_THAT(warnings, HasSubstr(name));
  }
  imported(gpu3d("", mesh("", "RibbonTrailMesh"), "trail_enabled = true"));
  EXPECT_THAT(warnings, HasSubstr("approximated: a RibbonTrailMesh"));
  EXPECT_THAT(warnings, HasSubstr("approximated: a trail"));
}

}  // namespace
}  // namespace motes::test
