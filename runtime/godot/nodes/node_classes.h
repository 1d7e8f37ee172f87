// The two nodes.
#pragma once

#include "nodes/effect_node.h"
#include "paint/canvas_painter.h"

namespace motes::godot {

class Effect3D : public EffectNode {
 public:
  using EffectNode::EffectNode;
  static void bind();

 private:
  [[nodiscard]] float pixelsPerMetre() const override { return 0; }
  [[nodiscard]] Transform readTransform() const override;
  void show(const Viewports& viewports) override;
  [[nodiscard]] Aabb boxToFrame() const { return {{-1, -1, -1}, {2, 2, 2}}; }
  [[nodiscard]] Aabb captureAabb() const;
};

class Effect2D : public EffectNode {
 public:
  using EffectNode::EffectNode;
  static void bind();

 private:
  [[nodiscard]] float pixelsPerMetre() const override { return pixelsPerMetre_; }
  void setPixelsPerMetre(float pixels);
  [[nodiscard]] Transform readTransform() const override;
  void show(const Viewports& viewports) override;
  void leave() override;
  [[nodiscard]] Camera cameraFor(const Viewports& viewports) const;
  [[nodiscard]] Rect2 captureRect() const;

  float pixelsPerMetre_ = 100;
  CanvasPainter painter_;
};

}  // namespace motes::godot
