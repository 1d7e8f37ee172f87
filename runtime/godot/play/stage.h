// A motes::World in one of Godot's worlds.
#pragma once

#include "paint/canvas_runs.h"
#include "paint/scene_painter.h"

namespace motes::godot {

/// Nodes that agree in all of this share a stage.
struct StageKey {
  InstanceId world{};        ///< A World3D or a World2D.
  float pixelsPerMetre = 0;  ///< 0 in 3D.
  bool hitsBodies = false;

  friend bool operator==(const StageKey&, const StageKey&) = default;
};

/// An instance's user data is its collision mask.
class Stage {
 public:
  explicit Stage(const StageKey& key);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  [[nodiscard]] const StageKey& key() const { return key_; }
  World& world() { return world_; }

  /// Adds a 3D instance to this frame's picture.
  void show(Handle instance, std::uint32_t layers, const Anchor& anchor);
  /// Likewise in 2D.
  void show(CanvasNode node) { canvasNodes_.push_back(std::move(node)); }
  /// Says that an instance can't be left out of an extraction of the whole world.
  void extractByHandle() { isWhole_ = false; }
  void paint(Graphics& graphics, const Viewports& viewports);

 private:
  void castRays(std::span<const Ray> rays, std::span<RayHit> hits);

  StageKey key_;
  Object godotWorld_, query_;
  World world_;
  std::vector<LayerGroup> groups_;
  std::vector<CanvasNode> canvasNodes_;
  std::optional<ScenePainter> painter_;
  bool isWhole_ = true;
};

/// Godot answers rays outside its physics step only while physics has no thread of its own.
bool canCastRays(bool is2D);

}  // namespace motes::godot
