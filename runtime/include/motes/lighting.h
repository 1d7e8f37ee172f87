// The game's light, as it falls on lit particles.
#pragma once

#include <span>

#include "motes/draw_list.h"
#include "motes/types.h"

namespace motes {

/// What lit particles receive, besides the draw list's own lights.
struct Lighting {
  /// A direction in the world. In a world whose Y is down it is given with Y up, so the default sun is still overhead.
  Vec3 toSun{0.45F, 0.8F, 0.4F};
  Color sun{0.85F, 0.8F, 0.72F};
  Color ambient{0.25F, 0.28F, 0.34F};
  /// The game's own. Of these and the list's, the 16 that matter most to the camera are used.
  std::span<const Light> lights{};
};

}  // namespace motes
