// Living inside a game's frame: order, batches, its buffers, its conventions and its OpenGL state.
#include "gl/canvas.h"
#include "gl/core/objects.h"
#include "stage/framing.h"
#include "stage/view.h"

namespace motes::test {
namespace {

std::string tile(const std::string& color, const std::string& z, const std::string& more = "") {
  return one(square(more), R"("color": )" + color, R"("position": [0, 0, )" + z + "]");
}

using Order = Canvas;

TEST_F(Order, RunsBackToFrontAcrossEmittersAndInstancesForEachView) {
  World world;
  world.play(load({tile("[1, 0, 0]", "1"), tile("[0, 0, 1]", "-1")}));
  world.play(load({tile("[0, 1, 0]", "0")}), {.position = {0.75F, 0, 0}});
  world.update(0.1);
  DrawList front, back;
  world.extract(camera, front);
  world.extract(Camera::orthographic({.eye = {0, 0, -5}}, 4, 1), back);
  world = World();  // The lists own what they need.

  clear();
  EXPECT_EQ(read(renderer().draw(front, options)).at(0.4F, 0), kRed);
  clear();
  EXPECT_EQ(read(renderer().draw(back, options)).at(-0.4F, 0), kBlue);
}

TEST_F(Order, PutsAdditiveSpritesBehindAlphaOnes) {
  const std::string fire = tile("[1, 0, 0]", "0", R"("blend": "additive")");
  EXPECT_EQ(shoot({tile("[0, 0, 1]", "1"), fire}).at(0, 0), kBlue);
  EXPECT_EQ(shoot({fire, tile("[0, 0, 1]", "-1")}).at(0, 0), (Rgb{255, 0, 255}));
}

TEST_F(Order, FollowsBiasLayersAndThenTheFile) {
  const std::string nearer = tile("[1, 0, 0]", "1");
  EXPECT_EQ(shoot({tile("[0, 0, 1]", "0", R"("sortBias": 0.9)"), nearer}).at(0, 0), kRed);
  EXPECT_EQ(shoot({tile("[0, 0, 1]", "0", R"("sortBias": 1.1)"), nearer}).at(0, 0), kBlue);
  EXPECT_EQ(shoot({tile("[0, 0, 1]", "-99", R"("layer": 1)"), nearer}).at(0, 0), kBlue);
  EXPECT_EQ(shoot({tile("[0, 0, 1]", "1"), nearer}).at(0, 0), kRed);
  EXPECT_EQ(shoot({nearer, tile("[0, 0, 1]", "1")}).at(0, 0), kBlue);
}

TEST_F(Order, CanGoByAge) {
  const auto top = [&](const std::string& order) {
    const std::string aging = R"("spawners": [{"type": "rate", "rate": 100}],
                                 "modules": [{"type": "color", "value": {"gradient": [[0, [1, 0, 0]], [1, [0, 0, 1]]]}}])";
    return shoot(one(square(R"("order": ")" + order + '"'), "", aging), 2.505).at(0, 0);
  };
  EXPECT_THAT(top("newestOnTop"), IsNear(kRed));
  EXPECT_THAT(top("oldestOnTop"), IsNear(kBlue));
}

TEST_F(Order, LetsTheHostDrawBetweenSlices) {
  const std::string additive = R"("blend": "additive")";
  World world;
  world.play(load({tile("[1, 0, 0]", "1", additive), tile("[0, 0, 1]", "-1", additive)}));
  world.update(0);
  DrawList list;
  list.setDividers(std::array{camera.depthOf({0, 0, 0}), camera.depthOf({0, 0, -3})});
  world.extract(camera, list);
  const std::array expected{kBlack, kBlue, kRed};
  for (std::uint32_t slice = 0; slice < expected.size(); ++slice) {
    clear();
    options.slice = slice;
    EXPECT_EQ(read(renderer().draw(list, options)).at(0, 0), expected[slice]);
  }
}

TEST_F(Order, TakesFewDrawCallsForAHundredInterleavedInstances) {
  const std::string cloud = R"("spawners": [{"type": "burst", "count": 10}], "shape": {"type": "sphere"})";
  const Effect effect =
      load({one(R"("type": "sprite", "texture": "builtin:mist")", R"("size": 0.2)", cloud),
            one(R"("type": "sprite", "texture": "builtin:spark", "blend": "additive", "facing": "velocity"},
                                     {"type": "trail")",
                R"("size": 0.1, "speed": 1)", cloud)});
  World world;
  for (int i = 0; i < 100; ++i) world.play(effect, {.position = {0, 0, static_cast<float>(i) / 100}});
  world.update(0.1);
  const Shot shot = shoot(world);
  EXPECT_GT(shot.stats.quads, 3000U);
  EXPECT_EQ(shot.stats.drawCalls, 1U);
}

class Host : public Canvas {
 protected:
  /// Draws `scene` as a game's own, and `particles` over it.
  Shot over(const std::string& scene, const std::string& particles,
            const gl::PostOptions& post = {.bloom = 0, .toneMapping = false}) {
    gl::HdrFrame frame(stage::HeadlessContext::getProcAddress);
    EXPECT_TRUE(frame.begin(background, camera));
    for (const std::string* emitter : {&scene, &particles}) {
      World world;
      world.play(load({*emitter}));
      world.update(0);
      renderer().draw(world, camera, frame.captureScene());
    }
    frame.end(post);
    return read();
  }

  /// Something of everything, and nothing symmetrical.
  Effect lopsided() {
    addImage("corners.tga", {{0xff0000ff, 0x00ff00ff}, {0x0000ffff, 0xffffffff}});
    const std::string textured = R"("texture": "corners.tga")";
    return load({one(square(textured), R"("rotation": 20)", R"("position": [1, 1, 0])"),
                 one(square(textured + R"(, "facing": "plane", "normal": [0.3, 0, 1])"), R"("rotation": 20)",
                     R"("position": [-1, 1, 0])"),
                 one(square(textured + R"(, "facing": "velocity")") + R"(}, {"type": "trail")",
                     R"("size": 0.4, "velocity": [2, -1, 0])"),
                 one(R"("type": "mesh", "lighting": 0, )" + textured, R"("orientation": [20, 30, 0])",
                     R"("position": [-1, -1, 0])")});
  }
};

TEST_F(Host, GetsOutputToSuitAGammaTarget) {
  const std::string orange = tile(R"("#ff8000")", "0");
  EXPECT_EQ(shoot(orange).at(0, 0), (Rgb{255, 55, 0}));
  options = {.target = gl::Target::Gamma, .look = gl::Look::Direct};
  EXPECT_EQ(shoot(orange).at(0, 0), (Rgb{255, 128, 0}));
}

TEST_F(Host, SoftensParticlesAgainstItsDepthInAnyConvention) {
  const std::string wall = tile("[0, 0, 0]", "0", R"("blend": "opaque")"),
                    puff = tile("[1, 1, 1]", "0.25", R"("soft": 0.5)");
  constexpr gl::Enum kLowerLeft = 0x8CA1, kNegativeOneToOne = 0x935E, kZeroToOne = 0x935F;
  const auto clipControl =
      reinterpret_cast<void (*)(gl::Enum, gl::Enum)>(stage::HeadlessContext::getProcAddress("glClipControl"));
  ASSERT_NE(clipControl, nullptr);
  using enum DepthRange;
  // OpenGL's own convention comes last, since the other tests share the context.
  for (const DepthRange range : {ZeroToOne, OneToZero, OneToMinusOne, MinusOneToOne}) {
    const bool isFromZero = range == ZeroToOne || range == OneToZero;
    if (api().isEs && isFromZero) continue;  // ES has no glClipControl.
    if (!api().isEs) clipControl(kLowerLeft, isFromZero ? kZeroToOne : kNegativeOneToOne);
    const Viewpoint viewpoint{.nearPlane = 1, .farPlane = 50, .depthRange = range};
    for (const Camera& each : {Camera::perspective(viewpoint, 45, 1), Camera::orthographic(viewpoint, 4, 1)}) {
      camera = each;
      EXPECT_THAT(over(wall, puff).at(0, 0), IsNear(Rgb{188, 188, 188})) << "a half, in sRGB";
      EXPECT_EQ(over(wall, tile("[1, 1, 1]", "-0.25")).at(0, 0), kBlack);
      options.look = gl::Look::Minimal;
      EXPECT_EQ(shoot({wall, puff}).at(0, 0), kWhite) << "with no depth texture";
      options.look = gl::Look::Full;
      EXPECT_THAT(shoot({wall, puff}).at(0, 0), IsNear(Rgb{128, 128, 128})) << "against the effect's own wall";
      for (const auto& [z, seen] : {std::pair{"4.1", kBlack}, {"3.9", kWhite}, {"-44", kWhite}, {"-46", kBlack}})
        EXPECT_EQ(shoot(tile("[1, 1, 1]", z)).at(0, 0), seen) << "by the near or the far plane, at " << z;
    }
  }
}

TEST_F(Host, HasItsSceneBentByDistortion) {
  addImage("right.tga", {{0xff8080ff}});
  const std::string scene = tile("[1, 0, 0]", "-1", R"("blend": "opaque")");
  const std::string lens =
      one(square(R"("blend": "distort", "distortion": 0.5, "normalMap": "right.tga")"), R"("size": 3)");
  EXPECT_THAT(over(scene, lens).box(), testing::Pointwise(testing::FloatNear(0.07F), {0.0F, -0.5F, 1.0F, 0.5F}));
  const Shot plain = shoot(scene);
  EXPECT_GT(
      over(scene, one(R"("type": "sprite", "blend": "distort", "distortion": 0.5)", R"("size": 2)")).differences(plain),
      30);
  options.look = gl::Look::Minimal;
  EXPECT_EQ(shoot({scene, lens}).differences(plain), 0) << "with no colour texture";
}

TEST_F(Host, GetsBloomOnlyFromBrightColoursAndHighlightsThatRollOff) {
  const std::string nothing = tile("[0, 0, 0]", "-1");
  const Shot dim = over(nothing, tile("[0.4, 0.2, 0]", "0"), {});
  EXPECT_THAT(dim.at(0, 0), IsNear(Rgb{170, 124, 0}));
  EXPECT_THAT(dim.at(0.7F, 0), IsNear(kBlack));
  const Shot bright = over(nothing, tile("[8, 0, 0]", "0"), {});
  EXPECT_GT(bright.at(0.7F, 0)[0], 100);
  EXPECT_LT(bright.at(1.5F, 0)[0], bright.at(0.7F, 0)[0]);
  EXPECT_GT(bright.at(0, 0)[1], 100);
}

TEST_F(Host, MayHaveZUp) {
  const Effect effect = lopsided();
  World level, upright({.up = UpAxis::Z});
  for (World* world : {&level, &upright}) {
    world->play(effect, {.seed = 1});
    world->update(0.5);
  }
  const Shot expected = shoot(level);
  camera = Camera::orthographic({.eye = {0, -5, 0}, .up = {0, 0, 1}}, 4, 1);
  EXPECT_EQ(shoot(upright).differences(expected), 0);
}

TEST_F(Host, GetsTheMirrorImageFromANegativeScale) {
  const Effect effect = lopsided();
  World plain, mirrored;
  plain.play(effect, {.seed = 1});
  mirrored.play(effect, {.scale = {-1, 1, 1}, .seed = 1});
  plain.update(0.5);
  mirrored.update(0.5);
  const Shot expected = shoot(plain);
  Shot shot = shoot(mirrored);
  EXPECT_GT(shot.differences(expected), 500);
  auto& bytes = shot.picture.pixels;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const std::size_t opposite = i ^ (std::size_t{kSide - 1} * 4);
    if (i < opposite) std::swap(bytes[i], bytes[opposite]);
  }
  EXPECT_LE(shot.differences(expected), 2) << "a pixel exactly on an edge may go either way";
}

TEST_F(Host, MayShiftItsOriginByTenKilometres) {
  World world;
  world.play(lopsided());
  world.update(0.5);
  camera = Camera::perspective({}, 45, 1);
  const Shot expected = shoot(world);
  ASSERT_GT(expected.litPixels(), 500);
  world.shiftOrigin({10000, 0, -10000});
  camera = Camera::perspective({.eye = {10000, 0, -9995}, .target = {10000, 0, -10000}}, 45, 1);
  EXPECT_LE(shoot(world).differences(expected, 4), 2)
      << "floats are a millimetre apart there: a 65th of a pixel, or 4 in 255 across the trail's sharp edge";
}

TEST_F(Host, FindsItsStateAsItLeftItAndCannotSpoilThePicture) {
  World world;
  world.play(lopsided());
  world.update(0.5);
  const Shot expected = shoot(world);
  renderer().reload();
  clear();

  const gl::Api& gl = api();
  const gl::Buffer buffer(gl);
  const gl::VertexArray array(gl);
  const gl::Texture texture(gl);
  const gl::Sampler sampler(gl);
  const auto setOddState = [&](bool odd) {
    gl::bindTexture(gl, 0, gl::kTexture2D, odd ? gl::Name{texture} : 0, odd ? gl::Name{sampler} : 0);
    gl.ActiveTexture(gl::kTexture0 + (odd ? 7 : 0));
    for (const gl::Enum target : {gl::kArrayBuffer, gl::kPixelUnpackBuffer})
      gl.BindBuffer(target, odd ? gl::Name{buffer} : 0);
    gl.BindVertexArray(odd ? gl::Name{array} : 0);
    gl.PixelStorei(gl::kUnpackRowLength, odd ? 3 : 0);
    if (!gl.isEs) gl.PolygonMode(gl::kFrontAndBack, odd ? gl::kLine : gl::kFill);
    gl.BlendFuncSeparate(gl::kDstColor, gl::kZero, gl::kZero, gl::kOne);
    gl.DepthFunc(gl::kAlways);
    gl.ColorMask(1, odd ? 0 : 1, 1, 1);
    for (const gl::Enum capability : {gl::kCullFace, gl::kRasterizerDiscard}) gl.set(capability, odd);
  };
  const auto state = [&] {
    std::vector<std::array<int, 4>> values;
    for (const gl::Enum name :
         {gl::kActiveTexture, gl::kArrayBufferBinding, gl::kPixelUnpackBufferBinding, gl::kVertexArrayBinding,
          gl::kUnpackRowLength, gl::kPolygonMode, gl::kBlendSrcRgb, gl::kBlendDstAlpha, gl::kBlend, gl::kDepthFunc,
          gl::kDepthTest, gl::kDepthWritemask, gl::kColorWritemask, gl::kCullFace, gl::kRasterizerDiscard,
          gl::kCurrentProgram, gl::kDrawFramebufferBinding, gl::kViewport}) {
      if (!gl.isEs || name != gl::kPolygonMode) gl.GetIntegerv(name, values.emplace_back().data());
    }
    gl.ActiveTexture(gl::kTexture0);
    values.push_back({gl.integer(gl::kSamplerBinding), gl.integer(gl::kTextureBinding2D)});
    gl.ActiveTexture(values[0][0]);
    return values;
  };
  setOddState(true);
  const auto before = state();
  EXPECT_EQ(read(renderer().draw(world, camera, options)).differences(expected), 0);
  EXPECT_EQ(state(), before);
  stage::View(stage::HeadlessContext::getProcAddress).draw(world, camera);
  EXPECT_EQ(state(), before);
  setOddState(false);
  EXPECT_EQ(reinterpret_cast<gl::Enum (*)()>(stage::HeadlessContext::getProcAddress("glGetError"))(), 0U);
}

TEST_F(Host, IsToldWhenItHasNoUsableContext) {
  gl::Renderer unusable([](const char*) -> gl::Proc { return nullptr; });
  World world;
  EXPECT_FALSE(unusable);
  EXPECT_EQ(unusable.draw(world, camera).drawCalls, 0U);
  ASSERT_EQ(unusable.diagnostics().size(), 1U);
  EXPECT_THAT(unusable.diagnostics()[0].cause, testing::HasSubstr("3.3"));
}

TEST_F(Host, CanSeeWireframesAndOverdraw) {
  options.debugView = gl::DebugView::Wireframe;
  EXPECT_THAT(shoot(one(square(), R"("size": 2)")).at(0.5F, 0), IsNear(api().isEs ? Rgb{20, 4, 1} : kBlack));
  EXPECT_GT(shoot(one(square(), R"("size": 2)")).litPixels(), 4 * 30);
  options.debugView = gl::DebugView::Overdraw;
  const std::string clearTile = tile("[0, 0, 0, 0]", "0");
  const int single = shoot(clearTile).at(0, 0)[0];
  EXPECT_GT(single, 10);
  EXPECT_NEAR(shoot({clearTile, clearTile, clearTile}).at(0, 0)[0], 3 * single, 2);
}

using OnStage = Canvas;

TEST_F(OnStage, PlainKeepsColoursAndTheGroundHidesWhatIsBelowIt) {
  stage::View view(stage::HeadlessContext::getProcAddress);
  World world;
  world.play(load({tile(R"("#ff8000")", "0")}));
  world.update(0);
  camera = Camera::perspective({.eye = {0, 1, 5}}, 45, 1);
  const Shot plain = read(view.draw(world, camera, stage::ViewOptions::plain({0, 0, 1, 1})));
  EXPECT_EQ(plain.at(0, -0.3F), (Rgb{255, 128, 0}));
  EXPECT_EQ(plain.at(1, 1), kBlue);

  const Shot staged = read(view.draw(world, camera, {.post = {.bloom = 0}}));
  EXPECT_GT(staged.at(0, 0.3F)[0], 200);
  EXPECT_LT(staged.at(0, -0.3F)[0], 80);
  EXPECT_GT(read(view.draw(world, camera, {.figure = true, .post = {.bloom = 0}})).differences(staged), 50);
  EXPECT_TRUE(view.diagnostics().empty());
}

TEST_F(OnStage, FramingFillsTheViewWithTheBulkAndIgnoresAStray) {
  World world;
  world.play(load(
      {one(square(), R"("size": 0.5)",
           R"("position": [50, 20, 0], "spawners": [{"type": "burst", "count": 500}], "shape": {"type": "sphere", "radius": 5})"),
       one(square(), R"("size": 0.5)")}));
  world.update(0);
  stage::Framing framing;
  framing.add(world);
  camera = Camera::perspective(framing.viewpoint(1), stage::kFieldOfView, 1);
  for (const float edge : shoot(world).box())
    EXPECT_THAT(std::abs(edge), testing::AllOf(testing::Gt(1.3), testing::Lt(2)));
  EXPECT_EQ(framing.groundHeight(), 0);
}

TEST_F(OnStage, TheFloorStaysUnderADecal) {
  const auto floorUnder = [&](const std::vector<std::string>& emitters) {
    World world;
    world.play(load(emitters));
    world.update(0);
    stage::Framing framing;
    framing.add(world);
    return framing.groundHeight();
  };
  EXPECT_LT(floorUnder({one(square())}), 0);
  EXPECT_EQ(floorUnder({one(square()), one(R"("type": "decal")")}), 0);
}

}  // namespace
}  // namespace motes::test
