// The meshes of `ring` renderers. Each has a path, so that any renderer loads it as it does other meshes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "motes/assets.h"

namespace motes::assets {

inline constexpr int kMostRingSegments = 256;

std::string ringMeshPath(int segments);
/// A flat ring of radius 1, with the coordinates that a RingShape expects. None if the path is not of such a mesh.
std::optional<Mesh> makeRingMesh(std::string_view path);

}  // namespace motes::assets
