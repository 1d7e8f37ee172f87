#include "render/triangles/patch.h"

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <utility>

namespace motes::render {
namespace {

/// Rounding may put a coordinate this far over an edge.
constexpr float kSlack = 1e-3F;
/// A picture that repeats more often than this along one triangle is stretched instead.
constexpr float kMostRepeats = 32;

struct UvBox {
  void add(glm::vec2 uv) {
    low = glm::min(low, uv);
    high = glm::max(high, uv);
  }
  /// The first and the last repeat that it reaches.
  [[nodiscard]] glm::vec2 first() const { return glm::floor(low + kSlack); }
  [[nodiscard]] glm::vec2 last() const { return glm::max(glm::floor(high - kSlack), first()); }

  glm::vec2 low{1e30F}, high{-1e30F};
};

}  // namespace

PatchPoint mixed(const PatchPoint& from, const PatchPoint& to, float fraction) {
  using Floats = std::array<float, sizeof(PatchPoint) / sizeof(float)>;
  auto result = std::bit_cast<Floats>(from);
  const auto goal = std::bit_cast<Floats>(to);
  for (std::size_t i = 0; i < result.size(); ++i) result[i] += (goal[i] - result[i]) * fraction;
  return std::bit_cast<PatchPoint>(result);
}

template <class Inside>
Patch::Polygon Patch::Polygon::where(Inside inside) const {
  Polygon kept;
  for (int i = 0; i < count && kept.count + 2 <= std::ssize(corners); ++i) {
    const PatchPoint &from = corners[i], &to = corners[(i + 1) % count];
    const float here = inside(from), there = inside(to);
    if (here >= 0) kept.corners[kept.count++] = from;
    // Both triangles of an edge must find the very same point, so it is always measured from the inside.
    if (here > 0 && there < 0) kept.corners[kept.count++] = mixed(from, to, here / (here - there));
    if (here < 0 && there > 0) kept.corners[kept.count++] = mixed(to, from, there / (there - here));
  }
  return kept;
}

Patch::Polygon Patch::polygonOf(const Triangle& triangle) const {
  return {{points[triangle[0]], points[triangle[1]], points[triangle[2]]}, 3};
}

void Patch::add(const Polygon& polygon) {
  const auto first = static_cast<std::uint32_t>(points.size());
  points.insert(points.end(), polygon.corners.begin(), polygon.corners.begin() + polygon.count);
  for (int i = 2; i < polygon.count; ++i) triangles.push_back({first, first + i - 1, first + i});
}

void Patch::joinAsGrid(int columns, int rows) {
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const auto here = static_cast<std::uint32_t>(row * (columns + 1) + column), next = here + columns + 1;
      triangles.push_back({here, here + 1, next});
      triangles.push_back({next, here + 1, next + 1});
    }
  }
}

void Patch::cutAtDepth(float depth) {
  const auto beyond = [depth](const PatchPoint& point) { return -point.position.z - depth; };
  if (std::ranges::all_of(points, [&](const PatchPoint& point) { return beyond(point) >= 0; })) return;
  uncut_.assign(triangles.begin(), triangles.end());
  triangles.clear();
  for (const Triangle& triangle : uncut_) {
    const auto kept = std::ranges::count_if(triangle, [&](std::uint32_t i) { return beyond(points[i]) >= 0; });
    if (kept == 3) triangles.push_back(triangle);
    if (kept == 1 || kept == 2) add(polygonOf(triangle).where(beyond));
  }
  dropUnusedPoints();
}

void Patch::wrapUvs(bool repeats) {
  UvBox box;
  for (PatchPoint& point : points) {
    if (!(std::abs(point.uv.x) < 1e6F && std::abs(point.uv.y) < 1e6F)) point.uv = {};
    box.add(point.uv);
  }
  const glm::vec2 shift = repeats ? box.first() : glm::vec2(0);
  for (PatchPoint& point : points) point.uv -= shift;
  if (box.first() != shift || box.last() != shift) {
    uncut_.assign(triangles.begin(), triangles.end());
    triangles.clear();
    for (const Triangle& triangle : uncut_) wrapTriangle(triangle, repeats);
    dropUnusedPoints();
  }
  for (PatchPoint& point : points) point.uv = glm::clamp(point.uv, 0.F, 1.F);
}

void Patch::wrapTriangle(const Triangle& triangle, bool repeats) {
  UvBox box;
  for (const std::uint32_t i : triangle) box.add(points[i].uv);
  // A clamped picture has three parts each way: before it, itself and after it.
  const glm::vec2 first = repeats ? box.first() : glm::clamp(box.first(), -1.F, 1.F);
  glm::vec2 last = repeats ? box.last() : glm::clamp(box.last(), -1.F, 1.F);
  if (first == last && (!repeats || first == glm::vec2(0))) return triangles.push_back(triangle);

  Polygon whole = polygonOf(triangle);
  const glm::vec2 squeeze = glm::min(kMostRepeats / (last - first + 1.F), 1.F);
  last = glm::min(last, first + kMostRepeats - 1.F);
  for (int i = 0; i < whole.count; ++i) whole.corners[i].uv = first + (whole.corners[i].uv - first) * squeeze;
  const auto partOf = [&](const Polygon& polygon, int axis, float part) {
    return polygon.where([&](const PatchPoint& point) { return part == first[axis] ? 1 : point.uv[axis] - part; })
        .where([&](const PatchPoint& point) { return part == last[axis] ? 1 : part + 1 - point.uv[axis]; });
  };
  for (auto u = static_cast<int>(first.x); u <= static_cast<int>(last.x); ++u) {
    const Polygon column = partOf(whole, 0, static_cast<float>(u));
    for (auto v = static_cast<int>(first.y); v <= static_cast<int>(last.y); ++v) {
      Polygon piece = partOf(column, 1, static_cast<float>(v));
      for (int i = 0; repeats && i < piece.count; ++i) piece.corners[i].uv -= glm::vec2(u, v);
      add(piece);
    }
  }
}

void Patch::dropUnusedPoints() {
  newIndices_.assign(points.size(), 0);
  for (const Triangle& triangle : triangles) {
    for (const std::uint32_t i : triangle) newIndices_[i] = 1;
  }
  std::uint32_t kept = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (std::exchange(newIndices_[i], kept) != 0) points[kept++] = points[i];
  }
  points.resize(kept);
  for (Triangle& triangle : triangles) {
    for (std::uint32_t& i : triangle) i = newIndices_[i];
  }
}

}  // namespace motes::render
