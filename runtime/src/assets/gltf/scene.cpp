#include "assets/gltf/scene.h"

#include <algorithm>

#include "assets/gltf/accessor.h"
#include "assets/gltf/validation.h"

namespace motes::assets::gltf {
namespace {

Vec3 vectorAt(const std::vector<double>& numbers, std::size_t first, Vec3 otherwise = {}) {
  if (numbers.empty()) return otherwise;
  return {toFloat(numbers[first]), toFloat(numbers[first + 1]), toFloat(numbers[first + 2])};
}

Affine localTransform(const tinygltf::Node& node) {
  if (const std::vector<double>& m = node.matrix; !m.empty()) {
    return {{vectorAt(m, 0), vectorAt(m, 4), vectorAt(m, 8)}, vectorAt(m, 12)};
  }
  return Affine::of(transformOf(node));
}

bool isHidden(const tinygltf::Node& node) {
  const tinygltf::Value& visible = member(extension(node.extensions, kVisibility), "visible");
  return visible.IsBool() && !visible.Get<bool>();
}

std::vector<int> parentlessNodes(const tinygltf::Model& model) {
  std::vector<bool> isChild(model.nodes.size());
  for (const tinygltf::Node& node : model.nodes) {
    for (const int child : node.children) {
      if (child < std::ssize(isChild)) isChild[child] = true;
    }
  }
  std::vector<int> roots;
  for (int node = 0; node < std::ssize(isChild); ++node) {
    if (!isChild[node]) roots.push_back(node);
  }
  return roots;
}

}  // namespace

Transform transformOf(const tinygltf::Node& node) {
  const Vec3 axis = vectorAt(node.rotation, 0);
  return {vectorAt(node.translation, 0),
          {axis.x, axis.y, axis.z, node.rotation.empty() ? 1 : toFloat(node.rotation[3])},
          vectorAt(node.scale, 0, {1, 1, 1})};
}

Scene::Scene(Document& file, const std::map<int, Transform>& moved)
    : file_(file), transforms_(file.model().nodes.size()) {
  const tinygltf::Model& model = file.model();
  const std::vector<int> roots = parentlessNodes(model);
  placeNodes(model.scenes.empty() ? roots : element(model.scenes, std::max(model.defaultScene, 0), "scene").nodes, true,
             moved);
  // Some exporters leave a skeleton out of the scene.
  if (!model.skins.empty()) placeNodes(roots, false, moved);
}

void Scene::placeNodes(const std::vector<int>& roots, bool areShown, const std::map<int, Transform>& moved) {
  struct Visit {
    int node;
    Affine parent;
    bool isShown;
  };
  std::vector<Visit> queue;
  queue.reserve(roots.size());
  for (const int root : roots) queue.push_back({root, {}, areShown});
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Visit visit = queue[next];
    const tinygltf::Node& node = element(file_.model().nodes, visit.node, "node");
    if (transforms_[visit.node]) {
      if (!areShown) continue;
      throw BadMesh{nameOf("node", visit.node) + " is its own ancestor, or has two parents"};
    }
    const auto animated = moved.find(visit.node);
    const Affine local = animated == moved.end() ? localTransform(node) : Affine::of(animated->second);
    const Affine& transform = transforms_[visit.node].emplace(visit.parent.after(local));
    const bool isShown = visit.isShown && !isHidden(node);
    if (isShown && node.mesh != -1) meshNodes_.push_back(visit.node);
    for (const int child : node.children) queue.push_back({child, transform, isShown});
  }
}

std::vector<Affine> Scene::instancesOf(int node) {
  const Affine& transform = *transforms_[node];
  const tinygltf::Value& attributes =
      member(extension(file_.model().nodes[node].extensions, kInstancing), "attributes");
  const auto read = [&](const char* name) { return readAccessor(file_, indexOr(member(attributes, name), -1)); };
  const AccessorValues positions = read("TRANSLATION"), rotations = read("ROTATION"), scales = read("SCALE");
  std::vector<Affine> instances(std::max({positions.count, rotations.count, scales.count}));
  if (instances.empty()) return {transform};
  for (std::size_t i = 0; i < instances.size(); ++i) {
    const Quat rotation{rotations.get(i, 0), rotations.get(i, 1), rotations.get(i, 2), rotations.get(i, 3, 1)};
    instances[i] = transform.after(Affine::of({positions.vector(i), rotation, scales.vector(i, 0, 1)}));
  }
  return instances;
}

std::span<const Affine> Scene::jointsOf(int skin) {
  const auto [entry, isNew] = joints_.try_emplace(skin);
  if (!isNew) return entry->second;
  const tinygltf::Skin& declared = element(file_.model().skins, skin, "skin");
  const AccessorValues binds = readAccessor(file_, declared.inverseBindMatrices);
  if (declared.inverseBindMatrices != -1 && (binds.width != 16 || binds.count < declared.joints.size())) {
    throw BadMesh{nameOf("skin", skin) + " needs an inverse bind matrix for each joint"};
  }
  for (std::size_t i = 0; i < declared.joints.size(); ++i) {
    const std::optional<Affine>& joint = element(transforms_, declared.joints[i], "node");
    if (!joint) throw BadMesh{nameOf("node", declared.joints[i]) + " is its own ancestor"};
    const Affine bind{{binds.vector(i, 0), binds.vector(i, 4), binds.vector(i, 8)}, binds.vector(i, 12)};
    entry->second.push_back(binds.count == 0 ? *joint : joint->after(bind));
  }
  return entry->second;
}

}  // namespace motes::assets::gltf
