#include "stage/scenery.h"

#include <algorithm>
#include <cmath>

namespace motes::stage {
namespace {

/// Soles that sink this many metres into the ground don't lower it.
constexpr float kLeastDepth = 0.05F;

}  // namespace

glm::mat4 matrixOf(const Transform& transform) {
  const auto [x, y, z, w] = transform.rotation;
  glm::mat4 matrix = glm::mat4_cast(glm::quat(w, x, y, z));
  matrix[3] = glm::vec4(toGlm(transform.position), 1);
  return matrix;
}

float Scenery::timeInAnimation(double time) const {
  const double played = std::max(time - start, 0.0), duration = model->duration();
  return static_cast<float>(loops && duration > 0 ? std::fmod(played, duration) : std::min(played, duration));
}

glm::vec3 Scenery::positionOfBone(int bone, double time) const {
  return placement * model->placeOfBone(bone, timeInAnimation(time))[3];
}

Transform Scenery::placeOfEffect(double time) const {
  if (!effectBone) return {};
  const glm::mat4 place = placement * model->placeOfBone(*effectBone, timeInAnimation(time));
  const glm::vec3 z = normalOf(place[0], place[1]), x = normalOf(place[1], z);
  // A bone that is scaled to nothing points nowhere.
  if (!turnsEffect || x == glm::vec3()) return {toMotes(place[3])};
  const glm::quat rotation(glm::mat3(x, glm::cross(z, x), z));
  return {toMotes(place[3]), {rotation.x, rotation.y, rotation.z, rotation.w}};
}

Bounds Scenery::bounds() const {
  const glm::vec3 low = toGlm(model->bounds().min), high = toGlm(model->bounds().max);
  const glm::vec3 middle = placement * glm::vec4((low + high) / 2.0F, 1);
  const glm::mat3 reach(glm::abs(placement[0]), glm::abs(placement[1]), glm::abs(placement[2]));
  const glm::vec3 half = reach * (high - low) / 2.0F;
  return {toMotes(middle - half), toMotes(middle + half)};
}

float Scenery::groundHeight() const {
  const float lowest = bounds().min.y;
  return lowest < -kLeastDepth ? lowest : 0;
}

SceneryPlayer::SceneryPlayer(Scenery scenery) : scenery_(std::move(scenery)), groundHeight_(scenery_.groundHeight()) {}

void SceneryPlayer::place(World& world, Handle instance, Vec3 offset, bool jumps) const {
  for (const auto& [name, bone] : scenery_.pointBones)
    world.setParameter(instance, name, toMotes(scenery_.positionOfBone(bone, time_)));
  Transform transform = scenery_.placeOfEffect(time_);
  transform.position = toMotes(toGlm(transform.position) + toGlm(offset));
  jumps ? world.teleport(instance, transform) : world.move(instance, transform);
}

void SceneryPlayer::supply(World& world, Handle instance, bool isNew) {
  const Model& model = *scenery_.model;
  if (scenery_.supplied.empty() || (!isNew && model.duration() == 0)) return;
  const float seconds = scenery_.timeInAnimation(time_);
  if (std::exchange(suppliedSeconds_, seconds) != seconds) {
    model.pose(seconds, supplied_);
    supplied_.insert(supplied_.end(), model.still().vertices.begin(), model.still().vertices.end());
    for (MeshVertex& vertex : supplied_)
      vertex.position = toMotes(scenery_.placement * glm::vec4(toGlm(vertex.position), 1));
  }
  SuppliedMesh mesh{.positions = {supplied_, &MeshVertex::position}};
  std::vector<std::uint32_t> indices;
  if (isNew) {
    indices = model.moving().indices;
    for (const std::uint32_t index : model.still().indices)
      indices.push_back(index + static_cast<std::uint32_t>(model.moving().vertices.size()));
    mesh.indices = std::span<const std::uint32_t>(indices);
    mesh.colors = {supplied_, &MeshVertex::color};
  }
  for (const std::string& name : scenery_.supplied) world.setMesh(instance, name, mesh);
}

void SceneryPlayer::cast(std::span<const Ray> rays, std::span<RayHit> hits) {
  const Model& model = *scenery_.model;
  const float seconds = scenery_.timeInAnimation(time_);
  if (!treeSeconds_) movingTree_ = TriangleTree(model.moving().vertices, model.moving().indices);
  if (std::exchange(treeSeconds_, seconds) != seconds) {
    model.pose(seconds, posed_);
    movingTree_.refit(posed_);
  }
  const TriangleTree& stillTree = model.stillTree();
  const glm::mat4 toModel = glm::inverse(scenery_.placement);
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const glm::vec3 from = toModel * glm::vec4(toGlm(rays[i].from), 1), to = toModel * glm::vec4(toGlm(rays[i].to), 1);
    RayHit hit;
    stillTree.cast(from, to, hit);
    movingTree_.cast(from, to, hit);
    if (hit.fraction < 1) hit.normal = toMotes(glm::normalize(glm::mat3(scenery_.placement) * toGlm(hit.normal)));
    const float above = rays[i].from.y - groundHeight_, below = groundHeight_ - rays[i].to.y;
    if (above >= 0 && below > 0 && above / (above + below) < hit.fraction) hit = {above / (above + below), {0, 1, 0}};
    hits[i] = hit;
  }
}

}  // namespace motes::stage
