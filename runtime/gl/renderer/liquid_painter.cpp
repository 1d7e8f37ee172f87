#include "gl/renderer/liquid_painter.h"

#include <algorithm>
#include <array>

#include "gl/core/state_guard.h"
#include "gl/renderer/particle_shader.h"
#include "gl/renderer/post.h"
#include "model/diagnostics.h"
#include "render/depth_mapping.h"
#include "shader_sources.h"

namespace motes::gl {
namespace {

constexpr Enum kSourceColor = 0x0300;
constexpr int kSurfaceUnit = 0, kVolumeUnit = 1;
constexpr int kPlainSprites = 0, kNearestSurface = 1, kSumOfAll = 2, kSeparateDrops = 3;  // See uLiquidPass.

void drawInto(const Api& gl, const RenderTarget& target) {
  gl.BindFramebuffer(kFramebuffer, target.framebuffer);
  gl.Viewport(0, 0, target.width, target.height);
}

}  // namespace

LiquidPainter::Programs::Programs(const Api& gl)
    : smooth(gl, "", {screenVertexShader()}, {shaders::liquid_smooth_frag}), noVertices(gl) {}

LiquidPainter::Buffers::Buffers(const Api& gl, int width, int height)
    : surface(gl, kRg32F, width, height, true),
      spare(gl, kRg32F, width, height, false),
      volume(gl, kRgba16F, width, height, false) {}

void LiquidPainter::prepare() {
  if (!programs_) programs_.emplace(gl_);
}

void LiquidPainter::draw(const Batch& batch, const Frame& frame, std::vector<Diagnostic>& problems) {
  const auto fail = [&](const std::string& cause) {
    addOnce({.file = batch.material.file, .pointer = batch.material.pointer, .cause = cause}, problems);
  };
  if (!gl_.rendersFloats) {
    addOnce({.severity = Severity::Warning,
             .file = batch.material.file,
             .pointer = batch.material.pointer,
             .cause = "this driver lacks EXT_color_buffer_float, so the liquid is drawn as separate drops"},
            problems);
    return drawDrops(batch);
  }
  const Programs& programs = programs_ ? *programs_ : programs_.emplace(gl_);
  if (const std::string error = programs.smooth.error() + frame.shade.error(); !error.empty())
    return fail("this driver rejects the liquid's shader: " + error);

  const Buffers& buffers = buffersForViewport();
  if (!buffers.surface.isComplete || !buffers.volume.isComplete)
    return fail("this driver can't make the floating-point buffers that a liquid needs");
  {
    const StateGuard guard(gl_);
    ignoreHostMasks(gl_);
    drawBalls(batch, frame, buffers);
    smooth(batch.material.liquid.smoothing, frame.camera, programs, buffers);
  }
  const StateGuard guard(gl_);
  frame.setUp(batch.program);  // To undo what drawBalls has set.
  shade(batch.material, frame, programs, buffers);
}

const LiquidPainter::Buffers& LiquidPainter::buffersForViewport() {
  std::array<int, 4> box{};
  gl_.GetIntegerv(kViewport, box.data());
  const int width = std::max(box[2], 1), height = std::max(box[3], 1);
  if (buffers_ && buffers_->surface.width == width && buffers_->surface.height == height) return *buffers_;
  const StateGuard guard(gl_);
  return buffers_.emplace(gl_, width, height);
}

void LiquidPainter::drawBalls(const Batch& batch, const Frame& frame, const Buffers& buffers) const {
  const Program& program = batch.program;
  program.setRow("uViewport",
                 {0, 0, static_cast<float>(buffers.surface.width), static_cast<float>(buffers.surface.height)});
  constexpr std::array<float, 4> kNothing{};
  const render::DepthMapping depth(frame.camera);

  drawInto(gl_, buffers.surface);
  gl_.ClearBufferfv(kColor, 0, kNothing.data());
  gl_.ClearBufferfv(kDepth, 0, &depth.farthest);
  gl_.Enable(kDepthTest);
  program.set("uLiquidPass", kNearestSurface);
  batch.drawBalls();

  drawInto(gl_, buffers.volume);
  gl_.ClearBufferfv(kColor, 0, kNothing.data());
  gl_.Disable(kDepthTest);
  gl_.Enable(kBlend);
  gl_.BlendEquationSeparate(kFuncAdd, kFuncAdd);
  gl_.BlendFuncSeparate(kOne, kOne, kOne, kOne);
  program.set("uLiquidPass", kSumOfAll);
  batch.drawBalls();
  gl_.Disable(kBlend);
  program.set("uLiquidPass", kPlainSprites);
}

void LiquidPainter::drawDrops(const Batch& batch) {
  const LiquidSettings& liquid = batch.material.liquid;
  batch.program.set("uDrop", Vec3{liquid.cloudiness, liquid.lighting, liquid.highlight});
  batch.program.set("uLiquidPass", kSeparateDrops);
  batch.drawBalls();
  batch.program.set("uLiquidPass", kPlainSprites);
}

void LiquidPainter::smooth(float radii, const Camera& camera, const Programs& programs, const Buffers& buffers) const {
  if (radii == 0) return;
  gl_.BindVertexArray(programs.noVertices);
  programs.smooth.use();
  programs.smooth.setCamera(camera);
  programs.smooth.set("uSurface", kSurfaceUnit);
  const auto pass = [&](const RenderTarget& from, const RenderTarget& to, Vec2 direction) {
    drawInto(gl_, to);
    bindTexture(gl_, kSurfaceUnit, kTexture2D, from.color);
    programs.smooth.set("uDirection", direction);
    gl_.DrawArrays(kTriangleStrip, 0, 4);
  };
  // Each round takes out the streaks and steps that the wider one before it left.
  for (const float share : {1.0F, 0.45F, 0.2F}) {
    programs.smooth.set("uSmoothing", radii * share);
    pass(buffers.surface, buffers.spare, {1, 0});
    pass(buffers.spare, buffers.surface, {0, 1});
  }
}

void LiquidPainter::shade(const Material& material, const Frame& frame, const Programs& programs,
                          const Buffers& buffers) const {
  const Program& program = frame.shade;
  const LiquidSettings& liquid = material.liquid;
  const bool isAdditive = material.blend == Blend::Additive;
  gl_.BindVertexArray(programs.noVertices);
  program.use();
  frame.setUp(program);
  bindTexture(gl_, kSurfaceUnit, kTexture2D, buffers.surface.color);
  bindTexture(gl_, kVolumeUnit, kTexture2D, buffers.volume.color);
  program.set("uSurface", kSurfaceUnit);
  program.set("uVolume", kVolumeUnit);
  program.set("uSceneColor", kSceneColorUnit);
  program.set("uClarity", liquid.clarity);
  program.set("uCloudiness", liquid.cloudiness);
  program.set("uHighlight", liquid.highlight);
  program.set("uReflection", liquid.reflection);
  program.set("uLighting", liquid.lighting);
  program.set("uRoughness", liquid.roughness);
  program.set("uRefraction", frame.hasSceneColor && !isAdditive ? material.distortion : 0);
  program.set("uIsAdditive", isAdditive ? 1 : 0);

  gl_.set(kDepthTest, material.depthTest);
  gl_.DepthMask(0);
  gl_.Enable(kBlend);
  gl_.BlendEquationSeparate(kFuncAdd, kFuncAdd);
  if (!isAdditive) {
    // One blend can't both tint what is behind, channel by channel, and add to it.
    program.set("uAddsLight", 0);
    gl_.BlendFuncSeparate(kZero, kSourceColor, kZero, kSourceColor);
    gl_.DrawArrays(kTriangleStrip, 0, 4);
    gl_.DepthMask(1);
  }
  program.set("uAddsLight", 1);
  gl_.BlendFuncSeparate(kOne, kOne, kOne, kOne);
  gl_.DrawArrays(kTriangleStrip, 0, 4);
}

}  // namespace motes::gl
