// A character or a level for the stage, with one of its animations.
#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "stage/drawable.h"
#include "stage/triangle_tree.h"

namespace motes {
struct AnimatedMesh;
struct Skeleton;
}  // namespace motes

namespace motes::stage {

/// A figure 1.8 m tall that faces +Z. Only the stage knows this name.
inline constexpr std::string_view kMannequin = "builtin:mannequin";

/// It never changes, and any thread may use it. Positions are in the file's own units.
class Model : public Drawable {
 public:
  /// With an empty `animation`, the file's first; with none, it is at rest. An animation that can't be played gives a
  /// warning, and the model is at rest.
  static Result<std::shared_ptr<const Model>> load(const std::string& path,
                                                   const std::optional<std::string>& animation);
  Model();
  ~Model() override;

  [[nodiscard]] Painter upload(const gl::Api& api, const gl::GetProcAddress& getProcAddress) const override;

  /// The triangles that the animation never moves, with the texture of all; and the others, at rest.
  [[nodiscard]] const Mesh& still() const { return still_; }
  [[nodiscard]] const Mesh& moving() const { return moving_; }
  /// Replaces the vector's contents with the vertices of `moving` at that time. A normal is zero on a flat face.
  void pose(float seconds, std::vector<MeshVertex>& vertices) const;
  /// Built when it is first asked for.
  [[nodiscard]] const TriangleTree& stillTree() const;
  /// At the start of the animation.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }

  /// In these two lists, no name is empty or comes twice.
  [[nodiscard]] const std::vector<std::string>& animations() const { return animations_; }
  [[nodiscard]] const std::vector<std::string>& bones() const { return bones_; }
  /// The one that it plays. Empty at rest.
  [[nodiscard]] const std::string& animation() const { return animation_; }
  [[nodiscard]] float duration() const;
  [[nodiscard]] std::optional<int> findBone(std::string_view name) const;
  [[nodiscard]] glm::mat4 placeOfBone(int bone, float seconds) const;
  [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return warnings_; }

 private:
  void animate(const std::string& path, const std::string& wanted);
  void split(Mesh mesh);
  void measure();

  Mesh still_, moving_;
  std::vector<std::uint32_t> sources_;      ///< For each vertex of `moving_`, its index in `animated_`.
  std::unique_ptr<AnimatedMesh> animated_;  ///< Null at rest.
  std::unique_ptr<Skeleton> skeleton_;
  std::vector<std::string> animations_, bones_;
  std::string animation_;
  Bounds bounds_{};
  std::vector<Diagnostic> warnings_;
  mutable std::once_flag isTreeBuilt_;
  mutable TriangleTree stillTree_;
};

}  // namespace motes::stage
