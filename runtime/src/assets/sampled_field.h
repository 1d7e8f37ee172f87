// Heights or distances on a regular grid.
#pragma once

#include <array>
#include <memory_resource>
#include <vector>

#include "base/heap.h"
#include "base/vector_math.h"

namespace motes {

struct Image;
struct Mesh;

/// In grid coordinates a sample lies at whole numbers. A height field has one layer along y, and its values are y's.
struct SampledField {
  explicit SampledField(std::pmr::memory_resource* memory = heap()) : values(memory) {}

  std::pmr::vector<float> values;  ///< Along x, then y, then z. Distances are in cells.
  std::array<int, 3> size{};
  Vec3 origin{};
  Axes toGrid{};  ///< Takes an offset from the origin to grid coordinates.

  [[nodiscard]] bool holdsHeights() const { return size[1] == 1; }
};

/// Centred on the origin, with black at a height of 0 and white at `size.y`. The image's top is towards -Z.
SampledField heightsOf(const Image& image, Vec3 size);
/// With `cells` along the longest side of the scaled mesh. Only what the mesh encloses is inside.
SampledField distancesOf(const Mesh& mesh, float scale, int cells);

}  // namespace motes
