// Draws a batch of balls as one surface: their nearest depths, evened out, and lit by how thick they are together.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "gl/core/objects.h"
#include "motes/draw_list.h"

namespace motes::gl {

class LiquidPainter {
 public:
  struct Batch {
    const Material& material;
    const Program& program;           ///< The material's, which is in use.
    std::function<void()> drawBalls;  ///< One draw call with it.
  };
  struct Frame {
    const Camera& camera;
    const Program& shade;  ///< OutputPrograms::liquid.
    /// Gives a program that is in use the camera, the lights, the fog and the target's encoding.
    std::function<void(const Program&)> setUp;
    bool hasSceneColor;  ///< On kSceneColorUnit.
  };

  explicit LiquidPainter(const Api& gl) : gl_(gl) {}

  /// Compiles its own shader, which its first draw otherwise does.
  void prepare();
  /// Draws into the current framebuffer and viewport, and leaves all state as it is.
  void draw(const Batch& batch, const Frame& frame, std::vector<Diagnostic>& problems);

 private:
  struct Programs {
    explicit Programs(const Api& gl);

    Program smooth;
    VertexArray noVertices;
  };
  struct Buffers {
    Buffers(const Api& gl, int width, int height);

    RenderTarget surface, spare, volume;
  };

  const Buffers& buffersForViewport();
  void drawBalls(const Batch& batch, const Frame& frame, const Buffers& buffers) const;
  /// For a driver that can't make the buffers.
  static void drawDrops(const Batch& batch);
  void smooth(float radii, const Camera& camera, const Programs& programs, const Buffers& buffers) const;
  void shade(const Material& material, const Frame& frame, const Programs& programs, const Buffers& buffers) const;

  const Api& gl_;
  std::optional<Programs> programs_;
  std::optional<Buffers> buffers_;
};

}  // namespace motes::gl
