// Learning what a framebuffer holds, copying from it, and multisampled ones.
#pragma once

#include <optional>

#include "gl/core/objects.h"
#include "gl/core/state_guard.h"

namespace motes::gl {

/// A rectangle of a framebuffer. A blit needs the very same formats at both of its ends, so they are noted here.
struct FramebufferView {
  Name framebuffer = 0;
  Viewport box{};
  Enum colorBuffer = kNone;                       ///< Its first draw buffer.
  Enum colorFormat = kNone, depthFormat = kNone;  ///< kNone for what it lacks.
  int samples = 1;
};

/// Of the draw framebuffer. An sRGB buffer counts as one only while GL_FRAMEBUFFER_SRGB is on.
FramebufferView viewOfDrawFramebuffer(const Api& gl, const Viewport& box);

/// Copies colour or depth, by `bits`, to a framebuffer, with its corner at `x` and `y`. It resolves samples, ignores
/// the scissor test and leaves the bindings as they are.
void blit(const Api& gl, const FramebufferView& from, Name to, Enum bits, int x = 0, int y = 0);

/// A texture with the colour or the depth of a framebuffer, one sample to a pixel.
class FramebufferCopy {
 public:
  /// `bit` is kColorBufferBit or kDepthBufferBit.
  FramebufferCopy(const Api& gl, Enum bit) : gl_(gl), bit_(bit) {}

  /// Gives the texture, or 0 if the source has no such buffer or the driver can't copy it. It leaves all state as it
  /// is.
  Name copy(const FramebufferView& source);
  /// Gives a texture that a shader can read: `texture` itself or, if that is multisampled, a copy of that size.
  Name resolve(Name texture, int width, int height);

 private:
  struct Destination {
    Enum format, givenFormat;  ///< Its own, and what the source claims to have.
    int width, height;
    Texture texture;
    Framebuffer framebuffer;
    bool works = true;
  };

  /// Copies to `x` and `y` of a destination that reaches just far enough, which it makes if `kept` is another.
  bool copyInto(std::optional<Destination>& kept, const FramebufferView& source, int x, int y) const;
  Destination& make(std::optional<Destination>& kept, Enum format, int width, int height) const;
  [[nodiscard]] Enum attachmentPoint() const;
  /// Has the bound framebuffer draw to and read from that attachment.
  void selectBuffers() const;

  const Api& gl_;
  Enum bit_;
  std::optional<Destination> copy_, resolved_;
  std::optional<Framebuffer> probe_;
};

/// Colour and depth to draw in, multisampled if that is asked for and the driver can. Making one changes bindings.
class SampledTarget {
 public:
  struct Shape {
    int width, height, samples;
    Enum colorFormat, depthFormat;
    bool operator==(const Shape&) const = default;
  };

  SampledTarget(const Api& gl, const Shape& shape);

  /// What was asked for.
  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const FramebufferView& view() const { return view_; }
  [[nodiscard]] bool isComplete() const { return isComplete_; }
  /// Gives a texture with the mean of each pixel's samples.
  [[nodiscard]] Name resolve() const;

 private:
  const Api& gl_;
  Shape shape_;
  RenderTarget resolved_;
  Renderbuffer color_, depth_;
  Framebuffer framebuffer_;
  FramebufferView view_;
  bool isComplete_ = false;
};

}  // namespace motes::gl
