#include "assets/sampled_field.h"

#include "assets/normals.h"
#include "motes/assets.h"

namespace motes {
namespace {

/// Empty cells round a mesh, so that its surface lies well within the field.
constexpr int kBorder = 2;
constexpr Vec3 kNowhere{1e6F, 1e6F, 1e6F};

using Triangle = std::array<Vec3, 3>;
using Cell = std::array<int, 3>;

float squaredDistance(Vec3 a, Vec3 b) { return dot(a - b, a - b); }
Vec3 pointOf(Cell cell) {
  return {static_cast<float>(cell[0]), static_cast<float>(cell[1]), static_cast<float>(cell[2])};
}
Cell cellOf(Vec3 point, int offset) {
  return {static_cast<int>(point.x) + offset, static_cast<int>(point.y) + offset, static_cast<int>(point.z) + offset};
}

template <class Visit>
void forEachCell(Cell first, Cell last, const Visit& visit) {
  for (int z = first[2]; z <= last[2]; ++z) {
    for (int y = first[1]; y <= last[1]; ++y) {
      for (int x = first[0]; x <= last[0]; ++x) visit(Cell{x, y, z});
    }
  }
}

Vec3 nearestOn(const Triangle& corners, Vec3 normal, Vec3 point) {
  Vec3 nearest = kNowhere;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 start = corners[i], edge = corners[(i + 1) % 3] - start;
    if (dot(cross(edge, point - start), normal) > 0) continue;
    const Vec3 onEdge = start + edge * std::clamp(dot(point - start, edge) / dot(edge, edge), 0.F, 1.F);
    if (squaredDistance(onEdge, point) < squaredDistance(nearest, point)) nearest = onEdge;
  }
  return nearest == kNowhere ? point - normal * dot(point - corners[0], normal) : nearest;
}

/// Finds the nearest point of a surface for each sample, and how often the surface winds round it.
class DistanceTransform {
 public:
  explicit DistanceTransform(Cell size)
      : size_(size), nearest_(indexOf({0, 0, size[2]}), kNowhere), entries_(nearest_.size()) {}

  /// In grid coordinates, and kBorder from the sides.
  void add(const Triangle& corners) {
    const auto& [a, b, c] = corners;
    const Vec3 normal = assets::normalized(assets::faceNormal(a, b, c));
    if (normal == Vec3{}) return;
    const Cell first = cellOf(lowest(lowest(a, b), c), 0), last = cellOf(highest(highest(a, b), c), 1);
    forEachCell(first, last, [&](Cell cell) {
      if (std::abs(dot(pointOf(cell) - a, normal)) < 2) offer(cell, nearestOn(corners, normal, pointOf(cell)));
    });
    forEachCell({0, first[1], first[2]}, {0, last[1], last[2]}, [&](Cell row) { addCrossing(corners, row); });
  }

  void finish(std::pmr::vector<float>& distances) {
    const Cell last{size_[0] - 1, size_[1] - 1, size_[2] - 1};
    forEachCell({}, last, [&](Cell cell) { takeFromNeighbors(cell); });
    forEachCell({}, last,
                [&](Cell cell) { takeFromNeighbors({last[0] - cell[0], last[1] - cell[1], last[2] - cell[2]}); });
    forEachCell({1, 0, 0}, last, [&](Cell cell) { entries_[indexOf(cell)] += entries_[indexOf(cell) - 1]; });
    distances.resize(nearest_.size());
    forEachCell({}, last, [&](Cell cell) {
      const std::size_t i = indexOf(cell);
      // A row that never comes out again has gone through an open surface.
      const bool isInside = entries_[i] != 0 && entries_[indexOf({last[0], cell[1], cell[2]})] == 0;
      distances[i] = length(nearest_[i] - pointOf(cell)) * (isInside ? -1.F : 1.F);
    });
  }

 private:
  [[nodiscard]] std::size_t indexOf(Cell cell) const {
    return (static_cast<std::size_t>(cell[2]) * size_[1] + cell[1]) * size_[0] + cell[0];
  }

  void offer(Cell cell, Vec3 point) {
    Vec3& known = nearest_[indexOf(cell)];
    if (squaredDistance(point, pointOf(cell)) < squaredDistance(known, pointOf(cell))) known = point;
  }

  void takeFromNeighbors(Cell cell) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (const int side : {-1, 1}) {
        Cell other = cell;
        other[axis] += side;
        if (other[axis] >= 0 && other[axis] < size_[axis]) offer(cell, nearest_[indexOf(other)]);
      }
    }
  }

  void addCrossing(const Triangle& corners, Cell row) {
    // A little off the row, so that it runs through no edge of a regular mesh.
    const double y = row[1] + 1.37e-4, z = row[2] + 0.71e-4;
    std::array<double, 3> weights{};
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3 from = corners[(i + 1) % 3], to = corners[(i + 2) % 3];
      weights[i] = (from.y - y) * (to.z - z) - (from.z - z) * (to.y - y);
    }
    const auto [least, most] = std::ranges::minmax(weights);
    if (least <= 0 && most >= 0) return;
    const double x = (weights[0] * corners[0].x + weights[1] * corners[1].x + weights[2] * corners[2].x) /
                     (weights[0] + weights[1] + weights[2]);
    entries_[indexOf({static_cast<int>(x) + 1, row[1], row[2]})] += most < 0 ? 1 : -1;
  }

  Cell size_;
  std::vector<Vec3> nearest_;
  std::vector<int> entries_;  ///< Along x: into the solid, less out of it.
};

}  // namespace

SampledField heightsOf(const Image& image, Vec3 size) {
  constexpr int kMostSamples = 1025;
  SampledField field;
  field.size = {std::clamp(image.width, 2, kMostSamples), 1, std::clamp(image.height, 2, kMostSamples)};
  const int columns = field.size[0] - 1, rows = field.size[2] - 1;
  forEachCell({}, {columns, 0, rows}, [&](Cell cell) {
    const std::size_t x = cell[0] * (image.width - 1) / columns, y = cell[2] * (image.height - 1) / rows;
    field.values.push_back(static_cast<float>(image.pixels[4 * (y * image.width + x)]) / 255 * size.y);
  });
  field.origin = {-size.x / 2, 0, -size.z / 2};
  field.toGrid.x.x = static_cast<float>(columns) / size.x;
  field.toGrid.z.z = static_cast<float>(rows) / size.z;
  return field;
}

SampledField distancesOf(const Mesh& mesh, float scale, int cells) {
  Vec3 low = mesh.vertices[0].position, high = low;
  for (const MeshVertex& vertex : mesh.vertices) {
    low = lowest(low, vertex.position);
    high = highest(high, vertex.position);
  }
  // Halved, so that no difference overflows.
  const Vec3 half = high * 0.5F - low * 0.5F;
  const float density = static_cast<float>(cells) / std::max({half.x, half.y, half.z, 1e-12F});
  // The half cell keeps flat sides off the samples, where a distance of 0 would have no sign.
  constexpr float kInset = kBorder + 0.5F;
  const auto inGrid = [&](Vec3 point) { return (point * 0.5F - low * 0.5F) * density + Vec3{kInset, kInset, kInset}; };

  SampledField field;
  field.size = cellOf(inGrid(high), kBorder + 2);
  const float cellsPerMetre = density / 2 / scale;
  field.origin = low * scale - Vec3{kInset, kInset, kInset} * (1 / cellsPerMetre);
  field.toGrid = {{cellsPerMetre, 0, 0}, {0, cellsPerMetre, 0}, {0, 0, cellsPerMetre}};
  DistanceTransform transform(field.size);
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](std::size_t which) { return inGrid(mesh.vertices[mesh.indices[i + which]].position); };
    transform.add({corner(0), corner(1), corner(2)});
  }
  transform.finish(field.values);
  return field;
}

}  // namespace motes
