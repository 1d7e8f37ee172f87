// Between a camera's clip depths and what a depth buffer stores.
#pragma once

#include "motes/camera.h"

namespace motes::gl {

/// stored = clip · scale + offset
struct DepthMapping {
  explicit DepthMapping(const Camera& camera)
      : scale(camera.depthRange == DepthRange::ZeroToOne || camera.depthRange == DepthRange::OneToZero ? 1 : 0.5F),
        offset(1 - scale),
        farthest(camera.hasReversedDepth() ? 0 : 1) {}

  float scale, offset;
  float farthest;  ///< What the buffer is cleared to.
};

}  // namespace motes::gl
