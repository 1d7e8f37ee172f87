// Borrowing the host's context.
#pragma once

#include <array>

#include "gl/core/api.h"

namespace motes::gl {

struct Viewport {
  int x = 0, y = 0, width = 0, height = 0;
};

/// Notes all the state that Motes may touch, puts it at neutral values, and restores it at the end of the scope. The
/// framebuffer, the viewport, the scissor and stencil tests and the sRGB switch stay as the host has them.
class StateGuard {
 public:
  static constexpr int kTextureUnits = 13;

  explicit StateGuard(const Api& gl);
  ~StateGuard();
  StateGuard(const StateGuard&) = delete;
  StateGuard& operator=(const StateGuard&) = delete;

  Viewport viewport;
  Name drawFramebuffer, readFramebuffer;

 private:
  struct Unit {
    std::array<int, 3> textures;
    int sampler;
  };

  const Api& gl_;
  int program_, vertexArray_, arrayBuffer_, unpackBuffer_, activeTexture_, depthFunction_, depthMask_;
  std::array<int, 6> blend_{}, unpack_{};
  std::array<int, 4> colorMask_{};
  std::array<int, 2> polygonMode_{};
  std::array<bool, 10> switches_{};
  std::array<Unit, kTextureUnits> units_{};
};

}  // namespace motes::gl
