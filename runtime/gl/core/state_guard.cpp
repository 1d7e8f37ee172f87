#include "gl/core/state_guard.h"

#include <algorithm>

namespace motes::gl {
namespace {

constexpr std::array kSwitches{
    kScissorTest,      kStencilTest,       kFramebufferSrgb,  kMultisample,       kDepthTest,
    kCullFace,         kPolygonOffsetFill, kPrimitiveRestart, kRasterizerDiscard, kSampleAlphaToCoverage,
    kSampleAlphaToOne, kSampleCoverage,    kSampleMask,       kColorLogicOp};
constexpr std::size_t kHostSwitches = 4;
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
      depthMask_(gl.integer(kDepthWritemask)),
      renderbuffer_(gl.integer(kRenderbufferBinding)),
      drawBufferCount_(std::min<Name>(gl.integer(kMaxDrawBuffers), kMostDrawBuffers)),
      clipDistanceCount_(std::min<Name>(gl.integer(kMaxClipDistances), kMostClipDistances)) {
  std::array<int, 4> box{};
  gl.GetIntegerv(kViewport, box.data());
  viewport = {box[0], box[1], box[2], box[3]};
  gl.GetIntegerv(kPolygonMode, polygonMode_.data());
  saveDrawBuffers();
  // A distance that is switched on, and that no shader writes, clips at random.
  for (Name i = 0; i < clipDistanceCount_; ++i) {
    clips_[i] = gl.IsEnabled(kClipDistance0 + i) != 0;
    if (clips_[i]) gl.Disable(kClipDistance0 + i);
  }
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
  gl.Disable(kBlend);
  gl.ColorMask(0, 0, 0, 0);
  gl.ColorMaski(0, 1, 1, 1, 1);
  gl.DepthMask(1);
  gl.PolygonMode(kFrontAndBack, kFill);
}

void StateGuard::saveDrawBuffers() {
  for (Name i = 0; i < drawBufferCount_; ++i) {
    DrawBuffer& buffer = drawBuffers_[i];
    gl_.GetBooleani_v(kColorWritemask, i, buffer.mask.data());
    buffer.blends = gl_.IsEnabledi(kBlend, i) != 0;
    buffer.blend = drawBuffers_[0].blend;
    for (std::size_t k = 0; k < kBlendSettings.size(); ++k) {
      if (i == 0) buffer.blend[k] = gl_.integer(kBlendSettings[k]);
      if (i > 0 && gl_.BlendFuncSeparatei) gl_.GetIntegeri_v(kBlendSettings[k], i, &buffer.blend[k]);
    }
  }
}

void StateGuard::restoreDrawBuffers() const {
  const std::array<int, 6>& first = drawBuffers_[0].blend;
  gl_.BlendFuncSeparate(first[0], first[1], first[2], first[3]);
  gl_.BlendEquationSeparate(first[4], first[5]);
  for (Name i = 0; i < drawBufferCount_; ++i) {
    const auto& [mask, blends, blend] = drawBuffers_[i];
    gl_.ColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
    (blends ? gl_.Enablei : gl_.Disablei)(kBlend, i);
    if (blend == first) continue;
    gl_.BlendFuncSeparatei(i, blend[0], blend[1], blend[2], blend[3]);
    gl_.BlendEquationSeparatei(i, blend[4], blend[5]);
  }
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
  restoreDrawBuffers();
  for (Name i = 0; i < clipDistanceCount_; ++i) {
    if (clips_[i]) gl_.Enable(kClipDistance0 + i);
  }
  gl_.BindRenderbuffer(kRenderbuffer, renderbuffer_);
  gl_.PolygonMode(kFrontAndBack, polygonMode_[0]);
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
