// Flattens a glTF scene into one mesh: morphed, then skinned or placed. It throws BadMesh.
#pragma once

#include "assets/gltf/document.h"

namespace motes::assets::gltf {

/// Where a range of the mesh's vertices comes from.
struct Piece {
  const tinygltf::Primitive* primitive;
  int node;          ///< -1 in a file that has no scene.
  std::size_t copy;  ///< Among Scene::instancesOf(node).
  std::size_t firstVertex, endVertex;
};

Model flatten(Document& file, std::vector<Piece>* pieces = nullptr);

}  // namespace motes::assets::gltf
