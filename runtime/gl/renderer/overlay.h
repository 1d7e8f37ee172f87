// Look::Full in an ordinary window. The game's scene is copied into a linear, multisampled frame, the particles are
// drawn there, and the pixels that they changed go back with bloom and tone mapping. Effects that blend in gamma get
// a frame that stays encoded, for its samples alone.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "gl/core/framebuffers.h"
#include "gl/renderer/post.h"

namespace motes::gl {

/// The buffers for a viewport of one size. Each is made when it is first needed.
struct ViewBuffers {
  struct Frame {
    Frame(const Api& gl, const SampledTarget::Shape& shape)
        : target(gl, shape),
          scene(gl, shape.colorFormat, shape.width, shape.height, false),
          pyramid(gl, shape.width, shape.height) {}

    SampledTarget target;
    RenderTarget scene;  ///< The game's, encoded as `target` is.
    BloomPyramid pyramid;
  };

  explicit ViewBuffers(const Api& gl)
      : hostColor(gl, kColorBufferBit),
        frameColor(gl, kColorBufferBit),
        givenColor(gl, kColorBufferBit),
        hostDepth(gl, kDepthBufferBit),
        frameDepth(gl, kDepthBufferBit),
        givenDepth(gl, kDepthBufferBit) {}

  /// Of the game's framebuffer, of a frame, and of the SceneTextures that the game gives, if those are multisampled.
  FramebufferCopy hostColor, frameColor, givenColor, hostDepth, frameDepth, givenDepth;
  std::array<std::optional<Frame>, 2> frames;  ///< By Target.
};

/// Its functions leave all state as it is.
class Overlay {
 public:
  explicit Overlay(const Api& gl);

  /// The compiler's messages. Empty if it can be used.
  [[nodiscard]] std::string error() const {
    return post_.error() + decode_.error() + fill_.error() + returnDepth_.error();
  }

  /// A frame that holds the host's scene.
  struct Opened {
    const ViewBuffers::Frame& frame;
    Target blending;
    Name hostDepth;  ///< A texture, or 0 if the host has no depth.
  };

  /// Nothing if the driver or the host's framebuffer can't do it.
  std::optional<Opened> begin(const FramebufferView& host, ViewBuffers& buffers, Target blending, const Camera& camera,
                              int samples) const;
  /// Draws the frame into the current framebuffer and viewport.
  void end(const Opened& opened, const DrawOptions& options) const;
  /// Writes there the depth of what is solid in the frame.
  void returnDepth(const Opened& opened, ViewBuffers& buffers, const Camera& camera) const;

 private:
  void use(const Program& program, Name source, Name depth, const Camera& camera) const;

  const Api& gl_;
  PostProcess post_;
  Program decode_, fill_, returnDepth_;
  VertexArray noVertices_;
};

}  // namespace motes::gl
