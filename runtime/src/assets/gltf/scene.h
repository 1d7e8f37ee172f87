// Where a glTF scene puts its meshes, and the pose of their skins. It throws BadMesh.
#pragma once

#include <optional>
#include <span>

#include "assets/gltf/affine.h"
#include "assets/gltf/document.h"

namespace motes::assets::gltf {

/// A node's translation, rotation and scale.
Transform transformOf(const tinygltf::Node& node);

/// The default scene, with every node that isn't among `moved` as the file leaves it before any animation.
class Scene {
 public:
  explicit Scene(Document& file, const std::map<int, Transform>& moved = {});

  /// The visible nodes that have a mesh, parents first.
  [[nodiscard]] const std::vector<int>& meshNodes() const { return meshNodes_; }
  /// None for a node that is outside the scene.
  [[nodiscard]] const std::optional<Affine>& placeOf(int node) const { return transforms_[node]; }
  /// Where each copy of a node's mesh stands. There is one, unless the node is instanced.
  std::vector<Affine> instancesOf(int node);
  /// For each joint of a skin, what takes a vertex from the mesh to the scene.
  std::span<const Affine> jointsOf(int skin);

 private:
  void placeNodes(const std::vector<int>& roots, bool areShown, const std::map<int, Transform>& moved);

  Document& file_;
  std::vector<std::optional<Affine>> transforms_;  ///< For each node.
  std::vector<int> meshNodes_;
  std::map<int, std::vector<Affine>> joints_;
};

}  // namespace motes::assets::gltf
