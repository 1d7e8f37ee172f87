// Binds a glTF scene's vertices to joints and morphs, and samples an animation of those.
#include <algorithm>

#include "assets/animated_mesh.h"
#include "assets/gltf/animation.h"
#include "assets/gltf/flatten.h"
#include "assets/gltf/scene.h"

namespace motes::assets {
namespace gltf {
namespace {

/// Of joints and morph weights, in all frames together.
constexpr std::size_t kMaxPoseEntries = std::size_t{1} << 20U;
constexpr std::size_t kMaxInfluences = 16, kMaxMorphs = 64;

class Rigger {
 public:
  Rigger(Document& file, std::size_t animation) : file_(file), animation_(file, animation), scene_(file) {}

  AnimatedMesh run() {
    std::vector<Piece> pieces;
    mesh_.rest = flatten(file_, &pieces).mesh;
    const std::size_t count = mesh_.rest.vertices.size();
    mesh_.bound = {std::vector<Vec3>(count), std::vector<Vec3>(count)};
    mesh_.firstWeights.resize(count);
    for (const Piece& piece : pieces) {
      if (piece.node == -1) throw BadMesh{"it has an animation, but no scene to play it in"};
      copyVertices(piece, piece.primitive->attributes, mesh_.bound);
      bindJoints(piece);
      if (!piece.primitive->targets.empty()) morphedNodes_.try_emplace(piece.node);
    }
    const std::vector<Instant> frames = animation_.frames(kMaxPoseEntries / std::max<std::size_t>(jointCount_, 1));
    std::vector<std::map<int, std::vector<float>>> weights;
    for (const Instant frame : frames) {
      AnimatedNodes nodes = animation_.at(frame);
      mesh_.times.push_back(frame.seconds);
      addJoints(nodes.transforms);
      weights.push_back(weightsOfMorphs(std::move(nodes.morphWeights)));
    }
    addWeights(weights);
    for (const Piece& piece : pieces) bindMorphs(piece);
    return std::move(mesh_);
  }

 private:
  /// A skin, or a node that carries a mesh.
  struct JointGroup {
    bool isSkin;
    int index;
    friend auto operator<=>(const JointGroup&, const JointGroup&) = default;
  };
  struct MorphedNode {
    std::vector<std::size_t> targets;  ///< Those that have a weight at some time.
    std::size_t firstWeight = 0;
  };

  static std::vector<Affine> jointsOf(Scene& scene, JointGroup group) {
    if (!group.isSkin) return scene.instancesOf(group.index);
    const std::span<const Affine> joints = scene.jointsOf(group.index);
    return {joints.begin(), joints.end()};
  }

  void copyVertices(const Piece& piece, const std::map<std::string, int>& attributes, AnimatedMesh::Vertices& into) {
    const AccessorValues positions = readAttribute(file_, attributes, "POSITION"),
                         normals = readAttribute(file_, attributes, "NORMAL");
    for (std::size_t i = piece.firstVertex; i < piece.endVertex; ++i) {
      into.positions[i] = positions.vector(i - piece.firstVertex);
      into.normals[i] = normals.vector(i - piece.firstVertex);
      if (!isFinite(into.positions[i])) throw BadMesh{"a vertex holds a number that isn't finite"};
      if (!isFinite(into.normals[i])) into.normals[i] = {};
    }
  }

  void addInfluence(std::size_t vertex, std::size_t slot, std::size_t joint, float weight) {
    if (slot == kMaxInfluences)
      throw BadMesh{"a vertex has more than the limit of " + std::to_string(kMaxInfluences) + " joints"};
    const std::size_t count = mesh_.rest.vertices.size();
    if (slot == mesh_.influences.size())
      mesh_.influences.push_back({std::vector<float>(count), std::vector<float>(count)});
    mesh_.influences[slot].joints[vertex] = static_cast<float>(joint);
    mesh_.influences[slot].weights[vertex] = weight;
  }

  void bindJoints(const Piece& piece) {
    const std::map<std::string, int>& attributes = piece.primitive->attributes;
    const int skin = file_.model().nodes[piece.node].skin;
    const bool isSkinned = skin != -1 && !scene_.jointsOf(skin).empty() && attributes.contains("JOINTS_0");
    const auto [group, isNew] = firstJoints_.try_emplace({isSkinned, isSkinned ? skin : piece.node}, jointCount_);
    if (isNew) jointCount_ += jointsOf(scene_, group->first).size();

    std::vector<std::pair<AccessorValues, AccessorValues>> sets;
    while (isSkinned && attributes.contains("JOINTS_" + std::to_string(sets.size()))) {
      const std::string set = std::to_string(sets.size());
      sets.emplace_back(readAttribute(file_, attributes, "JOINTS_" + set),
                        readAttribute(file_, attributes, "WEIGHTS_" + set));
    }
    for (std::size_t vertex = piece.firstVertex; vertex < piece.endVertex; ++vertex) {
      std::size_t slots = 0;
      float total = 0;
      for (const auto& [joints, weights] : sets) {
        for (std::size_t part = 0; part < weights.width; ++part) {
          const float weight = weights.get(vertex - piece.firstVertex, part);
          if (weight <= 0) continue;
          // Flattening has checked it.
          const auto joint = static_cast<std::size_t>(joints.get(vertex - piece.firstVertex, part));
          addInfluence(vertex, slots++, group->second + joint, weight);
          total += weight;
        }
      }
      for (std::size_t slot = 0; slot < slots; ++slot) mesh_.influences[slot].weights[vertex] /= total;
      if (slots == 0) addInfluence(vertex, 0, group->second + (isSkinned ? 0 : piece.copy), 1);
    }
  }

  void addJoints(const std::map<int, Transform>& moved) {
    file_.countWork(kWorkOfALookUp * file_.model().nodes.size());
    Scene scene(file_, moved);
    const std::size_t first = mesh_.joints.size();
    mesh_.joints.resize(first + jointCount_);
    for (const auto& [group, offset] : firstJoints_)
      std::ranges::copy(jointsOf(scene, group), &mesh_.joints[first + offset]);
  }

  /// For each morphed node: the animated weights, or else its own. It notes the targets that are in use.
  std::map<int, std::vector<float>> weightsOfMorphs(std::map<int, std::vector<float>> animated) {
    for (auto& [index, morphed] : morphedNodes_) {
      const tinygltf::Node& node = file_.model().nodes[index];
      const auto [entry, isStill] = animated.try_emplace(index);
      const std::vector<double>& own = node.weights.empty() ? file_.model().meshes[node.mesh].weights : node.weights;
      if (isStill) std::ranges::transform(own, std::back_inserter(entry->second), toFloat);
      file_.countWork(kWorkOfALookUp + entry->second.size());
      for (std::size_t target = 0; target < entry->second.size(); ++target) {
        if (entry->second[target] == 0 || std::ranges::count(morphed.targets, target) > 0) continue;
        if (morphed.targets.size() == kMaxMorphs)
          throw BadMesh{"a mesh uses more than the limit of " + std::to_string(kMaxMorphs) + " morph targets"};
        morphed.targets.push_back(target);
      }
    }
    return animated;
  }

  void addWeights(const std::vector<std::map<int, std::vector<float>>>& frames) {
    for (const auto& frame : frames) {
      const std::size_t first = mesh_.weights.size();
      for (auto& [index, morphed] : morphedNodes_) {
        morphed.firstWeight = mesh_.weights.size() - first;
        for (const std::size_t target : morphed.targets) mesh_.weights.push_back(frame.at(index)[target]);
      }
      if (mesh_.weights.size() > kMaxPoseEntries)
        throw BadMesh{"its animation has more than the limit of " + std::to_string(kMaxPoseEntries) + " morph weights"};
    }
  }

  void bindMorphs(const Piece& piece) {
    if (piece.primitive->targets.empty()) return;
    const MorphedNode& morphed = morphedNodes_.at(piece.node);
    const std::size_t count = mesh_.rest.vertices.size();
    checkMeshSize(morphed.targets.size() * count);
    for (std::size_t i = piece.firstVertex; i < piece.endVertex; ++i)
      mesh_.firstWeights[i] = static_cast<float>(morphed.firstWeight);
    for (std::size_t slot = 0; slot < morphed.targets.size(); ++slot) {
      if (slot == mesh_.morphs.size()) mesh_.morphs.push_back({std::vector<Vec3>(count), std::vector<Vec3>(count)});
      if (morphed.targets[slot] < piece.primitive->targets.size())
        copyVertices(piece, piece.primitive->targets[morphed.targets[slot]], mesh_.morphs[slot]);
    }
  }

  Document& file_;
  Animation animation_;
  Scene scene_;
  AnimatedMesh mesh_;
  std::map<JointGroup, std::size_t> firstJoints_;
  std::size_t jointCount_ = 0;
  std::map<int, MorphedNode> morphedNodes_;
};

}  // namespace
}  // namespace gltf

AnimatedMesh readGltfAnimation(const MeshSource& source, std::size_t animation) {
  gltf::Document file(source);
  AnimatedMesh mesh = gltf::Rigger(file, animation).run();
  if (mesh.rest.indices.empty()) throw BadMesh{"the file has no triangles"};
  return mesh;
}

}  // namespace motes::assets
