#include "sim/field_sweep.h"

#include <limits>
#include <optional>

namespace motes {
namespace {

using Triple = std::array<double, 3>;
constexpr double kEndless = std::numeric_limits<double>::infinity();

/// A ray in grid coordinates, and the part of it that is within the field.
struct GridRay {
  Triple from, path;
  double entry = 0, exit = 1;
  Vec3 wall{};  ///< The normal of the side that it enters by, in the grid. Zero if it starts within.

  [[nodiscard]] Triple at(double fraction) const {
    return {from[0] + path[0] * fraction, from[1] + path[1] * fraction, from[2] + path[2] * fraction};
  }
};

std::optional<GridRay> clipped(const SampledField& field, const Segment& ray, double margin) {
  const Vec3 from = field.toGrid(ray.from - field.origin), path = field.toGrid(ray.to - ray.from);
  if (!isFinite(from) || !isFinite(path)) return std::nullopt;
  GridRay inGrid{{from.x, from.y, from.z}, {path.x, path.y, path.z}};
  constexpr std::array<Vec3, 3> kAxes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (field.size[axis] == 1) continue;
    const double low = -margin - inGrid.from[axis], high = field.size[axis] - 1 + margin - inGrid.from[axis];
    const double pace = inGrid.path[axis];
    if (pace == 0) {
      if (low > 0 || high < 0) return std::nullopt;
      continue;
    }
    inGrid.exit = std::min(inGrid.exit, (pace > 0 ? high : low) / pace);
    if (const double entry = (pace > 0 ? low : high) / pace; entry > inGrid.entry) {
      inGrid.entry = entry;
      inGrid.wall = kAxes[axis] * (pace > 0 ? -1.F : 1.F);
    }
  }
  return inGrid.entry <= inGrid.exit ? std::optional(inGrid) : std::nullopt;
}

/// The first sample of the cell that holds a coordinate, or of the nearest one.
std::size_t cellOf(double coordinate, int samples) {
  return static_cast<std::size_t>(std::clamp<double>(coordinate, 0, samples - 2));
}

RayHit hitAt(const SampledField& field, double fraction, Vec3 slope) {
  return {static_cast<float>(fraction), normalize(field.toGrid.transposed(slope))};
}

/// For a ray that is in the solid where it enters the field. `depth` is measured by `slope`.
RayHit hitOnEntry(const SampledField& field, const GridRay& ray, double depth, Vec3 slope) {
  if (ray.entry > 0) return hitAt(field, ray.entry, ray.wall);
  return hitAt(field, -depth / length(field.toGrid.transposed(slope)), slope);
}

/// The plane of one of a cell's two triangles, which meet along the diagonal where x - z is whole.
struct Facet {
  Facet(const SampledField& field, const Triple& point)
      : x(cellOf(point[0], field.size[0])), z(cellOf(point[2], field.size[2])) {
    const auto columns = static_cast<std::size_t>(field.size[0]);
    const float *row = &field.values[z * columns + x], *nextRow = row + columns;
    const bool isAlongNearEdge = point[0] - static_cast<double>(x) > point[2] - static_cast<double>(z);
    height = row[0];
    slope = isAlongNearEdge ? Vec3{row[0] - row[1], 1, row[1] - nextRow[1]}
                            : Vec3{nextRow[0] - nextRow[1], 1, row[0] - nextRow[0]};
  }

  [[nodiscard]] double clearance(const Triple& point) const {
    return point[1] - height + slope.x * (point[0] - static_cast<double>(x)) +
           slope.z * (point[2] - static_cast<double>(z));
  }

  std::size_t x, z;
  float height;
  Vec3 slope;  ///< The gradient of the clearance.
};

/// Where a ray crosses one family of the triangles' edges, in turn.
class Crossings {
 public:
  Crossings(double start, double pace, double entry)
      : start_(start), pace_(pace), line_(std::floor(start + pace * entry) + (pace > 0 ? 1 : 0)) {}

  [[nodiscard]] double next() const { return pace_ == 0 ? kEndless : (line_ - start_) / pace_; }
  void passTo(double fraction) {
    if (next() <= fraction) line_ += pace_ > 0 ? 1 : -1;
  }

 private:
  double start_, pace_, line_;
};

/// Tests each triangle that the ray passes over, so that no ridge is too thin.
RayHit sweepHeights(const SampledField& field, const GridRay& ray, float radius) {
  std::array<Crossings, 3> edges = {{{ray.from[0], ray.path[0], ray.entry},
                                     {ray.from[2], ray.path[2], ray.entry},
                                     {ray.from[0] - ray.from[2], ray.path[0] - ray.path[2], ray.entry}}};
  double begin = ray.entry;
  for (int left = 2 * (field.size[0] + field.size[2]) + 4; left > 0; --left) {
    const double end = std::max(begin, std::min({edges[0].next(), edges[1].next(), edges[2].next(), ray.exit}));
    const Facet facet(field, ray.at((begin + end) / 2));
    const double lift = radius == 0 ? 0 : radius * length(field.toGrid.transposed(facet.slope));
    const double before = facet.clearance(ray.at(begin)) - lift, after = facet.clearance(ray.at(end)) - lift;
    if (before < 0 && begin == ray.entry) {
      // From deep down, the way along the normal would lead out of this triangle, and perhaps into the air.
      const bool isDeep = -before * (std::abs(facet.slope.x) + std::abs(facet.slope.z)) >
                          dot(facet.slope, facet.slope) * (0.25 + std::abs(lift));
      return hitOnEntry(field, ray, -before, isDeep ? Vec3{0, 1, 0} : facet.slope);
    }
    if (before < 0) return hitAt(field, begin, facet.slope);
    if (after < 0) return hitAt(field, begin + (end - begin) * before / (before - after), facet.slope);
    if (end >= ray.exit) break;
    for (Crossings& family : edges) family.passTo(end);
    begin = end;
  }
  return {};
}

struct Distance {
  double cells;
  Vec3 slope;
};

/// Blended between eight samples. Beyond the box, the way to the box is added.
Distance distanceAt(const SampledField& field, const Triple& point) {
  std::size_t first = 0, stride = 1;
  std::array<float, 3> share{}, beyond{};
  std::array<std::size_t, 3> strides{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t cell = cellOf(point[axis], field.size[axis]);
    const auto offset = static_cast<float>(point[axis] - static_cast<double>(cell));
    share[axis] = std::clamp(offset, 0.F, 1.F);
    beyond[axis] = offset - share[axis];
    first += cell * stride;
    strides[axis] = stride;
    stride *= static_cast<std::size_t>(field.size[axis]);
  }
  const auto mix = [](Distance a, Distance b, float by, Vec3 axis) {
    return Distance{a.cells + (b.cells - a.cells) * by,
                    a.slope + (b.slope - a.slope) * by + axis * static_cast<float>(b.cells - a.cells)};
  };
  const auto alongX = [&](std::size_t i) {
    return mix({field.values[i], {}}, {field.values[i + 1], {}}, share[0], {1, 0, 0});
  };
  const auto alongY = [&](std::size_t i) { return mix(alongX(i), alongX(i + strides[1]), share[1], {0, 1, 0}); };
  Distance found = mix(alongY(first), alongY(first + strides[2]), share[2], {0, 0, 1});
  found.cells += length(loadVector(beyond.data()));
  return found;
}

/// Marches along the ray, in strides that can't pass over a solid one cell thick, whatever the distances say.
RayHit sweepDistances(const SampledField& field, const GridRay& ray, double radius) {
  constexpr double kShortestStride = 0.25, kLongestStride = 1;
  constexpr double kSafeShare = 0.57;  // Between samples, a distance may change √3 times as fast as it should.
  constexpr int kRefinements = 4;
  const auto clearance = [&](double fraction) { return distanceAt(field, ray.at(fraction)).cells - radius; };
  const auto outward = [&](double fraction) {
    const Vec3 slope = normalize(distanceAt(field, ray.at(fraction)).slope);
    return slope == Vec3{} ? Vec3{0, 1, 0} : slope;
  };
  double outside = ray.entry, above = clearance(outside);
  if (above < 0) return hitOnEntry(field, ray, -above, outward(outside));
  const double cells = std::sqrt(ray.path[0] * ray.path[0] + ray.path[1] * ray.path[1] + ray.path[2] * ray.path[2]);
  while (outside < ray.exit && cells > 0) {
    double inside =
        std::min(outside + std::clamp(above * kSafeShare, kShortestStride, kLongestStride) / cells, ray.exit);
    if (inside == outside) break;  // The ray is too long for its digits.
    double below = clearance(inside);
    if (below >= 0) {
      outside = inside;
      above = below;
      continue;
    }
    double between = outside;
    for (int i = 0; i < kRefinements; ++i) {
      between = outside + (inside - outside) * above / (above - below);
      const double found = clearance(between);
      (found < 0 ? inside : outside) = between;
      (found < 0 ? below : above) = found;
    }
    return hitAt(field, between, outward(between));
  }
  return {};
}

}  // namespace

RayHit sweepField(const SampledField& field, const Segment& ray, float radius) {
  if (field.holdsHeights()) {
    const std::optional<GridRay> inGrid = clipped(field, ray, 0);
    return inGrid ? sweepHeights(field, *inGrid, radius) : RayHit{};
  }
  const Axes& axes = field.toGrid;
  const float cells = radius == 0 ? 0 : radius * (length(axes.x) + length(axes.y) + length(axes.z)) / 3;
  // A ball that is far larger than the field would take for ever to march past it.
  const float reach = std::min(cells, static_cast<float>(std::ranges::max(field.size)));
  const std::optional<GridRay> inGrid = std::isfinite(reach) ? clipped(field, ray, std::max(reach, 0.F)) : std::nullopt;
  return inGrid ? sweepDistances(field, *inGrid, reach) : RayHit{};
}

}  // namespace motes
