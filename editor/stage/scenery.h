// A model as it stands on the stage, and what of an effect follows its bones.
#pragma once

#include <map>

#include "motes/world.h"
#include "stage/model.h"

namespace motes::stage {

/// Without its scale.
glm::mat4 matrixOf(const Transform& transform);

/// Times are the stage's, and places are in its world.
struct Scenery {
  std::shared_ptr<const Model> model;  ///< Never null.
  glm::mat4 placement{1};              ///< It scales evenly.
  double start = 0;                    ///< When the animation begins.
  bool loops = false;
  std::optional<int> effectBone{};
  bool turnsEffect = false;
  std::map<std::string, int> pointBones{};  ///< By the name of a `point` parameter.
  std::vector<std::string> supplied{};      ///< The names of the `supplied` shapes that emit from the model.
  friend bool operator==(const Scenery&, const Scenery&) = default;

  [[nodiscard]] float timeInAnimation(double time) const;
  /// When the animation has played once.
  [[nodiscard]] double end() const { return start + model->duration(); }
  [[nodiscard]] glm::vec3 positionOfBone(int bone, double time) const;
  /// It never scales, since a rig's scale is mostly a matter of its file's units.
  [[nodiscard]] Transform placeOfEffect(double time) const;
  [[nodiscard]] Bounds bounds() const;
  /// 0, unless a floor there would hide some of the model.
  [[nodiscard]] float groundHeight() const;
};

/// Does for a world what a game with that scenery would: it moves instances and points, supplies the mesh and casts
/// rays.
class SceneryPlayer {
 public:
  explicit SceneryPlayer(Scenery scenery);

  /// Call these three before the update that ends at that time.
  void setTime(double time) { time_ = time; }
  /// With `isNew` the triangles are given too, and not only the pose.
  void supply(World& world, Handle instance, bool isNew);
  /// With `jumps`, all is there at once.
  void place(World& world, Handle instance, Vec3 offset, bool jumps) const;
  /// Against the ground, and the model as it is at that time.
  void cast(std::span<const Ray> rays, std::span<RayHit> hits);

 private:
  Scenery scenery_;
  float groundHeight_;
  double time_ = 0;
  /// The times in the animation that these are of. A pose is worked out only when an effect needs it.
  std::optional<float> treeSeconds_, suppliedSeconds_;
  std::vector<MeshVertex> posed_, supplied_;
  TriangleTree movingTree_;
};

}  // namespace motes::stage
