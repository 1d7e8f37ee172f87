#include "paint/canvas_painter.h"

#include "paint/lamp_color.h"

namespace motes::godot {
namespace {

/// Godot gives a canvas item at most 15 lights, which a few effects must not use up.
constexpr int kMostLamps = 2;
constexpr float kEverywhere = 1e8F;

}  // namespace

CanvasPainter::Placed::Placed(const DrawCall& draw, Graphics& graphics, const Object& node) : drawable(draw, graphics) {
  item.call("canvas_item_set_parent"_n, node.call<Rid>("get_canvas_item"_n));
  item.call("canvas_item_set_material"_n, drawable.material.get());
  item.call("canvas_item_set_visibility_layer"_n, UINT32_MAX);
  item.call("canvas_item_set_custom_rect"_n, true,
            Rect2{{-kEverywhere, -kEverywhere}, {2 * kEverywhere, 2 * kEverywhere}});
  item.call("canvas_item_add_multimesh"_n, drawable.multiMesh.get());
  if (draw.variant.blend == Blend::Distort) item.call("canvas_item_set_copy_to_backbuffer"_n, true, Rect2{});
}

void CanvasPainter::addLights(const render::LightSet& lights, const Object& node, Graphics& graphics) {
  for (; std::cmp_less(lit_, std::min(lights.count, kMostLamps)); ++lit_) {
    if (lit_ == lamps_.size())
      lamps_.emplace_back("canvas_light_create"_n).call("canvas_light_set_texture"_n, graphics.lampTexture());
    const OwnedRid& lamp = lamps_[lit_];
    const auto [x, y, z, radius] = lights.positions[lit_];
    const LampColor color(lights.colors[lit_]);
    const float scale = 2 * radius / Graphics::kLampSide;
    lamp.call("canvas_light_attach_to_canvas"_n, node.call<Rid>("get_canvas"_n));
    lamp.call("canvas_light_set_transform"_n, Transform2D{{scale, 0}, {0, scale}, {x, y}});
    const auto layer = node.call<Object>("get_canvas_layer_node"_n);
    const int layerIndex = layer ? layer.call<int>("get_layer"_n) : 0;
    lamp.call("canvas_light_set_layer_range"_n, layerIndex, layerIndex);
    lamp.call("canvas_light_set_color"_n, color.hue);
    // Godot adds it to encoded colours.
    lamp.call("canvas_light_set_energy"_n, srgbFromLinear(1 + color.energy) - 1);
    lamp.call("canvas_light_set_item_cull_mask"_n, node.call<int>("get_light_mask"_n));
  }
}

void CanvasPainter::addDraw(const DrawCall& draw, Vector4 view, int index, const Object& node, Graphics& graphics) {
  Placed& placed = pool_.take(draw, graphics, node);
  placed.drawable.update(draw, view, graphics);
  placed.item.call("canvas_item_set_self_modulate"_n, node.call<SrgbColor>("get_self_modulate"_n));
  if (std::exchange(placed.index, index) != index) placed.item.call("canvas_item_set_draw_index"_n, index);
}

void CanvasPainter::endFrame() {
  pool_.endFrame();
  lamps_.resize(std::exchange(lit_, 0));
}

}  // namespace motes::godot
