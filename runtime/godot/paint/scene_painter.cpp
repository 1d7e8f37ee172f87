#include "paint/scene_painter.h"

#include "draw/extent.h"
#include "paint/lamp_color.h"
#include "render/light_set.h"

namespace motes::godot {
namespace {

constexpr float kBoundless = 1e6F;
/// Godot's light stays bright for longer towards its range, so a shorter one lights about as much.
constexpr float kLightRange = 0.8F;

/// Distortion shows only the opaque scene, and a decal lies on it, so both go under Godot's transparent objects.
int priorityOf(const ShaderVariant& variant) {
  return variant.blend == Blend::Distort ? -128 : variant.shape == Shape::Decals ? -127 : 0;
}

/// Mobile and Compatibility give a draw call only a few of the lights that touch its box. If all records are in view,
/// some of them make a box that serves.
Bounds boundsOf(const DrawList& list, const DrawBatch& batch) {
  const std::uint32_t stride = batch.count / 256 + 1;
  draw::Hull hull;
  for (std::uint32_t i = batch.first; i < batch.first + batch.count; i += list.camera().culling ? stride : 1) {
    hull.add(batch.kind == DrawBatch::Kind::Sprites
                 ? draw::extentOfSprite(list, i)
                 : draw::extentOf(list.meshes()[i], *list.materials()[batch.material]));
  }
  return hull.bounds;
}

}  // namespace

ScenePainter::Placed::Placed(const DrawCall& draw, Graphics& graphics, Rid scenario) : drawable(draw, graphics) {
  constexpr int kNoShadows = 0;
  drawable.material.call("material_set_render_priority"_n, priorityOf(draw.variant));
  instance.call("instance_set_base"_n, drawable.multiMesh.get());
  instance.call("instance_geometry_set_material_override"_n, drawable.material.get());
  instance.call("instance_geometry_set_cast_shadows_setting"_n, kNoShadows);
  instance.call("instance_set_scenario"_n, scenario);
}

void ScenePainter::place(Placed& placed, const DrawCall& draw, const View& view, std::uint32_t layers,
                         float depth) const {
  const OwnedRid& instance = placed.instance;
  if (std::exchange(placed.layers, layers) != layers) instance.call("instance_set_layer_mask"_n, layers);
  // It stands at the eye, so Godot sorts it by its offset alone.
  const Vec3 eye = view.pose.origin;
  if (std::exchange(placed.origin, eye) != eye) instance.call("instance_set_transform"_n, Transform3D{.origin = eye});
  if (std::exchange(placed.depth, depth) != depth) instance.call("instance_set_pivot_data"_n, -depth, false);
  if (draw.variant.isLit && draw.batch.count > 0) {
    const Bounds bounds = boundsOf(list_, draw.batch);
    instance.call("instance_set_custom_aabb"_n, Aabb{bounds.min - eye, bounds.max - bounds.min});
    placed.isBoundless = false;
  } else if (!std::exchange(placed.isBoundless, true)) {
    instance.call("instance_set_custom_aabb"_n, Aabb{Vec3{1, 1, 1} * -kBoundless, Vec3{2, 2, 2} * kBoundless});
  }
}

void ScenePainter::addLights(std::uint32_t layers, std::size_t firstOfGroup) {
  constexpr int kEnergy = 0, kRange = 4, kAttenuation = 6, kNotBaked = 0;
  const render::LightSet lights = render::chooseLights(list_, {}, kIdentity);
  const std::size_t firstOfView = lit_.size();
  for (int i = 0; i < lights.count; ++i) {
    const Row& place = lights.positions[i];
    if (std::count(lit_.data() + firstOfGroup, lit_.data() + firstOfView, place) > 0) continue;
    if (lit_.size() == lamps_.size()) {
      const Lamp& added = lamps_.emplace_back();
      added.light.call("light_set_param"_n, kAttenuation, 0.F);
      added.light.call("light_set_bake_mode"_n, kNotBaked);
      added.instance.call("instance_set_base"_n, added.light.get());
      added.instance.call("instance_set_scenario"_n, scenario_);
    }
    const Lamp& lamp = lamps_[lit_.size()];
    lit_.push_back(place);
    const LampColor color(lights.colors[i]);
    lamp.light.call("light_set_color"_n, color.hue);
    lamp.light.call("light_set_param"_n, kEnergy, color.energy);
    lamp.light.call("light_set_param"_n, kRange, place[3] * kLightRange);
    lamp.instance.call("instance_set_transform"_n, Transform3D{.origin = loadVector(place.data())});
    lamp.instance.call("instance_set_layer_mask"_n, layers);
  }
}

void ScenePainter::paint(World& world, const LayerGroup& group, std::span<const View> views, bool isAll) {
  RowTexture& rows = graphics_.rows();
  const float firstViewRow = rows.end();
  std::vector<const View*> seeing;
  for (const View& view : views) {
    if ((view.layers & group.layers) == 0) continue;
    seeing.push_back(&view);
    rows.append({rowOf(view.pose.origin), rowOf(view.pose.columns().z), view.fog[0], view.fog[1], view.fog[2],
                 view.toneMapping});
  }
  const std::size_t firstLight = lit_.size();
  for (std::size_t index = 0; index < seeing.size(); ++index) {
    const View& view = *seeing[index];
    const DepthSlices slices = sliceByDepth(group.anchors, view.camera);
    list_.setDividers(slices.dividers);
    isAll ? world.extract(view.camera, list_) : world.extract(view.camera, list_, group.instances);
    float depth = kBoundless;
    for (const DrawCall& draw : graphics_.plan(list_, false)) {
      depth = std::min(slices.distances[draw.batch.slice], depth - 1e-5F * (std::abs(depth) + 1));
      Placed& placed = pool_.take(draw, graphics_, scenario_);
      placed.drawable.update(draw, {firstViewRow, static_cast<float>(seeing.size()), static_cast<float>(index), 0},
                             graphics_);
      place(placed, draw, view, group.layers, depth);
    }
    addLights(group.layers, firstLight);
  }
}

void ScenePainter::endFrame() {
  pool_.endFrame();
  lamps_.resize(lit_.size());
  lit_.clear();
}

}  // namespace motes::godot
