// What only OpenGL ES asks of the renderer. The other pixel tests run there too: see profileUnderTest.
#define EGL_NO_X11
#include <EGL/egl.h>

#include <set>

#include "gl/window.h"
#include "stage/framing.h"
#include "support/library.h"
#include "support/playing.h"

namespace motes::test {
namespace {

using namespace gl;

const GetProcAddress kDriver = stage::HeadlessContext::getProcAddress;
const std::string kOpaque = R"("blend": "opaque")";

class OnEs : public Canvas {
 protected:
  void SetUp() override {
    if (!api().isEs) GTEST_SKIP() << "set MOTES_TEST_GL=es";
    Canvas::SetUp();
  }

  void draw(Renderer& drawer, const std::vector<std::string>& emitters, const DrawOptions& with = {}) {
    Played played(load(emitters));
    drawer.draw(played.run(0.05).world, camera, with);
  }

  /// Plain 3.0, whatever the driver has.
  static Proc withNoExtensions(const char* name) {
    if (std::string_view(name) == "glGetIntegerv") {
      return reinterpret_cast<Proc>(+[](Enum what, int* values) {
        api().GetIntegerv(what, values);
        if (what == kMinorVersion) *values = 0;
      });
    }
    if (std::string_view(name) != "glGetStringi") return kDriver(name);
    return reinterpret_cast<Proc>(+[](Enum, Name) { return ""; });
  }
};

/// Each effect of the library, while it is young.
std::vector<DrawList> libraryLists() {
  std::vector<DrawList> lists;
  for (const std::string& name : libraryNames()) {
    Played played(*loadEffect("effects/" + name + ".json"));
    played.world.update(0.06);
    if (played.world.particleCount() < 2000 && played.effect.grids().empty() && name != "muzzle-flash")
      played.world.update(0.2);
    stage::Framing framing;
    framing.add(played.world);
    played.world.extract(Camera::perspective(framing.viewpoint(1), stage::kFieldOfView, 1), lists.emplace_back());
  }
  return lists;
}

TEST_F(OnEs, TheWholeLibraryLooksAsItDoesOnTheDesktop) {
  const std::vector<DrawList> lists = libraryLists();
  const auto shotsIn = [&](stage::GlProfile profile) {
    std::vector<Shot> shots;
    withNoContext([&] {
      const auto made = stage::HeadlessContext::create(profile);
      ASSERT_TRUE(made && (*made)->resize(2 * kSide, 2 * kSide));
      const Api gl(kDriver);
      ASSERT_EQ(gl.isEs, profile == stage::GlProfile::Es);
      Renderer drawer(kDriver);
      for (const DrawList& list : lists) {
        gl.ClearBufferfv(kColor, 0, std::array{0.F, 0.F, 0.F, 1.F}.data());
        gl.ClearBufferfv(kDepth, 0, std::array{1.F}.data());
        drawer.draw(list);
        shots.push_back({(*made)->read(), {}});
        EXPECT_TRUE(drawer.diagnostics().empty());
      }
      EXPECT_EQ(gl.GetError(), 0U);
    });
    return shots;
  };
  const std::vector<Shot> desktop = shotsIn(stage::GlProfile::Desktop), es = shotsIn(stage::GlProfile::Es);
  ASSERT_EQ(es.size(), desktop.size());
  for (std::size_t i = 0; const std::string& name : libraryNames()) {
    EXPECT_GT(desktop.at(i).litPixels(), 0) << name;
    EXPECT_EQ(es[i].differences(desktop[i]), 0) << name;
    ++i;
  }
}

TEST_F(OnEs, WithNoFloatBuffersLightStillAddsUpAsLight) {
  Renderer bare(withNoExtensions);
  for (const int samples : {0, 4}) {
    const Window window(api(), {samples, kDepth24Stencil8});
    background = {0.2F, 0.4F, 0.6F, 1};
    clear();
    const Shot before = window.read(context());
    draw(bare, {card("[1, 1, 1]", 0)});
    EXPECT_EQ(window.read(context()).at(0, 0), kWhite);
    EXPECT_EQ(window.read(context()).differences(before, 0), 16 * 16);
    background = {0, 0, 0, 1};
    clear();
    draw(bare, {card("[8, 2, 0.3, 0.05]", 0, R"("blend": "additive")")});
    EXPECT_THAT(window.read(context()).at(0, 0), IsNear(Rgb{169, 89, 32}));
  }
  HdrFrame frame(withNoExtensions);
  ASSERT_TRUE(frame.begin(background, camera));
  draw(bare, {card("[1, 1, 1, 0.5]", 0)}, frame.captureScene());
  frame.end();
  EXPECT_THAT(read().at(0, 0), IsNear(Rgb{188, 188, 188}));
  EXPECT_TRUE(bare.diagnostics().empty());
}

TEST_F(OnEs, WithNoFloatBuffersALiquidIsRoundDrops) {
  Renderer bare(withNoExtensions);
  clear();
  draw(bare, {one(R"("type": "liquid", "cloudiness": 1, "lighting": 0, "glints": 0)", R"("color": [0.4, 0, 0])")});
  const Shot shot = read();
  EXPECT_THAT(shot.at(0, 0), IsNear(Rgb{170, 0, 0}));
  EXPECT_GT(shot.at(0.6F, 0)[0], 100);
  EXPECT_EQ(shot.at(0.8F, 0.8F), kBlack);
  ASSERT_EQ(bare.diagnostics().size(), 1U);
  EXPECT_EQ(bare.diagnostics()[0].severity, Severity::Warning);
  EXPECT_THAT(bare.diagnostics()[0].cause, testing::HasSubstr("EXT_color_buffer_float"));
}

TEST_F(OnEs, AnSrgbWindowIsEncodedOnlyOnce) {
  const RenderTarget window(api(), kSrgb8Alpha8, kSide, kSide, true);
  background = {0, 0, 0.4F, 1};
  for (const Look look : {Look::Full, Look::Direct}) {
    clear();
    draw(renderer(), {card("[0.8, 0, 0, 0.5]", 0)}, {.look = look});
    EXPECT_THAT(read().at(0, 0), IsNear(Rgb{170, 0, 124}));
    EXPECT_THAT(read().at(1, 1), IsNear(Rgb{0, 0, 170}));
  }
}

/// A browser reports no stencil unless the page has asked for one, and yet refuses to copy depth to a format with none.
Proc withUnreportedStencil(const char* name) {
  static const Api real(kDriver);
  if (std::string_view(name) == "glBlitFramebuffer") {
    return reinterpret_cast<Proc>(+[](int a, int b, int c, int d, int e, int f, int g, int h, Enum bits, Enum filter) {
      int from = 0, to = 0;
      if (bits == kDepthBufferBit && real.integer(kReadFramebufferBinding) == 0) {
        real.GetFramebufferAttachmentParameteriv(kReadFramebuffer, kDepth, kFramebufferAttachmentStencilSize, &from);
        real.GetFramebufferAttachmentParameteriv(kDrawFramebuffer, kDepthAttachment, kFramebufferAttachmentStencilSize,
                                                 &to);
      }
      real.BlitFramebuffer(a, b, c, d, e, f, g, h, bits, from == to ? filter : kNone);
    });
  }
  if (std::string_view(name) != "glGetFramebufferAttachmentParameteriv") return kDriver(name);
  return reinterpret_cast<Proc>(+[](Enum target, Enum point, Enum what, int* value) {
    real.GetFramebufferAttachmentParameteriv(target, point, what, value);
    if (what == kFramebufferAttachmentStencilSize) *value = 0;
  });
}

TEST_F(OnEs, EachKindOfWindowGivesItsDepthAndColour) {
  const Effect wall = load({card("[0, 0, 0]", 0, kOpaque)});
  const Effect puff = load({card("[0.4, 0, 0]", 0.25F, R"("soft": 0.5)", R"("size": 2)")});
  camera = Camera::orthographic({.farPlane = 20}, 4, 1);
  withNoContext([&] {
    const auto made = stage::HeadlessContext::create(stage::GlProfile::Es);
    EGLDisplay display = eglGetCurrentDisplay();
    Renderer drawer(withUnreportedStencil);
    const Api gl(kDriver);
    struct Kind {
      int red, alpha, depth, stencil, samples;
    };
    for (const Kind& kind : {Kind{8, 8, 24, 8, 0}, {8, 0, 24, 0, 4}, {5, 0, 16, 0, 0}, {5, 0, 16, 0, 4}}) {
      SCOPED_TRACE(testing::Message() << kind.red << " bits, " << kind.samples << " samples");
      const std::array wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RED_SIZE, kind.red,         EGL_ALPHA_SIZE,
                              kind.alpha,       EGL_DEPTH_SIZE,  kind.depth,   EGL_STENCIL_SIZE, kind.stencil,
                              EGL_SAMPLES,      kind.samples,    EGL_NONE};
      std::array<EGLConfig, 256> configs{};
      int count = 0;
      eglChooseConfig(display, wanted.data(), configs.data(), configs.size(), &count);
      const auto config = std::ranges::find_if(configs.begin(), configs.begin() + count, [&](EGLConfig each) {
        int red = 0;
        return eglGetConfigAttrib(display, each, EGL_RED_SIZE, &red) == EGL_TRUE && red == kind.red;
      });
      ASSERT_NE(config, configs.begin() + count);
      EGLSurface surface =
          eglCreatePbufferSurface(display, *config, std::array{EGL_WIDTH, 80, EGL_HEIGHT, 80, EGL_NONE}.data());
      ASSERT_TRUE(eglMakeCurrent(display, surface, surface, eglGetCurrentContext()));
      gl.DrawBuffers(1, &kBack);
      gl.ReadBuffer(kBack);
      gl.Viewport(16, 8, kSide, kSide);
      gl.ClearBufferfv(kColor, 0, std::array{0.F, 0.F, 0.F, 1.F}.data());
      gl.ClearBufferfv(kDepth, 0, std::array{1.F}.data());
      drawer.draw(Played(wall).run(0.05).world, camera, {.look = Look::Minimal});
      drawer.draw(Played(puff).run(0.05).world, camera);
      for (const auto& [column, red] : {std::pair{32, 124}, {44, 170}, {52, 0}}) {
        std::array<std::uint8_t, 4> pixel{};
        gl.ReadPixels(16 + column, 8 + 32, 1, 1, kRgba, kUnsignedByte, pixel.data());
        EXPECT_NEAR(pixel[0], red, 8);
      }
      EXPECT_EQ(gl.GetError(), 0U);
      eglDestroySurface(display, surface);
    }
  });
}

TEST_F(OnEs, RibbonsPastTheLargestTextureAreDrawnInParts) {
  constexpr int kMostLines = 256;
  Renderer limited([](const char* name) {
    if (std::string_view(name) != "glGetIntegerv") return kDriver(name);
    return reinterpret_cast<Proc>(+[](Enum what, int* values) {
      api().GetIntegerv(what, values);
      if (what == kMaxTextureSize) *values = kMostLines;
    });
  });
  Played played(load({one(R"("type": "trail", "texture": "builtin:square")",
                          R"("size": 0.02, "speed": 4, "spread": 180, "color": {"min": [0, 0, 0], "max": [1, 1, 1]})",
                          R"("capacity": 4000, "spawners": [{"type": "burst", "count": 4000}])")}));
  DrawList list;
  played.run(0.4).world.extract(camera, list);
  ASSERT_GT(list.ribbonPoints().size_bytes(), std::size_t{16} * 1024 * kMostLines);
  const Shot expected = shoot(played.world);
  clear();
  EXPECT_EQ(read(limited.draw(list, options)).differences(expected, 0), 0);
}

/// Fails the test on what OpenGL ES allows and WebGL 2 doesn't.
struct Browser {
  static inline const Api* real = nullptr;
  static inline std::map<Name, bool> holdsIndices;
  static inline int draws = 0;

  /// Sampling what is being drawn into is an error even in a branch that is never taken.
  static void checkDraw() {
    constexpr Enum kActiveUniforms = 0x8B86, kSampler2D = 0x8B5E, kObjectName = 0x8CD1, kTextureObject = 0x1702;
    ++draws;
    std::set<int> attached;
    for (const Enum point : {kColorAttachment0, kDepthAttachment}) {
      int type = 0, name = 0;
      real->GetFramebufferAttachmentParameteriv(kDrawFramebuffer, point, kFramebufferAttachmentObjectType, &type);
      if (type != kTextureObject) continue;
      real->GetFramebufferAttachmentParameteriv(kDrawFramebuffer, point, kObjectName, &name);
      attached.insert(name);
    }
    const Name program = real->integer(kCurrentProgram), active = real->integer(kActiveTexture);
    int uniforms = 0;
    real->GetProgramiv(program, kActiveUniforms, &uniforms);
    for (int i = 0; i < uniforms; ++i) {
      std::array<char, 64> name{};
      int size = 0, unit = 0;
      Enum type = 0;
      glFunction<void(Name, Name, int, int*, int*, Enum*, char*)>("glGetActiveUniform")(
          program, i, name.size(), nullptr, &size, &type, name.data());
      if (type != kSampler2D) continue;
      glFunction<void(Name, int, int*)>("glGetUniformiv")(program, real->GetUniformLocation(program, name.data()),
                                                          &unit);
      for (int element = 0; element < size; ++element) {
        real->ActiveTexture(kTexture0 + unit + element);
        EXPECT_FALSE(attached.contains(real->integer(kTextureBinding2D))) << name.data();
      }
    }
    real->ActiveTexture(active);
  }

  static Proc find(const char* name) {
    static const std::map<std::string_view, Proc> kSpies{
        {"glBindBuffer", reinterpret_cast<Proc>(+[](Enum target, Name buffer) {
           const bool isIndices = target == kElementArrayBuffer;
           EXPECT_TRUE(buffer == 0 || holdsIndices.try_emplace(buffer, isIndices).first->second == isIndices);
           real->BindBuffer(target, buffer);
         })},
        {"glDeleteBuffers", reinterpret_cast<Proc>(+[](int count, const Name* buffers) {
           holdsIndices.erase(*buffers);
           real->DeleteBuffers(count, buffers);
         })},
        {"glDrawArrays", reinterpret_cast<Proc>(+[](Enum mode, int first, int count) {
           checkDraw();
           real->DrawArrays(mode, first, count);
         })},
        {"glDrawArraysInstanced", reinterpret_cast<Proc>(+[](Enum mode, int first, int count, int instances) {
           checkDraw();
           real->DrawArraysInstanced(mode, first, count, instances);
         })},
        {"glDrawElementsInstanced",
         reinterpret_cast<Proc>(+[](Enum mode, int count, Enum type, const void* first, int instances) {
           checkDraw();
           real->DrawElementsInstanced(mode, count, type, first, instances);
         })}};
    const std::string_view wanted = name;
    const bool isMissing = wanted.ends_with("OES") || wanted.ends_with("EXT") || wanted.ends_with("MapBufferRange");
    const auto spy = kSpies.find(wanted);
    return isMissing ? nullptr : spy != kSpies.end() ? spy->second : kDriver(name);
  }
};

TEST_F(OnEs, ItKeepsToTheRulesOfWebGl) {
  Browser::real = &api();
  Renderer drawer(Browser::find);
  ASSERT_TRUE(drawer);
  const std::vector scene{one(R"("type": "mesh"}, {"type": "liquid"}, {"type": "decal"}, {"type": "trail"},
                                 {"type": "sprite", "blend": "distort"}, {"type": "sprite", "soft": 1)",
                              R"("speed": 5)")};
  // A game may well have left the texture that it draws into bound.
  const RenderTarget target(api(), kRgba8, kSide, kSide, true);
  for (int unit = 0; unit < 16; ++unit) bindTexture(api(), unit, kTexture2D, target.color);
  for (const Look look : {Look::Full, Look::Direct, Look::Minimal}) {
    clear();
    draw(drawer, scene, {.look = look});
    EXPECT_GT(read().litPixels(), 100);
  }
  EXPECT_GT(Browser::draws, 40);
}

}  // namespace
}  // namespace motes::test
