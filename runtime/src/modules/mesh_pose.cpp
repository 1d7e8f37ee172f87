#include "modules/mesh_pose.h"

#include "assets/animated_mesh.h"
#include "compile/values.h"
#include "modules/shape_sampling.h"

namespace motes {
namespace {

Table tableOf(const std::vector<float>& entries) { return std::make_shared<std::vector<float>>(entries); }

AnimationTables::Vertices vertexTables(const AnimatedMesh::Vertices& vertices) {
  return {tablesOf(vertices.positions), tablesOf(vertices.normals)};
}

/// Where a frame begins in a table that has as many entries for each.
Expr startOf(const Expr& frame, const Table& table, const Table& times) {
  const std::size_t each = table->size() / times->size();
  return frame * static_cast<float>(each);
}

}  // namespace

std::vector<Table> tablesOf(std::span<const Vec3> vectors) {
  std::vector<Table> tables;
  for (float Vec3::* part : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    auto entries = std::make_shared<std::vector<float>>(vectors.size());
    std::ranges::transform(vectors, entries->begin(), part);
    tables.emplace_back(std::move(entries));
  }
  return tables;
}

AnimationTables::AnimationTables(const AnimatedMesh& mesh)
    : bound(vertexTables(mesh.bound)),
      firstWeights(tableOf(mesh.firstWeights)),
      times(tableOf(mesh.times)),
      weights(tableOf(mesh.weights)) {
  for (const AnimatedMesh::Influence& each : mesh.influences)
    influences.push_back({tableOf(each.joints), tableOf(each.weights)});
  for (const AnimatedMesh::Vertices& each : mesh.morphs) morphs.push_back(vertexTables(each));
  std::vector<Vec3> column(mesh.joints.size());
  for (std::size_t i = 0; i < joints.size(); ++i) {
    std::ranges::transform(mesh.joints, column.begin(), [i](const assets::gltf::Affine& joint) {
      return std::array{joint.axes.x, joint.axes.y, joint.axes.z, joint.origin}[i];
    });
    joints[i] = tablesOf(column);
  }
}

MeshPose::MeshPose(ParticleBuilder& builder, const BlockView& block, const AnimationTables& tables)
    : builder_(builder), tables_(tables) {
  Graph& graph = builder.graph();
  const float duration = tables.times->back(), speed = block.real("animationSpeed");
  if (duration == 0) return;
  const Expr played = *builder.variable("time") * speed;
  const Expr time = block.flag("loop") ? mod(played, duration) : played;
  frame_ = search(graph, tables.times, time);
  nextFrame_ = min(frame_ + 1, static_cast<float>(tables.times->size() - 1));
  const Expr start = graph.lookUp(tables.times, frame_), seconds = graph.lookUp(tables.times, nextFrame_) - start;
  const Expr pace = select(seconds > 0, 1 / seconds, 0);
  share_ = clamp((time - start) * pace, 0, 1);
  framesPerSecond_ = pace * speed;
}

std::pair<Expr, Expr> MeshPose::inFrame(const Expr& vertex, const Expr& frame) const {
  Graph& graph = builder_.graph();
  Expr position = lookUp(builder_, tables_.bound.positions, vertex),
       normal = lookUp(builder_, tables_.bound.normals, vertex);
  for (std::size_t i = 0; i < tables_.morphs.size(); ++i) {
    const Expr first = startOf(frame, tables_.weights, tables_.times) + graph.lookUp(tables_.firstWeights, vertex);
    const Expr weight = graph.lookUp(tables_.weights, first + static_cast<float>(i));
    position = position + lookUp(builder_, tables_.morphs[i].positions, vertex) * weight;
    normal = normal + lookUp(builder_, tables_.morphs[i].normals, vertex) * weight;
  }
  std::array<Expr, 4> blend;
  for (const AnimationTables::Influence& influence : tables_.influences) {
    const Expr joint = startOf(frame, tables_.joints[0][0], tables_.times) + graph.lookUp(influence.joints, vertex);
    const Expr weight = graph.lookUp(influence.weights, vertex);
    for (std::size_t i = 0; i < blend.size(); ++i)
      blend[i] = blend[i] + lookUp(builder_, tables_.joints[i], joint) * weight;
  }
  const auto& [x, y, z, origin] = blend;
  const Basis forNormals{cross(y, z), cross(z, x), cross(x, y)};
  return {Basis{x, y, z}(position) + origin, normalize(forNormals(normal) * sign(dot(forNormals.z, z)))};
}

PosedVertex MeshPose::at(const Expr& vertex) const {
  const auto [before, normal] = inFrame(vertex, frame_);
  const Expr travel = inFrame(vertex, nextFrame_).first - before;
  return {before + travel * share_, normal, travel * framesPerSecond_};
}

}  // namespace motes
