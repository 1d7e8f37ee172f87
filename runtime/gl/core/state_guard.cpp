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
      drawBufferCount_(gl.ColorMaski ? std::min<Name>(gl.drawBufferCount, kMostDrawBuffers) : 1),
      clipDistanceCount_(std::min<Name>(gl.clipDistanceCount, kMostClipDistances)) {
  std::array<int, 4> box{};
  gl.GetIntegerv(kViewport, box.data());
  viewport = {box[0], box[1], box[2], box[3]};
  if (!gl.isEs) {
    gl.GetIntegerv(kPolygonMode, polygonMode_.data());
    gl.PolygonMode(kFrontAndBack, kFill);
  }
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
    switches_[i] = gl.isOn(kSwitches[i]);
    if (i >= kHostSwitches && switches_[i]) gl.set(kSwitches[i], false);
  }
  for (Enum i = 0; i < units_.size(); ++i) {
    gl.ActiveTexture(kTexture0 + i);
    units_[i] = {gl.integer(kTextureBinding2D), gl.isEs ? 0 : gl.integer(kTextureBindingBuffer),
                 gl.integer(kSamplerBinding)};
  }
  gl.BindBuffer(kPixelUnpackBuffer, 0);
  gl.Disable(kBlend);
  gl.DepthMask(1);
  if (gl.isEs) {
    gl.ColorMask(1, 1, 1, 1);
    keepToFirstDrawBuffer();
  } else {
    gl.ColorMask(0, 0, 0, 0);
    gl.ColorMaski(0, 1, 1, 1, 1);
  }
}

void StateGuard::keepToFirstDrawBuffer() {
  if (drawFramebuffer == 0) return;
  for (int i = 0; i < std::min<int>(gl_.drawBufferCount, kMostDrawBuffers); ++i) {
    hostList_[i] = gl_.integer(kDrawBuffer0 + i);
    if (i > 0 && hostList_[i] != kNone) hostListLength_ = i + 1;
  }
  if (hostListLength_ > 0) gl_.DrawBuffers(1, hostList_.data());
}

void StateGuard::saveDrawBuffers() {
  DrawBuffer& first = drawBuffers_[0];
  gl_.GetIntegerv(kColorWritemask, first.mask.data());
  first.blends = gl_.isOn(kBlend);
  for (std::size_t k = 0; k < kBlendSettings.size(); ++k) first.blend[k] = gl_.integer(kBlendSettings[k]);
  for (Name i = 1; i < drawBufferCount_; ++i) {
    DrawBuffer& buffer = drawBuffers_[i] = first;
    gl_.GetIntegeri_v(kColorWritemask, i, buffer.mask.data());
    buffer.blends = gl_.IsEnabledi(kBlend, i) != 0;
    if (!gl_.BlendFuncSeparatei) continue;
    for (std::size_t k = 0; k < kBlendSettings.size(); ++k) gl_.GetIntegeri_v(kBlendSettings[k], i, &buffer.blend[k]);
  }
}

void StateGuard::restoreDrawBuffers() const {
  const DrawBuffer& first = drawBuffers_[0];
  gl_.ColorMask(first.mask[0], first.mask[1], first.mask[2], first.mask[3]);
  gl_.set(kBlend, first.blends);
  gl_.BlendFuncSeparate(first.blend[0], first.blend[1], first.blend[2], first.blend[3]);
  gl_.BlendEquationSeparate(first.blend[4], first.blend[5]);
  for (Name i = 1; i < drawBufferCount_; ++i) {
    const auto& [mask, blends, blend] = drawBuffers_[i];
    if (mask != first.mask) gl_.ColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
    if (blends != first.blends) (blends ? gl_.Enablei : gl_.Disablei)(kBlend, i);
    if (blend == first.blend) continue;
    gl_.BlendFuncSeparatei(i, blend[0], blend[1], blend[2], blend[3]);
    gl_.BlendEquationSeparatei(i, blend[4], blend[5]);
  }
}

StateGuard::~StateGuard() {
  for (Enum i = 0; i < units_.size(); ++i) {
    gl_.ActiveTexture(kTexture0 + i);
    gl_.BindTexture(kTexture2D, units_[i].texture);
    if (!gl_.isEs) gl_.BindTexture(kTextureBuffer, units_[i].bufferTexture);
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
  if (!gl_.isEs) gl_.PolygonMode(kFrontAndBack, polygonMode_[0]);
  gl_.DepthFunc(depthFunction_);
  gl_.DepthMask(depthMask_);
  gl_.BindBuffer(kPixelUnpackBuffer, unpackBuffer_);
  gl_.BindBuffer(kArrayBuffer, arrayBuffer_);
  gl_.BindVertexArray(vertexArray_);
  gl_.UseProgram(program_);
  gl_.BindFramebuffer(kDrawFramebuffer, drawFramebuffer);
  gl_.BindFramebuffer(kReadFramebuffer, readFramebuffer);
  if (hostListLength_ > 0) gl_.DrawBuffers(hostListLength_, hostList_.data());
  gl_.Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
}

}  // namespace motes::gl
