// Bloom and tone mapping, on the way from a linear frame to the screen.
#pragma once

#include <string>
#include <vector>

#include "gl/core/objects.h"
#include "gl/core/state_guard.h"

namespace motes::gl {

/// A program of shaders/post.glsl and `fragment`, for a strip of four vertices that covers the viewport.
Program makeScreenProgram(const Api& gl, std::string_view defines, std::string_view fragment);

/// Gamma is in fixed point, so that each blend clips at white. Without floats, sRGB still blends in linear light, but
/// holds nothing brighter than white.
Enum blendingFormatOf(const Api& gl, Target target);

/// Switches off the host's settings that would spoil a pass in a buffer of Motes's own.
void ignoreHostMasks(const Api& gl);

/// The ever smaller pictures through which a frame's bloom spreads. Making one changes bindings.
struct BloomPyramid {
  BloomPyramid(const Api& gl, int width, int height);

  int frameWidth, frameHeight;
  std::vector<RenderTarget> levels;
};

class PostProcess {
 public:
  struct Input {
    Name frame;
    bool isEncoded = false;  ///< It is then copied as it is.
    Name scene = 0;          ///< For one that is over a scene: that, encoded as the frame is.
    Color fog{0, 0, 0};
  };

  /// With `isOverScene`, the scene's own light is left as it is: see lightOfScene in shaders/post.glsl.
  PostProcess(const Api& gl, bool isOverScene);

  /// The compiler's messages. Empty if it can be used.
  [[nodiscard]] std::string error() const { return bloom_.error() + resolve_.error(); }
  /// Draws into the current framebuffer and viewport, and leaves all state as it is.
  void apply(const Input& input, const BloomPyramid& pyramid, const PostOptions& options) const;

 private:
  void use(const Program& program, const Input& input) const;
  /// Leaves the sum of all the pyramid's levels in its first.
  void spreadBloom(const Input& input, const BloomPyramid& pyramid, float threshold) const;

  const Api& gl_;
  Program bloom_, resolve_;
  VertexArray noVertices_;
};

}  // namespace motes::gl
