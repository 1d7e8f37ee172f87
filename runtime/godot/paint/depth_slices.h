// Godot sorts transparent objects as wholes. So the particles are cut into a few slices, at the widest gaps between
// effects, and each slice takes its turn at the distance of the effects in it.
#pragma once

#include <span>
#include <vector>

#include "motes/camera.h"

namespace motes::godot {

/// Where an effect's node is.
struct Anchor {
  Vec3 position;
  float sortingOffset = 0;
};

struct DepthSlices {
  std::vector<float> dividers;   ///< For DrawList::setDividers.
  std::vector<float> distances;  ///< Of each slice, the farthest first, as Godot measures them.
};

DepthSlices sliceByDepth(std::span<const Anchor> anchors, const Camera& camera);

}  // namespace motes::godot
