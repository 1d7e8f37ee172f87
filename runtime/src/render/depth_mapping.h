// Between a camera's clip depths and what a depth buffer stores.
#pragma once

#include <array>

#include "motes/camera.h"

namespace motes::render {

/// stored = clip · scale + offset
struct DepthMapping {
  explicit DepthMapping(const Camera& camera)
      : scale(camera.depthRange == DepthRange::ZeroToOne || camera.depthRange == DepthRange::OneToZero ? 1 : 0.5F),
        offset(1 - scale),
        farthest(camera.hasReversedDepth() ? 0 : 1) {}

  float scale, offset;
  float farthest;  ///< What the buffer is cleared to.
};

/// Inverts the projection's depth: a stored depth d is (x d + y) / (z d + w) metres away.
inline std::array<float, 4> depthToDistance(const Camera& camera) {
  const DepthMapping mapping(camera);
  const float scale = 1 / mapping.scale, offset = -mapping.offset / mapping.scale;
  const Matrix& p = camera.projection;
  return {p[15] * scale, p[15] * offset - p[14], p[11] * scale, p[11] * offset - p[10]};
}

}  // namespace motes::render
