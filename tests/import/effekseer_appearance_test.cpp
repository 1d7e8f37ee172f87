// Colours, geometry, textures and materials, against numbers worked from Effekseer's rules.
#include "import/effekseer/dds.h"
#include "import/effekseer_support.h"

namespace motes::test {
namespace {

constexpr float kQuarterTurn = 1.5707963F;

std::string colored(const std::string& color) { return "DrawingValues{ColorAll{" + color + "}} "; }

TEST_F(Effekseer, ColoursMixAsSrgbNumbers) {
  const auto at = [&](int frame, const std::string& settings) {
    return levelsOf(playTo(frame, one(settings)).only().color);
  };
  EXPECT_THAT(at(1, colored("Fixed{G=128 B=0 A=64}")), areAbout(255, 128, 0, 64));
  EXPECT_THAT(at(50, colored("Type=2 Easing{Start{R=0} End{G=55 A=0}}")), areAbout(127.5, 155, 255, 127.5, 4));
  EXPECT_THAT(at(50, colored("Type=2 Easing{Start{R=0..1} End{G=55 A=0}}")), areAbout(128, 155, 255, 127.5));
  // A hue of 84 is green, and halfway to it from red is yellow.
  EXPECT_THAT(at(50, colored("Type=2 Easing{Start{ColorSpace=1 R=0} End{ColorSpace=1 R=84}}")),
              areAbout(255, 255, 0, 255, 4));
  EXPECT_THAT(at(1, colored("Type=1 Random{ColorSpace=1 R=168 G=255 B=127..128}")), areAbout(0, 0, 127.5, 255));
  EXPECT_THAT(
      at(25,
         colored(
             "Type=3 FCurve{FCurve{Keys{A{Key0{Frame=0 Value=0 InterpolationType=1} Key1{Frame=100 Value=200}}}}}")),
      areAbout(255, 255, 255, 50));
  const std::string gradient =
      "Type=4 Gradient{ColorMarkers{Key{Position=0 ColorR=1 Intensity=1} Key{Position=0.5 ColorB=1 Intensity=0.5}} "
      "AlphaMarkers{Key{Position=0 Alpha=0.5}}}";
  EXPECT_THAT(at(25, colored(gradient)), areAbout(127.5, 0, 64, 127.5, 4));
}

TEST_F(Effekseer, EachChannelOfARandomColourIsDrawnAlone) {
  const std::string many =
      "CommonValues{MaxGeneration{Value=200} GenerationTime=0} " + colored("Type=1 Random{R=0..255 G=0..255}");
  const auto difference = [](const Particle& each) {
    return srgbFromLinear(each.color.r) - srgbFromLinear(each.color.g);
  };
  const auto [least, most] = spanOf(playTo(1, one(many)).particles(), difference);
  EXPECT_LT(least, -0.7);
  EXPECT_GT(most, 0.7);
}

TEST_F(Effekseer, FadesTakeTheFirstAndLastFrames) {
  const std::string fades =
      "RendererCommonValues{FadeInType=1 FadeIn{Frame=10} FadeOutType=1 FadeOut{Frame=20 StartSpeed=30 EndSpeed=-30}} ";
  for (const std::string life : {"CommonValues{Life=100}", "CommonValues{Life=100..100.1}"}) {
    const std::string project = one(fades + life);
    EXPECT_NEAR(playTo(4, project).only().color.a, 0.4, 0.005);
    EXPECT_NEAR(playTo(90, project).only().color.a, 0.067, 0.006);
  }
  EXPECT_NEAR(playTo(105, one("RendererCommonValues{FadeOutType=2 FadeOut{Frame=20}}")).only().color.a, 0.75, 0.01);
}

TEST_F(Effekseer, ColourIsInheritedAtBirthOrLive) {
  const auto alphaOfChild = [&](int mode) {
    const std::string child =
        "CommonValues{GenerationTimeOffset=20} RendererCommonValues{ColorInheritType=" + std::to_string(mode) + '}';
    return drawnAt(50, family("IsRendered=False " + colored("Type=2 Easing{End{A=0}}"), child))
        .sprites()
        .front()
        .color.a;
  };
  EXPECT_NEAR(alphaOfChild(0), 1, 0.005);
  EXPECT_NEAR(alphaOfChild(1), 0.8, 0.005);
  EXPECT_NEAR(alphaOfChild(2), 0.5, 0.005);
}

TEST_F(Effekseer, BillboardsKeepWhatTheirModeSays) {
  const auto billboard = [](int mode) { return "DrawingValues{Sprite{Billboard=" + std::to_string(mode) + "}} "; };
  EXPECT_EQ(drawnAt(1, one(billboard(0) + turnedBy(0, 0, 90))).sprites().front().rotation, 0);
  EXPECT_NEAR(drawnAt(1, one(billboard(3) + turnedBy(0, 0, 90))).sprites().front().rotation, kQuarterTurn, 1e-4);
  EXPECT_NEAR(
      drawnAt(1, family(kHidden + turnedBy(0, 0, 60), billboard(3) + turnedBy(0, 0, 30))).sprites().front().rotation,
      kQuarterTurn, 1e-4);
  EXPECT_TRUE(near(drawnAt(1, one(billboard(1) + turnedBy(0, 0, 90))).details().front().up, {-1, 0, 0}));
  EXPECT_TRUE(near(drawnAt(1, one(billboard(2) + turnedBy(0, 90, 0))).details().front().right, {0, 0, -1}));
  const Sprite stretched = drawnAt(1, family(kHidden + scaledBy(2, 5, 1), "")).sprites().front();
  EXPECT_NEAR(stretched.width, 2, 1e-4);
  EXPECT_NEAR(stretched.height, 5, 1e-4);
}

TEST_F(Effekseer, CornersMakeARectangleOrAMesh) {
  const DrawList& tall = drawnAt(1, one("DrawingValues{Sprite{Position=1 Position_Fixed_LL{Y=0} Position_Fixed_LR{Y=0} "
                                        "Position_Fixed_UL{Y=3} Position_Fixed_UR{Y=3}}}"));
  EXPECT_EQ(tall.sprites().front().height, 3);
  EXPECT_EQ(tall.materials().front()->pivot.y, -0.5F);
  const DrawList& quad =
      drawnAt(1, one("DrawingValues{Sprite{Billboard=1 Position=1 Position_Fixed_UR{X=4}}} " + turnedBy(0, 70, 0)));
  EXPECT_EQ(quad.materials().front()->meshBounds.max.x, 4);
  EXPECT_TRUE(near(quad.meshes().front().z, {0, 0, 1}));
  EXPECT_TRUE(near(quad.meshes().front().y, {0, 1, 0}));
}

TEST_F(Effekseer, ARingStandsAboutZAndStartsAtTheTop) {
  const std::string ring =
      "DrawingValues{Type=4 Ring{CenterRatio_Fixed=0.25 RingShape{Type=1 Crescent{StartingAngle_Fixed=90 "
      "EndingAngle_Fixed=180}}}} ";
  const DrawList& list = drawnAt(1, one(ring + scaledBy(1, 3, 1)));
  const MeshInstance mesh = list.meshes().front();
  const RingShape shape = list.ringShapes().front();
  const auto pointAt = [&](int circle, float angle) {
    const float x = shape.radii[circle] * std::cos(angle), z = -shape.radii[circle] * std::sin(angle);
    return Vec3{mesh.x.x * x + mesh.z.x * z, mesh.x.y * x + mesh.z.y * z, mesh.x.z * x + mesh.z.z * z};
  };
  EXPECT_TRUE(near(pointAt(0, shape.start), {-2, 0, 0}));
  EXPECT_TRUE(near(pointAt(1, shape.start + shape.sweep), {0, -3.75F, 0}));
  EXPECT_EQ(shape.colors[0].a, 0);

  const RingShape old = drawnAt(1, efkproj(efkNode("a", "DrawingValues{Type=4 Ring{ViewingAngle_Fixed=180}}"),
                                           "ToolVersion=1.43 Version=3"))
                            .ringShapes()
                            .front();
  EXPECT_NEAR(std::sin(old.start), -1, 1e-4);
  EXPECT_NEAR(old.sweep, 2 * kQuarterTurn, 1e-4);
}

TEST_F(Effekseer, ARingOfNegativeRadiiIsHalfATurnOn) {
  const auto ring = [](const std::string& settings) { return one("DrawingValues{Type=4 Ring{" + settings + "}}"); };
  const std::string negative = "Outer_Fixed{Location{X=-2}} Inner_Fixed{Location{X=-1}}";
  EXPECT_NEAR(std::sin(drawnAt(1, ring(negative)).ringShapes().front().start), -1, 1e-4);
  EXPECT_EQ(warnings, "");
  imported(ring("Inner=1 Inner_PVA{Velocity{X=-0.01}}"));
  EXPECT_EQ(warnings, "");
  for (const char* crossing : {"Inner_Fixed{Location{X=-1}}", "Inner=1 Inner_PVA{Velocity{X=-0.02}}"}) {
    imported(ring(crossing));
    EXPECT_THAT(warnings, HasSubstr("a ring's radius that passes through 0"));
  }
}

TEST_F(Effekseer, DdsTexturesAreDecoded) {
  using testing::ElementsAre;
  const auto pixels = [](int width, const std::string& code, const std::string& data) {
    return foreign::effekseer::decodeDds(dds(width, 1, code, data)).pixels;
  };
  // Red and blue in either order, and a row that takes each colour of the palette in turn.
  const std::string falling = bytesOf(0x001FF800, 0xE4), rising = bytesOf(0xF800001F, 0xE4);
  EXPECT_THAT(pixels(1, "", "\1\2\3\4"), ElementsAre(3, 2, 1, 4));
  EXPECT_THAT(pixels(3, "DXT1", falling), ElementsAre(255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255));
  EXPECT_THAT(pixels(4, "DXT1", rising), ElementsAre(0, 0, 255, 255, 255, 0, 0, 255, 128, 0, 128, 255, 0, 0, 0, 0));
  EXPECT_THAT(pixels(2, "DXT3", bytesOf(0x5A, 0) + falling), ElementsAre(255, 0, 0, 170, 0, 0, 255, 85));
  EXPECT_THAT(pixels(2, "DXT5", bytesOf(0x3A0046, 0) + falling), ElementsAre(255, 0, 0, 60, 0, 0, 255, 10));

  const std::string project = one("RendererCommonValues{ColorTexture=t.dds}");
  write("in/t.dds", dds(4, 4, "DXT1", bytesOf(0xF800, 0)));
  EXPECT_THAT(pixelAt(1, project), areAbout(255, 0, 0, 255));
  for (const auto& [file, cause] : {std::pair(dds(8, 4, "DXT1", falling), "cut short"),
                                    {dds(-1, -1, "DXT1", falling), "larger than the limit"},
                                    {dds(4, 4, "ATI2", falling), "save it as a PNG"}}) {
    write("in/t.dds", file);
    imported(project);
    EXPECT_THAT(warnings, HasSubstr(cause));
  }
}

TEST_F(Effekseer, ADistortionKeepsItsDepthTestItsMaskAndATracksAlpha) {
  write("in/right.png", png(2, 2, {255, 128, 0, 255}));
  write("in/grey.png", png(2, 2, {51, 51, 51, 255}));
  const std::string distorts = "RendererCommonValues{Material=6 ColorTexture=right.png ZTest=False} ";
  const auto shiftOf = [&](const std::string& settings) {
    const DrawList& list = drawnAt(3, one(distorts + settings));
    return distance(MaterialEvaluator(*list.materials().front()).evaluate({.uv = {0.5F, 0.5F}}).shift);
  };
  EXPECT_NEAR(shiftOf(""), 1, 0.01);
  EXPECT_THAT(text, HasSubstr(R"("depthTest": false)"));
  EXPECT_NEAR(shiftOf("AdvancedRendererCommonValuesValues{AlphaTextureParam{Enabled=True Texture=grey.png}}"), 0.2,
              0.01);
  EXPECT_NEAR(shiftOf(movingAt(1, 0, 0) +
                      "CommonValues{MaxGeneration{Value=3}} DrawingValues{Type=6 TrailColorCenterMiddle{Fixed{A=51}}}"),
              0.2, 0.01);
}

TEST_F(Effekseer, SettingsThatAreLeftOutAreListed) {
  write("in/m.efkmodel", efkmodel(5));
  for (const auto& [settings, loss] :
       {std::pair("DrawingValues{Type=4 Ring{RenderingOrder=1}}", "oldest on top"),
        {"DrawingValues{Sprite{RenderingOrder=1 Color=1 Color_Fixed_LL{R=0}}}", "oldest on top"},
        {"DepthValues{DepthOffset=1 IsDepthOffsetChangedDependingOnParticleScale=True}", "grows with the scale"},
        {"KillRulesValues{Type=1 IsScaleAndRotationApplied=False}", "ignores the effect's scale"},
        {"GenerationLocationValues{Type=2 Model{Model=m Coordinate=1}}", "a model in the world"},
        {"RendererCommonValues{Material=6} AdvancedRendererCommonValuesValues{AlphaCutoffParam{Enabled=True}}",
         "alpha cutoff of a distortion"}}) {
    imported(one(settings));
    EXPECT_THAT(warnings, HasSubstr(loss));
  }
}

TEST_F(Effekseer, ARibbonSpansItsOwnXWithTheTopOfItsPictureAtTheOldestEnd) {
  Image corners = foreign::blankImage(2, 2);
  corners.pixels = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
  write("in/t.png", foreign::encodePng(corners));
  const std::string ribbon =
      one("CommonValues{MaxGeneration{Value=3}} RendererCommonValues{ColorTexture=t.png Filter=0} " +
          movingAt(0, 1, 0) + "DrawingValues{Type=3 Ribbon{Position=1 Position_Fixed_L=1 Position_Fixed_R=5}}");
  const RibbonPoint point = drawnAt(5, ribbon).ribbonPoints().front();
  EXPECT_TRUE(near(point.position, {3, 3, 0}, 1e-3));
  // A strip's v is 0 at its side, and its u at the newest end.
  EXPECT_TRUE(near(point.side, {-2, 0, 0}));
  EXPECT_THAT(pixelAt(5, ribbon, {0.9F, 0.1F}), areAbout(255, 0, 0, 255));
  EXPECT_THAT(pixelAt(5, ribbon, {0.1F, 0.1F}), areAbout(0, 0, 255, 255));
}

TEST_F(Effekseer, ATrackTapersAndShades) {
  const std::string track = one(
      "CommonValues{MaxGeneration{Value=5}} " + movingAt(0, 1, 0) +
      "DrawingValues{Type=6 Track{TrackSizeFor_Fixed=0 TrackSizeMiddle_Fixed=2} TrailColorCenterMiddle{Fixed{R=0}}}");
  EXPECT_NEAR(distance(drawnAt(5, track).ribbonPoints().front().side), 1, 1e-3);
  EXPECT_THAT(pixelAt(5, track, {0.5F, 0.5F}), areAbout(0, 255, 255, 255));
  EXPECT_THAT(pixelAt(5, track, {0.5F, 0.25F}), areAbout(127.5, 255, 255, 255));
  EXPECT_EQ(pixelAt(5, track, {0.95F, 0.4F})[3], 0);
  EXPECT_EQ(pixelAt(5, track, {0.05F, 0.4F})[3], 255);
}

TEST_F(Effekseer, UvSettingsAreInPixels) {
  write("in/t.png", png(64, 32));
  const auto textured = [](const std::string& uv) {
    return one("RendererCommonValues{ColorTexture=t.png " + uv + '}');
  };
  const DrawList& list = drawnAt(10, textured("UV=3 UVScroll{Start{X=16} Size{X=32 Y=8} Speed{Y=0.8}}"));
  EXPECT_EQ(list.materials().front()->uvScale.x, 0.5F);
  EXPECT_EQ(list.materials().front()->uvScale.y, 0.25F);
  EXPECT_NEAR(list.details().front().surface.uvOffset.x, 0.25, 1e-4);
  EXPECT_NEAR(list.details().front().surface.uvOffset.y, 0.25, 1e-4);

  const auto frameAt = [&](int frame, int loop) {
    const std::string book =
        "UV=2 UVAnimation{AnimationParams{Size{X=32 Y=16} FrameCountX=2 FrameCountY=2 FrameLength{Value=3} LoopType=";
    return std::floor(drawnAt(frame, textured(book + std::to_string(loop) + "}}")).sprites().front().frame);
  };
  EXPECT_EQ(frameAt(5, 0), 1);
  EXPECT_EQ(frameAt(6, 1), 2);
  EXPECT_EQ(frameAt(15, 0), 3);
  EXPECT_EQ(frameAt(15, 1), 1);
  EXPECT_EQ(frameAt(15, 2), 2);
  const Vec2 inset =
      drawnAt(3, textured("UV=2 UVAnimation{AnimationParams{Start{X=8} Size{X=16 Y=8} FrameCountX=2 FrameCountY=2}}"))
          .details()
          .front()
          .surface.uvOffset;
  EXPECT_NEAR(inset.x, 0.375, 1e-4);
  EXPECT_NEAR(inset.y, 0.25, 1e-4);
}

TEST_F(Effekseer, PicturesAreFilteredAsSrgbNumbers) {
  Image stripes = foreign::blankImage(2, 1);
  stripes.pixels = {0, 0, 0, 255, 255, 255, 255, 255};
  write("in/t.png", foreign::encodePng(stripes));
  EXPECT_THAT(pixelAt(1, one("RendererCommonValues{ColorTexture=t.png}")), areAbout(127.5, 127.5, 127.5, 255));
}

TEST_F(Effekseer, AdvancedLayersWorkOnSrgbNumbers) {
  write("in/grey.png", png(2, 2, {100, 100, 100, 255}));
  write("in/red.png", png(2, 2, {200, 0, 0, 128}));
  const auto layered = [&](const std::string& layers, const std::string& common = "") {
    return pixelAt(50, one("RendererCommonValues{ColorTexture=grey.png " + common +
                           "} AdvancedRendererCommonValuesValues{" + layers + '}'));
  };
  EXPECT_THAT(layered("AlphaTextureParam{Enabled=True Texture=grey.png}"), areAbout(100, 100, 100, 100));
  EXPECT_THAT(layered("AlphaTextureParam{Texture=grey.png}"), areAbout(100, 100, 100, 255));
  EXPECT_THAT(layered("BlendTextureParams{Enabled=True BlendTextureParam{Texture=red.png BlendType=1}}"),
              areAbout(200, 100, 100, 255));
  EXPECT_THAT(layered("BlendTextureParams{Enabled=True BlendTextureParam{Texture=red.png}}"),
              areAbout(150, 50, 50, 255));
  EXPECT_THAT(layered("", "EmissiveScaling=2"), areAbout(200, 200, 200, 255));
  const std::string half = "AlphaTextureParam{Enabled=True Texture=grey.png} AlphaCutoffParam{Enabled=True ";
  EXPECT_EQ(layered(half + "Type=2 Easing{End=1}}")[3], 0);
  EXPECT_THAT(layered(half + "Fixed{Threshold=0.3} EdgeParam{EdgeThreshold=0.2 EdgeColor{G=0}}}"),
              areAbout(255, 0, 255, 100));
  EXPECT_THAT(layered("UVDistortionTextureParam{Enabled=True Texture=red.png}"), areAbout(100, 100, 100, 255));
  EXPECT_THAT(text, HasSubstr("uvDistortion"));
}

TEST_F(Effekseer, NodesAreDrawnByPriorityAndThenInTreeOrder) {
  const auto node = [](const std::string& name, double z, const std::string& more = "") {
    return efkNode(name, fixedAt(0, 0, z) + more);
  };
  std::vector<float> depths;
  for (const Sprite& sprite :
       drawnAt(1, efkproj(node("a", 1, "DepthValues{DrawingPriority=1}") + node("b", 3) + node("c", 2))).sprites())
    depths.push_back(sprite.position.z);
  EXPECT_THAT(depths, testing::ElementsAre(3, 2, 1));
  const std::string additive = "RendererCommonValues{AlphaBlend=2}";
  imported(efkproj(node("a", 1, additive) + node("b", 2, additive)));
  EXPECT_THAT(text, testing::Not(HasSubstr("layer")));
}

TEST_F(Effekseer, ModelsOfEveryVersionKeepTheirShapeAndAlpha) {
  for (int version = 0; version <= 6; ++version) {
    write("in/Model/m.efkmodel", efkmodel(version));
    const Material material = *drawnAt(1, one(R"(DrawingValues{Type=5 Model{Model=Model\m.fbx}})")).materials().front();
    EXPECT_TRUE(near(material.meshBounds.max, {1, 2, 0})) << version;
    EXPECT_FALSE(material.doubleSided);
    EXPECT_NEAR(loadMesh(material.mesh)->vertices.front().color.a, version == 0 ? 1 : 0.502, 0.003);
    EXPECT_EQ(loadMesh(material.mesh)->vertices.front().normal.z, 1);
  }
  EXPECT_EQ(
      loadMesh(drawnAt(1, one("DrawingValues{Type=5 Model{Model=Model/m.fbx Culling=1}}")).materials().front()->mesh)
          ->vertices.front()
          .normal.z,
      -1);
}

TEST_F(Effekseer, ProceduralModelsAreBuilt) {
  const std::string cone =
      "ToolVersion=1.70e Version=3 ProceduralModel{ProceduralModels{ProceduralModelParameter{Mesh{Divisions{X=5}} "
      "Shape{PrimitiveType=1 Radius=2 Depth=3 AxisType=2}}}}";
  const Bounds bounds =
      drawnAt(1, efkproj(efkNode("a", "DrawingValues{Type=5 Model{ModelReference=1 Reference=0}}"), cone))
          .materials()
          .front()
          ->meshBounds;
  EXPECT_TRUE(near(bounds.min, {-2, -2, 0}));
  EXPECT_TRUE(near(bounds.max, {2, 2, 3}));
}

std::string graphNode(int id, const std::string& type, const std::string& settings = "") {
  return R"({"GUID": )" + std::to_string(id) + R"(, "Type": ")" + type + R"(", "Props": [)" + settings + "]},";
}
std::string wire(int from, const std::string& output, int to, const std::string& input) {
  return R"({"OutputGUID": )" + std::to_string(from) + R"(, "OutputPin": ")" + output + R"(", "InputGUID": )" +
         std::to_string(to) + R"(, "InputPin": ")" + input + "\"},";
}
const std::string kOutput = R"({"GUID": 1, "Type": "Output", "Props": [{"Value": 1}]})";

TEST_F(Effekseer, AMaterialsGraphBecomesPixelValues) {
  write("in/grey.png", png(2, 2, {100, 100, 100, 255}));
  write("in/red.png", png(2, 2, {200, 0, 0, 255}));
  write("in/Materials/m.efkmat",
        efkmat(graphNode(2, "TextureObjectParameter", R"({"Value": "Base"}, {"Value": 1}, {"Value": "../grey.png"})") +
                   graphNode(3, "SampleTexture") +
                   graphNode(4, "Parameter1", R"({"Value": "Gain"}, {"Value": 1}, {"Value1": 2})") +
                   graphNode(5, "Multiply") + graphNode(6, "CustomData1", R"({"Value": false}, {"Value": true})") +
                   kOutput,
               wire(2, "Output", 3, "Texture") + wire(3, "RGB", 5, "Value1") + wire(4, "Output", 5, "Value2") +
                   wire(5, "Output", 1, "Emissive") + wire(6, "Output", 1, "Opacity") + "{}"));
  const auto with = [&](const std::string& values) {
    return pixelAt(50, one("RendererCommonValues{Material=128 MaterialFile{Path=Materials/m.efkmat " + values +
                           "} CustomData1{CustomData=22 Easing{End{Y=1}}}}"));
  };
  EXPECT_THAT(with(""), areAbout(200, 200, 200, 127.5));
  EXPECT_THAT(text, HasSubstr(R"("gain": 2)"));
  EXPECT_THAT(with("Float1{KeyValue{Key=Gain~efk_uniform_4~TYPE_U0 Value=0.5}} Texture{KeyValue{Key=Base__TYPE__T "
                   "Value=red.png}}"),
              areAbout(100, 0, 0, 127.5));
  EXPECT_EQ(warnings, "");
}

TEST_F(Effekseer, MaterialNodesGiveWhatTheirShadersDo) {
  const auto result = [&](const std::string& type, const std::string& settings, const std::string& pin,
                          const std::string& input) {
    write("in/m.efkmat", efkmat(graphNode(2, "Constant3", input) + graphNode(3, type, settings) + kOutput,
                                wire(2, "Output", 3, pin) + wire(3, "Output", 1, "Emissive") + "{}"));
    return pixelAt(30, one("RendererCommonValues{Material=128 MaterialFile{Path=m.efkmat}}"), {0.75F, 0.5F});
  };
  const std::string color = R"({"Value1": 0.2, "Value2": 0.4, "Value3": 0.8})";
  EXPECT_THAT(result("OneMinus", "", "Value", color), areAbout(204, 153, 51, 255));
  EXPECT_THAT(result("Power", R"({"Value1": 2})", "Base", color), areAbout(10.2, 40.8, 163.2, 255));
  EXPECT_THAT(result("Step", R"({"Value1": 0.3}, {"Value1": 0})", "Value", color), areAbout(0, 0, 0, 255));
  EXPECT_THAT(result("ComponentMask", R"({"Value": false}, {"Value": true}, {"Value": true})", "Value", color),
              areAbout(102, 204, 0, 255));
  EXPECT_THAT(result("LinearInterpolate", R"({"Value1": 1}, {"Value1": 0.5})", "Alpha", color),
              areAbout(229.5, 204, 153, 255));
  EXPECT_THAT(result("RgbToHsv", "", "RGB", color), areAbout(155.8, 191.25, 204, 255));
  EXPECT_THAT(result("HsvToRgb", "", "HSV", R"({"Value1": 0.5, "Value2": 1, "Value3": 0.8})"),
              areAbout(0, 204, 204, 255));
  EXPECT_THAT(result("Panner", "", "Speed", color), areAbout(216.75, 178.5, 0, 255));
  EXPECT_THAT(result("Rotator", "", "RotationAngle", R"({"Value1": 0.25})"), areAbout(127.5, 191.25, 0, 255));
  EXPECT_THAT(result("PolarCoords", R"({"Value1": 1, "Value2": 1}, {}, {"Value1": 1})", "Offset", color),
              areAbout(51, 229.5, 0, 255));
  const std::string gradient = R"({"Colors": [{"Position": 0, "R": 1}, {"Position": 0.4, "B": 1}]})";
  EXPECT_THAT(result("SampleGradient", gradient, "Alpha", color), areAbout(127.5, 0, 127.5, 255));
  result("Teleport", "", "Value", color);
  EXPECT_THAT(warnings, HasSubstr(R"(not converted: the material node "Teleport")"));
}

TEST_F(Effekseer, AMaterialsParameterMayBeNamedLikeADynamicInput) {
  write("in/m.efkmat", efkmat(graphNode(2, "Parameter1", R"({"Value": "Input0"}, {"Value": 1}, {"Value1": 0.2})") +
                                  graphNode(3, "CustomData1", R"({"Value": true})") + kOutput,
                              wire(2, "Output", 1, "Emissive") + wire(3, "Output", 1, "Opacity") + "{}"));
  const std::string node =
      efkNode("a", "RendererCommonValues{Material=128 MaterialFile{Path=m.efkmat} CustomData1{CustomData=60}}");
  EXPECT_THAT(pixelAt(1, efkproj(node, "ToolVersion=1.70e Version=3 Dynamic{Inputs{DynamicInput{Input=0.6}}}")),
              areAbout(51, 51, 51, 153));
}

TEST_F(Effekseer, AMaterialThatCannotBeUsedIsListed) {
  const std::string project = one("RendererCommonValues{Material=128 MaterialFile{Path=m.efkmat}}");
  write("in/m.efkmat",
        efkmat(graphNode(2, "Abs") + kOutput, wire(2, "Output", 2, "Value") + wire(2, "Output", 1, "Emissive") + "{}"));
  imported(project);
  EXPECT_THAT(warnings, HasSubstr(R"(not converted: the material "m.efkmat": its graph has a loop)"));
}

}  // namespace
}  // namespace motes::test
