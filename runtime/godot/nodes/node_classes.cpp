#include "nodes/node_classes.h"

#include <glm/gtc/quaternion.hpp>

#include "draw/extent.h"
#include "motes/screen.h"

namespace motes::godot {
namespace {

/// Shear is lost. A mirror is always along x.
Transform decomposed(const Axes& axes, Vec3 origin) {
  const float mirror = dot(cross(axes.x, axes.y), axes.z) < 0 ? -1 : 1;
  const Vec3 y = draw::normalizeOr(axes.y, {0, 1, 0});
  const Vec3 z = draw::normalizeOr(cross(axes.x * mirror, y), {0, 0, 1}), x = cross(y, z);
  const glm::quat turn = glm::quat_cast(glm::mat3(x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z));
  return {origin, {turn.x, turn.y, turn.z, turn.w}, {length(axes.x) * mirror, length(axes.y), length(axes.z)}};
}

}  // namespace

void Effect3D::bind() {
  ClassBinder binder = ClassBinder::add<Effect3D>("MotesEffect3D", "VisualInstance3D");
  bindShared<Vec3>(binder);
  binder.method("capture_global_aabb", &Effect3D::captureAabb);
  binder.implement("_get_aabb", &Effect3D::boxToFrame);
}

Transform Effect3D::readTransform() const {
  // Godot has physics interpolation in 3D from 4.4 on.
  static const bool canInterpolate = node().call<bool>("has_method"_n, "get_global_transform_interpolated");
  const bool interpolates = canInterpolate && node().call<bool>("is_physics_interpolated_and_enabled"_n);
  const auto pose =
      node().call<Transform3D>(interpolates ? "get_global_transform_interpolated"_n : "get_global_transform"_n);
  return decomposed(pose.columns(), pose.origin);
}

void Effect3D::show(const Viewports& /*viewports*/) {
  if (isShown()) {
    ownStage().show(instance(), node().call<std::uint32_t>("get_layer_mask"_n),
                    {transform().position, node().call<float>("get_sorting_offset"_n)});
  } else if (instance() && !effect().grids().empty()) {
    // A hidden node's emitters are muted, but a grid can't be.
    ownStage().extractByHandle();
  }
}

Aabb Effect3D::captureAabb() const {
  const std::optional<Bounds> bounds = instance() ? ownStage().world().bounds(instance()) : std::nullopt;
  return bounds ? Aabb{bounds->min, bounds->max - bounds->min} : Aabb{};
}

void Effect2D::bind() {
  ClassBinder binder = ClassBinder::add<Effect2D>("MotesEffect2D", "Node2D");
  bindShared<Vec2>(binder);
  binder.property("pixels_per_meter", &Effect2D::setPixelsPerMetre, &Effect2D::pixelsPerMetre, Hint::Range,
                  "1,500,0.1,or_greater,suffix:px");
  binder.method("capture_global_rect", &Effect2D::captureRect);
}

void Effect2D::setPixelsPerMetre(float pixels) {
  if (!(pixels >= 1e-3F && pixels <= 1e5F)) return reportError("pixels_per_meter must be from 0.001 to 100000.");
  pixelsPerMetre_ = pixels;
  rejoin();
}

Transform Effect2D::readTransform() const {
  const auto pose = node().call<Transform2D>("get_global_transform"_n);
  const Vec3 x{pose.x.x, pose.x.y, 0}, y{pose.y.x, pose.y.y, 0};
  return decomposed({x, y, {0, 0, (length(x) + length(y)) / 2}}, {pose.origin.x, pose.origin.y, 0});
}

Camera Effect2D::cameraFor(const Viewports& viewports) const {
  const auto toScreen = node().call<Transform2D>("get_canvas_transform"_n);
  const float area = toScreen.x.x * toScreen.y.y - toScreen.x.y * toScreen.y.x;
  if (isEditor() || area == 0 || viewports.countShowing(ownStage().key().world) != 1) {
    Camera camera = screenCamera({1, 1});
    camera.culling = false;
    return camera;
  }
  const Vec2 size = node().call<Rect2>("get_viewport_rect"_n).size;
  draw::Hull seen;
  for (const Vec2 corner : {Vec2{}, Vec2{size.x, 0}, Vec2{0, size.y}, size}) {
    const float x = corner.x - toScreen.origin.x, y = corner.y - toScreen.origin.y;
    seen.add(
        {{(x * toScreen.y.y - y * toScreen.y.x) / area, (y * toScreen.x.x - x * toScreen.x.y) / area, 0}, {1, 1, 0}});
  }
  const Vec3 extent = seen.bounds.max - seen.bounds.min;
  return screenCamera({extent.x, extent.y}, {seen.bounds.min.x, seen.bounds.min.y});
}

void Effect2D::show(const Viewports& viewports) {
  if (isShown()) {
    ownStage().show({node(), &painter_, instance(), cameraFor(viewports)});
  } else if (stage()) {
    ownStage().show({node(), &painter_});
  }
}

void Effect2D::leave() {
  EffectNode::leave();
  painter_ = {};
}

Rect2 Effect2D::captureRect() const {
  const Bounds bounds = (instance() ? ownStage().world().bounds(instance()) : std::nullopt).value_or(Bounds{});
  return {{bounds.min.x, bounds.min.y}, {bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y}};
}

}  // namespace motes::godot
