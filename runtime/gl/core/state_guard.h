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
    int texture, bufferTexture, sampler;
  };

  struct DrawBuffer {
    std::array<int, 4> mask;
    bool blends;
    std::array<int, 6> blend;
  };
  static constexpr Name kMostDrawBuffers = 16, kMostClipDistances = 32;

  void saveDrawBuffers();
  void restoreDrawBuffers() const;
  /// OpenGL ES 3.0 has one mask for all draw buffers, so there the others are taken off the framebuffer's list.
  void keepToFirstDrawBuffer();

  const Api& gl_;
  int program_, vertexArray_, arrayBuffer_, unpackBuffer_, activeTexture_, depthFunction_, depthMask_, renderbuffer_;
  Name drawBufferCount_, clipDistanceCount_;  ///< The first counts those with settings of their own.
  std::array<Enum, kMostDrawBuffers> hostList_{};
  int hostListLength_ = 0;  ///< 0 if the list hasn't been changed.
  std::array<int, 6> unpack_{};
  std::array<DrawBuffer, kMostDrawBuffers> drawBuffers_{};
  std::array<bool, kMostClipDistances> clips_{};
  std::array<int, 2> polygonMode_{};
  std::array<bool, 14> switches_{};
  std::array<Unit, kTextureUnits> units_{};
};

}  // namespace motes::gl
