// What one node has on a canvas. Its draw calls are its children, so they take its order, tint, clipping and layers.
#pragma once

#include "paint/drawable.h"
#include "render/light_set.h"

namespace motes::godot {

/// `node` is a CanvasItem in the tree.
class CanvasPainter {
 public:
  void addLights(const render::LightSet& lights, const Object& node, Graphics& graphics);
  /// They are drawn in the order of their indices, which are below zero so that they come before the node's children.
  void addDraw(const DrawCall& draw, Vector4 view, int index, const Object& node, Graphics& graphics);
  /// Hides what was not added in this frame.
  void endFrame();

 private:
  struct Placed {
    Placed(const DrawCall& draw, Graphics& graphics, const Object& node);
    void setVisible(bool isVisible) const { item.call("canvas_item_set_visible"_n, isVisible); }

    Drawable drawable;
    OwnedRid item{"canvas_item_create"_n};
    int index = 0;
  };

  DrawablePool<Placed> pool_;
  std::vector<OwnedRid> lamps_;
  std::size_t lit_ = 0;
};

}  // namespace motes::godot
