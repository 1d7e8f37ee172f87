// Borrowing the host's context.
#pragma once

#include <array>

#include "gl/core/api.h"

namespace motes::gl {

struct Viewport {
  int x = 0, y = 0, width = 0, height = 0;
};

/// Notes all the state that Motes may touch, puts it at neutral values, and restores it at the end of the scope. The
/// framebuffer, the viewport, the scissor and stencil tests, multisampling and the sRGB switch stay as the host has
/// them. Draw buffers past the first are masked, since a shader that doesn't write them would leave them undefined.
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

  struct DrawBuffer {
    std::array<Bool, 4> mask;
    bool blends;
    std::array<int, 6> blend;
  };
  static constexpr Name kMostDrawBuffers = 16, kMostClipDistances = 32;

  void saveDrawBuffers();
  void restoreDrawBuffers() const;

  const Api& gl_;
  int program_, vertexArray_, arrayBuffer_, unpackBuffer_, activeTexture_, depthFunction_, depthMask_, renderbuffer_;
  Name drawBufferCount_, clipDistanceCount_;
  std::array<int, 6> unpack_{};
  std::array<DrawBuffer, kMostDrawBuffers> drawBuffers_{};
  std::array<bool, kMostClipDistances> clips_{};
  std::array<int, 2> polygonMode_{};
  std::array<bool, 14> switches_{};
  std::array<Unit, kTextureUnits> units_{};
};

}  // namespace motes::gl
