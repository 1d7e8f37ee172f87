#include "gl/renderer/overlay.h"

#include "render/depth_mapping.h"
#include "shader_sources.h"

namespace motes::gl {

Overlay::Overlay(const Api& gl)
    : gl_(gl),
      post_(gl, true),
      decode_(makeScreenProgram(gl, "#define DECODE\n", shaders::scene_transfer_frag)),
      fill_(makeScreenProgram(gl, "#define FILL\n", shaders::scene_transfer_frag)),
      returnDepth_(makeScreenProgram(gl, "#define RETURN_DEPTH\n", shaders::scene_transfer_frag)),
      noVertices_(gl) {}

void Overlay::use(const Program& program, Name source, Name depth, const Camera& camera) const {
  gl_.BindVertexArray(noVertices_);
  program.use();
  bindTexture(gl_, 0, kTexture2D, source);
  bindTexture(gl_, 1, kTexture2D, depth);
  program.set("uSceneDepth", 1);
  program.set("uFarthest", render::DepthMapping(camera).farthest);
}

std::optional<Overlay::Opened> Overlay::begin(const FramebufferView& host, ViewBuffers& buffers, Target blending,
                                              const Camera& camera, int samples) const {
  if (!error().empty()) return std::nullopt;
  const StateGuard guard(gl_);
  const Name color = buffers.hostColor.copy(host);
  if (color == 0) return std::nullopt;
  const Name depth = buffers.hostDepth.copy(host);
  if (depth == 0 && host.depthFormat != kNone) return std::nullopt;
  ignoreHostMasks(gl_);
  const SampledTarget::Shape shape{host.box.width, host.box.height,
                                   samples > 1 && host.samples > 1 ? host.samples : samples,
                                   blendingFormatOf(gl_, blending), depth != 0 ? host.depthFormat : kDepthComponent32F};
  std::optional<ViewBuffers::Frame>& kept = buffers.frames[static_cast<std::size_t>(blending)];
  const ViewBuffers::Frame& frame = kept && kept->target.shape() == shape ? *kept : kept.emplace(gl_, shape);
  if (!frame.target.isComplete() || !frame.scene.isComplete) return std::nullopt;

  gl_.Viewport(0, 0, shape.width, shape.height);
  gl_.BindFramebuffer(kFramebuffer, frame.scene.framebuffer);
  use(decode_, color, 0, camera);
  decode_.set("uStaysEncoded", blending == Target::Gamma ? 1 : 0);
  decode_.set("uSourceDecodes", host.colorFormat == kSrgb8Alpha8 ? 1 : 0);
  gl_.DrawArrays(kTriangleStrip, 0, 4);

  // Where the samples match, each takes its own depth, and the game's edges stay smooth against the particles.
  // OpenGL ES can't blit into a multisampled buffer.
  const FramebufferView& view = frame.target.view();
  const bool copiesSamples = depth != 0 && !gl_.isEs && view.samples == host.samples;
  gl_.BindFramebuffer(kFramebuffer, view.framebuffer);
  use(fill_, frame.scene.color, depth, camera);
  fill_.set("uHasDepth", depth != 0 ? 1 : 0);
  fill_.set("uSpreadsDepth", depth != 0 && !copiesSamples && view.samples * host.samples > 1 ? 1 : 0);
  gl_.set(kDepthTest, !copiesSamples);
  gl_.DepthFunc(kAlways);
  gl_.DrawArrays(kTriangleStrip, 0, 4);
  if (copiesSamples) blit(gl_, host, view.framebuffer, kDepthBufferBit);
  return Opened{frame, blending, depth};
}

void Overlay::end(const Opened& opened, const DrawOptions& options) const {
  const ViewBuffers::Frame& frame = opened.frame;
  post_.apply({.frame = frame.target.resolve(),
               .isEncoded = opened.blending == Target::Gamma,
               .scene = frame.scene.color,
               .fog = options.fog.isOn() ? options.fog.color : Color{0, 0, 0}},
              frame.pyramid, options.post);
}

void Overlay::returnDepth(const Opened& opened, ViewBuffers& buffers, const Camera& camera) const {
  if (opened.hostDepth == 0) return;
  const StateGuard guard(gl_);
  use(returnDepth_, buffers.frameDepth.copy(opened.frame.target.view()), opened.hostDepth, camera);
  returnDepth_.set("uCorner", Vec2{static_cast<float>(guard.viewport.x), static_cast<float>(guard.viewport.y)});
  gl_.ColorMask(0, 0, 0, 0);
  gl_.Enable(kDepthTest);
  gl_.DepthFunc(camera.hasReversedDepth() ? kGreater : kLess);
  gl_.DrawArrays(kTriangleStrip, 0, 4);
}

}  // namespace motes::gl
