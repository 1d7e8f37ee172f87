#include "gl/renderer/post.h"

#include <algorithm>

#include "gl/core/framebuffers.h"
#include "shader_sources.h"

namespace motes::gl {
namespace {

/// The bloom's pyramid goes down to about this many pixels, so a glow spreads as far at any resolution.
constexpr int kSmallestSide = 8;
constexpr int kSourceUnit = 0, kBloomUnit = 1, kSceneUnit = 2;

Vec2 shareOf(float pixels, int width, int height) {
  return {pixels / static_cast<float>(width), pixels / static_cast<float>(height)};
}

}  // namespace

Program makeScreenProgram(const Api& gl, std::string_view defines, std::string_view fragment) {
  return {gl, defines, {screenVertexShader()}, {shaders::post_glsl, fragment}};
}

Enum blendingFormatOf(const Api& gl, Target target) {
  if (target == Target::Gamma) return gl.isEs ? kRgba8 : kRgba16;
  return gl.rendersHalfFloats ? kRgba16F : kSrgb8Alpha8;
}

void ignoreHostMasks(const Api& gl) {
  for (const Enum capability : {kScissorTest, kStencilTest}) gl.Disable(capability);
  gl.set(kFramebufferSrgb, gl.isEs);  // Only there may one of those buffers be sRGB.
}

BloomPyramid::BloomPyramid(const Api& gl, int width, int height) : frameWidth(width), frameHeight(height) {
  // The first level is a quarter as wide: four filtered taps still read every pixel of the frame.
  width = (width + 1) / 2;
  height = (height + 1) / 2;
  do {
    width = (width + 1) / 2;
    height = (height + 1) / 2;
    levels.emplace_back(gl, blendingFormatOf(gl, Target::Linear), width, height, false);
  } while (std::min(width, height) >= 2 * kSmallestSide);
}

PostProcess::PostProcess(const Api& gl, bool isOverScene)
    : gl_(gl),
      bloom_(makeScreenProgram(gl, "", shaders::bloom_frag)),
      resolve_(makeScreenProgram(gl, isOverScene ? "#define OVER_SCENE\n" : "", shaders::resolve_frag)),
      noVertices_(gl) {}

void PostProcess::use(const Program& program, const Input& input) const {
  gl_.BindVertexArray(noVertices_);
  program.use();
  program.set("uScene", kSceneUnit);
  program.setRgb("uFogColor", input.fog);
  bindTexture(gl_, kSceneUnit, kTexture2D, input.scene);
}

void PostProcess::spreadBloom(const Input& input, const BloomPyramid& pyramid, float threshold) const {
  const StateGuard guard(gl_);
  ignoreHostMasks(gl_);
  use(bloom_, input);
  const auto blur = [&](Name from, Vec2 step, const RenderTarget& to) {
    gl_.BindFramebuffer(kFramebuffer, to.framebuffer);
    gl_.Viewport(0, 0, to.width, to.height);
    bindTexture(gl_, kSourceUnit, kTexture2D, from);
    bloom_.set("uStep", step);
    bloom_.set("uPixel", shareOf(1, to.width, to.height));
    gl_.DrawArrays(kTriangleStrip, 0, 4);
  };
  const std::vector<RenderTarget>& levels = pyramid.levels;
  const auto blurLevel = [&](std::size_t from, std::size_t to) {
    blur(levels[from].color, shareOf(0.75F, levels[from].width, levels[from].height), levels[to]);
  };
  bloom_.set("uIsOverScene", input.scene != 0 ? 1 : 0);
  bloom_.set("uThreshold", std::max(threshold, 0.0F));
  blur(input.frame, shareOf(1, pyramid.frameWidth, pyramid.frameHeight), levels[0]);
  bloom_.set("uThreshold", -1.0F);
  for (std::size_t i = 1; i < levels.size(); ++i) blurLevel(i - 1, i);
  gl_.Enable(kBlend);
  gl_.BlendEquationSeparate(kFuncAdd, kFuncAdd);
  gl_.BlendFuncSeparate(kOne, kOne, kOne, kZero);
  for (std::size_t i = levels.size() - 1; i > 0; --i) blurLevel(i, i - 1);
}

void PostProcess::apply(const Input& input, const BloomPyramid& pyramid, const PostOptions& options) const {
  // A frame that clips at white has nothing to roll off, and tone mapping would only turn its white to grey.
  const bool hasHighlights = gl_.rendersHalfFloats;
  const float bloom = hasHighlights || options.bloomThreshold < 1 ? options.bloom : 0;
  if (bloom > 0 && !input.isEncoded) spreadBloom(input, pyramid, options.bloomThreshold);
  const StateGuard guard(gl_);
  if (!gl_.isEs) gl_.Disable(kFramebufferSrgb);
  use(resolve_, input);
  bindTexture(gl_, kSourceUnit, kTexture2D, input.frame);
  bindTexture(gl_, kBloomUnit, kTexture2D, pyramid.levels[0].color);
  resolve_.set("uCorner", Vec2{static_cast<float>(guard.viewport.x), static_cast<float>(guard.viewport.y)});
  resolve_.set("uBloom", kBloomUnit);
  resolve_.set("uBloomShare", bloom / static_cast<float>(pyramid.levels.size()));
  resolve_.set("uIsEncoded", input.isEncoded ? 1 : 0);
  resolve_.set("uExposure", options.exposure);
  resolve_.set("uToneMapping", options.toneMapping && hasHighlights ? 1 : 0);
  resolve_.set("uTargetEncodes",
               gl_.isEs && viewOfDrawFramebuffer(gl_, guard.viewport).colorFormat == kSrgb8Alpha8 ? 1 : 0);
  gl_.DrawArrays(kTriangleStrip, 0, 4);
}

}  // namespace motes::gl
