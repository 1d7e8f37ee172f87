// Draws a world's instances in a 3D scene.
#pragma once

#include "motes/world.h"
#include "paint/depth_slices.h"
#include "paint/drawable.h"
#include "paint/viewports.h"

namespace motes::godot {

/// The instances that are on the same visual layers, and so can share draw calls.
struct LayerGroup {
  std::uint32_t layers = 0;
  std::vector<Handle> instances{};  ///< Those of one effect together.
  std::vector<Anchor> anchors{};
};

/// A draw list is for one camera, and the server's instances are for all. So each view gets draw calls of its own, and
/// a shader draws only for the view that is nearest to its camera.
class ScenePainter {
 public:
  ScenePainter(Graphics& graphics, Rid scenario) : graphics_(graphics), scenario_(scenario) {}

  /// `isAll` says that the world has nothing else to show. What is out of view can then sleep.
  void paint(World& world, const LayerGroup& group, std::span<const View> views, bool isAll);
  /// Hides what was not painted in this frame.
  void endFrame();

 private:
  struct Placed {
    Placed(const DrawCall& draw, Graphics& graphics, Rid scenario);
    void setVisible(bool isVisible) const { instance.call("instance_set_visible"_n, isVisible); }

    Drawable drawable;
    OwnedRid instance{"instance_create"_n};
    std::uint32_t layers = 1;
    Vec3 origin{};
    float depth = 0;
    bool isBoundless = false;
  };
  struct Lamp {
    OwnedRid light{"omni_light_create"_n}, instance{"instance_create"_n};
  };

  void place(Placed& placed, const DrawCall& draw, const View& view, std::uint32_t layers, float depth) const;
  void addLights(std::uint32_t layers, std::size_t firstOfGroup);

  Graphics& graphics_;
  Rid scenario_;
  DrawList list_;
  DrawablePool<Placed> pool_;
  std::vector<Lamp> lamps_;
  std::vector<Row> lit_;  ///< The position and radius of each lamp in use.
};

}  // namespace motes::godot
