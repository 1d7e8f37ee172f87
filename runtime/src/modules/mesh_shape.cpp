#include "modules/mesh_shape.h"

#include <algorithm>
#include <cmath>

#include "assets/animated_mesh.h"
#include "assets/mesh_geometry.h"
#include "compile/values.h"
#include "model/json.h"
#include "model/suggest.h"
#include "modules/mesh_pose.h"

namespace motes {

/// One is shared by all of an effect's shapes that take the same mesh in the same way.
struct MeshShape {
  std::vector<Table> positions, normals, colors;  ///< Of the vertices, at rest.
  /// The vertices of each triangle or, for a shape of vertices, the first one at each position.
  std::vector<Table> corners;
  Table areaBefore;  ///< Each triangle, as a share of the whole.
  std::optional<AnimationTables> animation;
  std::vector<Diagnostic> errors;
};

namespace {

using namespace declare;

Coordinates pointOf(Vec3 v) { return {v.x, v.y, v.z}; }

double areaOf(const Coordinates& a, const Coordinates& b, const Coordinates& c) {
  const Coordinates u = {b[0] - a[0], b[1] - a[1], b[2] - a[2]}, v = {c[0] - a[0], c[1] - a[1], c[2] - a[2]};
  const Coordinates n = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
  return std::sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]) / 2;
}

/// A corner that several faces share is in the mesh several times, and must count once, with all their normals.
Table mergeCorners(const std::vector<Coordinates>& positions, std::vector<Coordinates>& normals) {
  std::map<Coordinates, std::size_t> seen;
  auto firsts = std::make_shared<std::vector<float>>();
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const auto [entry, isNew] = seen.try_emplace(positions[i], i);
    if (isNew) firsts->push_back(static_cast<float>(i));
    for (std::size_t axis = 0; axis < 3; ++axis)
      normals[entry->second][axis] = normals[i][axis] + (isNew ? 0 : normals[entry->second][axis]);
  }
  return firsts;
}

void addTriangles(const Mesh& mesh, const std::vector<Coordinates>& positions, MeshShape& shape) {
  std::vector<Coordinates> corners;
  std::vector<double> before = {0};
  for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
    const std::uint32_t a = mesh.indices[i], b = mesh.indices[i + 1], c = mesh.indices[i + 2];
    corners.push_back({static_cast<double>(a), static_cast<double>(b), static_cast<double>(c)});
    before.push_back(before.back() + areaOf(positions[a], positions[b], positions[c]));
  }
  std::vector<float> shares(corners.size());
  for (std::size_t i = 0; i < shares.size(); ++i)
    shares[i] = before.back() > 0 ? static_cast<float>(before[i] / before.back()) : 0;
  shape.corners = tablesOf(corners);
  shape.areaBefore = std::make_shared<std::vector<float>>(std::move(shares));
}

void addVertices(const Mesh& mesh, bool surface, MeshShape& shape) {
  std::vector<Coordinates> positions, normals, colors;
  for (const MeshVertex& vertex : mesh.vertices) {
    positions.push_back(pointOf(vertex.position));
    normals.push_back(pointOf(vertex.normal));
    colors.push_back({vertex.color.r, vertex.color.g, vertex.color.b});
  }
  if (surface) addTriangles(mesh, positions, shape);
  if (!surface) shape.corners = {mergeCorners(positions, normals)};
  shape.positions = tablesOf(positions);
  shape.normals = tablesOf(normals);
  shape.colors = tablesOf(colors);
}

std::optional<std::size_t> chooseAnimation(ParticleBuilder& builder, const BlockView& block,
                                           const MeshGeometry& geometry) {
  const std::vector<std::string>& names = geometry.animations;
  const std::string& wanted = block.text("animation");
  if (!block.flag("animate") || !geometry.errors.empty()) return std::nullopt;
  const auto found = wanted.empty() ? names.begin() : std::ranges::find(names, wanted);
  if (found != names.end()) return found - names.begin();
  if (!wanted.empty())
    builder.error(block.pointerTo("animation"),
                  "the mesh has no animation " + inQuotes(wanted) + suggestion(wanted, names));
  return std::nullopt;
}

const MeshShape& shapeOf(ParticleBuilder& builder, const BlockView& block) {
  EffectContext& effect = builder.emitter().effect;
  const std::string path = effect.assetPath(block.text("mesh"));
  const MeshGeometry& geometry = effect.mesh(path);
  const std::optional<std::size_t> animation = chooseAnimation(builder, block, geometry);
  std::shared_ptr<const MeshShape>& known =
      effect.shared.meshShapes[block.text("from") + (animation ? std::to_string(*animation) : "") + " of " + path];
  if (known) return *known;

  const auto shape = std::make_shared<MeshShape>();
  const Result<AnimatedMesh> animated =
      animation ? loadAnimatedMesh(path, effect.files, *animation) : Error{geometry.errors};
  shape->errors = animated.error().diagnostics;
  if (animated) shape->animation.emplace(*animated);
  addVertices(animated ? animated->rest : geometry.mesh, block.text("from") == "surface", *shape);
  return *(known = shape);
}

}  // namespace

std::vector<PropertyDecl> withMeshProperties(std::vector<PropertyDecl> own, bool useColors) {
  own.insert(
      own.end(),
      {choice("from", {"surface", "vertices"}, "Where particles are born."),
       number("scale", 1, "Multiplies the size of the file's mesh.").atLeast(0).slider(0, 10),
       flag("useColors", useColors, "Multiplies each particle's colour by that of the vertices."),
       flag("animate", true, "Plays the file's animation, if it has one, on the emitter's clock."),
       text(PropertyKind::Text, "animation", "", "Its name. Without one, the first.").when("animate", {"true"}),
       number("animationSpeed", 1, "How fast it plays.").fixed().limits(0, 1000).slider(0, 3).when("animate", {"true"}),
       flag("loop", true, "Starts it over at its end. Otherwise the last pose is held.").when("animate", {"true"})});
  return own;
}

ShapeSample sampleMesh(ParticleBuilder& builder, const BlockView& block) {
  const MeshShape& shape = shapeOf(builder, block);
  builder.emitter().effect.warnOfAsset(block.pointerTo("mesh"), shape.errors);
  const ShapeDraws draws(builder, block);
  const bool surface = shape.areaBefore != nullptr;
  const Expr corners = lookUp(builder, shape.corners,
                              surface ? search(builder.graph(), shape.areaBefore, draws(0))
                                      : draws(0) * static_cast<float>(shape.corners[0]->size()));
  const auto blended = [&](const std::function<Expr(int corner)>& of) {
    return surface ? mix(of(0), mix(of(1), of(2), draws(2)), sqrt(draws(1))) : of(0);
  };
  const auto atRest = [&](const std::vector<Table>& tables) {
    return blended([&](int corner) { return lookUp(builder, tables, corners[corner]); });
  };
  const Expr scale = builder.value(block, "scale"), up = vec({0, 1, 0});
  const Expr color = block.flag("useColors") ? vec({atRest(shape.colors), 1}) : 1;
  if (!shape.animation) return {atRest(shape.positions) * scale, directionOr(atRest(shape.normals), up), color};

  const MeshPose pose(builder, block, *shape.animation);
  const std::array<PosedVertex, 3> vertices = {pose.at(corners[0]), pose.at(corners[1]), pose.at(corners[2])};
  const auto posed = [&](Expr PosedVertex::* part) {
    return blended([&](int corner) { return vertices[corner].*part; });
  };
  const Expr position = posed(&PosedVertex::position), &first = vertices[0].position;
  // For a file that has no normals.
  const Expr outward = surface ? cross(vertices[1].position - first, vertices[2].position - first) : position;
  return {position * scale, directionOr(posed(&PosedVertex::normal), directionOr(outward, up)), color,
          posed(&PosedVertex::velocity) * scale};
}

}  // namespace motes
