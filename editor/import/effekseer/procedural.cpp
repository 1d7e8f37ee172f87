// Effekseer's procedural models: a profile turned about an axis, as a surface or as ribbons wound round it.
#include <algorithm>
#include <numbers>

#include "import/effekseer/colors.h"
#include "import/effekseer/models.h"

namespace motes::foreign::effekseer {
namespace {

using Point = glm::dvec2;

constexpr double kTurn = 2 * std::numbers::pi;
constexpr int kMostDivisions = 256;

Point pointIn(Element setting, Point byDefault) { return setting.vector(Vector(byDefault, 0)); }

/// A natural spline through four points, paced by the distances between them.
Point splineAt(const std::array<Point, 4>& points, double share) {
  std::array<double, 3> lengths{};
  for (std::size_t i = 0; i < 3; ++i) lengths[i] = distance(points[i], points[i + 1]);
  double along = share * (lengths[0] + lengths[1] + lengths[2]);
  std::size_t piece = 0;
  for (; piece < 2 && along > lengths[piece]; ++piece) along -= lengths[piece];
  const double t = lengths[piece] > 0 ? along / lengths[piece] : 0, s = 1 - t;
  const Point first = points[0] - 2.0 * points[1] + points[2], second = points[1] - 2.0 * points[2] + points[3];
  const std::array<Point, 4> bends{Point(0), (4.0 * first - second) / 15.0, (4.0 * second - first) / 15.0, Point(0)};
  return points[piece] * s + points[piece + 1] * t + bends[piece] * (s * s * s - s) +
         bends[piece + 1] * (t * t * t - t);
}

/// The radius and the height, from the bottom at 0 to the top at 1.
std::function<Point(double)> profileOf(Element shape) {
  const double radius = shape["Radius"].number(1), depth = shape["Depth"].number(1);
  const auto straight = [](Point from, Point to) { return [=](double share) { return mix(from, to, share); }; };
  switch (shape["PrimitiveType"].whole()) {
    case 1: return straight({0, 0}, {radius, depth});
    case 2: return straight({radius, 0}, {shape["Radius2"].number(1), depth});
    case 3: {
      const std::array points{pointIn(shape["Point1"], {1, 0}), pointIn(shape["Point2"], {1, 0.5}),
                              pointIn(shape["Point3"], {1, 1}), pointIn(shape["Point4"], {1, 2})};
      return [=](double share) { return splineAt(points, share); };
    }
    default: {
      const auto angleAt = [&](double height) {
        return radius == 0 ? 0 : std::asin(std::clamp(height / radius, -1.0, 1.0));
      };
      return [radius, from = angleAt(shape["DepthMin"].number(-1)),
              to = angleAt(shape["DepthMax"].number(1))](double share) {
        return Point(std::cos(std::lerp(from, to, share)), std::sin(std::lerp(from, to, share))) * radius;
      };
    }
  }
}

/// `place` takes u and v from 0 to 1.
void addGrid(Model& model, int columns, int rows, const std::function<Vector(double, double)>& place) {
  const auto first = static_cast<std::uint32_t>(model.vertices.size()), width = static_cast<std::uint32_t>(columns);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const double u = column / (columns - 1.0), v = row / (rows - 1.0);
      model.vertices.push_back({.position = place(u, v), .uv = {u, 1 - v}});
      if (row == 0 || column == 0) continue;
      const std::uint32_t here = first + static_cast<std::uint32_t>(row * columns + column), before = here - width - 1;
      model.triangles.insert(model.triangles.end(), {{before, here, before + 1}, {before, here - 1, here}});
    }
  }
}

using Surface = std::function<Vector(double angle, double share)>;

void addRibbons(const Node& node, Model& model, Element ribbon, const Surface& surface) {
  constexpr double kNudge = 1e-4;
  const int count = std::clamp(ribbon["Count"].whole(2), 1, kMostDivisions),
            rows = std::clamp(ribbon["Vertices"].whole(10), 2, kMostDivisions);
  const double winding = ribbon["Rotate"].number(1) * kTurn;
  const Point widths = pointIn(ribbon["RibbonScales"], {0.2, 0.2}),
              twists = radians(pointIn(ribbon["RibbonAngles"], {0, 0}));
  if (pointIn(ribbon["RibbonNoises"], {0, 0}) != Point(0))
    node.draft.lose("the random spacing of a procedural model's ribbons");
  const int sheets = ribbon["CrossSection"].whole() == 1 ? 2 : 1;
  for (int i = 0; i < count * sheets; ++i) {
    const int strand = i / sheets;
    addGrid(model, 3, rows, [&](double u, double v) {
      const double share = v * (rows - 1) / rows, angle = kTurn * strand / count + winding * share;
      const Vector here = surface(angle, share),
                   ahead = unitOr(surface(angle + winding * kNudge, share + kNudge) - here, kAxisY);
      const Vector out = unitOr(
          cross(surface(angle + kNudge, share) - here, surface(angle, share + kNudge) - here) / (kNudge * kNudge),
          kAxisZ);
      const double twist = std::lerp(twists.x, twists.y, v) - (i % sheets) * kTurn / 4;
      const Vector across = unitOr(cross(out, ahead), kAxisX) * std::cos(twist) + out * std::sin(twist);
      return here + across * ((0.5 - u) * std::lerp(widths.x, widths.y, v));
    });
  }
}

Vector bent(Vector point, Element noise) {
  const auto wave = [&](const std::string& kind) {
    const std::string name = kind + "Noise";
    return sin(noise[name + "Frequency"].vector(kOnes) * point.y + noise[name + "Offset"].vector()) *
           noise[name + "Power"].vector();
  };
  const Vector tilt = wave("Tilt"), x{std::cos(tilt.x), std::sin(tilt.x), 0};
  const Vector z = unitOr(cross(x, cross(Vector{0, std::sin(tilt.y), std::cos(tilt.y)}, x)), kAxisZ);
  point = Vector{0, point.y, 0} + x * point.x + z * point.z;
  return point + wave("Wave");
}

/// Nine colours: the middle one fills an area, and fades to those of the edges.
Rgba colorAt(Point uv, Element colors) {
  const Point centre = pointIn(colors["ColorCenterPosition"], {0.5, 0.5}),
              half = pointIn(colors["ColorCenterArea"], {0, 0}) / 2.0;
  const Point way = clamp((abs(uv - centre) - half) / max(centre - half, 1e-6), 0.0, 1.0);
  const auto column = [&](const std::string& side) {
    return mixed(readRgba(colors["ColorMiddle" + side]),
                 readRgba(colors[(uv.y < centre.y ? "ColorUpper" : "ColorLower") + side]), way.y);
  };
  return mixed(column("Center"), column(uv.x < centre.x ? "Left" : "Right"), way.x);
}

}  // namespace

Model generateModel(const Node& node, Element settings) {
  const Surface surface = [profile = profileOf(settings["Shape"])](double angle, double share) {
    const Point point = profile(share);
    return Vector{point.x * std::sin(angle), point.y, point.x * std::cos(angle)};
  };
  Model model;
  if (settings["Type"].whole() == 1) {
    addRibbons(node, model, settings["Ribbon"], surface);
  } else {
    const Point arc = radians(pointIn(settings["Mesh/AngleBeginEnd"], {0, 360}));
    const glm::ivec2 divisions(clamp(pointIn(settings["Mesh/Divisions"], {10, 10}), 2.0, 1.0 * kMostDivisions));
    const double winding = settings["Mesh/Rotate"].number() * kTurn;
    addGrid(model, divisions.x, divisions.y,
            [&](double u, double v) { return surface(std::lerp(arc.x, arc.y, u) + winding * v, v); });
  }
  if (settings["ShapeNoise/CurlNoisePower"].vector() != Vector(0) ||
      settings["VertexColorNoise/NoisePower"].vector() != Vector(0))
    node.draft.lose("the curl noise of a procedural model");

  const int axis = std::clamp(settings["Shape/AxisType"].whole(1), 0, 2);
  const Point corner = pointIn(settings["UV/UVPosition"], {0, 0}), size = pointIn(settings["UV/UVSize"], {1, 1});
  for (Model::Vertex& vertex : model.vertices) {
    vertex.position = bent(vertex.position, settings["ShapeNoise"]);
    std::swap(vertex.position[axis], vertex.position[1]);
    vertex.color = colorAt(vertex.uv, settings["VertexColor"]);
    vertex.uv = corner + vertex.uv * size;
  }
  if (axis != 1) {
    for (auto& triangle : model.triangles) std::swap(triangle[0], triangle[2]);
  }
  computeNormals(model);
  return model;
}

}  // namespace motes::foreign::effekseer
