#include "modules/spline.h"

#include <algorithm>
#include <cmath>

#include "modules/shape_sampling.h"

namespace motes {
namespace {

constexpr std::size_t kSamplesForASegment = 64;
constexpr std::size_t kMostSamples = 65536;

Coordinates between(const Coordinates& a, const Coordinates& b, double t) {
  return {a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t};
}

double distanceBetween(const Coordinates& a, const Coordinates& b) {
  const Coordinates d = {b[0] - a[0], b[1] - a[1], b[2] - a[2]};
  return std::sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
}

/// Between p[1] and p[2]. Knots spaced by the root of the distance keep it free of loops and cusps.
Coordinates catmullRom(const std::array<Coordinates, 4>& p, double share) {
  std::array<double, 4> knots{};
  for (std::size_t i = 1; i < 4; ++i)
    knots[i] = knots[i - 1] + std::max(std::sqrt(distanceBetween(p[i - 1], p[i])), 1e-6);
  const double t = knots[1] + (knots[2] - knots[1]) * share;
  const auto blend = [&](const Coordinates& a, const Coordinates& b, std::size_t from, std::size_t to) {
    return between(a, b, (t - knots[from]) / (knots[to] - knots[from]));
  };
  const Coordinates middle = blend(p[1], p[2], 1, 2);
  return blend(blend(blend(p[0], p[1], 0, 1), middle, 0, 2), blend(middle, blend(p[2], p[3], 2, 3), 1, 3), 1, 2);
}

std::vector<Coordinates> polyline(std::span<const Coordinates> points, bool closed) {
  const auto count = static_cast<std::ptrdiff_t>(points.size());
  const auto point = [&](std::ptrdiff_t i) {
    if (closed) return points[(i + count) % count];
    // An open path carries straight on past its ends.
    if (i < 0) return between(points[1], points[0], 2);
    return i < count ? points[i] : between(points[count - 2], points[count - 1], 2);
  };
  const std::ptrdiff_t segments = closed ? count : count - 1;
  const std::size_t samples = std::clamp<std::size_t>(kMostSamples / points.size(), 1, kSamplesForASegment);
  std::vector<Coordinates> line = {points[0]};
  for (std::ptrdiff_t i = 0; i < segments; ++i) {
    const std::array<Coordinates, 4> around = {point(i - 1), point(i), point(i + 1), point(i + 2)};
    for (std::size_t k = 1; k < samples; ++k)
      line.push_back(catmullRom(around, static_cast<double>(k) / static_cast<double>(samples)));
    line.push_back(around[2]);
  }
  return line;
}

std::vector<Table> evenlySpaced(const std::vector<Coordinates>& line) {
  std::vector<double> reached(line.size());
  for (std::size_t i = 1; i < line.size(); ++i) reached[i] = reached[i - 1] + distanceBetween(line[i - 1], line[i]);
  std::vector<Coordinates> even(line.size(), line.back());
  std::size_t from = 0;
  for (std::size_t i = 0; i + 1 < line.size(); ++i) {
    const double wanted = reached.back() * static_cast<double>(i) / static_cast<double>(line.size() - 1);
    while (from + 2 < line.size() && reached[from + 1] <= wanted) ++from;
    const double span = reached[from + 1] - reached[from];
    even[i] = between(line[from], line[from + 1], span > 0 ? (wanted - reached[from]) / span : 0);
  }
  std::vector<Table> tables = tablesOf(even);
  tables.push_back(std::make_shared<std::vector<float>>(1, static_cast<float>(reached.back())));
  return tables;
}

}  // namespace

std::vector<PropertyDecl> Spline::properties() {
  return {declare::points("points", {{0, 0, 0}, {1, 1, 0}, {0, 2, 0}}, "What the path goes through.")
              .limits(2, 1e6)
              .required(),
          declare::flag("closed", false, "Joins the last point to the first.")};
}

Spline::Spline(ParticleBuilder& builder, const BlockView& block)
    : builder_(builder),
      closed_(block.flag("closed")),
      tables_(cachedTables(builder.emitter().effect, block.pointer(),
                           [&] { return evenlySpaced(polyline(block.points("points"), closed_)); })) {}

Spline::Stretch Spline::stretchAt(const Expr& share) const {
  const auto stretches = static_cast<float>(tables_[0]->size() - 1);
  const Expr along = (closed_ ? fract(share) : clamp(share, 0, 1)) * stretches;
  const Expr first = min(floor(along), stretches - 1);
  return {lookUp(builder_, tables_.first(3), first), lookUp(builder_, tables_.first(3), first + 1), along - first};
}

Expr Spline::at(const Expr& share) const {
  const Stretch stretch = stretchAt(share);
  return mix(stretch.from, stretch.to, stretch.fraction);
}

Expr Spline::headingAt(const Expr& share) const {
  const Stretch stretch = stretchAt(share);
  return directionOr(stretch.to - stretch.from, vec({0, 1, 0}));
}

}  // namespace motes
