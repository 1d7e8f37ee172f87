#include "assets/skeleton.h"

#include <algorithm>

#include "assets/gltf/animation.h"
#include "assets/gltf/scene.h"
#include "assets/read_mesh_file.h"

namespace motes {
namespace assets::gltf {
namespace {

/// Of all bones in all frames together.
constexpr std::size_t kMaxPlaces = std::size_t{1} << 22U;

std::vector<int> boneNodes(const tinygltf::Model& model, const Scene& scene) {
  std::vector<int> nodes;
  std::vector<bool> isTaken(model.nodes.size());
  const auto take = [&](int node) {
    element(model.nodes, node, "node");
    if (scene.placeOf(node) && !isTaken[node]) nodes.push_back(node);
    isTaken[node] = true;
  };
  for (const tinygltf::Skin& skin : model.skins) std::ranges::for_each(skin.joints, take);
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (!model.nodes[node].name.empty()) take(node);
  }
  return nodes;
}

Skeleton readSkeleton(Document& file, std::optional<std::size_t> index) {
  Skeleton skeleton;
  skeleton.animations = file.animationNames();
  std::optional<Animation> animation;
  if (index) animation.emplace(file, *index);
  const Scene first(file, animation ? animation->at({0}).transforms : std::map<int, Transform>());
  const std::vector<int> nodes = boneNodes(file.model(), first);
  for (const int node : nodes) {
    const std::string& name = file.model().nodes[node].name;
    skeleton.bones.push_back({name.empty() ? nameOf("joint", node) : name, {*first.placeOf(node)}});
  }
  if (!animation) return skeleton;

  const std::vector<Instant> frames = animation->frames(kMaxPlaces / std::max<std::size_t>(nodes.size(), 1));
  for (std::size_t frame = 1; frame < frames.size(); ++frame) {
    file.countWork(kWorkOfALookUp * file.model().nodes.size());
    const Scene scene(file, animation->at(frames[frame]).transforms);
    skeleton.times.push_back(frames[frame].seconds);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      std::vector<Affine>& places = skeleton.bones[i].places;
      const Affine start = places.front(), &place = *scene.placeOf(nodes[i]);
      if (places.size() == 1 && place == start) continue;
      places.resize(frame, start);
      places.push_back(place);
    }
  }
  return skeleton;
}

}  // namespace
}  // namespace assets::gltf

Result<Skeleton> loadSkeleton(const std::string& path, std::optional<std::size_t> animation) {
  return assets::readMeshFile(path, {}, nullptr, [&](const assets::MeshSource& source) {
    assets::gltf::Document file(source);
    return assets::gltf::readSkeleton(file, animation);
  });
}

}  // namespace motes
