#include "assets/gltf/flatten.h"

#include <algorithm>
#include <memory>
#include <numeric>

#include "assets/gltf/accessor.h"
#include "assets/gltf/material.h"
#include "assets/gltf/scene.h"

namespace motes::assets {
namespace gltf {
namespace {

struct Pose {
  Affine transform{};
  std::span<const Affine> joints{};
  std::span<const double> morphWeights{};
  int node = -1;
  std::size_t copy = 0;
};

class Flattener {
 public:
  Flattener(Document& file, std::vector<Piece>* pieces) : file_(file), pieces_(pieces) {}

  Model run() {
    const tinygltf::Model& gltf = file_.model();
    Scene scene(file_);
    for (const int index : scene.meshNodes()) {
      const tinygltf::Node& node = gltf.nodes[index];
      const tinygltf::Mesh& mesh = element(gltf.meshes, node.mesh, "mesh");
      Pose pose{.morphWeights = node.weights.empty() ? mesh.weights : node.weights, .node = index};
      if (node.skin != -1) pose.joints = scene.jointsOf(node.skin);
      for (const Affine& transform : scene.instancesOf(index)) {
        pose.transform = transform;
        addMesh(mesh, pose);
        ++pose.copy;
      }
    }
    // A file with no scene may be a bare library of meshes.
    if (gltf.scenes.empty() && scene.meshNodes().empty()) {
      for (const tinygltf::Mesh& mesh : gltf.meshes) addMesh(mesh, {.morphWeights = mesh.weights});
    }
    return std::move(model_);
  }

 private:
  void addMesh(const tinygltf::Mesh& mesh, const Pose& pose) {
    file_.countWork(kWorkOfALookUp * (1 + mesh.primitives.size()));
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      const bool hasTriangles =
          primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN;
      if (!hasTriangles || !primitive.attributes.contains("POSITION")) continue;
      const std::size_t firstVertex = model_.mesh.vertices.size();
      addTriangles(primitive, addVertices(primitive, pose));
      if (pieces_) pieces_->push_back({&primitive, pose.node, pose.copy, firstVertex, model_.mesh.vertices.size()});
    }
  }

  AccessorValues morphed(const tinygltf::Primitive& primitive, const std::string& name, const Pose& pose) {
    AccessorValues values = readAttribute(file_, primitive.attributes, name);
    for (std::size_t target = 0; target < std::min(primitive.targets.size(), pose.morphWeights.size()); ++target) {
      file_.countWork(kWorkOfALookUp);
      const float weight = toFloat(pose.morphWeights[target]);
      if (weight == 0) continue;
      const AccessorValues offsets = readAttribute(file_, primitive.targets[target], name);
      for (std::size_t i = 0; i < std::min(values.count, offsets.count); ++i) {
        for (std::size_t part = 0; part < values.width; ++part) {
          values.numbers[i * values.width + part] = values.get(i, part) + weight * offsets.get(i, part);
        }
      }
    }
    return values;
  }

  /// The blend of each vertex's joints, in which its node plays no part. Empty if there is no skin.
  std::vector<Affine> skinned(const tinygltf::Primitive& primitive, const Pose& pose, std::size_t count) {
    if (pose.joints.empty() || !primitive.attributes.contains("JOINTS_0")) return {};
    std::vector<Affine> transforms(count, pose.joints.front());
    std::vector<float> totals(count);
    for (int set = 0; primitive.attributes.contains("JOINTS_" + std::to_string(set)); ++set) {
      const AccessorValues joints = readAttribute(file_, primitive.attributes, "JOINTS_" + std::to_string(set));
      const AccessorValues weights = readAttribute(file_, primitive.attributes, "WEIGHTS_" + std::to_string(set));
      for (std::size_t i = 0; i < std::min(count, weights.count); ++i) {
        for (std::size_t part = 0; part < weights.width; ++part) {
          const float joint = joints.get(i, part), weight = weights.get(i, part);
          if (weight <= 0) continue;
          const bool exists = joint >= 0 && static_cast<double>(joint) < static_cast<double>(pose.joints.size());
          if (!exists) throw BadMesh{"a vertex is bound to a joint that its skin doesn't have"};
          // A running mean, so the weights needn't add up to 1.
          totals[i] += weight;
          transforms[i] = transforms[i].mixed(pose.joints[static_cast<std::size_t>(joint)], weight / totals[i]);
        }
      }
    }
    return transforms;
  }

  /// Returns, for each vertex added, whether it was mirrored.
  std::vector<bool> addVertices(const tinygltf::Primitive& primitive, const Pose& pose) {
    const BaseColor base = readMaterial(file_, primitive.material);
    const AccessorValues positions = morphed(primitive, "POSITION", pose), normals = morphed(primitive, "NORMAL", pose),
                         uvs = morphed(primitive, "TEXCOORD_" + std::to_string(base.uvSet), pose),
                         colors = morphed(primitive, "COLOR_0", pose);
    if (positions.width != 3) throw BadMesh{"its positions aren't vectors of three numbers"};
    checkMeshSize(model_.mesh.vertices.size() + positions.count);

    const auto [surface, isNew] = surfaces_.try_emplace(primitive.material, model_.surfaces.size());
    if (isNew) model_.surfaces.push_back(base.surface);
    const std::vector<Affine> skin = skinned(primitive, pose, positions.count);
    std::vector<bool> mirrored(positions.count);
    for (std::size_t i = 0; i < positions.count; ++i) {
      const Affine& transform = skin.empty() ? pose.transform : skin[i];
      const Color color{colors.get(i, 0, 1) * base.factor.r, colors.get(i, 1, 1) * base.factor.g,
                        colors.get(i, 2, 1) * base.factor.b, colors.get(i, 3, 1) * base.factor.a};
      model_.addVertex({transform.point(positions.vector(i)), transform.normal(normals.vector(i)),
                        base.uvTransform({uvs.get(i, 0), uvs.get(i, 1)}), color},
                       surface->second);
      mirrored[i] = transform.mirrors();
    }
    return mirrored;
  }

  void addTriangles(const tinygltf::Primitive& primitive, const std::vector<bool>& mirrored) {
    std::vector<double> order = readAccessor(file_, primitive.indices).numbers;
    if (primitive.indices == -1) {
      order.resize(mirrored.size());
      std::iota(order.begin(), order.end(), 0.0);
    }
    const auto vertexAt = [&](std::size_t at) {
      if (order[at] >= 0 && order[at] < static_cast<double>(mirrored.size()))
        return static_cast<std::size_t>(order[at]);
      throw BadMesh{nameOf("accessor", primitive.indices) + " indexes a vertex that doesn't exist"};
    };
    Mesh& mesh = model_.mesh;
    const std::size_t firstVertex = mesh.vertices.size() - mirrored.size();
    const int mode = primitive.mode;
    for (std::size_t i = 0; i + 2 < order.size(); i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
      const std::size_t first = vertexAt(mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i);
      const std::size_t flip = mirrored[first] != (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1);
      for (const std::size_t corner : {first, vertexAt(i + 1 + flip), vertexAt(i + 2 - flip)}) {
        mesh.indices.push_back(static_cast<std::uint32_t>(firstVertex + corner));
      }
    }
    checkMeshSize(mesh.indices.size() / 3);
  }

  Document& file_;
  std::vector<Piece>* pieces_;
  Model model_;
  std::map<int, std::size_t> surfaces_;  ///< By material.
};

}  // namespace

Model flatten(Document& file, std::vector<Piece>* pieces) { return Flattener(file, pieces).run(); }

}  // namespace gltf

Model readGltf(const MeshSource& source) {
  const auto file = std::make_shared<gltf::Document>(source);
  Model model = gltf::flatten(*file);
  model.animations = file->animationNames();
  model.readImage = [file](int image) { return gltf::readSurfaceImage(*file, image); };
  return model;
}

}  // namespace motes::assets
