#include "stage/triangle_tree.h"

#include <algorithm>
#include <limits>

namespace motes::stage {
namespace {

constexpr std::uint32_t kTrianglesOfLeaf = 4;
constexpr float kHuge = std::numeric_limits<float>::max();
/// Triangles and boxes reach this share further, so that rounding lets no path through an edge.
constexpr float kOverlap = 1e-4F;

}  // namespace

TriangleTree::TriangleTree(std::span<const MeshVertex> vertices, std::span<const std::uint32_t> indices) {
  if (indices.empty()) return;
  struct Item {
    Corners corners;
    glm::vec3 middle;
  };
  std::vector<Item> items;
  items.reserve(indices.size() / 3);
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const auto third = [&](std::size_t corner) { return toGlm(vertices[indices[i + corner]].position) / 3.0F; };
    items.push_back({{indices[i], indices[i + 1], indices[i + 2]}, third(0) + third(1) + third(2)});
  }
  nodes_.push_back({.count = static_cast<std::uint32_t>(items.size())});
  // By index, since the list grows meanwhile.
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    const std::uint32_t first = nodes_[index].first, count = nodes_[index].count, half = count / 2;
    if (count <= kTrianglesOfLeaf) continue;
    const std::span own = std::span(items).subspan(first, count);
    glm::vec3 low(kHuge), high(-kHuge);
    for (const Item& item : own) {
      low = glm::min(low, item.middle);
      high = glm::max(high, item.middle);
    }
    const glm::vec3 size = high - low;
    const int axis = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
    std::ranges::nth_element(own, own.begin() + half, {}, [axis](const Item& item) { return item.middle[axis]; });
    nodes_[index] = {.first = static_cast<std::uint32_t>(nodes_.size())};
    nodes_.push_back({.first = first, .count = half});
    nodes_.push_back({.first = first + half, .count = count - half});
  }
  triangles_.reserve(items.size());
  for (const Item& item : items) triangles_.push_back(item.corners);
  refit(vertices);
}

void TriangleTree::refit(std::span<const MeshVertex> vertices) {
  positions_.resize(vertices.size());
  std::ranges::transform(vertices, positions_.begin(), [](const MeshVertex& vertex) { return toGlm(vertex.position); });
  for (auto node = nodes_.rbegin(); node != nodes_.rend(); ++node) {
    if (node->count == 0) {
      node->low = glm::min(nodes_[node->first].low, nodes_[node->first + 1].low);
      node->high = glm::max(nodes_[node->first].high, nodes_[node->first + 1].high);
      continue;
    }
    glm::vec3 low(kHuge), high(-kHuge);
    for (const Corners& triangle : std::span(triangles_).subspan(node->first, node->count)) {
      for (const std::uint32_t corner : triangle) {
        low = glm::min(low, positions_[corner]);
        high = glm::max(high, positions_[corner]);
      }
    }
    const float margin = kOverlap * glm::distance(low, high);
    node->low = low - margin;
    node->high = high + margin;
  }
}

void TriangleTree::castAt(const Corners& triangle, const glm::vec3& from, const glm::vec3& path, RayHit& hit) const {
  const glm::vec3 a = positions_[triangle[0]], ab = positions_[triangle[1]] - a, ac = positions_[triangle[2]] - a;
  const glm::vec3 normal = glm::cross(ab, ac), across = glm::cross(from - a, path);
  const float approach = -glm::dot(path, normal);
  if (approach == 0) return;
  const float fraction = glm::dot(from - a, normal) / approach;
  const float u = glm::dot(ac, across) / approach, v = -glm::dot(ab, across) / approach;
  const bool isWithin = u >= -kOverlap && v >= -kOverlap && u + v <= 1 + kOverlap;
  if (isWithin && fraction >= 0 && fraction < hit.fraction)
    hit = {fraction, toMotes(glm::normalize(approach > 0 ? normal : -normal))};
}

void TriangleTree::cast(const glm::vec3& from, const glm::vec3& to, RayHit& hit) const {
  if (nodes_.empty()) return;
  const glm::vec3 path = to - from;
  // Finite along an axis that the path doesn't follow, since 0 times infinity would be no number.
  const glm::vec3 pace = glm::clamp(1.0F / path, -1e30F, 1e30F);
  // Each split halves the triangles, so the tree is never this deep.
  std::array<std::uint32_t, 64> waiting{};
  for (std::size_t count = 1; count > 0;) {
    const Node& node = nodes_[waiting[--count]];
    const glm::vec3 a = (node.low - from) * pace, b = (node.high - from) * pace;
    const glm::vec3 enters = glm::min(a, b), leaves = glm::max(a, b);
    if (std::max({enters.x, enters.y, enters.z, 0.0F}) > std::min({leaves.x, leaves.y, leaves.z, hit.fraction}))
      continue;
    for (std::uint32_t i = 0; i < node.count; ++i) castAt(triangles_[node.first + i], from, path, hit);
    if (node.count > 0) continue;
    waiting[count++] = node.first;
    waiting[count++] = node.first + 1;
  }
}

}  // namespace motes::stage
