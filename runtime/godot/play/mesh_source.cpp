#include "play/mesh_source.h"

#include <numeric>

namespace motes::godot {
namespace {

/// Godot's Mesh.ArrayType.
enum : std::uint8_t { kPositions = 0, kNormals = 1, kColors = 3, kBones = 10, kWeights = 11, kIndices = 12 };

template <class Item>
void append(std::vector<Item>& to, const std::vector<Item>& from) {
  to.insert(to.end(), from.begin(), from.end());
}

Variant boxOf(const Object& mesh) { return mesh ? mesh.call<Variant>("get_aabb"_n) : Variant(); }

}  // namespace

void MeshSource::readSurface(const Variant& arrays, const Variant& shapeArrays, bool areShapesRelative) {
  const std::vector<Vec3> positions = arrays[kPositions].unpacked<Vec3>();
  const std::size_t first = positions_.size(), count = positions.size();
  if (count == 0) return;
  append(positions_, positions);
  append(normals_, arrays[kNormals].unpacked<Vec3>());
  for (const SrgbColor& color : arrays[kColors].unpacked<SrgbColor>())
    colors_.push_back({color.r, color.g, color.b, color.a});
  colors_.resize(first + count);

  std::vector<std::int32_t> indices = arrays[kIndices].unpacked<std::int32_t>();
  if (indices.empty()) {
    indices.resize(count);
    std::iota(indices.begin(), indices.end(), 0);
  }
  // Godot's triangles run clockwise.
  for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
    for (const int corner : {0, 2, 1}) indices_.push_back(first + indices[i + corner]);
  }

  const std::vector<std::int32_t> bones = arrays[kBones].unpacked<std::int32_t>();
  const std::vector<float> weights = arrays[kWeights].unpacked<float>();
  const std::size_t each = std::min(bones.size(), weights.size()) / count;
  for (std::size_t vertex = 0; vertex < count; ++vertex) {
    for (std::size_t i = vertex * each; i < (vertex + 1) * each; ++i) {
      if (weights[i] > 0) influences_.push_back({static_cast<std::uint32_t>(bones[i]), weights[i]});
    }
    influenceEnds_.push_back(influences_.size());
  }

  const std::vector<Variant> shapes = shapeArrays.items();
  shapeOffsets_.resize(std::max(shapeOffsets_.size(), shapes.size()));
  for (std::vector<Vec3>& offsets : shapeOffsets_) offsets.resize(first + count);
  for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
    const std::vector<Vec3> moved = shapes[shape][kPositions].unpacked<Vec3>();
    for (std::size_t i = 0; i < std::min(count, moved.size()); ++i)
      shapeOffsets_[shape][first + i] = areShapesRelative ? moved[i] : moved[i] - positions[i];
  }
}

void MeshSource::read(const Object& mesh) {
  constexpr int kTriangles = 3, kRelative = 1;
  *this = {};
  mesh_ = mesh.id();
  box_ = boxOf(mesh);
  const bool isArrayMesh = mesh.is("ArrayMesh"_n);
  const bool isRelative = isArrayMesh && mesh.call<int>("get_blend_shape_mode"_n) == kRelative;
  for (int surface = 0; mesh && surface < mesh.call<int>("get_surface_count"_n); ++surface) {
    if (isArrayMesh && mesh.call<int>("surface_get_primitive_type"_n, surface) != kTriangles) continue;
    readSurface(mesh.call<Variant>("surface_get_arrays"_n, surface),
                isArrayMesh ? mesh.call<Variant>("surface_get_blend_shape_arrays"_n, surface) : Variant(), isRelative);
  }
  if (normals_.size() != positions_.size()) normals_.clear();
}

std::vector<Transform3D> MeshSource::poseOf(const Object& node) {
  std::vector<Transform3D> pose{node.call<Transform3D>("get_global_transform"_n)};
  const Object skeleton = findNode(node, node.call<NodePath>("get_skeleton_path"_n), "Skeleton3D"_n);
  if (influences_.empty() || !skeleton) return pose;
  Object skin = node.call<Object>("get_skin"_n);
  if (!skin && std::exchange(skeleton_, skeleton.id()) != skeleton.id())
    restSkin_ = skeleton.call<Object>("create_skin_from_rest_transforms"_n);
  if (!skin) skin = restSkin_;
  const int bones = skeleton.call<int>("get_bone_count"_n);
  for (int bind = 0, binds = skin.call<int>("get_bind_count"_n); bind < binds; ++bind) {
    const auto name = skin.call<std::string>("get_bind_name"_n, bind);
    const int bone = name.empty() ? skin.call<int>("get_bind_bone"_n, bind) : skeleton.call<int>("find_bone"_n, name);
    const bool isBound = bone >= 0 && bone < bones;
    pose.push_back(isBound ? pose[0] * skeleton.call<Transform3D>("get_bone_global_pose"_n, bone) *
                                 skin.call<Transform3D>("get_bind_pose"_n, bind)
                           : pose[0]);
  }
  return pose;
}

void MeshSource::deform() {
  posedPositions_ = positions_;
  posedNormals_ = normals_;
  for (std::size_t shape = 0; shape < shapeWeights_.size(); ++shape) {
    for (std::size_t i = 0; shapeWeights_[shape] != 0 && i < shapeOffsets_[shape].size(); ++i)
      posedPositions_[i] = posedPositions_[i] + shapeOffsets_[shape][i] * shapeWeights_[shape];
  }
  for (std::size_t i = 0; i < positions_.size(); ++i) {
    const std::size_t first = i == 0 ? 0 : influenceEnds_[i - 1];
    const bool isSkinned = pose_.size() > 1 && influenceEnds_[i] > first;
    Transform3D blend = isSkinned ? Transform3D{.rows = {{}, {}, {}}} : pose_[0];
    for (std::size_t next = first; isSkinned && next < influenceEnds_[i]; ++next) {
      const auto [bind, weight] = influences_[next];
      const auto& [rows, origin] = pose_[bind < pose_.size() - 1 ? bind + 1 : 0];
      blend = {{blend.rows.x + rows.x * weight, blend.rows.y + rows.y * weight, blend.rows.z + rows.z * weight},
               blend.origin + origin * weight};
    }
    posedPositions_[i] = blend(posedPositions_[i]);
    if (!normals_.empty()) posedNormals_[i] = normalize(blend.rows.transposed(normals_[i]));
  }
}

void MeshSource::supply(const Object& node, World& world, Handle instance, const std::string& name) {
  // Its box tells of an edit, such as a new radius.
  if (const auto mesh = node.call<Object>("get_mesh"_n); mesh.id() != mesh_ || boxOf(mesh) != box_) read(mesh);
  if (indices_.empty()) return;
  std::vector<float> weights;
  while (weights.size() < shapeOffsets_.size())
    weights.push_back(node.call<float>("get_blend_shape_value"_n, weights.size()));
  std::vector<Transform3D> pose = poseOf(node);
  const bool isNew = std::exchange(instance_, instance) != instance;
  const bool isStill =
      weights == shapeWeights_ && std::ranges::equal(std::as_bytes(std::span(pose)), std::as_bytes(std::span(pose_)));
  // A pose that has come to rest is given once more, which stills its velocities.
  if (std::exchange(isAtRest_, isStill) && isStill && !isNew) return;
  shapeWeights_ = std::move(weights);
  pose_ = std::move(pose);
  deform();
  SuppliedMesh supplied{.positions = posedPositions_, .normals = posedNormals_};
  if (isNew) {
    supplied.indices = std::span<const std::uint32_t>(indices_);
    supplied.colors = colors_;
  }
  world.setMesh(instance, name, supplied);
}

}  // namespace motes::godot
