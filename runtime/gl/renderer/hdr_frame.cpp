#include <algorithm>
#include <optional>

#include "gl/core/framebuffers.h"
#include "gl/renderer/post.h"
#include "model/color.h"
#include "motes/gl.h"
#include "render/depth_mapping.h"

namespace motes::gl {
namespace {

float toSrgb(float linear) { return static_cast<float>(srgbFromLinear(linear)); }

struct Buffers {
  Buffers(const Api& gl, const SampledTarget::Shape& shape)
      : frame(gl, shape),
        pyramid(gl, shape.width, shape.height),
        color(gl, kColorBufferBit),
        depth(gl, kDepthBufferBit) {}

  SampledTarget frame;
  BloomPyramid pyramid;
  FramebufferCopy color, depth;
};

}  // namespace

struct HdrFrame::State {
  Api gl;
  std::optional<PostProcess> post{};
  std::optional<Buffers> buffers{};
  Target target = Target::Linear;
  bool isOpen = false;
  bool hostScissors = false;
  Viewport hostViewport{};
  Name hostDrawFramebuffer = 0, hostReadFramebuffer = 0;
};

HdrFrame::HdrFrame(const GetProcAddress& getProcAddress) : state_(new State{Api(getProcAddress)}) {
  if (state_->gl.isUsable) state_->post.emplace(state_->gl, false);
}

HdrFrame::~HdrFrame() = default;
HdrFrame::HdrFrame(HdrFrame&&) noexcept = default;
HdrFrame& HdrFrame::operator=(HdrFrame&&) noexcept = default;

bool HdrFrame::begin(Color background, const Camera& camera, Target target, int samples) {
  State& state = *state_;
  Api& gl = state.gl;
  if (!state.post) return false;
  if (!gl.ownsContext()) {
    state.isOpen = false;
    state.buffers.reset();
    state.post.reset();
    gl.claimContext();
    state.post.emplace(gl, false);
  }
  if (state.isOpen || !state.post->error().empty()) return false;
  {
    const StateGuard guard(gl);
    const auto [x, y, width, height] = guard.viewport;
    if (std::min(width, height) < 1 || std::max(width, height) > gl.integer(kMaxTextureSize)) return false;
    const SampledTarget::Shape shape{width, height, samples, blendingFormatOf(gl, target), kDepthComponent32F};
    if (!state.buffers || state.buffers->frame.shape() != shape) state.buffers.emplace(gl, shape);
    if (!state.buffers->frame.isComplete()) return false;
    state.target = target;
    state.hostViewport = guard.viewport;
    state.hostDrawFramebuffer = guard.drawFramebuffer;
    state.hostReadFramebuffer = guard.readFramebuffer;

    ignoreHostMasks(gl);
    gl.BindFramebuffer(kFramebuffer, state.buffers->frame.view().framebuffer);
    if (target == Target::Gamma)
      background = {toSrgb(background.r), toSrgb(background.g), toSrgb(background.b), background.a};
    const std::array color{background.r, background.g, background.b, background.a};
    const render::DepthMapping depth(camera);
    gl.ClearBufferfv(kColor, 0, color.data());
    gl.ClearBufferfv(kDepth, 0, &depth.farthest);
  }
  const FramebufferView& frame = state.buffers->frame.view();
  gl.BindFramebuffer(kFramebuffer, frame.framebuffer);
  gl.Viewport(0, 0, frame.box.width, frame.box.height);
  // The host's scissor box is in the pixels of its own framebuffer.
  state.hostScissors = gl.IsEnabled(kScissorTest) != 0;
  gl.Disable(kScissorTest);
  state.isOpen = true;
  return true;
}

DrawOptions HdrFrame::captureScene() {
  if (!state_->isOpen) return {};
  Buffers& buffers = *state_->buffers;
  const FramebufferView& frame = buffers.frame.view();
  return {.target = state_->target,
          .scene = {.depth = buffers.depth.copy(frame), .color = buffers.color.copy(frame)},
          .look = Look::Direct};
}

void HdrFrame::end(const PostOptions& options) {
  State& state = *state_;
  const Api& gl = state.gl;
  if (!std::exchange(state.isOpen, false) || !gl.ownsContext()) return;
  gl.BindFramebuffer(kDrawFramebuffer, state.hostDrawFramebuffer);
  gl.BindFramebuffer(kReadFramebuffer, state.hostReadFramebuffer);
  gl.Viewport(state.hostViewport.x, state.hostViewport.y, state.hostViewport.width, state.hostViewport.height);
  gl.set(kScissorTest, state.hostScissors);
  state.post->apply({state.buffers->frame.resolve(), state.target == Target::Gamma}, state.buffers->pyramid, options);
}

}  // namespace motes::gl
