// Draws 2D nodes. Siblings that Godot would draw straight after one another, and alike, make a run. Its first node
// draws for them all, with their sprites joined into few calls. Each is extracted alone, so the order among them holds.
#pragma once

#include "motes/world.h"
#include "paint/canvas_painter.h"
#include "paint/viewports.h"

namespace motes::godot {

struct CanvasNode {
  Object node;
  CanvasPainter* painter = nullptr;
  Handle instance{};  ///< None if it shows nothing. It then doesn't part its neighbours.
  Camera camera{};
};

void paintCanvasNodes(World& world, std::span<const CanvasNode> nodes, Graphics& graphics, const Viewports& viewports);

}  // namespace motes::godot
