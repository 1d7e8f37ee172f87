// Finds where a path first meets some triangles, through a hierarchy of bounding boxes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "motes/assets.h"
#include "stage/vectors.h"

namespace motes::stage {

class TriangleTree {
 public:
  TriangleTree() = default;
  TriangleTree(std::span<const MeshVertex> vertices, std::span<const std::uint32_t> indices);

  /// For another pose of the same vertices. It is far quicker than a new tree.
  void refit(std::span<const MeshVertex> vertices);
  /// Changes `hit` if the path meets a triangle before it. Either side is solid, and the normal faces the path's start.
  void cast(const glm::vec3& from, const glm::vec3& to, RayHit& hit) const;

 private:
  using Corners = std::array<std::uint32_t, 3>;

  /// A leaf has `count` triangles from `first`. Any other has two children, which are the nodes from `first`.
  struct Node {
    glm::vec3 low{}, high{};
    std::uint32_t first = 0, count = 0;
  };

  void castAt(const Corners& triangle, const glm::vec3& from, const glm::vec3& path, RayHit& hit) const;

  std::vector<glm::vec3> positions_;
  std::vector<Corners> triangles_;
  std::vector<Node> nodes_;  ///< Parents come before their children.
};

}  // namespace motes::stage
