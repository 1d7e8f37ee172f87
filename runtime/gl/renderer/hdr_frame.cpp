#include <algorithm>
#include <optional>
#include <vector>

#include "gl/core/objects.h"
#include "gl/core/state_guard.h"
#include "gl/renderer/depth.h"
#include "model/color.h"
#include "motes/gl.h"
#include "shader_sources.h"

namespace motes::gl {
namespace {

/// The bloom's pyramid goes down to about this many pixels, so a glow spreads as far at any resolution.
constexpr int kSmallestSide = 8;
/// Fixed point, so that each blend clips at white.
constexpr Enum kGammaFormat = 0x805B;  // GL_RGBA16

float toSrgb(float linear) { return static_cast<float>(srgbFromLinear(linear)); }

struct Passes {
  explicit Passes(const Api& gl)
      : bloom(gl, "", {screenVertexShader()}, {shaders::bloom_frag}),
        resolve(gl, "", {screenVertexShader()}, {shaders::resolve_frag}),
        noVertices(gl) {}

  Program bloom, resolve;
  VertexArray noVertices;
};

void ignoreHostMasks(const Api& gl) {
  for (const Enum capability : {kScissorTest, kStencilTest, kFramebufferSrgb}) gl.Disable(capability);
}

}  // namespace

struct HdrFrame::State {
  Api gl;
  std::optional<Passes> passes{};
  std::optional<RenderTarget> frame{}, copy{};
  std::vector<RenderTarget> pyramid{};
  Target target = Target::Linear;
  bool isOpen = false;
  bool hostScissors = false;
  Viewport hostViewport{};
  Name hostDrawFramebuffer = 0, hostReadFramebuffer = 0;

  [[nodiscard]] Enum format() const { return target == Target::Gamma ? kGammaFormat : kRgba16F; }

  void resize(int width, int height, Target wanted) {
    if (frame && frame->width == width && frame->height == height && target == wanted) return;
    target = wanted;
    frame.emplace(gl, format(), width, height, true);
    copy.reset();
    pyramid.clear();
    // The first level is a quarter as wide: four filtered taps still read every pixel of the frame.
    width = (width + 1) / 2;
    height = (height + 1) / 2;
    do {
      width = (width + 1) / 2;
      height = (height + 1) / 2;
      pyramid.emplace_back(gl, kRgba16F, width, height, false);
    } while (std::min(width, height) >= 2 * kSmallestSide);
  }

  void blur(const RenderTarget& from, const RenderTarget& to, float texels, float threshold) const {
    gl.BindFramebuffer(kFramebuffer, to.framebuffer);
    gl.Viewport(0, 0, to.width, to.height);
    bindTexture(gl, 0, kTexture2D, from.color);
    passes->bloom.set("uStep", Vec2{texels / static_cast<float>(from.width), texels / static_cast<float>(from.height)});
    passes->bloom.set("uThreshold", threshold);
    gl.DrawArrays(kTriangleStrip, 0, 4);
  }

  /// Leaves the sum of all the pyramid's levels in its first.
  void spreadBloom(float threshold) const {
    const StateGuard guard(gl);
    ignoreHostMasks(gl);
    gl.BindVertexArray(passes->noVertices);
    passes->bloom.use();
    blur(*frame, pyramid[0], 1, std::max(threshold, 0.0F));
    for (std::size_t i = 1; i < pyramid.size(); ++i) blur(pyramid[i - 1], pyramid[i], 0.75F, -1);
    gl.Enable(kBlend);
    gl.BlendEquationSeparate(kFuncAdd, kFuncAdd);
    gl.BlendFuncSeparate(kOne, kOne, kOne, kZero);
    for (std::size_t i = pyramid.size() - 1; i > 0; --i) blur(pyramid[i], pyramid[i - 1], 0.75F, -1);
  }
};

HdrFrame::HdrFrame(const GetProcAddress& getProcAddress) : state_(new State{Api(getProcAddress)}) {
  if (state_->gl.isUsable) state_->passes.emplace(state_->gl);
}

HdrFrame::~HdrFrame() = default;
HdrFrame::HdrFrame(HdrFrame&&) noexcept = default;
HdrFrame& HdrFrame::operator=(HdrFrame&&) noexcept = default;

bool HdrFrame::begin(Color background, const Camera& camera, Target target) {
  State& state = *state_;
  const Api& gl = state.gl;
  if (state.isOpen || !state.passes) return false;
  if (!state.passes->bloom.error().empty() || !state.passes->resolve.error().empty()) return false;
  {
    const StateGuard guard(gl);
    const auto [x, y, width, height] = guard.viewport;
    if (std::min(width, height) < 1 || std::max(width, height) > gl.integer(kMaxTextureSize)) return false;
    state.resize(width, height, target);
    if (!state.frame->isComplete) return false;
    state.hostViewport = guard.viewport;
    state.hostDrawFramebuffer = guard.drawFramebuffer;
    state.hostReadFramebuffer = guard.readFramebuffer;

    ignoreHostMasks(gl);
    gl.BindFramebuffer(kFramebuffer, state.frame->framebuffer);
    if (target == Target::Gamma)
      background = {toSrgb(background.r), toSrgb(background.g), toSrgb(background.b), background.a};
    const std::array color{background.r, background.g, background.b, background.a};
    const DepthMapping depth(camera);
    gl.ClearBufferfv(kColor, 0, color.data());
    gl.ClearBufferfv(kDepth, 0, &depth.farthest);
  }
  gl.BindFramebuffer(kFramebuffer, state.frame->framebuffer);
  gl.Viewport(0, 0, state.frame->width, state.frame->height);
  // The host's scissor box is in the pixels of its own framebuffer.
  state.hostScissors = gl.IsEnabled(kScissorTest) != 0;
  gl.Disable(kScissorTest);
  state.isOpen = true;
  return true;
}

DrawOptions HdrFrame::captureScene() {
  State& state = *state_;
  if (!state.isOpen) return {};
  const Api& gl = state.gl;
  const StateGuard guard(gl);
  ignoreHostMasks(gl);
  const int width = state.frame->width, height = state.frame->height;
  if (!state.copy) state.copy.emplace(gl, state.format(), width, height, true);
  gl.BindFramebuffer(kReadFramebuffer, state.frame->framebuffer);
  gl.BindFramebuffer(kDrawFramebuffer, state.copy->framebuffer);
  gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, kColorBufferBit | kDepthBufferBit, kNearest);
  return {.target = state.target, .scene = {.depth = state.copy->depth, .color = state.copy->color}};
}

void HdrFrame::end(const PostOptions& options) {
  State& state = *state_;
  if (!std::exchange(state.isOpen, false)) return;
  const Api& gl = state.gl;
  gl.BindFramebuffer(kDrawFramebuffer, state.hostDrawFramebuffer);
  gl.BindFramebuffer(kReadFramebuffer, state.hostReadFramebuffer);
  gl.Viewport(state.hostViewport.x, state.hostViewport.y, state.hostViewport.width, state.hostViewport.height);
  gl.set(kScissorTest, state.hostScissors);
  if (options.bloom > 0 && state.target == Target::Linear) state.spreadBloom(options.bloomThreshold);

  const StateGuard guard(gl);
  gl.Disable(kFramebufferSrgb);
  const Program& resolve = state.passes->resolve;
  resolve.use();
  bindTexture(gl, 0, kTexture2D, state.frame->color);
  bindTexture(gl, 1, kTexture2D, state.pyramid[0].color);
  resolve.set("uBloom", 1);
  resolve.set("uBloomShare", options.bloom / static_cast<float>(state.pyramid.size()));
  resolve.set("uIsEncoded", state.target == Target::Gamma ? 1 : 0);
  resolve.set("uExposure", options.exposure);
  resolve.set("uToneMapping", options.toneMapping ? 1 : 0);
  gl.BindVertexArray(state.passes->noVertices);
  gl.DrawArrays(kTriangleStrip, 0, 4);
}

}  // namespace motes::gl
