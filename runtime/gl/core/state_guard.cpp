#include "gl/core/state_guard.h"

namespace motes::gl {
namespace {

constexpr std::array kSwitches{
    kScissorTest,      kStencilTest,       kFramebufferSrgb,      kBlend, kDepthTest, kCullFace, kPolygonOffsetFill,
    kPrimitiveRestart, kRasterizerDiscard, kSampleAlphaToCoverage};
constexpr std::size_t kHostSwitches = 3;
constexpr std::array kBlendSettings{kBlendSrcRgb,   kBlendDstRgb,      kBlendSrcAlpha,
                                    kBlendDstAlpha, kBlendEquationRgb, kBlendEquationAlpha};
constexpr std::array kUnpackSettings{kUnpackAlignment, kUnpackRowLength,  kUnpackImageHeight,
                                     kUnpackSkipRows,  kUnpackSkipPixels, kUnpackSkipImages};
constexpr std::array kTargets{kTexture2D, kTexture2DArray, kTextureBuffer};
constexpr std::array kTargetBindings{kTextureBinding2D, kTextureBinding2DArray, kTextureBindingBuffer};

}  // namespace

StateGuard::StateGuard(const Api& gl)
    : drawFramebuffer(gl.integer(kDrawFramebufferBinding)),
      readFramebuffer(gl.integer(kReadFramebufferBinding)),
      gl_(gl),
      program_(gl.integer(kCurrentProgram)),
      vertexArray_(gl.integer(kVertexArrayBinding)),
      arrayBuffer_(gl.integer(kArrayBufferBinding)),
      unpackBuffer_(gl.integer(kPixelUnpackBufferBinding)),
      activeTexture_(gl.integer(kActiveTexture)),
      depthFunction_(gl.integer(kDepthFunc)),
      depthMask_(gl.integer(kDepthWritemask)) {
  std::array<int, 4> box{};
  gl.GetIntegerv(kViewport, box.data());
  viewport = {box[0], box[1], box[2], box[3]};
  gl.GetIntegerv(kColorWritemask, colorMask_.data());
  gl.GetIntegerv(kPolygonMode, polygonMode_.data());
  for (std::size_t i = 0; i < blend_.size(); ++i) blend_[i] = gl.integer(kBlendSettings[i]);
  for (std::size_t i = 0; i < unpack_.size(); ++i) {
    unpack_[i] = gl.integer(kUnpackSettings[i]);
    gl.PixelStorei(kUnpackSettings[i], kUnpackSettings[i] == kUnpackAlignment ? 4 : 0);
  }
  for (std::size_t i = 0; i < switches_.size(); ++i) {
    switches_[i] = gl.IsEnabled(kSwitches[i]) != 0;
    if (i >= kHostSwitches) gl.Disable(kSwitches[i]);
  }
  for (Enum i = 0; i < units_.size(); ++i) {
    gl.ActiveTexture(kTexture0 + i);
    for (std::size_t k = 0; k < kTargets.size(); ++k) units_[i].textures[k] = gl.integer(kTargetBindings[k]);
    units_[i].sampler = gl.integer(kSamplerBinding);
  }
  gl.BindBuffer(kPixelUnpackBuffer, 0);
  gl.ColorMask(1, 1, 1, 1);
  gl.DepthMask(1);
  gl.PolygonMode(kFrontAndBack, kFill);
}

StateGuard::~StateGuard() {
  for (Enum i = 0; i < units_.size(); ++i) {
    gl_.ActiveTexture(kTexture0 + i);
    for (std::size_t k = 0; k < kTargets.size(); ++k) gl_.BindTexture(kTargets[k], units_[i].textures[k]);
    gl_.BindSampler(i, units_[i].sampler);
  }
  gl_.ActiveTexture(activeTexture_);
  for (std::size_t i = 0; i < switches_.size(); ++i) gl_.set(kSwitches[i], switches_[i]);
  for (std::size_t i = 0; i < unpack_.size(); ++i) gl_.PixelStorei(kUnpackSettings[i], unpack_[i]);
  gl_.BlendFuncSeparate(blend_[0], blend_[1], blend_[2], blend_[3]);
  gl_.BlendEquationSeparate(blend_[4], blend_[5]);
  gl_.PolygonMode(kFrontAndBack, polygonMode_[0]);
  gl_.ColorMask(colorMask_[0], colorMask_[1], colorMask_[2], colorMask_[3]);
  gl_.DepthFunc(depthFunction_);
  gl_.DepthMask(depthMask_);
  gl_.BindBuffer(kPixelUnpackBuffer, unpackBuffer_);
  gl_.BindBuffer(kArrayBuffer, arrayBuffer_);
  gl_.BindVertexArray(vertexArray_);
  gl_.UseProgram(program_);
  gl_.BindFramebuffer(kDrawFramebuffer, drawFramebuffer);
  gl_.BindFramebuffer(kReadFramebuffer, readFramebuffer);
  gl_.Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
}

}  // namespace motes::gl
