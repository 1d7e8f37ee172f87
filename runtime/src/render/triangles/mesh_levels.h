// A mesh with triangles to suit its size on the screen. Each is sorted and lit on the CPU, so a small model should have
// few; and nothing is worked out between vertices, so a large one should have many.
#pragma once

#include <map>

#include "motes/assets.h"

namespace motes::render {

class MeshLevels {
 public:
  explicit MeshLevels(Mesh mesh);

  /// For when one of the mesh's units spans that many pixels. It tries to keep edges below `longestEdge` pixels.
  const Mesh& at(float pixelsInUnit, float longestEdge);
  const Mesh& whole() { return subdivided(0); }
  /// The longest side of its box.
  [[nodiscard]] float size() const { return size_; }
  /// Whether it has no holes through which the backs of its triangles show.
  [[nodiscard]] bool isClosed() const { return isClosed_; }

 private:
  const Mesh& subdivided(int times);
  /// Joins the vertices within each cube of a lattice that has that many along the mesh.
  const Mesh& clustered(int cubes);

  std::map<int, Mesh> levels_;  ///< By the times that it is subdivided, or by minus its count of cubes.
  Vec3 lowest_;
  float size_ = 0, meanEdge_ = 0;
  bool isClosed_ = false;
};

}  // namespace motes::render
