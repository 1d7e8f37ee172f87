// The named nodes of a model, as an animation moves them. Only tools use it, so a game links none of it.
#pragma once

#include "assets/gltf/affine.h"
#include "motes/assets.h"

namespace motes {

struct Skeleton {
  struct Bone {
    std::string name;
    std::vector<assets::gltf::Affine> places;  ///< In the model, for each frame. One that never moves has one.
  };

  std::vector<float> times{0};            ///< Of the frames, as in AnimatedMesh.
  std::vector<Bone> bones{};              ///< The joints of skins, and then the other nodes that have a name.
  std::vector<std::string> animations{};  ///< The names of all that the file has, which may be empty.
};

/// Of a glTF or GLB file. `animation` is an index in Skeleton::animations; with none, it is at rest.
Result<Skeleton> loadSkeleton(const std::string& path, std::optional<std::size_t> animation);

}  // namespace motes
