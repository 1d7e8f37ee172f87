#include "paint/viewports.h"

#include "model/color.h"

namespace motes::godot {
namespace {

bool isDrawn(const Object& viewport) {
  constexpr int kUpdateDisabled = 0;
  if (viewport.is("Window"_n)) return viewport.call<bool>("is_visible"_n);
  // A SubViewportContainer disables its viewport while it is hidden.
  return !viewport.is("SubViewport"_n) || viewport.call<int>("get_update_mode"_n) != kUpdateDisabled;
}

Matrix viewFrom(const Transform3D& pose) {
  const Axes& rows = pose.rows;
  const Vec3 shift = rows(pose.origin) * -1;
  return {rows.x.x, rows.x.y, rows.x.z, 0, rows.y.x, rows.y.y, rows.y.z, 0,
          rows.z.x, rows.z.y, rows.z.z, 0, shift.x,  shift.y,  shift.z,  1};
}

Object environmentOf(const Object& camera, const Object& world) {
  Object environment = camera.call<Object>("get_environment"_n);
  if (!environment) environment = world.call<Object>("get_environment"_n);
  return environment ? environment : world.call<Object>("get_fallback_environment"_n);
}

Row toneMappingOf(const Object& environment) {
  // With either of these, it is left to a later pass.
  if (!environment || environment.call<bool>("is_glow_enabled"_n) || environment.call<bool>("is_adjustment_enabled"_n))
    return {0, 1, 1, 0};
  return {environment.call<float>("get_tonemapper"_n), environment.call<float>("get_tonemap_exposure"_n),
          environment.call<float>("get_tonemap_white"_n), 0};
}

std::array<Row, 3> fogOf(const Object& environment) {
  if (!environment || !environment.call<bool>("is_fog_enabled"_n)) return {};
  const auto number = [&](const Name& getter) { return environment.call<float>(getter); };
  const auto light = [energy = number("get_fog_light_energy"_n)](float encoded) {
    return static_cast<float>(linearFromSrgb(encoded)) * energy;
  };
  const auto color = environment.call<SrgbColor>("get_fog_light_color"_n);
  return {{{light(color.r), light(color.g), light(color.b), number("get_fog_density"_n)},
           {number("get_fog_height"_n), number("get_fog_height_density"_n), 0, 0},
           {number("get_fog_depth_begin"_n), number("get_fog_depth_end"_n), number("get_fog_depth_curve"_n),
            number("get_fog_mode"_n)}}};
}

}  // namespace

void Viewports::add(const Object& node) {
  if (node.is("Viewport"_n)) all_.insert(node.id());
  if (node.is("CanvasModulate"_n)) modulators_.insert(node.id());
}

void Viewports::addTree(const Object& root) {
  add(root);
  for (const char* className : {"Viewport", "CanvasModulate"}) {
    for (const Variant& each : root.call<Variant>("find_children"_n, "*", className, true, false).items())
      add(Object(each));
  }
}

std::optional<SrgbColor> Viewports::modulateOf(Rid canvas) const {
  const auto found = modulates_.find(canvas);
  return found == modulates_.end() ? std::nullopt : std::optional(found->second);
}

void Viewports::addView(const Object& viewport, const Object& camera) {
  const auto world = viewport.call<Object>("find_world_3d"_n);
  if (!world) return;
  View view{.world = world.id(),
            .pose = camera.call<Transform3D>("get_camera_transform"_n),
            .layers = camera.call<std::uint32_t>("get_cull_mask"_n)};
  // A headset's eyes, and the editor's preview of a camera, see more than the viewport's own camera says.
  view.camera = {.view = viewFrom(view.pose),
                 .projection = camera.call<Projection>("get_camera_projection"_n),
                 .culling = !isEditor() && !viewport.call<bool>("is_using_xr"_n)};
  if (isCompatibility() || isMobile()) {
    const Object environment = environmentOf(camera, world);
    view.fog = fogOf(environment);
    view.toneMapping = toneMappingOf(environment);
    view.toneMapping[3] = isMobile() && !viewport.call<bool>("is_using_hdr_2d"_n) ? 2 : 1;
  }
  for (View& other : views_) {
    if (other.world != view.world || length(other.pose.origin - view.pose.origin) > 1e-3F ||
        length(other.camera.forward() - view.camera.forward()) > 1e-3F) {
      continue;
    }
    other.layers |= view.layers;
    other.camera.culling = other.camera.culling && other.camera.projection == view.camera.projection &&
                           other.camera.view == view.camera.view;
    return;
  }
  views_.push_back(view);
}

void Viewports::refresh() {
  views_.clear();
  canvases_.clear();
  modulates_.clear();
  std::erase_if(modulators_, [&](InstanceId id) {
    const Object node = Object::withId(id);
    if (!node || !node.call<bool>("is_inside_tree"_n)) return true;
    if (node.call<bool>("is_visible_in_tree"_n))
      modulates_[node.call<Rid>("get_canvas"_n)] = node.call<SrgbColor>("get_color"_n);
    return false;
  });
  std::erase_if(all_, [&](InstanceId id) {
    const Object viewport = Object::withId(id);
    if (!viewport || !viewport.call<bool>("is_inside_tree"_n)) return true;
    if (!isDrawn(viewport)) return false;
    canvases_.push_back(viewport.call<Object>("find_world_2d"_n).id());
    const auto camera = viewport.call<Object>("get_camera_3d"_n);
    if (camera && !viewport.call<bool>("is_3d_disabled"_n)) addView(viewport, camera);
    return false;
  });
}

}  // namespace motes::godot
