// What the specification asks of a guest in a game's context, and what happens when that context is lost.
#include <map>

#include "gl/compute/both.h"
#include "gl/compute/compute_api.h"
#include "gl/renderer/recently_used.h"
#include "gl/window.h"
#include "stage/displays.h"

namespace motes::test {
namespace {

using namespace gl;
using Context = Gpu;

const GetProcAddress kDriver = stage::HeadlessContext::getProcAddress;

TEST_F(Context, OtherDrawBuffersAndClipDistancesAreLeftAlone) {
  const Api& gl = api();
  const RenderTarget second(gl, kRgba8, kSide, kSide, false);
  constexpr std::array kMark{0.F, 1.F, 0.F, 1.F};
  gl.ClearBufferfv(kColor, 0, kMark.data());
  ASSERT_TRUE(context().resize(kSide, kSide));
  // The game reads its other data, not the picture. Only OpenGL ES needs the attachments in order.
  const RenderTarget game(gl, kRgba8, kSide, kSide, true);
  const Enum picture = kColorAttachment0 + (gl.isEs ? 0 : 1), data = kColorAttachment0 + (gl.isEs ? 1 : 0);
  gl.FramebufferTexture2D(kFramebuffer, picture, kTexture2D, game.color, 0);
  gl.FramebufferTexture2D(kFramebuffer, data, kTexture2D, second.color, 0);
  gl.DrawBuffers(2, std::array{picture, data}.data());
  gl.ReadBuffer(data);

  const auto setOddState = [&](bool odd) {
    gl.ColorMaski(1, 1, 1, odd ? 0 : 1, 1);
    (odd ? gl.Enablei : gl.Disablei)(kBlend, 1);
    gl.BlendFuncSeparatei(1, odd ? kDstColor : kOne, kZero, kOne, kZero);
    gl.BlendEquationSeparatei(1, odd ? kFuncReverseSubtract : kFuncAdd, kFuncAdd);
    gl.set(kClipDistance0 + 2, odd);
  };
  const auto state = [&] {
    std::vector<std::array<int, 4>> values{
        {gl.IsEnabled(kClipDistance0 + 2), gl.integer(kReadBuffer), gl.integer(kDrawBuffer0 + 1)}};
    for (const Name buffer : {0, 1, 2}) {
      values.push_back({gl.IsEnabledi(kBlend, buffer)});
      for (const Enum name : {kColorWritemask, kBlendSrcRgb, kBlendEquationRgb})
        gl.GetIntegeri_v(name, buffer, values.emplace_back().data());
    }
    return values;
  };
  static int unsafeDraws = 0;
  Renderer spied([](const char* name) {
    if (std::string_view(name) != "glDrawArraysInstanced") return kDriver(name);
    return reinterpret_cast<Proc>(+[](Enum mode, int first, int count, int instances) {
      std::array<int, 4> mask{};
      if (api().integer(kDrawBuffer0 + 1) != kNone) api().GetIntegeri_v(kColorWritemask, 1, mask.data());
      if (api().IsEnabled(kClipDistance0 + 2) != 0 || mask != std::array<int, 4>{}) ++unsafeDraws;
      api().DrawArraysInstanced(mode, first, count, instances);
    });
  });
  Played played(load({card("[0.4, 0, 0, 0.5]", 0)}));
  played.world.update(0);
  for (const auto& [look, red] : {std::pair{Look::Full, 124}, {Look::Direct, 85}}) {
    clear();
    setOddState(true);
    const auto before = state();
    spied.draw(played.world, camera, {.look = look});
    EXPECT_EQ(state(), before);
    setOddState(false);
    EXPECT_EQ(read().at(0, 0), kGreen);
    gl.ReadBuffer(picture);
    EXPECT_THAT(read().at(0, 0), IsNear(Rgb{red, 0, 0}));
    gl.ReadBuffer(data);
  }
  EXPECT_EQ(unsafeDraws, 0);
  EXPECT_EQ(glError(), 0U);
}

TEST_F(Context, RibbonsPastTheTextureBuffersLimitAreDrawnInParts) {
  if (api().isEs) GTEST_SKIP() << "ES has no texture buffers: see OnEs.RibbonsPastTheLargestTextureAreDrawnInParts";
  constexpr int kTexels = 300;
  static Size largest = 0;
  Renderer limited([](const char* name) {
    static const std::map<std::string_view, Proc> kSpies{
        {"glGetIntegerv", reinterpret_cast<Proc>(+[](Enum what, int* values) {
           api().GetIntegerv(what, values);
           if (what == kMaxTextureBufferSize) *values = kTexels;
         })},
        {"glTexBuffer", reinterpret_cast<Proc>(+[](Enum target, Enum format, Name buffer) {
           int bytes = 0;
           glFunction<void(Name, Enum, int*)>("glGetNamedBufferParameteriv")(buffer, kBufferSize, &bytes);
           if (api().integer(kActiveTexture) == kTexture0 + 2) largest = std::max<Size>(largest, bytes);
           api().TexBuffer(target, format, buffer);
         })}};
    const auto spy = kSpies.find(name);
    return spy != kSpies.end() ? spy->second : kDriver(name);
  });
  Played played(load({one(square() + R"(}, {"type": "trail")", R"("size": 0.1, "speed": 3, "spread": 180)",
                          R"("spawners": [{"type": "burst", "count": 30}])")}));
  DrawList list;
  played.run(0.4).world.extract(camera, list);
  ASSERT_GT(list.ribbonPoints().size_bytes(), std::size_t{16} * kTexels);
  const Shot expected = shoot(played.world);
  clear();
  EXPECT_EQ(read(limited.draw(list, options)).differences(expected, 0), 0);
  EXPECT_THAT(largest, testing::AllOf(testing::Gt(0), testing::Le(16 * kTexels)));
}

TEST_F(Gpu, RibbonsPastTheTablesLimitAreReported) {
  const Compute limited([](const char* name) {
    if (std::string_view(name) != "glGetIntegerv") return kDriver(name);
    return reinterpret_cast<Proc>(+[](Enum what, int* values) {
      api().GetIntegerv(what, values);
      if (what == kMaxTextureBufferSize) *values = 1024;
      if (what == kMaxTextureSize) *values = 1;
    });
  });
  const std::string burst = R"("backend": "gpu", "capacity": 199, "spawners": [{"type": "burst", "count": 199}])";
  Played played(load({one(R"("type": "ribbon")", R"("speed": 1, "spread": 180)", burst)}),
                {.device = limited.device()});
  DrawList list;
  played.run(0.05).world.extract(camera, list);
  const std::vector<Diagnostic> warnings = played.world.takeDiagnostics();
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_THAT(warnings[0].cause, testing::HasSubstr("at most 170 points"));
}

TEST_F(Gpu, AFillWaitsForTheLastDrawFromItsBuffers) {
  static const ComputeApi real(kDriver);
  static Sync afterDraw = nullptr;
  static bool hasDrawn = false, isFlushed = false;
  static int waits = 0;
  const auto spying = [](const char* name) {
    static const std::map<std::string_view, Proc> kSpies{
        {"glDrawArraysIndirect", reinterpret_cast<Proc>(+[](Enum, const void*) { hasDrawn = true; })},
        {"glFenceSync", reinterpret_cast<Proc>(+[](Enum condition, Enum flags) {
           Sync fence = real.FenceSync(condition, flags);
           if (std::exchange(hasDrawn, false)) afterDraw = fence;
           isFlushed = false;
           return fence;
         })},
        {"glFlush", reinterpret_cast<Proc>(+[] { isFlushed = true; })},
        {"glWaitSync",
         reinterpret_cast<Proc>(+[](Sync fence, Enum, std::uint64_t) { waits += fence == afterDraw ? 1 : 0; })}};
    const auto spy = kSpies.find(name);
    return spy != kSpies.end() ? spy->second : kDriver(name);
  };
  const Compute spiedCompute(spying);
  Renderer spiedRenderer(spying);
  Played played(load({card("[1, 1, 1]", 0, "", "", "gpu")}), {.device = spiedCompute.device()});
  DrawList list;
  played.run(0.05).world.extract(camera, list);
  spiedRenderer.draw(list, options);
  ASSERT_NE(afterDraw, nullptr);
  EXPECT_TRUE(isFlushed) << "another context would wait for ever";
  EXPECT_EQ(waits, 0);
  played.world.extract(camera, list);
  EXPECT_EQ(waits, 1);
}

TEST_F(Context, WhatOutlivesItsContextDeletesNothingInTheNext) {
  const Effect effect = load({card("[1, 1, 1]", 0, "", "", "gpu")});
  withNoContext([&] {
    auto first = std::move(*stage::HeadlessContext::create(profileUnderTest()));
    ASSERT_TRUE(first->resize(kSide, kSide));
    std::optional<Renderer> renderer(kDriver);
    std::optional<HdrFrame> frame(kDriver);
    std::optional<Compute> compute(kDriver);
    std::optional<Played> played(std::in_place, effect, WorldOptions{.device = compute->device()});
    ASSERT_TRUE(frame->begin({}, camera));
    frame->end();
    renderer->draw(played->run(0.05).world, camera);
    first.reset();

    const auto second = stage::HeadlessContext::create(profileUnderTest());
    const Api gl(kDriver);
    std::array<Name, 80> textures{}, buffers{}, programs{}, samplers{};
    gl.GenTextures(textures.size(), textures.data());
    gl.GenBuffers(buffers.size(), buffers.data());
    gl.GenSamplers(samplers.size(), samplers.data());
    for (std::size_t i = 0; i < textures.size(); ++i) {
      gl.BindTexture(kTexture2D, textures[i]);
      gl.BindBuffer(kArrayBuffer, buffers[i]);
      programs[i] = gl.CreateProgram();
    }
    played.reset();
    compute.reset();
    frame.reset();
    renderer.reset();
    for (const auto& [names, test] : {std::pair{textures, "glIsTexture"},
                                      {buffers, "glIsBuffer"},
                                      {programs, "glIsProgram"},
                                      {samplers, "glIsSampler"}})
      EXPECT_TRUE(std::ranges::all_of(names, glFunction<Bool(Name)>(test))) << test;
    EXPECT_TRUE(gl.ownsContext());
    EXPECT_EQ(glError(), 0U);
  });
}

TEST_F(Context, ARendererCarriesOnInTheNextContext) {
  Played played(load({card("[0.4, 0, 0]", 0)}));
  played.world.update(0);
  withNoContext([&] {
    std::optional<Renderer> renderer;
    std::optional<HdrFrame> frame;
    int jobs = 0;
    for (int i = 0; i < 2; ++i) {
      const auto made = stage::HeadlessContext::create(profileUnderTest());
      ASSERT_TRUE((*made)->resize(kSide, kSide));
      ASSERT_TRUE((frame ? *frame : frame.emplace(kDriver)).begin({0, 0, 0, 1}, camera));
      if (!renderer) renderer.emplace(kDriver).setAssetOptions({.runJob = [&](const auto& job) { ++jobs, job(); }});
      renderer->draw(played.world, camera, frame->captureScene());
      frame->end();
      EXPECT_EQ(jobs, i + 1) << "its options outlive the context";
      EXPECT_THAT((Shot{(*made)->read(), {}}.at(0, 0)), IsNear(Rgb{170, 0, 0}));
      EXPECT_EQ(glError(), 0U);
    }
    EXPECT_EQ(renderer->draw(played.world, camera).drawCalls, 0U) << "with no context at all";
  });
}

TEST_F(Context, AnyLoaderIsTakenAsItIs) {
  void* (*const likeSdl2)(const char*) = [](const char* name) { return reinterpret_cast<void*>(kDriver(name)); };
  using OtherProc = int (*)();
  const auto other = [](const char* name) { return reinterpret_cast<OtherProc>(kDriver(name)); };
  EXPECT_TRUE(Renderer(likeSdl2));
  EXPECT_TRUE(Renderer(*likeSdl2));
  EXPECT_TRUE(Renderer(other));
  EXPECT_TRUE(Renderer(std::function<Proc(const char*)>(kDriver)));
  EXPECT_TRUE(HdrFrame(likeSdl2).begin({}, camera));
  EXPECT_EQ(static_cast<bool>(Compute(likeSdl2)), static_cast<bool>(compute()));
  EXPECT_FALSE(Renderer(decltype(likeSdl2){}));
  EXPECT_FALSE(Renderer(nullptr));
  static_assert(!std::is_convertible_v<int (*)(const char*), GetProcAddress>);
}

TEST(Caches, OutlastAFrameOfManyDrawsAndAFrameOfManySeconds) {
  const auto after = [](std::uint64_t draws, int seconds) {
    return DrawMoment{draws, DrawMoment{}.time + std::chrono::seconds(seconds)};
  };
  EXPECT_FALSE(DrawMoment{}.isLongBefore(after(5000, 0)));
  EXPECT_FALSE(DrawMoment{}.isLongBefore(after(1, 60)));
  EXPECT_TRUE(DrawMoment{}.isLongBefore(after(300, 5)));
}

TEST(Displays, ARealDeviceComesBeforeSurfacelessAndSoftwareLast) {
  const std::array<std::string_view, 3> devices{"EGL_MESA_device_software EGL_EXT_device_drm_render_node",
                                                "EGL_NV_device_cuda", ""};
  EXPECT_THAT(stage::displaysToTry(devices), testing::ElementsAre(1U, 2U, std::nullopt, 0U));
}

}  // namespace
}  // namespace motes::test
