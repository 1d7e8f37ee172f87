#include "render/triangles/mesh_levels.h"

#include <array>
#include <bit>

#include "base/hashing.h"
#include "base/vector_math.h"

namespace motes::render {
namespace {

constexpr std::size_t kMostSubdividedTriangles = 8192;
/// Shorter edges are merged away. Both are in pixels.
constexpr float kShortestEdge = 2.5F, kCube = 3;

using Floats = std::array<float, sizeof(MeshVertex) / sizeof(float)>;

MeshVertex mixed(const MeshVertex& from, const MeshVertex& to, float fraction) {
  auto result = std::bit_cast<Floats>(from);
  for (std::size_t i = 0; i < result.size(); ++i) result[i] += (std::bit_cast<Floats>(to)[i] - result[i]) * fraction;
  return std::bit_cast<MeshVertex>(result);
}

std::uint64_t hashOfCube(Vec3 position) {
  std::uint64_t hash = 0;
  for (const float part : {position.x, position.y, position.z}) hash = combine(hash, std::llround(part));
  return hash;
}

}  // namespace

MeshLevels::MeshLevels(Mesh mesh) : lowest_(mesh.vertices[0].position) {
  Vec3 high = lowest_;
  for (const MeshVertex& vertex : mesh.vertices) {
    lowest_ = lowest(lowest_, vertex.position);
    high = highest(high, vertex.position);
  }
  size_ = std::max({high.x - lowest_.x, high.y - lowest_.y, high.z - lowest_.z, 1e-20F});
  // In a closed mesh each edge is run along once in each direction, so these cancel.
  std::uint64_t unpaired = 0;
  double volume = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    const auto corner = [&](std::size_t next) {
      return (mesh.vertices[mesh.indices[i - i % 3 + (i + next) % 3]].position - lowest_) * (1 / size_);
    };
    const std::uint64_t from = hashOfCube(corner(0) * 9973), to = hashOfCube(corner(1) * 9973);
    unpaired += combine(from, to) - combine(to, from);
    volume += dot(corner(0), cross(corner(1), corner(2))) / 18;
    meanEdge_ += length(corner(1) - corner(0)) * size_ / static_cast<float>(mesh.indices.size());
  }
  isClosed_ = unpaired == 0 && volume > 0;
  levels_[0] = std::move(mesh);
}

const Mesh& MeshLevels::at(float pixelsInUnit, float longestEdge) {
  float edge = meanEdge_ * pixelsInUnit;
  if (edge < kShortestEdge) {
    const auto cubes = static_cast<unsigned>(std::clamp(size_ * pixelsInUnit / kCube, 2.F, 1024.F));
    return clustered(static_cast<int>(std::bit_ceil(cubes)));
  }
  int times = 0;
  for (std::size_t count = levels_[0].indices.size() / 3 * 4; edge > longestEdge && count <= kMostSubdividedTriangles;
       count *= 4, edge /= 2)
    ++times;
  return subdivided(times);
}

const Mesh& MeshLevels::subdivided(int times) {
  if (const auto found = levels_.find(times); found != levels_.end()) return found->second;
  const Mesh& coarse = subdivided(times - 1);
  Mesh mesh{.vertices = coarse.vertices};
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles;
  const auto middle = [&](std::uint32_t a, std::uint32_t b) {
    const auto [found, isNew] = middles.try_emplace(std::minmax(a, b), mesh.vertices.size());
    if (isNew) mesh.vertices.push_back(mixed(coarse.vertices[std::min(a, b)], coarse.vertices[std::max(a, b)], 0.5F));
    return found->second;
  };
  for (std::size_t i = 0; i < coarse.indices.size(); i += 3) {
    const std::uint32_t a = coarse.indices[i], b = coarse.indices[i + 1], c = coarse.indices[i + 2];
    const std::uint32_t ab = middle(a, b), bc = middle(b, c), ca = middle(c, a);
    mesh.indices.insert(mesh.indices.end(), {a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca});
  }
  return levels_.try_emplace(times, std::move(mesh)).first->second;
}

const Mesh& MeshLevels::clustered(int cubes) {
  if (const auto found = levels_.find(-cubes); found != levels_.end()) return found->second;
  const Mesh& fine = levels_[0];
  Mesh mesh;
  std::map<std::uint64_t, std::uint32_t> indexOfCube;
  std::vector<std::uint32_t> indexOfVertex;
  std::vector<float> counts;
  for (const MeshVertex& vertex : fine.vertices) {
    const std::uint64_t cube = hashOfCube((vertex.position - lowest_) * (static_cast<float>(cubes) / size_));
    const auto [found, isNew] = indexOfCube.try_emplace(cube, mesh.vertices.size());
    if (isNew) {
      mesh.vertices.push_back(vertex);
      counts.push_back(0);
    }
    // A mean of coordinates from two sides of a seam would lie on neither.
    MeshVertex& mean = mesh.vertices[indexOfVertex.emplace_back(found->second)];
    const Vec2 uv = mean.uv;
    mean = mixed(mean, vertex, 1 / ++counts[found->second]);
    mean.uv = uv;
  }
  for (std::size_t i = 0; i < fine.indices.size(); i += 3) {
    const auto corner = [&](std::size_t which) { return indexOfVertex[fine.indices[i + which]]; };
    if (corner(0) != corner(1) && corner(1) != corner(2) && corner(2) != corner(0))
      mesh.indices.insert(mesh.indices.end(), {corner(0), corner(1), corner(2)});
  }
  // What is thinner than a cube, such as a wire, would all but vanish.
  if (mesh.indices.size() < std::size_t{3} * 4) mesh = fine;
  return levels_.try_emplace(-cubes, std::move(mesh)).first->second;
}

}  // namespace motes::render
