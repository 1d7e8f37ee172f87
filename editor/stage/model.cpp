#include "stage/model.h"

#include <algorithm>
#include <set>

#include "authoring/animation.h"
#include "authoring/text.h"
#include "stage/mannequin.h"

namespace motes::stage {
namespace {

using assets::gltf::Affine;

/// The two frames round a time, and the share of the way between them.
struct Blend {
  Blend(std::span<const float> times, float seconds)
      : to(std::min<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin(), times.size() - 1)),
        from(std::max<std::size_t>(to, 1) - 1),
        share(times[to] > times[from] ? std::clamp((seconds - times[from]) / (times[to] - times[from]), 0.0F, 1.0F)
                                      : 1) {}

  std::size_t to, from;
  float share;
};

std::vector<std::string> distinct(std::vector<std::string> names, const std::string& noun) {
  std::set<std::string> taken;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string number = ' ' + std::to_string(i + 1);
    if (names[i].empty()) names[i] = noun + number;
    while (!taken.insert(names[i]).second) names[i] += number;
  }
  return names;
}

/// Of the items that each frame has, such as joints, those that differ in any frame from the first.
template <class Item>
std::vector<bool> changingItems(const std::vector<Item>& items, std::size_t frames) {
  std::vector<bool> changes(items.size() / frames);
  for (std::size_t i = changes.size(); i < items.size(); ++i) {
    if (items[i] != items[i % changes.size()]) changes[i % changes.size()] = true;
  }
  return changes;
}

std::vector<bool> movingVertices(const AnimatedMesh& mesh) {
  const std::vector<bool> joints = changingItems(mesh.joints, mesh.times.size());
  const std::vector<bool> weights = changingItems(mesh.weights, mesh.times.size());
  std::vector<bool> moves(mesh.bound.positions.size());
  for (std::size_t vertex = 0; vertex < moves.size(); ++vertex) {
    for (const AnimatedMesh::Influence& influence : mesh.influences) {
      if (influence.weights[vertex] > 0 && joints[static_cast<std::size_t>(influence.joints[vertex])])
        moves[vertex] = true;
    }
    for (std::size_t morph = 0; morph < mesh.morphs.size(); ++morph) {
      if (mesh.morphs[morph].positions[vertex] != Vec3{} &&
          weights[static_cast<std::size_t>(mesh.firstWeights[vertex]) + morph])
        moves[vertex] = true;
    }
  }
  return moves;
}

/// Gives each vertex the position and the normal that its source has at that time.
void skin(const AnimatedMesh& mesh, float seconds, std::span<const std::uint32_t> sources,
          std::span<MeshVertex> vertices) {
  const Blend blend(mesh.times, seconds);
  std::vector<Affine> joints(mesh.joints.size() / mesh.times.size());
  std::vector<float> weights(mesh.weights.size() / mesh.times.size());
  for (std::size_t i = 0; i < joints.size(); ++i)
    joints[i] =
        mesh.joints[blend.from * joints.size() + i].mixed(mesh.joints[blend.to * joints.size() + i], blend.share);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    weights[i] = std::lerp(mesh.weights[blend.from * weights.size() + i], mesh.weights[blend.to * weights.size() + i],
                           blend.share);
  }
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const std::uint32_t source = sources[i];
    Vec3 position = mesh.bound.positions[source], normal = mesh.bound.normals[source];
    for (std::size_t morph = 0; morph < mesh.morphs.size(); ++morph) {
      // Past a mesh's own morphs, the offsets are zero and the weights are another's.
      const std::size_t index = static_cast<std::size_t>(mesh.firstWeights[source]) + morph;
      if (index >= weights.size()) break;
      position = position + mesh.morphs[morph].positions[source] * weights[index];
      normal = normal + mesh.morphs[morph].normals[source] * weights[index];
    }
    Affine transform;
    float total = 0;
    for (const AnimatedMesh::Influence& influence : mesh.influences) {
      const float weight = influence.weights[source];
      if (weight <= 0) break;
      total += weight;
      transform = transform.mixed(joints[static_cast<std::size_t>(influence.joints[source])], weight / total);
    }
    vertices[i].position = transform.point(position);
    vertices[i].normal = transform.normal(normal);
  }
}

}  // namespace

Model::Model() : skeleton_(std::make_unique<Skeleton>()) {}
Model::~Model() = default;

Result<std::shared_ptr<const Model>> Model::load(const std::string& path, const std::optional<std::string>& animation) {
  const auto model = std::make_shared<Model>();
  const bool isMannequin = path == kMannequin;
  Result<Mesh> mesh = isMannequin ? makeMannequin({}).mesh.rest : loadMesh(path, {}, &model->warnings_);
  if (!mesh) return mesh.error();
  // A file that has just been read as a mesh, and gives no skeleton, is an OBJ.
  if (Result<Skeleton> rest = isMannequin ? makeMannequin({}).skeleton : loadSkeleton(path, {}))
    *model->skeleton_ = std::move(*rest);
  model->animations_ = distinct(model->skeleton_->animations, "animation");
  if (animation && !(animation->empty() && model->animations_.empty())) model->animate(path, *animation);
  for (const Skeleton::Bone& bone : model->skeleton_->bones) model->bones_.push_back(bone.name);
  model->bones_ = distinct(std::move(model->bones_), "bone");
  model->split(std::move(*mesh));
  model->measure();
  return std::shared_ptr<const Model>(model);
}

void Model::animate(const std::string& path, const std::string& wanted) {
  const auto warn = [&](const std::string& cause) {
    warnings_.push_back({.severity = Severity::Warning, .file = path, .cause = cause + ", so it stays at rest"});
  };
  const std::size_t index = wanted.empty() ? 0 : std::ranges::find(animations_, wanted) - animations_.begin();
  if (index == animations_.size()) return warn("it has no animation called " + inQuotes(wanted));
  const bool isMannequin = path == kMannequin;
  Mannequin mannequin = isMannequin ? makeMannequin(index) : Mannequin{};
  Result<AnimatedMesh> mesh = isMannequin ? std::move(mannequin.mesh) : loadAnimatedMesh(path, {}, index);
  if (!mesh) return warn(mesh.error().diagnostics.front().cause);
  Result<Skeleton> skeleton = isMannequin ? std::move(mannequin.skeleton) : loadSkeleton(path, index);
  if (!skeleton) return warn(skeleton.error().diagnostics.front().cause);
  animated_ = std::make_unique<AnimatedMesh>(std::move(*mesh));
  *skeleton_ = std::move(*skeleton);
  animation_ = animations_[index];
}

void Model::split(Mesh mesh) {
  // The two readings have the same triangles, unless the file changed between them, but not the same vertices: those of
  // flat faces have been copied in the one with textures.
  if (!animated_ || animated_->rest.indices.size() != mesh.indices.size()) {
    still_ = std::move(mesh);
    return;
  }
  const std::vector<bool> moves = movingVertices(*animated_);
  const std::vector<std::uint32_t>& sourceOfCorner = animated_->rest.indices;
  const auto take = [&](bool wantsMoving, Mesh& part, std::vector<std::uint32_t>& sources) {
    constexpr std::uint32_t kUnused = ~std::uint32_t{0};
    std::vector<std::uint32_t> newIndices(mesh.vertices.size(), kUnused);
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
      const std::span triangle(&sourceOfCorner[corner - corner % 3], 3);
      if (std::ranges::any_of(triangle, [&](std::uint32_t source) { return moves[source]; }) != wantsMoving) continue;
      std::uint32_t& index = newIndices[mesh.indices[corner]];
      if (index == kUnused) {
        index = static_cast<std::uint32_t>(part.vertices.size());
        part.vertices.push_back(mesh.vertices[mesh.indices[corner]]);
        sources.push_back(sourceOfCorner[corner]);
      }
      part.indices.push_back(index);
    }
  };
  std::vector<std::uint32_t> stillSources;
  take(false, still_, stillSources);
  take(true, moving_, sources_);
  // An animation may hold a part still in another place than it has at rest.
  skin(*animated_, 0, stillSources, still_.vertices);
  still_.baseColor = std::move(mesh.baseColor);
  animated_->rest = {};
}

void Model::measure() {
  std::vector<MeshVertex> posed;
  pose(0, posed);
  bounds_.min = bounds_.max = (posed.empty() ? still_.vertices : posed).front().position;
  for (const std::vector<MeshVertex>* vertices : {&posed, &still_.vertices}) {
    for (const MeshVertex& vertex : *vertices)
      bounds_ = {lowest(bounds_.min, vertex.position), highest(bounds_.max, vertex.position)};
  }
}

void Model::pose(float seconds, std::vector<MeshVertex>& vertices) const {
  vertices = moving_.vertices;
  if (!vertices.empty()) skin(*animated_, seconds, sources_, vertices);
}

const TriangleTree& Model::stillTree() const {
  std::call_once(isTreeBuilt_, [this] { stillTree_ = TriangleTree(still_.vertices, still_.indices); });
  return stillTree_;
}

float Model::duration() const { return skeleton_->times.back(); }

std::optional<int> Model::findBone(std::string_view name) const {
  const auto found = std::ranges::find(bones_, name);
  return found == bones_.end() ? std::nullopt : std::optional(static_cast<int>(found - bones_.begin()));
}

glm::mat4 Model::placeOfBone(int bone, float seconds) const {
  const std::vector<Affine>& places = skeleton_->bones[bone].places;
  const Blend blend(skeleton_->times, seconds);
  const Affine place = places.size() == 1 ? places[0] : places[blend.from].mixed(places[blend.to], blend.share);
  return glm::mat4x3(toGlm(place.axes.x), toGlm(place.axes.y), toGlm(place.axes.z), toGlm(place.origin));
}

}  // namespace motes::stage
