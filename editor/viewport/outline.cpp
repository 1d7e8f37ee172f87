#include "viewport/outline.h"
#include "viewport/grid_space.h"

#include <algorithm>
#include <cmath>

namespace motes::editor {
namespace {

constexpr int kSegments = 64;

/// Two level rings and four lines between them: a cylinder, or a cone.
std::vector<Polyline> frustum(float bottomRadius, float bottom, float topRadius, float top) {
  std::vector<Polyline> lines{circleAbout(1, bottomRadius, {0, bottom, 0}), circleAbout(1, topRadius, {0, top, 0})};
  for (int i = 0; i < kSegments; i += kSegments / 4) lines.push_back({lines[0][i], lines[1][i]});
  return lines;
}

std::vector<Polyline> plane(const glm::vec3& normal) {
  std::vector<Polyline> lines{{{0, 0, 0}, {0, 0.5F, 0}}};
  for (const float at : {-2.0F, -1.0F, 0.0F, 1.0F, 2.0F}) {
    lines.push_back({{at, 0, -2}, {at, 0, 2}});
    lines.push_back({{-2, 0, at}, {2, 0, at}});
  }
  const glm::quat tilt(glm::vec3(0, 1, 0), normal);
  for (Polyline& line : lines) line = {tilt * line[0], tilt * line[1]};
  return lines;
}

/// The centripetal Catmull-Rom spline that the runtime's paths take.
Polyline smoothPath(const std::vector<Coordinates>& points, bool isClosed) {
  const int count = static_cast<int>(points.size());
  if (count < 2) return {};
  const auto given = [&](int i) { return toVector(points[(i + count) % count]); };
  const auto at = [&](int i) {
    if (isClosed || (i >= 0 && i < count)) return given(i);
    return i < 0 ? 2.0F * given(0) - given(1) : 2.0F * given(count - 1) - given(count - 2);
  };
  const int steps = std::clamp(1024 / count, 1, 16);
  Polyline path{at(0)};
  for (int i = 0; i < (isClosed ? count : count - 1); ++i) {
    const auto span = [&](int from) { return std::max(std::sqrt(glm::distance(at(from + 1), at(from))), 1e-4F); };
    const auto slope = [&](int k) {
      return (at(k) - at(k - 1)) / span(k - 1) + (at(k + 1) - at(k)) / span(k) -
             (at(k + 1) - at(k - 1)) / (span(k - 1) + span(k));
    };
    const glm::vec3 chord = at(i + 1) - at(i), out = slope(i) * span(i), in = slope(i + 1) * span(i);
    for (int step = 1; step <= steps; ++step) {
      const float t = static_cast<float>(step) / static_cast<float>(steps);
      path.push_back(hermite(at(i), chord, out, in, t));
    }
  }
  return path;
}

std::vector<Polyline> localOutline(const EffectDesc& effect, const Subject& subject) {
  const Block& block = subject.geometry;
  const auto parts = [&](const char* name) {
    return typicalValue(*subject.catalog, effect, block, subject.geometryFamily, name);
  };
  const auto number = [&](const char* name) {
    return static_cast<float>(parts(name).value_or(std::array<double, 4>{})[0]);
  };
  const float radius = number("radius");
  const float height = number("height") + number("length");

  const auto data = [&](const char* name) { return propertyOf(*subject.catalog, block, subject.geometryFamily, name); };
  const auto holds = [&](const char* name, const PropertyData& value) { return data(name) && *data(name) == value; };

  if (block.type == "plane") return plane(toVector(parts("normal").value_or(std::array<double, 4>{0, 1})));
  if (block.type == "line") return {{{-height / 2, 0, 0}, {height / 2, 0, 0}}};
  if (block.type == "image") return {{{-number("width") / 2, 0, 0}, {number("width") / 2, 0, 0}}};
  if (block.type == "circle") return {circleAbout(1, radius)};
  if (block.type == "ring") return {circleAbout(1, radius), circleAbout(1, number("innerRadius"))};
  if (block.type == "cylinder") return frustum(radius, -height / 2, radius, height / 2);
  if (block.type == "cone") {
    const float reach = height > 0 ? height : 1;
    return frustum(radius, 0, radius + reach * std::tan(glm::radians(std::min(number("angle"), 85.0F))), reach);
  }
  if (block.type == "torus") {
    const float tube = number("tubeRadius");
    return {circleAbout(1, radius + tube),        circleAbout(1, radius - tube),
            circleAbout(2, tube, {radius, 0, 0}), circleAbout(2, tube, {-radius, 0, 0}),
            circleAbout(0, tube, {0, 0, radius}), circleAbout(0, tube, {0, 0, -radius})};
  }
  if (const auto* points = std::get_if<std::vector<Coordinates>>(data("points"));
      points && data("closed") && !subject.points.empty()) {
    return {smoothPath(*points, holds("closed", true))};
  }
  if (const auto size = parts("size")) return boxOutline(toVector(*size) / -2.0F, toVector(*size) / 2.0F);
  std::vector<Polyline> lines;
  if (subject.turnsDirection) lines.push_back({{0, -1, 0}, {0, 1, 0}});
  if (holds("falloff", std::string("none"))) return lines;
  for (int axis = 0; axis < 3 && radius > 0; ++axis) {
    lines.push_back(circleAbout(axis, radius));
    if (block.type != "hemisphere") continue;
    for (glm::vec3& point : lines.back()) point.y = std::max(point.y, 0.0F);
  }
  return lines;
}

}  // namespace

Polyline circleAbout(int axis, float radius, const glm::vec3& centre) {
  Polyline circle(kSegments + 1, centre);
  for (int i = 0; i <= kSegments; ++i) {
    const float angle = glm::radians(360.0F * static_cast<float>(i) / kSegments);
    circle[i][(axis + 1) % 3] += radius * std::cos(angle);
    circle[i][(axis + 2) % 3] += radius * std::sin(angle);
  }
  return circle;
}

std::vector<Polyline> boxOutline(const glm::vec3& low, const glm::vec3& high) {
  const auto corner = [&](unsigned bits) {
    return glm::vec3((bits & 1U ? high : low).x, (bits & 2U ? high : low).y, (bits & 4U ? high : low).z);
  };
  std::vector<Polyline> lines;
  for (unsigned bits = 0; bits < 8; ++bits) {
    for (const unsigned axis : {1U, 2U, 4U}) {
      if (!(bits & axis)) lines.push_back({corner(bits), corner(bits | axis)});
    }
  }
  return lines;
}

std::vector<Polyline> outlineOf(const EffectDesc& effect, const Subject& subject) {
  if (const GridDesc* grid = findGrid(effect, subject.owner)) {
    const GridSpace space(*grid);
    return space.outlineOf(isRegion(subject.geometryFamily) ? boxOf(subject.geometry, subject.geometryFamily)
                                                            : space.whole());
  }
  std::vector<Polyline> lines = localOutline(effect, subject);
  for (Polyline& line : lines) {
    for (glm::vec3& point : line) point = subject.toWorld(point);
  }
  return lines;
}

}  // namespace motes::editor
