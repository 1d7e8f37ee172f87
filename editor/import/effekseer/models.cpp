#include "import/effekseer/models.h"

#include <algorithm>

#include "import/effekseer/bytes.h"
#include "import/effekseer/values.h"

namespace motes::foreign::effekseer {
namespace {

constexpr std::size_t kMostVertices = 1'000'000;

Vector readVector(ByteReader& reader) {
  return {reader.read<float>(), reader.read<float>(), reader.read<float>()};  // Braces read in order.
}

std::string withExtension(const std::string& path, std::string_view extension) {
  const std::size_t dot = path.rfind('.');
  const bool hasOne = dot != std::string::npos && path.find_first_of("/\\", dot) == std::string::npos;
  return path.substr(0, hasOne ? dot : path.size()).append(extension);
}

std::string readBeside(const Node& node, const std::string& path) {
  SourceFiles& files = node.source.conversion.files;
  return files.read(files.findRelative(path, files.source()));
}

/// Towards the side from which it is clockwise, and as long as twice its area.
Vector frontOf(const Model& model, const std::array<std::uint32_t, 3>& triangle) {
  const Vector first = model.vertices[triangle[0]].position;
  return cross(model.vertices[triangle[2]].position - first, model.vertices[triangle[1]].position - first);
}

/// Motes tells a triangle's front by its normals, and Effekseer by its winding.
void turnNormalsTo(Sides sides, Model& model) {
  if (sides == Sides::Both) return;
  Model wound = model;
  if (sides == Sides::Back) {
    for (auto& triangle : wound.triangles) std::swap(triangle[1], triangle[2]);
    model.triangles = wound.triangles;
  }
  computeNormals(wound);
  for (std::size_t i = 0; i < model.vertices.size(); ++i) {
    if (dot(model.vertices[i].normal, wound.vertices[i].normal) < 0) model.vertices[i].normal *= -1;
  }
}

/// A vertex in the middle of each triangle. They are joined only so that the result is a mesh.
Model centresOf(const Model& model) {
  Model centres;
  const auto count = static_cast<std::uint32_t>(model.triangles.size());
  for (std::uint32_t i = 0; i < count; ++i) {
    Model::Vertex& centre = centres.vertices.emplace_back();
    for (const std::uint32_t corner : model.triangles[i]) {
      centre.position += model.vertices[corner].position / 3.0;
      centre.normal += model.vertices[corner].normal;
    }
    centres.triangles.push_back({i, (i + 1) % count, (i + 2) % count});
  }
  return centres;
}

/// `use` tells the results of different edits apart.
std::optional<std::string> addModel(const Node& node, Element setting, const std::string& use,
                                    const std::function<void(Model&)>& edit) {
  const int kind = setting["ModelReference"].whole(), index = setting["Reference"].whole(-1);
  const std::vector<Element> generated = node.source.project["ProceduralModel/ProceduralModels"].children();
  const std::string path = setting["Model"].text();
  if (kind == 2) node.draft.lose("a model that the game supplies");
  if (kind == 0 ? path.empty() : kind != 1 || index < 0 || index >= std::ssize(generated)) return std::nullopt;
  const auto [known, isNew] = node.source.meshes.try_emplace(use + ' ' + (kind == 0 ? path : std::to_string(index)));
  try {
    if (isNew) {
      Model model = kind == 0 ? readEfkmodel(readBeside(node, withExtension(path, ".efkmodel")))
                              : generateModel(node, generated[index]);
      if (model.triangles.empty()) throw ImportError("it has no triangles");
      if (model.frames > 1) node.draft.lose("the animation of the model " + inQuotes(fileNameOf(path)));
      edit(model);
      known->second = {
          node.source.conversion.addAsset(kind == 0 ? path : generated[index]["Name"].text(), ".glb", encodeGlb(model)),
          model.vertices.size()};
    }
  } catch (const ImportError& error) {
    node.draft.lose("the model " + inQuotes(path) + ": " + error.what());
  }
  return known->second.asset.empty() ? std::nullopt : std::optional(known->second.asset);
}

struct Nurbs {
  std::vector<glm::dvec4> points;  ///< With their weights.
  std::vector<double> knots;
  std::size_t degree = 0;

  /// By de Boor's algorithm, at a share of the last knot.
  [[nodiscard]] Vector at(double share) const {
    const double t = std::clamp(share * knots.back(), knots[degree], knots[points.size()]);
    std::size_t span = degree;
    while (span + 1 < points.size() && knots[span + 1] <= t) ++span;
    std::vector<glm::dvec4> blend;
    for (std::size_t i = span - degree; i <= span; ++i)
      blend.emplace_back(Vector(points[i]) * points[i].w, points[i].w);
    for (std::size_t round = 1; round <= degree; ++round) {
      for (std::size_t i = degree; i >= round; --i) {
        const double from = knots[span - degree + i], width = knots[span + 1 + i - round] - from;
        blend[i] = mix(blend[i - 1], blend[i], width > 0 ? (t - from) / width : 0);
      }
    }
    return blend[degree].w > 0 ? Vector(blend[degree]) / blend[degree].w : Vector(0);
  }
};

Nurbs readEfkcurve(std::string_view bytes) {
  constexpr std::size_t kMostDegree = 16;
  ByteReader reader(bytes);
  reader.read<std::int32_t>();
  Nurbs curve;
  curve.points.resize(reader.count(4 * sizeof(double)));
  for (glm::dvec4& point : curve.points) {
    for (int i = 0; i < 4; ++i) point[i] = std::clamp(reader.read<double>(), -1e9, 1e9);
  }
  curve.knots.resize(reader.count(sizeof(double)));
  for (double& knot : curve.knots) knot = std::clamp(reader.read<double>(), -1e9, 1e9);
  curve.degree = reader.read<std::uint32_t>();
  if (curve.degree > kMostDegree || curve.degree >= curve.points.size() ||
      curve.knots.size() <= curve.points.size() + curve.degree || !std::ranges::is_sorted(curve.knots))
    throw ImportError("its knots don't fit its points");
  return curve;
}

}  // namespace

Model readEfkmodel(std::string_view bytes) {
  ByteReader reader(bytes);
  const auto version = reader.read<std::int32_t>();
  if (version < 0 || version > 6) throw ImportError("it is no .efkmodel, or is of a later version");
  if (version == 2 || version >= 5) reader.take(sizeof(float));
  reader.read<std::int32_t>();
  Model model;
  if (version >= 5) model.frames = reader.read<std::int32_t>();
  const std::size_t count = reader.count(14 * sizeof(float));
  if (count > kMostVertices) throw ImportError("it has more than the limit of 1,000,000 vertices");
  model.vertices.resize(count);
  for (Model::Vertex& vertex : model.vertices) {
    vertex.position = readVector(reader);
    // Converters leave NaN in the normals and tangents of triangles with no area.
    const std::string_view normal = reader.take(9 * sizeof(float));
    for (int i = 0; i < 3; ++i) vertex.normal[i] = qFromLittleEndian<float>(normal.data() + i * sizeof(float));
    vertex.uv = {reader.read<float>(), reader.read<float>()};
    if (version >= 6) reader.take(2 * sizeof(float));
    for (double& part : vertex.color) part = version > 0 ? reader.read<std::uint8_t>() / 255.0 : 1;
  }
  model.triangles.resize(reader.count(3 * sizeof(std::uint32_t)));
  for (auto& triangle : model.triangles) {
    for (std::uint32_t& corner : triangle) corner = reader.read<std::uint32_t>();
    if (std::ranges::max(triangle) >= count) throw ImportError("a triangle names a vertex that it doesn't have");
  }
  return model;
}

void computeNormals(Model& model) {
  for (Model::Vertex& vertex : model.vertices) vertex.normal = Vector(0);
  for (const auto& triangle : model.triangles) {
    for (const std::uint32_t corner : triangle) model.vertices[corner].normal += frontOf(model, triangle);
  }
}

std::optional<std::string> meshOfModel(const Node& node, Element setting, Sides sides) {
  return addModel(node, setting, std::to_string(static_cast<int>(sides)),
                  [&](Model& model) { turnNormalsTo(sides, model); });
}

std::optional<Block> shapeOfModel(const Node& node, Element setting) {
  const int type = setting["Type"].whole();
  const bool takesFaces = type >= 3;
  const std::optional<std::string> mesh =
      addModel(node, setting, takesFaces ? "centres" : "surface", [&](Model& model) {
        if (takesFaces) model = centresOf(model);
      });
  if (!mesh) return std::nullopt;
  Block shape = blockOf("mesh", {{"mesh", *mesh}, {"from", type == 0 ? "surface" : "vertices"}});
  if (type == 1 || type == 3) {
    const auto known = std::ranges::find(node.source.meshes, *mesh, [](const auto& each) { return each.second.asset; });
    shape.set(Setting("order", "even"));
    shape.set(Setting("count", known->second.vertices));
  }
  return shape;
}

Term readNurbsPath(const Node& node, Element setting) {
  constexpr int kSamples = 48;
  const std::string path = setting["FilePath"].text();
  if (path.empty()) return Vector(0);
  try {
    const Nurbs nurbs = readEfkcurve(readBeside(node, withExtension(path, ".efkcurve")));
    const double scale = setting["Scale"].number(1), speed = setting["MoveSpeed"].number(1);
    // Effekseer paces it by the length of its control polygon.
    double length = 0;
    for (std::size_t i = 1; i < nurbs.points.size(); ++i)
      length += distance(Vector(nurbs.points[i - 1]), Vector(nurbs.points[i]));
    const double frames = length * std::abs(scale) / speed;
    if (!(frames > 0.1 && frames < 1e9)) return nurbs.at(0) * scale;
    FCurve curve{{3, Channel{.points{},
                             .after = setting["LoopType"].whole() == 0 ? Channel::Edge::Repeat : Channel::Edge::Hold}}};
    for (int i = 0; i <= kSamples; ++i) {
      const Vector point = nurbs.at(1.0 * i / kSamples) * scale;
      for (int axis = 0; axis < 3; ++axis) curve.channels[axis].points.emplace_back(frames * i / kSamples, point[axis]);
    }
    return curve.curve(node, node.timeline);
  } catch (const ImportError& error) {
    node.draft.lose("the path " + inQuotes(path) + ": " + error.what());
    return Vector(0);
  }
}

}  // namespace motes::foreign::effekseer
