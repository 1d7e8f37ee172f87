#include "gl/core/framebuffers.h"

#include <algorithm>
#include <cstdint>

namespace motes::gl {
namespace {

/// Samples past this many would take gigabytes, for pixels too small to need them.
constexpr std::int64_t kMostSamplesInTarget = std::int64_t{4} * 4096 * 4096;

/// One attachment of the draw framebuffer.
struct Attachment {
  const Api& gl;
  Enum point;

  [[nodiscard]] int get(Enum name) const {
    int value = 0;
    gl.GetFramebufferAttachmentParameteriv(kDrawFramebuffer, point, name, &value);
    return value;
  }
  [[nodiscard]] bool exists() const { return point != kNone && get(kFramebufferAttachmentObjectType) != kNone; }
  [[nodiscard]] bool isFloat() const { return get(kFramebufferAttachmentComponentType) == kFloat; }
};

Enum colorFormatOf(const Attachment& color) {
  if (!color.exists()) return kNone;
  const bool hasAlpha = color.get(kFramebufferAttachmentAlphaSize) > 0;
  switch (color.get(kFramebufferAttachmentRedSize)) {
    case 32: return hasAlpha ? kRgba32F : kRgb32F;
    case 16: return !color.isFloat() ? kRgba16 : hasAlpha ? kRgba16F : kRgb16F;
    case 11: return kR11FG11FB10F;
    case 10: return kRgb10A2;
    case 5:
      if (color.gl.isEs && !hasAlpha) return kRgb565;
      break;
    default: break;
  }
  if (color.gl.isOn(kFramebufferSrgb) && color.get(kFramebufferAttachmentColorEncoding) == kSrgb) return kSrgb8Alpha8;
  return hasAlpha ? kRgba8 : kRgb8;
}

Enum depthFormatOf(const Attachment& depth, const Attachment& stencil) {
  if (!depth.exists()) return kNone;
  const bool hasStencil = depth.get(kFramebufferAttachmentStencilSize) > 0 ||
                          (stencil.exists() && stencil.get(kFramebufferAttachmentStencilSize) > 0);
  switch (depth.get(kFramebufferAttachmentDepthSize)) {
    case 0: return kNone;
    case 16: return kDepthComponent16;
    case 24: return hasStencil ? kDepth24Stencil8 : kDepthComponent24;
    default: return !depth.isFloat() ? kDepthComponent32 : hasStencil ? kDepth32FStencil8 : kDepthComponent32F;
  }
}

/// What a window's buffer may really be, since phones and browsers don't report an alpha or a stencil that was not
/// asked for.
Enum paddedFormatOf(Enum format) {
  if (format == kDepth24Stencil8) return kDepthComponent24;  // On the web, a stencil is assumed.
  return format == kRgb8 ? kRgba8 : format == kDepthComponent24 ? kDepth24Stencil8 : format;
}

int mostSamplesOf(const Api& gl, Enum format) {
  if (!gl.isEs) return gl.integer(kMaxSamples);
  int most = 0;
  gl.GetInternalformativ(kRenderbuffer, format, kSamples, 1, &most);
  return most;
}

/// Puts back the framebuffers that are bound, at far less cost than a StateGuard.
class BindingGuard {
 public:
  explicit BindingGuard(const Api& gl)
      : gl_(gl), draw_(gl.integer(kDrawFramebufferBinding)), read_(gl.integer(kReadFramebufferBinding)) {}
  ~BindingGuard() {
    gl_.BindFramebuffer(kDrawFramebuffer, draw_);
    gl_.BindFramebuffer(kReadFramebuffer, read_);
  }
  BindingGuard(const BindingGuard&) = delete;
  BindingGuard& operator=(const BindingGuard&) = delete;

 private:
  const Api& gl_;
  Name draw_, read_;
};

}  // namespace

FramebufferView viewOfDrawFramebuffer(const Api& gl, const Viewport& box) {
  FramebufferView view{.framebuffer = static_cast<Name>(gl.integer(kDrawFramebufferBinding)), .box = box};
  if (gl.CheckFramebufferStatus(kDrawFramebuffer) != kFramebufferComplete) return view;
  const auto buffer = static_cast<Enum>(gl.integer(kDrawBuffer0));
  view.colorBuffer = buffer == kBack && !gl.isEs                   ? kBackLeft
                     : buffer == kFront || buffer == kFrontAndBack ? kFrontLeft
                                                                   : buffer;
  view.colorFormat = colorFormatOf({gl, view.colorBuffer});
  view.depthFormat = view.framebuffer == 0 ? depthFormatOf({gl, kDepth}, {gl, kStencil})
                                           : depthFormatOf({gl, kDepthAttachment}, {gl, kStencilAttachment});
  view.samples = std::max(gl.integer(kSamples), 1);
  return view;
}

void blit(const Api& gl, const FramebufferView& from, Name to, Enum bits, int x, int y) {
  const BindingGuard guard(gl);
  const bool scissors = gl.IsEnabled(kScissorTest) != 0;
  gl.Disable(kScissorTest);
  gl.BindFramebuffer(kReadFramebuffer, from.framebuffer);
  gl.BindFramebuffer(kDrawFramebuffer, to);
  const int readBuffer = gl.integer(kReadBuffer);
  gl.ReadBuffer(from.colorBuffer);
  const auto [left, bottom, width, height] = from.box;
  gl.BlitFramebuffer(left, bottom, left + width, bottom + height, x, y, x + width, y + height, bits, kNearest);
  gl.ReadBuffer(readBuffer);
  gl.set(kScissorTest, scissors);
}

Enum FramebufferCopy::attachmentPoint() const { return bit_ == kColorBufferBit ? kColorAttachment0 : kDepthAttachment; }

void FramebufferCopy::selectBuffers() const {
  const Enum buffer = bit_ == kColorBufferBit ? kColorAttachment0 : kNone;
  gl_.DrawBuffers(1, &buffer);
  gl_.ReadBuffer(buffer);
}

FramebufferCopy::Destination& FramebufferCopy::make(std::optional<Destination>& kept, Enum format, int width,
                                                    int height) const {
  const StateGuard guard(gl_);
  kept.reset();
  Destination& made = kept.emplace(
      Destination{format, format, width, height, makeTexture(gl_, format, width, height), Framebuffer(gl_)});
  gl_.BindFramebuffer(kFramebuffer, made.framebuffer);
  gl_.FramebufferTexture2D(kFramebuffer, attachmentPoint(), kTexture2D, made.texture, 0);
  selectBuffers();
  return made;
}

bool FramebufferCopy::copyInto(std::optional<Destination>& kept, const FramebufferView& source, int x, int y) const {
  const Enum format = bit_ == kColorBufferBit ? source.colorFormat : source.depthFormat;
  const int width = x + source.box.width, height = y + source.box.height;
  if (kept && kept->givenFormat == format && kept->width == width && kept->height == height) {
    if (kept->works) blit(gl_, source, kept->framebuffer, bit_, x, y);
    return kept->works;
  }
  if (format == kNone || std::min(width, height) < 1 || std::max(width, height) > gl_.integer(kMaxTextureSize))
    return false;
  // OpenGL ES refuses any other format than the window's own, and only a refusal shows which that is.
  const bool mayBeRefused = gl_.isEs && source.framebuffer == 0;
  for (const Enum tried : {format, paddedFormatOf(format)}) {
    Destination& made = make(kept, tried, width, height);
    made.givenFormat = format;
    if (mayBeRefused) gl_.GetError();
    blit(gl_, source, made.framebuffer, bit_, x, y);
    made.works = !mayBeRefused || gl_.GetError() == 0;
    if (made.works) return true;
  }
  return false;
}

Name FramebufferCopy::copy(const FramebufferView& source) {
  FramebufferView from = source;
  // OpenGL ES can't move pixels while it resolves them.
  if (gl_.isEs && source.samples > 1 && (source.box.x != 0 || source.box.y != 0)) {
    if (!copyInto(resolved_, source, source.box.x, source.box.y) || !resolved_) return 0;
    from.framebuffer = resolved_->framebuffer;
    from.colorBuffer = bit_ == kColorBufferBit ? kColorAttachment0 : kNone;
    from.colorFormat = from.depthFormat = resolved_->format;
  }
  return copyInto(copy_, from, 0, 0) && copy_ ? Name{copy_->texture} : 0;
}

Name FramebufferCopy::resolve(Name texture, int width, int height) {
  if (texture == 0 || !gl_.FramebufferTexture) return texture;
  // OpenGL 3.3 can't be asked what kind a texture is, but a framebuffer that holds it can.
  const BindingGuard guard(gl_);
  gl_.BindFramebuffer(kFramebuffer, probe_ ? *probe_ : probe_.emplace(gl_));
  gl_.FramebufferTexture(kFramebuffer, attachmentPoint(), texture, 0);
  selectBuffers();
  const FramebufferView view = viewOfDrawFramebuffer(gl_, {0, 0, width, height});
  const Name readable = view.samples > 1 ? copy(view) : texture;
  gl_.FramebufferTexture(kFramebuffer, attachmentPoint(), 0, 0);
  return readable;
}

SampledTarget::SampledTarget(const Api& gl, const Shape& shape)
    : gl_(gl),
      shape_(shape),
      resolved_(gl, shape.colorFormat, shape.width, shape.height, false),
      color_(gl),
      depth_(gl),
      framebuffer_(gl) {
  const auto attach = [&](Enum point, Name renderbuffer, Enum format, int samples) {
    gl.BindRenderbuffer(kRenderbuffer, renderbuffer);
    gl.RenderbufferStorageMultisample(kRenderbuffer, samples, format, shape.width, shape.height);
    gl.FramebufferRenderbuffer(kFramebuffer, point, kRenderbuffer, renderbuffer);
    return gl.CheckFramebufferStatus(kFramebuffer) == kFramebufferComplete;
  };
  const int samples =
      std::min({shape.samples, mostSamplesOf(gl, shape.colorFormat), mostSamplesOf(gl, shape.depthFormat)});
  if (samples > 1 && std::int64_t{samples} * shape.width * shape.height <= kMostSamplesInTarget) {
    gl.BindFramebuffer(kFramebuffer, framebuffer_);
    isComplete_ = attach(kColorAttachment0, color_, shape.colorFormat, samples) &&
                  attach(kDepthAttachment, depth_, shape.depthFormat, samples);
  }
  if (!isComplete_) {
    gl.BindFramebuffer(kFramebuffer, resolved_.framebuffer);
    isComplete_ = attach(kDepthAttachment, depth_, shape.depthFormat, 0);
  }
  view_ = viewOfDrawFramebuffer(gl, {0, 0, shape.width, shape.height});
}

Name SampledTarget::resolve() const {
  if (view_.samples > 1) blit(gl_, view_, resolved_.framebuffer, kColorBufferBit);
  return resolved_.color;
}

}  // namespace motes::gl
