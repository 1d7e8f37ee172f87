// Draws one instance on a canvas, as a part of its node, so that it takes the node's order, tint, clipping and layers.
#pragma once

#include "paint/drawable.h"

namespace motes::godot {

class CanvasPainter {
 public:
  /// `node` is a CanvasItem in the tree.
  void paint(const DrawList& list, const Object& node, Graphics& graphics);
  /// Hides what was not painted in this frame.
  void endFrame();

 private:
  struct Placed {
    Placed(const DrawCall& draw, Graphics& graphics, Rid parent);
    void setVisible(bool isVisible) const { item.call("canvas_item_set_visible"_n, isVisible); }

    Drawable drawable;
    OwnedRid item{"canvas_item_create"_n};
    int index = 0;
  };

  void addLights(const DrawList& list, const Object& node, Graphics& graphics);

  DrawablePool<Placed> pool_;
  std::vector<OwnedRid> lamps_;
  std::size_t lit_ = 0;
};

}  // namespace motes::godot
